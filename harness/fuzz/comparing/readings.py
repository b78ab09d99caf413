"""What is compared: records, inventories, custom data, global keys, and where players are."""

import math
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from harness.run.events import Settled
from harness.run.objects import prefab_of
from harness.run.stage import SERVER
from harness.world.world import World
from peers.game import ZDO, MapTable, Prefab, Vector3
from peers.game.events import RpcInvoked, ZdoCreated, ZdoWritten, show
from peers.game.game import PREFABS
from peers.runtime.events import ConfigChanged, GapReached, Logged, PatchActed
from peers.runtime.trace import Entry, Origin

_TOLERANCE, _METRES = 0.02, 5.0
RECORD, CUSTOM_DATA, POSITION, ITEMS, EFFECT = "record", "custom data", "position", "items", "status effect"
MAP = "map"


class Topic(NamedTuple):
    """One thing that has a value."""

    holder: str
    """A player, an object's label, a prefab's name, or `the world`."""
    sort: str
    name: str = ""

    def __str__(self) -> str:
        if self.sort == RECORD:
            return f"{self.holder}.{self.name}"
        return f"{self.holder}'s {self.name if self.sort == ITEMS else f'{self.sort} {self.name}'}".strip()

    def show(self, value: Any) -> str:
        if value is None:
            return "0" if self.sort in (ITEMS, "count") else "not set"
        return "set" if value is True else ", ".join(map(show, value)) if type(value) is list else show(value)


def alike(one: Any, other: Any) -> bool:
    if isinstance(one, Vector3) and isinstance(other, Vector3):
        return one.distance(other) <= _METRES
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(alike, one, other))
    if isinstance(one, float) or isinstance(other, float):
        one, other = one or 0.0, other or 0.0
        if isinstance(one, float) and isinstance(other, float):
            return repr(one) == repr(other) or math.isclose(
                one, other, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE
            )
    return bool((one or None) == (other or None))  # a key that was never set reads as 0 or ""


class Reader:
    """Reads a world each time that it has settled, and notes what the mods did in between."""

    def __init__(self, world: World, host: str) -> None:
        self.readings: dict[float, dict[Topic, Any]] = {}
        self.panel_open_at: set[float] = set()
        """The readings at which a player was looking into a container, or typing into a box."""
        self.stock_twins: dict[str, str] = {}
        """For each of the mods' prefabs in the world, the game's own that is most like it."""
        self.acts: list[tuple[Entry, Origin]] = []
        self._world, self._host = world, host
        world.trace.subscribe(self._read, Settled)
        world.trace.subscribe(self._note, mods_only=True)

    def let_go(self) -> None:
        """Call it after the run, so that its world is not kept alive."""
        del self._world

    def _note(self, entry: Entry) -> None:
        if not isinstance(entry.event, Logged | ConfigChanged | GapReached):
            self.acts.append((entry, self._world.trace.origin(entry)))

    def origin(self, topic: Topic, since: float, until: float) -> Origin:
        """The mod's act in that time which best fits the topic."""
        acts = [(entry.event, origin) for entry, origin in self.acts if since <= entry.time <= until]

        def fit(act: tuple[Any, Origin]) -> tuple[bool, bool]:
            words = {str(each) for each in act[0]} | {getattr(act[0], "method", "").removeprefix("Set")}
            is_deed = isinstance(act[0], ZdoWritten | ZdoCreated | RpcInvoked | PatchActed)
            return not words.isdisjoint(
                {topic.name, topic.holder, topic.sort.title().replace(" ", "")}
            ), is_deed

        best = max((act for act in acts if act[1].source), key=fit, default=None)
        return Origin(best and best[1].source, next((origin.gap for _, origin in acts if origin.gap), None))

    def _read(self, entry: Entry) -> None:
        words = {SERVER: self._host} if self._host else {}
        for name, peer in self._world.peers.items():
            for number in (peer.machine.character.player_id, peer.machine.platform_id):
                words[str(number)] = f"{words.get(name, name)}'s id"
        pattern = re.compile("(?<![a-z0-9])(" + "|".join(map(re.escape, words)) + ")(?![a-z0-9])")

        def neutral(value: Any) -> Any:
            """Ids differ from seed to seed, and a host goes by the server's name."""
            if isinstance(value, bytes):
                return f"{len(value)} bytes with checksum {zlib.crc32(value):08x}"
            if isinstance(value, list):
                return sorted(map(neutral, value), key=lambda each: (type(each).__name__, each))
            if isinstance(value, str):
                return pattern.sub(lambda found: words[found[0]], value)
            return words.get(str(value), value) if isinstance(value, int) else value

        players = [game.player for game in self._world.games.values() if game.player]
        if any(player.gui.open_container or player.game.text_input.is_open for player in players):
            self.panel_open_at.add(entry.time)
        self.readings[entry.time] = {
            Topic(neutral(topic.holder), topic.sort, neutral(topic.name)): neutral(value)
            for topic, value in (*self._players(), *self._objects())
        }

    def _players(self) -> Iterator[tuple[Topic, Any]]:
        for name, peer in self._world.peers.items():
            if (game := peer.machine.game) and (player := game.player):
                yield Topic(name, POSITION), player.position
                yield from ((Topic(name, ITEMS, item), count) for item, count in peer.inventory.items())
                yield from ((Topic(name, CUSTOM_DATA, k), text) for k, text in peer.custom_data.items())
                yield from ((Topic(name, EFFECT, each.name), True) for each in player.seman.status_effects)
                yield from ((Topic(name, RECORD, key), value) for key, value in _values(player.zdo))

    def _objects(self) -> Iterator[tuple[Topic, Any]]:
        """As the server has them. Those with no label are told apart only by their prefab."""
        world = self._world
        if not world.server.in_world:
            return
        # What a step made with no label is named by a serial number, which the arrangement decides.
        labels = {uid: label for uid, label in world.trace.names.labels.items() if not label.endswith(")")}
        game = world.server.game
        yield from (
            (Topic("the world", "global key", key), True) for key in game.zone_system.get_global_keys()
        )
        amounts: Counter[Topic] = Counter()
        values: dict[Topic, list[Any]] = defaultdict(list)
        for zdo in game.zdo_man.objects.values():
            prefab = prefab_of(zdo, world.games.values())
            if not zdo.persistent or (zdo.prefab_name.startswith("_") and not zdo.data()):
                continue
            if prefab and prefab.hash not in PREFABS and prefab.name not in self.stock_twins:
                self.stock_twins[prefab.name] = _stock_twin(prefab)
            holder = labels.get(zdo.uid, zdo.prefab_name)
            items = prefab.item_holder.items_in(zdo) if prefab and prefab.item_holder else {}
            if zdo.prefab_name in items and zdo.uid not in labels:  # how a heap is split is no matter
                amounts[Topic("the ground", ITEMS, zdo.prefab_name)] += items[zdo.prefab_name]
                continue
            amounts.update(
                {Topic(holder, "count"): 1} | {Topic(holder, ITEMS, n): c for n, c in items.items()}
            )
            is_table = prefab and prefab.has(MapTable)
            for key, value in _values(zdo):
                values[Topic(holder, MAP if is_table and isinstance(value, bytes) else RECORD, key)].append(
                    value
                )
        yield from amounts.items()
        yield from ((topic, each[0] if len(each) == 1 else each) for topic, each in values.items())


def _stock_twin(prefab: Prefab) -> str:
    """The one with the most of its components and no others, or empty. Of equals, its original."""
    fitting = (each for each in PREFABS.values() if all(prefab.has(part.component) for part in each.parts))
    best = max(fitting, key=lambda each: (len(each.parts), each.name == prefab.origin))
    return best.name if best.parts else ""


def _values(zdo: ZDO) -> Iterator[tuple[str, Any]]:
    """All but the packed items, which are counted, and the halves of ids, which a reload renumbers."""
    data = zdo.data()
    for key, value in data.items():
        is_id = key.endswith(("_u", "_i")) and {f"{key[:-2]}_u", f"{key[:-2]}_i"} <= data.keys()
        if key != "items" and not is_id:
            yield key, value
