"""Ways to make a plan simpler. Each gives candidates; the shrinker keeps those that still fail."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from harness.files import plain
from harness.fuzz.plans import GROUPS, Move, Plan, delayed, leaves, machines, rewrite
from harness.fuzz.trial import Outcome
from harness.scenario.cast import SECTIONS
from netem import parse_link

Path = tuple[Any, ...]
Pass = Callable[[Plan, Outcome], Iterator[Plan]]
_FIXED_SECTIONS = ("format", "title", "about", "zdolab", "seed", "game", "findings", "fuzz", "sweep")
_OPTIONAL_SECTIONS = [name for name in SECTIONS if name not in _FIXED_SECTIONS]
# Without `optional`, a step that the mended mod refuses would fail the regression test.
_KEPT_FIELDS = ("do", "steps", "peer", "optional", "timeout", "expect", "prefab", "mod", "key", "around")
_NOT_AMOUNTS = ("value", "config", "version", "build_id", "game", "network_version", "password")


def _with_steps(plan: Plan, steps: list[Move]) -> Plan:
    return plan | {"steps": rewrite(steps, lambda step: step)}


def _without_leaves(plan: Plan, unwanted: Sequence[Move]) -> Plan:
    gone = {id(step) for step in unwanted}
    return plan | {"steps": rewrite(plan["steps"], lambda step: None if id(step) in gone else step)}


def _chunks(count: int) -> Iterator[slice]:
    """Stretches of a list, the long ones first, and from its end."""
    size = count // 2 or count
    while size:
        for end in range(count, 0, -size):
            yield slice(max(0, end - size), end)
        size //= 2


def drop_idle_steps(plan: Plan, outcome: Outcome) -> Iterator[Plan]:
    """All the steps that were skipped or never reached, then all those of one verb."""
    steps = list(leaves(plan["steps"]))
    if outcome.done:
        yield _without_leaves(
            plan, [step for step, done in zip(steps, outcome.done, strict=False) if not done]
        )
    for verb in sorted({step["do"] for step in steps}):
        yield _without_leaves(plan, [step for step in steps[:-1] if step["do"] == verb])


def drop_stretches(plan: Plan, outcome: Outcome) -> Iterator[Plan]:
    """Drop top-level steps. The last one stays for now, as it gives the detectors time."""
    steps = plan["steps"]
    for part in _chunks(max(0, len(steps) - 1)):
        yield _with_steps(plan, steps[: part.start] + steps[part.stop :])


def drop_steps(plan: Plan, outcome: Outcome) -> Iterator[Plan]:
    for step in reversed(list(leaves(plan["steps"]))):
        yield _without_leaves(plan, [step])


def drop_steps_keeping_time(plan: Plan, outcome: Outcome) -> Iterator[Plan]:
    """A race survives the loss of a step only if the steps after it start when they did."""
    steps, ends = plan["steps"], [0.0, *(timing.ended for timing in outcome.timings)]
    for part in _chunks(max(0, len(ends) - 2)):
        later = delayed(steps[part.stop], ends[part.stop] - ends[part.start])
        yield _with_steps(plan, [*steps[: part.start], later, *steps[part.stop + 1 :]])
    for path, group in _walk(plan, ("steps",)):
        if isinstance(group, dict) and group.get("do") == "in_order":
            for index, (step, following) in enumerate(zip(group["steps"], group["steps"][1:], strict=False)):
                rest = [delayed(following, step.get("after", 0)), *group["steps"][index + 2 :]]
                edited = _replaced(plan, (*path, "steps"), group["steps"][:index] + rest)
                yield _with_steps(edited, edited["steps"])


def drop_peers_and_objects(plan: Plan, outcome: Outcome) -> Iterator[Plan]:
    for section in ("peers", "objects"):
        names = list(plan.get(section) or {})
        for part in _chunks(len(names)):
            gone = names[part]
            steps = [step for step in leaves(plan["steps"]) if any(each in gone for each in step.values())]
            rest = {name: fields for name, fields in plan[section].items() if name not in gone}
            smaller: Plan = plain(_without_leaves(plan, steps) | {section: rest})
            for fields in (smaller.get("objects") or {}).values():
                if fields.get("owner") in gone:
                    del fields["owner"]
            yield smaller


def start_there(plan: Plan, outcome: Outcome) -> Iterator[Plan]:
    """Have a peer start where it would have travelled to."""
    for step in leaves(plan["steps"]):
        if step["do"] in ("teleport", "walk") and step["peer"] in machines(plan):
            target = step["to"]
            at = (plan.get("objects") or {}).get(target, {}).get("at") if isinstance(target, str) else target
            if at:
                moved: Plan = plain(_without_leaves(plan, [step]))
                machines(moved)[step["peer"]]["at"] = list(at)
                yield moved


def ungroup(plan: Plan, outcome: Outcome) -> Iterator[Plan]:
    for path, group in _walk(plan, ("steps",)):
        if isinstance(group, dict) and group.get("do") in GROUPS and group["steps"]:
            first, *rest = sorted(group["steps"], key=lambda step: _start(group, step))
            siblings = _get(plan, path[:-1])
            opened = [delayed(first, group.get("after", 0)), *rest]
            yield _replaced(plan, path[:-1], [*siblings[: path[-1]], *opened, *siblings[path[-1] + 1 :]])


def _start(group: Move, step: Move) -> float:
    return float(step.get("after") or 0) if group["do"] == "together" else 0.0


def drop_fields(plan: Plan, outcome: Outcome) -> Iterator[Plan]:
    """Leave anything to its default: a link, a setting, a mod, an item, a delay."""
    for section in _OPTIONAL_SECTIONS:
        for path, value in _walk(plan, (section,)):
            holder = _get(plan, path[:-1])
            in_list = (
                isinstance(holder, list) and path[-2] != "mods" and (len(path) > 2 or section == "steps")
            )
            is_member = len(path) == 2 and section in ("peers", "objects")
            is_core = len(path) == 1 and (section in ("server", "peers", "steps") or not value)
            if not (in_list or is_member or is_core or path[-1] in _KEPT_FIELDS):
                smaller: Plan = plain(plan)
                del _get(smaller, path[:-1])[path[-1]]
                yield smaller


def clean_links(plan: Plan, outcome: Outcome) -> Iterator[Plan]:
    for section in ("peers", "steps"):
        for path, text in _walk(plan, (section,)):
            if path[-1] == "link" and isinstance(text, str):
                delay_ms = round(parse_link(text).mean_delay_us / 1000)
                for ms in sorted({each for each in (20, 100, delay_ms) if each <= delay_ms}):
                    if text != f"delay {ms}ms":
                        yield _replaced(plan, path, f"delay {ms}ms")


def round_numbers(plan: Plan, outcome: Outcome) -> Iterator[Plan]:
    for section in _OPTIONAL_SECTIONS:
        for path, value in _walk(plan, (section,)):
            is_amount = not any(part in _NOT_AMOUNTS or part == "timeout" for part in path)
            if is_amount and isinstance(value, int | float) and not isinstance(value, bool):
                for rounder in _rounder(value, is_count=path[-1] == "count"):
                    yield _replaced(plan, path, rounder)


def _rounder(value: float, is_count: bool) -> list[float]:
    if not value or not math.isfinite(value):
        return []
    options = [float(f"{value:.{digits}g}") for digits in (1, 2, 3)]
    fewer = [count for count in (1, 10, 100, 1000) if is_count and count < value]
    rounded = [each for each in options if each != value and _digits(each) < _digits(value)]
    return [int(each) if each == int(each) else each for each in dict.fromkeys([*fewer, *rounded])]


def _digits(value: float) -> int:
    return len(f"{abs(value):.10e}".partition("e")[0].replace(".", "").rstrip("0"))


def _walk(plan: Plan, path: Path) -> Iterator[tuple[Path, Any]]:
    """Everything at and under `path`, but for expectations, which say what the failure is."""
    if len(path) == 1 and path[0] not in plan:
        return
    value = _get(plan, path)
    if isinstance(value, dict) and value.get("do") == "expect":
        return
    yield path, value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _walk(plan, (*path, key))


def _get(plan: Any, path: Path) -> Any:
    for key in path:
        plan = plan[key]
    return plan


def _replaced(plan: Plan, path: Path, value: Any) -> Plan:
    copy: Plan = plain(plan)
    _get(copy, path[:-1])[path[-1]] = plain(value)
    return copy


FEWER_STEPS: list[Pass] = [drop_idle_steps, drop_stretches, drop_peers_and_objects, drop_steps, start_there]
PLAINER: list[Pass] = [drop_steps_keeping_time, ungroup, drop_fields, clean_links, round_numbers]
