"""The values in each peer's copy of an object over time, and in a container's memory where that differs."""

import math
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from harness.explain.report.budget import Series, to_ms
from peers.game import ZDO, Container, TerrainData

if TYPE_CHECKING:
    from harness.world.world import World

_WATCHED_MAX, _KEYS_MAX, _TEXT_MAX = 300, 16, 60
_EXACT_IN_JAVASCRIPT = 2**53
_POLL_US = 50_000

Uid = tuple[int, int]
Line = tuple[str, bool]
"""A peer, and whether this is its instance's memory rather than its record."""


def item_key(item: str) -> str:
    return f"{item} in it"


def copy_on(world: "World", peer: str, uid: Uid) -> ZDO | None:
    game = world.peers[peer].machine.game
    return game.zdo_man.objects.get(uid) if game and game.in_world else None  # type: ignore[call-overload]


def _plotted(zdo: ZDO) -> dict[str, Any]:
    """A copy's values, with the two blobs that the game's own components define opened up."""
    values = zdo.data()
    if "TCData" in values:
        terrain = TerrainData.of(zdo)
        del values["TCData"]
        values = {"edited cells": terrain.cells, "operations": terrain.operations} | values
    if "items" in values:
        try:
            values = {item_key(item): count for item, count in Container.items_in(zdo).items()} | values
            del values["items"]
        except (ValueError, EOFError):  # some mod's own use of that key
            pass
    return values


def _shown(value: Any) -> Any:
    """Short, and different for any two values that differ."""
    if isinstance(value, bytes):
        return f"{len(value)} B, crc {zlib.crc32(value):08x}"
    if isinstance(value, float) and math.isfinite(value):
        short = float(f"{value:.7g}")
        return short if abs(short) < 1e38 and struct.pack("f", short) == struct.pack("f", value) else value
    if isinstance(value, int) and abs(value) <= _EXACT_IN_JAVASCRIPT:
        return value
    text = str(int(value) if isinstance(value, int) else value)
    if len(text) <= _TEXT_MAX:
        return text
    return f"{text[:_TEXT_MAX]}... (crc {zlib.crc32(text.encode(errors='replace')):08x})"


class Values:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.watched: dict[Uid, dict[str, dict[Line, Series]]] = {}
        self._unsettled: dict[tuple[str, Uid], None] = {}
        """Containers whose memory may yet change with no event, as it does when it loads its record."""
        self._poll_at_us = 0

    def watch(self, time_us: int, uid: Uid) -> None:
        if len(self.watched) < _WATCHED_MAX or uid in self._world.trace.names.labels:
            self.watched[uid] = {}
            for peer in self._world.peers:
                self.read(time_us, peer, uid)

    def read(self, time_us: int, peer: str, uid: Uid) -> None:
        self._unsettled.pop((peer, uid), None)
        if uid not in self.watched or not (zdo := copy_on(self._world, peer, uid)):
            return
        by_key, values, time = self.watched[uid], _plotted(zdo), to_ms(time_us)
        container = zdo.instance.get_component(Container) if zdo.instance else None
        held = {item_key(item): n for item, n in container.inventory.counts().items()} if container else {}
        by_key |= {key: defaultdict(Series) for key in (*values, *held) if key not in by_key}
        for key, lines in by_key.items():
            absent = 0 if key.endswith(item_key("")) else None
            lines[peer, False].add(time, _shown(values[key]) if key in values else absent)
            if container and absent == 0 and held.get(key, 0) != values.get(key, 0):
                lines[peer, True].add(time, held.get(key, 0))
                self._unsettled[peer, uid] = None
            elif (peer, True) in lines:
                lines[peer, True].add(time, None)

    def read_soon(self, peer: str, uid: Uid) -> None:
        if uid in self.watched:
            self._unsettled[peer, uid] = None

    def poll(self, time_us: int) -> None:
        if time_us >= self._poll_at_us:
            self._poll_at_us = time_us + _POLL_US
            for peer, uid in [*self._unsettled]:
                self.read(time_us, peer, uid)

    def drop(self, time_us: int, peer: str, uid: Uid) -> None:
        for lines in self.watched.get(uid, {}).values():
            for line in ((peer, False), (peer, True)):
                if line in lines:
                    lines[line].add(to_ms(time_us), None)

    def series(self, uid: Uid) -> Iterator[tuple[str, Line, Series, int]]:
        """Each key's lines, and how many it has. The keys that end in disagreement come first."""
        by_key = self.watched.get(uid, {})
        for key in sorted(by_key, key=lambda key: len(_final_values(by_key[key])) < 2)[:_KEYS_MAX]:
            for line, series in by_key[key].items():
                yield key, line, series, len(by_key[key])


def _final_values(lines: dict[Line, Series]) -> set[Any]:
    return {series.points[-1][1] for series in lines.values()} - {None}
