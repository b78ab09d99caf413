"""A verdict and its grounds: how much of the mods ran, and what zdolab lacked."""

import functools
import operator
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any, Literal, NamedTuple, get_args

from peers.runtime.mod_parts import ModPart, ModParts, PartKind

Verdict = Literal["passed", "failed", "inconclusive"]
_PLURALS = {"patch": "patches"}
_NAMES_SHOWN_MAX = 6


class Gap(NamedTuple):
    """Something that a mod needs and zdolab lacks."""

    name: str
    source: str | None
    reached: bool

    def __str__(self) -> str:
        return _placed(self.name, self.source)


@dataclass(frozen=True)
class Assessment:
    failed: bool = False
    """Whether something broke that no gap explains."""
    ran: tuple[ModPart, ...] = ()
    """Each patch, handler, component and command, with its number of `calls`."""
    gaps: tuple[Gap, ...] = ()
    idle: tuple[tuple[str, str], ...] = ()
    """Each mod of which nothing ran, and why."""
    excused: tuple[str, ...] = ()
    """The gaps that failures trace to."""
    active: tuple[str, ...] = ()
    """The mods of which something ran."""

    @property
    def verdict(self) -> Verdict:
        return "failed" if self.failed else "inconclusive" if self.reasons else "passed"

    @property
    def reasons(self) -> list[str]:
        """Why the run proves nothing, unless it failed."""
        reached = [str(gap) for gap in self.gaps if gap.reached]
        return [
            *(f"{mod} {why}" for mod, why in self.idle),
            *(f"a failure traces to {gap}, which zdolab lacks" for gap in self.excused),
            *([f"the run depended on what zdolab lacks: {_some(reached)}"] if reached else []),
        ]

    @property
    def how_much_ran(self) -> str:
        """Such as `7 of 9 patches, 2 of 2 handlers`."""
        counts = []
        for kind in get_args(PartKind):
            if parts := [part for part in self.ran if part.kind == kind != "stand-in"]:
                noun = kind if len(parts) == 1 else _PLURALS.get(kind, f"{kind}s")
                counts.append(f"{sum(part.calls > 0 for part in parts)} of {len(parts)} {noun}")
        return ", ".join(counts)

    def lines(self) -> list[str]:
        own = [part for part in self.ran if part.kind != "stand-in"]
        never = [_placed(part.name, part.source) for part in own if not part.calls]
        stand_ins = [f"{_placed(p.name, p.source)}, {p.calls} calls" for p in self.ran if p not in own]
        unreached = [str(gap) for gap in self.gaps if not gap.reached]
        labelled = [
            ("Ran", self.how_much_ran),
            ("Never ran", _some(never)),
            ("Stood in for the game", _some(stand_ins)),
            ("Not emulated, and not reached", _some(unreached)),
            *(("Unsure" if self.failed else "Inconclusive", reason) for reason in self.reasons),
        ]
        return [f"{label}: {text}" for label, text in labelled if text]

    def to_json(self) -> dict[str, Any]:
        fields = ("name", "source", "calls", "kind", "mod")
        return {
            "verdict": self.verdict,
            "reasons": self.reasons,
            "ran": [{name: getattr(part, name) for name in fields} for part in self.ran],
            "gaps": [gap._asdict() for gap in self.gaps],
        }

    def __or__(self, other: "Assessment") -> "Assessment":
        """Of both runs together. A mod is idle only if it was in both."""
        parts = ModParts()
        for part in (*self.ran, *other.ran):
            key = part.mod, part.kind, part.name
            parts[key] = replace(part, calls=part.calls + (parts[key].calls if key in parts else 0))
        active = tuple(dict.fromkeys([*self.active, *other.active]))
        return Assessment(
            self.failed or other.failed,
            tuple(parts.values()),
            distinct_gaps([*self.gaps, *other.gaps]),
            tuple(
                (mod, why) for mod, why in (dict(other.idle) | dict(self.idle)).items() if mod not in active
            ),
            tuple(dict.fromkeys([*self.excused, *other.excused])),
            active,
        )

    def to_state(self) -> list[Any]:
        """As plain data, which `from_state` reads."""
        parts = [astuple(part) for part in self.ran]
        return [self.failed, parts, self.gaps, self.idle, self.excused, self.active]

    @classmethod
    def from_state(cls, state: list[Any]) -> "Assessment":
        failed, parts, gaps, idle, excused, active = state
        ran, lacked = tuple(ModPart(*each) for each in parts), tuple(Gap(*each) for each in gaps)
        return cls(failed, ran, lacked, tuple(map(tuple, idle)), tuple(excused), tuple(active))


def combined(assessments: Iterable[Assessment | None]) -> Assessment | None:
    """Of several runs together, or None if none of them ran to its end."""
    whole = [each for each in assessments if each]
    return functools.reduce(operator.or_, whole) if whole else None


def concluded(runs: Assessment | None, causes: Sequence[str | None]) -> Assessment:
    """The verdict on many runs, given the gap behind each failure, or None where there is none."""
    excused = tuple(dict.fromkeys(filter(None, causes)))
    return replace(runs or Assessment(), failed=None in causes, excused=excused)


def distinct_gaps(gaps: Iterable[Gap]) -> tuple[Gap, ...]:
    """One for each name, those that were reached first."""
    by_name: dict[str, Gap] = {}
    for gap in sorted(gaps, key=lambda gap: not gap.reached):
        by_name.setdefault(gap.name, gap)
    return tuple(by_name.values())


def _placed(name: str, source: str | None) -> str:
    return f"{name} ({source})" if source else name


def _some(names: list[str]) -> str:
    more = len(names) - _NAMES_SHOWN_MAX
    return ", ".join(names[:_NAMES_SHOWN_MAX]) + (f" and {more} more" if more > 0 else "")
