"""What the players of a scenario do, apart from how they are arranged."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from harness.files import plain
from harness.fuzz.episodes import EXITS, UNDONE_BY
from harness.fuzz.plans import Move, Plan, leaves, mappings, unmodded
from harness.run.stage import SERVER

_ARRANGING = (
    *EXITS, *UNDONE_BY, *UNDONE_BY.values(), "join", "settle", "expect", "freeze", "set_link", "save",
    "crash_while_saving", "claim",
)  # fmt: skip
_MODS_OWN_VERBS = ("console", "chat", "press")
_NAMES_A_PEER = ("peer", "by", "creator", "to", "session")
_PLAYERS_FIELDS = ("at", "inventory")
_PAUSE = {"do": "wait", "seconds": 0.1}


@dataclass(frozen=True)
class Story:
    cast: Plan
    """On a dedicated server, with every player modded alike, and no object given to an owner."""
    steps: list[Move]
    actors: list[str]
    idle: str
    """A player who stands beside the first actor, and does nothing."""

    @classmethod
    def of(cls, plan: Plan) -> "Story":
        cast: Plan = plain({key: plan[key] for key in plan if key not in ("findings", "sweep", "compare")})
        cast["fuzz"] = {
            key: value for key, value in (cast.get("fuzz") or {}).items() if key in ("patience", "recipes")
        }
        server = cast["server"]
        if server.pop("kind", None) == "host":
            host = _unused("host", cast)
            cast = renamed(cast, SERVER, host)
            server = cast["server"]
            own = {key: server.pop(key) for key in _PLAYERS_FIELDS if key in server}
            cast["peers"][host] = own | {"mods": server.get("mods") or [], "admin": True}
        steps = [_as_action(step) for step in leaves(cast.pop("steps")) if step["do"] not in _ARRANGING]
        peers = cast["peers"]
        acting = dict.fromkeys(step["peer"] for step in steps if step.get("peer") in peers)
        actors = list(acting) or list(peers)[:1]
        actors += [name for name in peers if name not in actors and _is_named(name, steps)]
        idle = next((name for name in peers if name not in actors), None) or _unused("bystander", cast)
        first = peers[actors[0]]
        peers.setdefault(idle, {key: first[key] for key in ("inventory",) if key in first})
        peers[idle].pop("at", None)
        peers[idle] |= {key: first[key] for key in ("at",) if key in first}
        fullest = max((fields.get("mods") or [] for fields in peers.values()), key=len)
        for fields in peers.values():
            fields["mods"] = fields.get("mods") if len(fields.get("mods") or ()) == len(fullest) else fullest
            fields["mods"] = fields["mods"] or []
        for fields in (cast.get("objects") or {}).values():
            fields.pop("owner", None)
        return cls(cast, steps, actors, idle)

    def as_plan(self) -> Plan:
        """A scenario from which `of` gives this story again."""
        players = [*self.actors, self.idle]
        joins = [{"peer": name, "do": "join"} for name in players]
        return self.with_peers(players) | {"steps": [*joins, {"do": "settle"}, *self.steps]}

    def with_peers(self, names: list[str]) -> Plan:
        """A copy of the cast with these players, and those whom an object or a step names."""
        cast: Plan = plain(self.cast)
        named = [
            each.get(key) for each in mappings([cast.get("objects"), self.steps]) for key in _NAMES_A_PEER
        ]
        wanted = [*names, *(name for name in cast["peers"] if name in named)]
        return cast | {"peers": {name: cast["peers"][name] for name in wanted}}

    def without_mods(self, stock_twins: Mapping[str, str]) -> "Story":
        """Each step keeps its place, so that the readings line up."""
        steps = [
            _PAUSE if step["do"] in _MODS_OWN_VERBS else (unmodded({"steps": [step]})["steps"] or [_PAUSE])[0]
            for step in self.steps
        ]
        twins = {name: {"like": twin} for name, twin in stock_twins.items() if twin}
        prefabs = (self.cast.get("prefabs") or {}) | twins
        cast = unmodded(self.cast | {"prefabs": prefabs, "steps": self.steps})
        return replace(self, cast={key: cast[key] for key in cast if key != "steps"}, steps=steps)


def _as_action(step: Move) -> Move:
    action = {key: value for key, value in step.items() if key != "after"}
    return action if step["do"] == "wait" else action | {"optional": True}


def _is_named(player: str, steps: list[Move]) -> bool:
    """As an argument, or as a word of what is typed. Such a player is no bystander."""
    texts = (value for step in steps for key, value in step.items() if key != "do" and isinstance(value, str))
    return any(player in text.split() for text in texts)


def _unused(name: str, cast: Plan) -> str:
    while name in cast["peers"] or name in (cast.get("objects") or ()):
        name += "2"
    return name


def renamed(plan: Plan, old: str, new: str) -> Plan:
    """A copy in which steps and objects name `new` in place of the peer `old`."""
    copy: Any = plain(plan)
    for each in mappings([copy.get("objects"), copy["steps"]]):
        each.update({key: new for key in _NAMES_A_PEER if each.get(key) == old})
    return dict(copy)
