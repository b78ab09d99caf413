"""Saving a server's world to its disk, and loading it again."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from peers.game.basics.hashing import HASHES
from peers.game.basics.values import NO_ID, ZDOID
from peers.game.netcode.zdo import ZDO
from peers.game.netcode.zdo_body import decode_body, encode_body
from peers.game.saves.disk import Disk
from peers.game.saves.save_format import SavedRecord, WorldSave
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.game import Game

SAVE_PATH = "worlds/world.json"
AUTOSAVE_SECONDS = 1800.0
_SESSION_ONLY = frozenset(HASHES[key] for key in ("InUse", "user"))


class WorldSaved(NamedTuple):
    records: int

    def describe(self, names: Names) -> str:
        return f"saved the world: {self.records} ZDOs"


class WorldLoaded(NamedTuple):
    records: int
    labels: dict[str, ZDOID]
    """The new id of each labelled object."""

    def describe(self, names: Names) -> str:
        return f"loaded the world: {self.records} ZDOs"


@lru_cache(maxsize=256)
def _saved_body(body: bytes, short_counts: bool) -> bytes:
    traits, values = decode_body(body, short_counts)
    kept = {slot: value for slot, value in values.items() if slot >> 3 not in _SESSION_ONLY}
    return body if len(kept) == len(values) and short_counts else encode_body(traits, kept, True)


def saved_form(zdo: ZDO, label: str = "") -> SavedRecord:
    body = _saved_body(zdo.serialize(), zdo.manager.short_counts)
    return tuple.__new__(SavedRecord, (zdo.uid, zdo.position, body, label))


def snapshot(game: "Game") -> WorldSave:
    labels, zones = game.trace.names.labels, game.zone_system
    return WorldSave(
        game.znet.get_time_seconds(),
        dict(zones.global_keys),
        sorted(zones.generated),
        [
            saved_form(zdo, labels.get(uid, ""))
            for uid, zdo in game.zdo_man.objects.items()
            if zdo.traits.persistent
        ],
    )


def save(game: "Game") -> None:
    """Write beside the last save, then rename, so that an interrupted write leaves that one whole."""
    world, disk = snapshot(game), game.machine.disk
    disk[SAVE_PATH + ".new"] = world.encode()
    disk.rename(SAVE_PATH + ".new", SAVE_PATH)
    if disk.powered:
        game.machine.placed.clear()
        game.emit(WorldSaved(len(world.records)))


class Storage(Protocol):
    """The part of a machine that holds a world."""

    disk: Disk
    placed: list[SavedRecord]
    start_time: float


def stored(machine: Storage) -> WorldSave | None:
    """The world as the disk has it, with the objects that the test has placed since."""
    if SAVE_PATH not in machine.disk and not machine.placed:
        return None
    world = (
        WorldSave.decode(machine.disk[SAVE_PATH])
        if SAVE_PATH in machine.disk
        else WorldSave(machine.start_time)
    )
    world.records += machine.placed
    return world


def load(game: "Game") -> None:
    if (world := stored(game.machine)) is None:
        return
    game.znet.set_net_time(world.time)
    game.zone_system.global_keys = world.global_keys
    game.zone_system.generated.update(world.zones)
    manager, labels = game.zdo_man, {}
    new_ids: dict[ZDOID, ZDOID] = {}
    for record in world.records:
        traits, values = decode_body(record.body, True)
        zdo = manager.create_new_zdo(record.position, traits)
        new_ids.setdefault(record.uid, zdo.uid)  # an object placed since may repeat an imported save's id
        zdo.deserialize(record.body if manager.short_counts else encode_body(traits, values, False))
        zdo.owner = 0
        if record.label:
            labels[record.label] = zdo.uid
    for zdo in manager.objects.values():
        if link := zdo.traits.connection:
            zdo.set_traits(connection=(link[0], new_ids.get(link[1], NO_ID)))
    game.emit(WorldLoaded(len(world.records), labels))
