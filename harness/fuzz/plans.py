"""Plans: scenarios as plain data that can be copied, edited and sent to a worker."""

import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from harness.files import YamlFloat, YamlInt, as_text, plain
from harness.run.stage import SERVER
from harness.scenario import Scenario
from harness.world.world import World
from peers.game.game import PREFABS

Plan = dict[str, Any]
Move = dict[str, Any]
"""One step of a plan."""

GROUPS = ("together", "in_order")
_TEXT_FIELDS = ("version", "build_id", "game", "password", "value", "config", "peer", "object", "label")


def plan_of(scenario: Scenario) -> Plan:
    """A copy that means the same wherever it is kept: `1.10` stays `1.10`, and paths are absolute."""
    folder = Path(scenario.file or ".").parent
    plan: Plan = _spelt(scenario.data, is_text=False)
    plan["steps"] = plan.get("steps") or []
    plan["server"] = plan.get("server") or {}
    plan["peers"] = {
        name: {key: value for key, value in (fields or {}).items() if value is not None}
        for name, fields in (plan.get("peers") or {}).items()
    }
    return with_paths(plan, lambda path: os.path.realpath(folder / path))


def _spelt(value: Any, is_text: bool) -> Any:
    if isinstance(value, Mapping):
        compares = value.get("do") == "expect"
        return {
            key: _spelt(item, is_text or (key in _TEXT_FIELDS and not compares))
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [_spelt(item, is_text) for item in value]
    if is_text and isinstance(value, YamlInt | YamlFloat) and value.text != str(plain(value)):
        return value.text
    return plain(value)


def mappings(value: Any) -> Iterator[dict[str, Any]]:
    """Every mapping in a plan, outermost first."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from mappings(item)


def with_paths(plan: Plan, change: Callable[[str], str]) -> Plan:
    """A copy with `change` applied to the path of each file that the plan names."""
    copy: Plan = plain(plan)
    for entry in mappings(copy):
        if "mod" in entry and entry.get("config_file"):
            entry["config_file"] = change(as_text(entry["config_file"]))
    return copy


def leaves(steps: list[Move]) -> Iterator[Move]:
    """The steps that do something, with groups opened up."""
    for step in steps:
        if step["do"] in GROUPS:
            yield from leaves(step["steps"])
        else:
            yield step


def count_steps(plan: Mapping[str, Any]) -> int:
    return sum(1 for _ in leaves(plan.get("steps") or []))


def rewrite(steps: list[Move], change: Callable[[Move], Move | None]) -> list[Move]:
    """Replace each leaf, dropping it for None. Empty groups go, and a group of one gives way to it."""
    kept = []
    for step in steps:
        if step["do"] not in GROUPS:
            kept += [changed] if (changed := change(step)) else []
        elif len(parts := rewrite(step["steps"], change)) > 1:
            kept.append(step | {"steps": parts})
        elif parts and step.keys() <= {"do", "steps", "after"}:
            kept.append(delayed(parts[0], step.get("after") or 0))
        elif parts:
            kept.append(step | {"steps": parts})
    return kept


def delayed(step: Move, seconds: float) -> Move:
    """A copy of a step that starts `seconds` later."""
    after = round(float(step.get("after") or 0) + float(seconds), 3)
    rest = {key: value for key, value in step.items() if key != "after"}
    return rest | {"after": after} if after > 0 else rest


def to_compare(plan: Plan, *kinds: str) -> Plan:
    """The plan, marked to be compared for these kinds of finding, or for all. It is then no scenario."""
    return plan | {"compare": list(kinds)}


def is_comparison(plan: Plan) -> bool:
    return "compare" in plan


def together(*steps: Move) -> Move:
    return {"do": "together", "steps": list(steps)}


def in_order(*steps: Move) -> Move:
    return {"do": "in_order", "steps": list(steps)}


def machines(plan: Plan) -> dict[str, dict[str, Any]]:
    """The fields of the server and of each peer, by name. Editing them edits the plan."""
    return {SERVER: plan.setdefault("server", {}), **plan.get("peers", {})}


def has_mods(plan: Mapping[str, Any]) -> bool:
    return any(each.get("mods") for each in mappings([plan.get(key) for key in ("server", "peers", "steps")]))


def spell_out(plan: Plan, world: World, loaded_mods: bool = True) -> Plan:
    """Write down what `world`, made from the plan, chose by default or by chance: seed, game and crowds."""
    plan = dict(plain(plan)) | {"seed": world.seed, "game": world.game}
    crowds = plan.pop("crowds", None) or {}
    for name, crowd in world.crowds.items():
        for peer in crowd:
            at = peer.machine.character.position
            fields = {key: crowds[name].get(key) for key in ("mods", "link", "inventory")}
            fields |= {
                "mods": fields["mods"] if peer.mods or not loaded_mods else None,
                "at": at and [at.x, at.z],
            }
            plan["peers"][peer.name] = {key: plain(value) for key, value in fields.items() if value}

    def for_each_member(step: Move) -> Move:
        if step.get("peer") not in world.crowds:
            return step
        return together(*(step | {"peer": peer.name} for peer in world.crowds[step["peer"]]))

    return plan | {"steps": rewrite(plan["steps"], for_each_member) if crowds else plan["steps"]}


def unmodded(plan: Plan) -> Plan:
    """The plan without its mods. Their objects stay, as those of a prefab with no components."""
    plan = dict(plain(plan))
    for fields in [*machines(plan).values(), *(plan.get("crowds") or {}).values()]:
        fields.pop("mods", None)
    stock = {prefab.name for prefab in PREFABS.values()} | set(plan.get("prefabs") or ())
    for each in mappings([plan.get("objects"), plan.get("scatter"), plan["steps"]]):
        if "prefab" in each and each["prefab"] not in stock:
            plan["prefabs"] = (plan.get("prefabs") or {}) | {each["prefab"]: {}}
            for field in ("data", "last_updated", "items"):
                each.pop(field, None)

    def stock_only(step: Move) -> Move | None:
        needs_a_mod = "." in step["do"] or "mod" in step or step["do"] == "expect"
        return None if needs_a_mod else {key: value for key, value in step.items() if key != "mods"}

    return plan | {"findings": None, "steps": rewrite(plan["steps"], stock_only)}
