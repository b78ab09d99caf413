"""The axes of a sweep, and one combination of their values."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from harness.errors import BadInput, unknown_name
from harness.files import plain
from harness.fuzz.plans import Move, Plan, delayed, machines
from harness.run.stage import SERVER
from harness.scenario.sweep_section import NOBODY

COMBINATIONS_MAX = 10_000
_JOIN_GAP_SECONDS = 1


def usual_axes(plan: Plan) -> dict[str, list[Any]]:
    """Two or three values for each axis that can matter to a plan."""
    modded = [name for name, fields in machines(plan).items() if fields.get("mods")]
    joiners = [step["peer"] for run in _runs_of_joins(plan["steps"]) if len(run) > 1 for step in run]
    joiners = list(dict.fromkeys(joiners))
    axes: dict[str, list[Any]] = {
        "without": [[], *([name] for name in modded[:4])],
        "join_order": [joiners, joiners[::-1]] if len(joiners) > 1 else [],
        "server": ["dedicated", "host"],
        "link": ["lan", "mobile"],
        "game": list(dict.fromkeys([plan["game"], "0.221"])),
        "reference_position": [[0, 0], [1_000_000, 1_000_000]],
    }
    return {name: values for name, values in axes.items() if len(values) > 1}


def shown(axis: str, value: Any) -> str:
    if axis == "without":
        return "+".join(value) or NOBODY
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def _runs_of_joins(steps: list[Move]) -> list[list[Move]]:
    """Joins that follow one another or start together. Any other order would be another story."""

    def is_join(step: Move) -> bool:
        return bool(step["do"] == "join" and step["peer"] != SERVER)

    runs = [list(run) for joins, run in itertools.groupby(steps, is_join) if joins]
    return runs + [run for step in steps for run in _runs_of_joins(step.get("steps", []))]


@dataclass(frozen=True)
class Combination:
    """One value for each axis."""

    values: Mapping[str, Any]

    def __str__(self) -> str:
        return " ".join(f"{axis}={text}" for axis, text in self.shown().items())

    def shown(self) -> dict[str, str]:
        return {axis: shown(axis, value) for axis, value in self.values.items()}

    def check_names(self, known: Iterable[str]) -> None:
        names = list(known)
        for name in (*self.values.get("without", ()), *self.values.get("join_order", ())):
            if name not in names:
                raise unknown_name("peer", name, names)

    def rank(self, name: str) -> int:
        """A peer's turn to join. Those that the order leaves out come last."""
        order: list[str] = self.values.get("join_order", [])
        return order.index(name) if name in order else len(order)

    def edit(self, name: str, fields: Mapping[str, Any]) -> dict[str, Any]:
        """The fields of the server, or of a peer, in this combination."""
        values, edited = self.values, dict(fields)
        if name in values.get("without", ()):
            edited.pop("mods", None)
        if name != SERVER:
            return edited | {key: values[key] for key in ("link",) if key in values}
        edited |= {"kind": values["server"]} if "server" in values else {}
        edited |= {key: values[key] for key in ("reference_position",) if key in values}
        unused = ("reference_position",) if edited.get("kind") == "host" else ("at", "inventory")
        return {key: value for key, value in edited.items() if key not in unused}

    def apply(self, plan: Plan) -> Plan:
        self.check_names(machines(plan))
        edited: Plan = plain(plan) | {key: self.values[key] for key in ("game", "seed") if key in self.values}
        edited["server"] = self.edit(SERVER, edited["server"])
        edited["peers"] = {name: self.edit(name, fields) for name, fields in edited["peers"].items()}
        if "join_order" in self.values:
            self._reorder(edited["steps"], at_once=False)
        return edited

    def _reorder(self, steps: list[Move], at_once: bool) -> None:
        index = 0
        for joins, group in itertools.groupby(
            list(steps), lambda step: step["do"] == "join" and step["peer"] != SERVER
        ):
            run = list(group)
            if joins:
                delays = [step.pop("after", 0) for step in run]
                if at_once:
                    delays = [min(delays) + turn * _JOIN_GAP_SECONDS for turn in range(len(run))]
                run.sort(key=lambda step: self.rank(step["peer"]))
                steps[index : index + len(run)] = map(delayed, run, delays)
            index += len(run)
        for step in steps:
            self._reorder(step.get("steps", []), step["do"] == "together")


def combinations(axes: Mapping[str, Sequence[Any]]) -> list[Combination]:
    if (count := math.prod(map(len, axes.values()))) > COMBINATIONS_MAX:
        raise BadInput(f"the axes make {count:,} combinations, over the limit of {COMBINATIONS_MAX:,}")
    return [Combination(dict(zip(axes, values, strict=True))) for values in itertools.product(*axes.values())]
