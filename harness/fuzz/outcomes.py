"""A sweep's outcomes as a table, and the axes that decide them. It imports nothing of the emulator."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from harness.files import printable

PASSED = "passed"


class Row(NamedTuple):
    values: Mapping[str, str]
    outcome: str
    details: Sequence[str] = ()


def deciding_axes(rows: Sequence[Row]) -> list[str]:
    """An axis decides if two rows that differ only in it have different outcomes."""

    def decides(axis: str) -> bool:
        seen: dict[tuple[str, ...], str] = {}
        return any(
            seen.setdefault(tuple(text for name, text in row.values.items() if name != axis), row.outcome)
            != row.outcome
            for row in rows
        )

    return [axis for axis in (rows[0].values if rows else ()) if decides(axis)]


def table(rows: Sequence[Row], every_row: bool = False) -> str:
    """Rows that differ only in axes that decide nothing are shown as one."""
    deciding = deciding_axes(rows)
    columns = list(rows[0].values) if every_row else deciding
    counts = Counter((*(row.values[axis] for axis in columns), row.outcome) for row in rows)
    cells = [
        (*columns, "runs", "outcome"),
        *((*key[:-1], str(runs), key[-1]) for key, runs in counts.items()),
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in cells]
    idle = [axis for axis in rows[0].values if axis not in deciding]
    lines += ["", f"Decided by: {', '.join(deciding) or 'no axis'}"]
    lines += [f"Made no difference: {', '.join(idle)}"] if idle else []
    examples = {row.outcome: row for row in reversed(rows) if row.details}
    for row in reversed(list(examples.values())[-5:]):
        where = " ".join(f"{axis}={text}" for axis, text in row.values.items())
        lines += ["", f"For example, {where}:", *(f"  {line}" for line in row.details[:3])]
    return "\n".join(map(printable, lines))
