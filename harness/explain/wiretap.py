"""Watching every link of a world, and a quick look inside the game's messages."""

import struct
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from netem import Datagram, Fate, Link
from peers.game.basics.hashing import stable_hash
from peers.game.netcode.zdo_sending import ID, RECORD_HEAD
from peers.runtime.events import ProcessStarted
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.run.stage import Stage

ROUTED_RPC, ZDO_DATA, DESTROY_ZDO = map(stable_hash, ("RoutedRPC", "ZDOData", "DestroyZDO"))
_INT = struct.Struct("<i")
_PACKAGE_AT, _TARGET_ZDO_AT, _ROUTED_METHOD_AT, _DESTROYED_AT = 8, 32, 44, 60
_PREFAB_IN_BODY = 2

Tap = Callable[[str, bool, Datagram], object]
"""Told the client's name, whether it is the sender, and the datagram."""


def tap_links(stage: "Stage", tap: Tap) -> None:
    """Show `tap` each datagram as it is sent, on the links of every client that is added from now on."""
    tapped: set[str] = set()

    def add(entry: Entry) -> None:
        if entry.peer not in tapped:
            tapped.add(entry.peer)
            peer = stage.peers[entry.peer]
            _chain(peer.uplink, partial(tap, peer.name, True))
            _chain(peer.downlink, partial(tap, peer.name, False))

    stage.trace.subscribe(add, ProcessStarted)


def _chain(link: Link, watch: Callable[[Datagram], object]) -> None:
    earlier = link.tap

    def tap(datagram: Datagram, fate: Fate) -> None:
        if earlier:
            earlier(datagram, fate)
        if fate is Fate.SENT:
            watch(datagram)

    link.tap = tap


class Carried(NamedTuple):
    """An object that a message is about. Only a whole record has a prefab and a size."""

    uid: tuple[int, int]
    prefab: int = 0
    size: int = 0


def method_hashes(message: bytes) -> tuple[int, int | None]:
    """A message's RPC, which is 0 for a ping, and the method inside a `RoutedRPC`."""
    method = _INT.unpack_from(message)[0] if len(message) >= _INT.size else 0
    if method == ROUTED_RPC and len(message) >= _ROUTED_METHOD_AT + _INT.size:
        return method, _INT.unpack_from(message, _ROUTED_METHOD_AT)[0]
    return method, None


def carried_by(message: bytes) -> Iterator[Carried]:
    """As far as the message can be read: a mod may send anything under any name."""
    method, routed = method_hashes(message)
    try:
        if routed == DESTROY_ZDO:
            yield from map(Carried, ID.iter_unpack(message[_DESTROYED_AT:]))
        elif routed is not None and any(uid := ID.unpack_from(message, _TARGET_ZDO_AT)):
            yield Carried(uid)
        elif method == ZDO_DATA:
            at = _PACKAGE_AT + _INT.size + ID.size * max(0, _INT.unpack_from(message, _PACKAGE_AT)[0])
            while at + RECORD_HEAD.size <= len(message):
                head = RECORD_HEAD.unpack_from(message, at)
                prefab = _INT.unpack_from(message, at + RECORD_HEAD.size + _PREFAB_IN_BODY)[0]
                size = RECORD_HEAD.size + max(0, head[-1])
                yield Carried(head[:2], prefab, size)
                at += size
    except struct.error:
        return
