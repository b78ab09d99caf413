"""The ways to arrange a story, in pairs that should end alike."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from harness.fuzz.comparing import BYSTANDER, EVERYONE_NEEDS_IT, INTERRUPTION, OWNER, SERVER_KIND
from harness.fuzz.comparing.story import Story, renamed
from harness.fuzz.plans import Move, Plan
from harness.run.stage import SERVER

Interruption = Callable[[Story, int], list[Move]]
"""Gives the steps that come before the story's step of this index."""

_SETTLE: Move = {"do": "settle"}
_PRESSING = ("add_fuel", "add_ore", "cook")
_FAR_METRES = 1000
_UNLOAD_SECONDS = 15


class Staged(NamedTuple):
    plan: Plan
    readings_at: list[int]
    """The plan's steps after which the world is read: before the story, and after each of its steps."""
    acts_at: list[int]
    """Where in the plan each of the story's steps is."""
    host: str
    """The player who is the server, and goes by its name there, or empty."""


@dataclass(frozen=True)
class Arrangement:
    words: str
    """Ends `It is 4 when ...`, with `{actor}` and `{idle}` for the players."""
    idle_joins: str = "never"
    """`first`, and so owns what is there, `last` or `never`."""
    idle_has_mods: bool = True
    server: str = "dedicated"
    """Or `host`, or `nearby` for a dedicated one whose area covers the players."""
    as_admin: bool = False
    interruption: Interruption | None = None

    def describe(self, story: Story) -> str:
        return self.words.format(actor=story.actors[0], idle=story.idle)

    def is_fair_to(self, story: Story) -> bool:
        """A server that lacks the players' mods cannot be expected to do an owner's work for them."""
        players_mods = story.cast["peers"][story.idle]["mods"]
        return self.server != "nearby" or len(story.cast["server"].get("mods") or ()) >= len(players_mods)

    def stage(
        self, story: Story, seed: int, pause: float = 0, repeats: int = 1, spared: Collection[int] = ()
    ) -> Staged:
        """`pause` is a wait before each reading, and with one the player presses slowly.

        Each interruption comes `repeats` times, and none before the story's steps whose indexes are `spared`.
        """
        actor, actors, idle = story.actors[0], story.actors, story.idle
        players = {"first": [idle, *actors], "last": [*actors, idle], "never": actors}[self.idle_joins]
        plan: Plan = story.with_peers(players) | {"seed": seed}
        if not self.idle_has_mods:
            plan["peers"][idle].pop("mods", None)
        if self.as_admin:
            plan["peers"][actor]["admin"] = True
        if self.server == "nearby":
            plan["server"]["reference_position"] = _place_of(story, actor, 0)
        steps = [*_joining(players[:1]), *_joining(players[1:])]
        readings_at, acts_at = [], []
        for index in range(len(story.steps) + 1):
            if index:
                acts_at.append(len(steps))
                step = story.steps[index - 1]
                steps += [*(_unhurried(step) if pause else [step]), _SETTLE]
            if self.interruption and index not in spared:
                steps += self.interruption(story, index) * repeats
            steps += [{"do": "wait", "seconds": pause}, _SETTLE] if pause else []
            readings_at.append(len(steps) - 1)
        plan["steps"] = steps
        if self.server != "host":
            return Staged(plan, readings_at, acts_at, "")
        own, server = plan["peers"].pop(actor), plan["server"]
        server.pop("reference_position", None)
        server |= {key: own[key] for key in ("at", "inventory") if key in own} | {"kind": "host"}
        server["mods"] = max(server.get("mods") or [], own.get("mods") or [], key=len)
        return Staged(renamed(plan, actor, SERVER), readings_at, acts_at, actor)


def _unhurried(step: Move) -> list[Move]:
    """Presses that outrun the owner's answer can overfill a station. That is the game's own race."""
    if step["do"] not in _PRESSING:
        return [step]
    return [step | {"count": 1}, {"do": "wait", "seconds": 1}] * step.get("count", 1)


def _joining(names: list[str]) -> list[Move]:
    return [*({"peer": name, "do": "join"} for name in names), _SETTLE] if names else []


def _leaving(names: list[str]) -> list[Move]:
    return [*({"peer": name, "do": "leave"} for name in names), _SETTLE]


def _place_of(story: Story, name: str, index: int) -> list[float]:
    place = story.cast["peers"][name].get("at") or [0, 0]
    for step in story.steps[:index]:
        if step["do"] in ("walk", "teleport") and step["peer"] == name:
            to, objects = step["to"], story.cast.get("objects") or {}
            place = objects.get(to, {}).get("at", place) if isinstance(to, str) else to
    return list(place)


def _rejoin(story: Story, index: int) -> list[Move]:
    return [*_leaving(story.actors), *_joining(story.actors[:1]), *_joining(story.actors[1:])]


def _restart(story: Story, index: int) -> list[Move]:
    reopening = [{"peer": SERVER, "do": "restart"}, {"peer": SERVER, "do": "join"}]
    return [*_leaving(story.actors), *reopening, *_joining(story.actors[:1]), *_joining(story.actors[1:])]


def _unload(story: Story, index: int) -> list[Move]:
    places = {name: _place_of(story, name, index) for name in story.actors}
    away = [{"peer": n, "do": "teleport", "to": [at[0] + _FAR_METRES, at[-1]]} for n, at in places.items()]
    back = [step for n, at in places.items() for step in ({"peer": n, "do": "teleport", "to": at}, _SETTLE)]
    return [*away, {"do": "wait", "seconds": _UNLOAD_SECONDS}, *back]


class Pair(NamedTuple):
    kind: str
    usual: Arrangement
    other: Arrangement
    advice: str


HOSTED = Arrangement("{actor} hosts the game", server="host")
_ALONE = Arrangement("{actor} plays on a dedicated server")
_UNBROKEN = replace(_ALONE, words="nothing comes between the steps")
_OWNING = Arrangement("{actor} came first and owns the objects", idle_joins="last")
_GUEST = Arrangement("{idle} came first and owns the objects", idle_joins="first")
_KEEP_IT = "Keep in the object's ZDO what has to outlast an instance, an owner or a session."

PAIRS = (
    Pair(
        OWNER,
        _OWNING,
        _GUEST,
        "Code that runs on an object's owner cannot take its local player for the one who acted.",
    ),
    Pair(
        SERVER_KIND,
        HOSTED,
        replace(_ALONE, as_admin=True),
        "A dedicated server has no local player, and no instances of the objects near its players.",
    ),
    Pair(
        SERVER_KIND,
        replace(_ALONE, words="the dedicated server's area is elsewhere"),
        Arrangement("this happens within the dedicated server's area", server="nearby"),
        "Near its reference position, by default the world's centre, a dedicated server owns objects itself.",
    ),
    Pair(
        BYSTANDER,
        replace(_ALONE, words="{actor} is alone"),
        replace(_OWNING, words="{idle} stands by"),
        "Every peer that has an object runs its code, so let only the owner, or the one who acted, do this.",
    ),
    Pair(INTERRUPTION, _UNBROKEN, Arrangement("{actor} rejoins on the way", interruption=_rejoin), _KEEP_IT),
    Pair(
        INTERRUPTION,
        replace(_OWNING, words="{actor} stays the owner"),
        Arrangement("{idle} takes over on the way", idle_joins="last", interruption=_rejoin),
        _KEEP_IT,
    ),
    Pair(
        INTERRUPTION, _UNBROKEN, Arrangement("the place unloads on the way", interruption=_unload), _KEEP_IT
    ),
    Pair(
        INTERRUPTION,
        _UNBROKEN,
        Arrangement("the server restarts on the way", interruption=_restart),
        _KEEP_IT,
    ),
)
LACKING = Pair(
    EVERYONE_NEEDS_IT,
    replace(_GUEST, words="{idle}, who owns the objects, has the mod"),
    replace(_GUEST, words="{idle} lacks it", idle_has_mods=False),
    "Say so on the mod's page, or turn away players who lack it.",
)
