"""Steps in words, and two stories side by side."""

import itertools
import textwrap

from harness.fuzz.plans import GROUPS, Move

_UNSAID = ("peer", "do", "optional", "give_up_after", "after")
_SELF_EVIDENT = ("object", "item", "prefab", "line", "text", "key")
_COLUMN = 50
Column = tuple[str, list[Move], str]
"""A heading, the steps, and how they end."""


def step_in_words(step: Move) -> str:
    later = f"{step['after']:g} s later, " if step.get("after") else ""
    if step["do"] in GROUPS:
        joint = " while " if step["do"] == "together" else ", then "
        return later + joint.join(f"({step_in_words(each)})" for each in step["steps"])
    details = ", ".join(_detail(name, value) for name, value in step.items() if name not in _UNSAID)
    return f"{later}{step['peer'] + ': ' if 'peer' in step else ''}{step['do']} {details}".strip()


def _detail(name: str, value: object) -> str:
    if name in _SELF_EVIDENT:
        return f'"{value}"' if name in ("line", "text") else str(value)
    if isinstance(value, bool):
        return name if value else f"not {name}"
    return f"{value} s" if name == "seconds" else f"{name} {value}"


def side_by_side(*columns: Column) -> str:
    """The settling between the steps is left out."""
    told = [[step_in_words(step) for step in steps if step["do"] != "settle"] for _, steps, _ in columns]
    rows = [
        [f"When {heading}" for heading, _, _ in columns],
        *itertools.zip_longest(*([f"  {line}" for line in lines] for lines in told), fillvalue=""),
        [f"=> {ending}" for _, _, ending in columns],
    ]
    return "\n".join(
        " | ".join(cell.ljust(_COLUMN) for cell in line).rstrip()
        for row in rows
        for line in itertools.zip_longest(*(textwrap.wrap(cell, _COLUMN) for cell in row), fillvalue="")
    )
