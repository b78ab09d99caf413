"""Minimap: what one player has explored and pinned. Nothing of it is sent but through a map table."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from peers.game.basics.status import ConnectionStatus
from peers.game.basics.values import Vector3
from peers.game.buildings.map_data import (
    SIZE,
    Explored,
    PinData,
    PinType,
    SavedMap,
    decode_shared,
    encode_shared,
)
from peers.game.buildings.map_pins import SAME_PLACE, MapPins
from peers.game.buildings.text_input import local_account
from peers.runtime.patching import patchable
from peers.runtime.scripts import Coroutine

if TYPE_CHECKING:
    from peers.game.characters.player import Player
    from peers.game.game import Game

PIXEL_METRES = 12.0


def pixel_of(point: Vector3) -> tuple[int, int]:
    return round(point.x / PIXEL_METRES + SIZE // 2), round(point.z / PIXEL_METRES + SIZE // 2)


class Minimap(MapPins):
    explore_interval = 2.0
    explore_radius = 100.0

    def __init__(self, game: "Game") -> None:
        super().__init__(game)
        self.explored = Explored()
        self.explored_others = Explored()
        """What it has only from map tables."""
        self._is_loaded = False

    @patchable
    def awake(self) -> None:
        self.game.session.invoke(self.start)
        if self.game.role != "dedicated":
            self.game.session.start_coroutine(self._follow_player())

    @patchable
    def start(self) -> None:
        self.reset()

    @patchable
    def reset(self) -> None:
        self.explored, self.explored_others = Explored(), Explored()

    def _follow_player(self) -> Coroutine:
        game = self.game
        yield None
        yield lambda: game.connection_status == ConnectionStatus.CONNECTED
        self._is_loaded = True
        game.guarded("", "Minimap.load_map_data", self.load_map_data)
        while True:
            yield self.explore_interval
            if game.player and not game.player.is_dead():
                game.guarded("", "Minimap.update_explore", self.update_explore, game.player)

    @patchable
    def update_explore(self, player: "Player") -> None:
        self.explore_around(player.position, self.explore_radius)

    @patchable
    def explore_around(self, point: Vector3, radius: float) -> None:
        reach, (centre_x, centre_y) = math.ceil(radius / PIXEL_METRES), pixel_of(point)
        one_by_one = self.game.is_patched(Minimap.explore)
        if not one_by_one and self.explored.last_disc == (reach, centre_x, centre_y):
            return
        self.explored.last_disc = None if one_by_one else (reach, centre_x, centre_y)
        for y in range(max(0, centre_y - reach), min(SIZE, centre_y + reach + 1)):
            half = math.isqrt(reach**2 - (y - centre_y) ** 2)
            xs = range(max(0, centre_x - half), min(SIZE, centre_x + half + 1))
            if not one_by_one:
                self.explored.add_span(y, xs)
                continue
            for x in xs:
                self.explore(x, y)

    @patchable
    def explore(self, x: int, y: int) -> bool:
        """Whether the pixel is new."""
        return _uncover(self.explored, x, y)

    @patchable
    def explore_others(self, x: int, y: int) -> bool:
        return _uncover(self.explored_others, x, y)

    @patchable
    def explore_all(self) -> None:
        for y in range(SIZE):
            self.explored.add_span(y, range(SIZE))

    @patchable
    def is_explored(self, point: Vector3) -> bool:
        return pixel_of(point) in self.explored or pixel_of(point) in self.explored_others

    def _saved_map(self) -> SavedMap:
        pins = [replace(pin) for pin in self.pins if pin.save]
        own, others = Explored(dict(self.explored.rows)), Explored(dict(self.explored_others.rows))
        return SavedMap(own, others, pins, self.game.znet.public_reference_position)

    def _restore(self, saved: SavedMap) -> None:
        self.explored = Explored(dict(saved.explored.rows))
        self.explored_others = Explored(dict(saved.explored_others.rows))
        self.clear_pins()
        for pin in saved.pins:
            self.add_pin(pin.pos, pin.type, pin.name, True, pin.checked, pin.owner_id, pin.author)
        self.game.znet.set_public_reference_position(saved.public_position)

    @patchable
    def get_map_data(self) -> bytes:
        return self._saved_map().encode()

    @patchable
    def set_map_data(self, data: bytes) -> None:
        if saved := SavedMap.decode(data):
            self._restore(saved)
        else:
            self.game.note_gap("Minimap.SetMapData with a map of another version or size")

    @patchable
    def save_map_data(self) -> None:
        """Packing eight million flags is slow, so it is done only for a patch that can see them."""
        game = self.game
        if self._is_loaded and (world := game.znet.world):
            is_watched = game.is_patched(Minimap.get_map_data)
            game.machine.character.maps[world.uid] = self.get_map_data() if is_watched else self._saved_map()

    @patchable
    def load_map_data(self) -> None:
        game = self.game
        saved = game.machine.character.maps.get(game.znet.world.uid) if game.znet.world else None
        if isinstance(saved, SavedMap) and not game.is_patched(Minimap.set_map_data):
            self._restore(saved)
        elif isinstance(saved, SavedMap | bytes):
            self.set_map_data(saved if isinstance(saved, bytes) else saved.encode())

    @patchable
    def get_shared_map_data(self, old_map_data: bytes | None) -> bytes:
        """What was explored is added to the old data. Its pins are replaced."""
        explored = self.explored | self.explored_others
        if old_map_data is not None and (old := decode_shared(old_map_data)):
            explored |= old[0]
        pins = [self._signed(pin) for pin in self.pins if pin.save and pin.type != PinType.DEATH]
        return encode_shared(explored, pins)

    def _signed(self, pin: PinData) -> PinData:
        me = self.game.machine.character.player_id
        if pin.owner_id not in (0, me):
            return pin
        return replace(pin, owner_id=me, author=pin.author or local_account(self.game))

    @patchable
    def add_shared_map_data(self, data: bytes) -> bool:
        """Whether anything was new."""
        if (shared := decode_shared(data)) is None:
            return False
        explored, pins = shared
        new = explored - self.explored - self.explored_others
        if self.game.is_patched(Minimap.explore_others):
            uncovered = sum(self.explore_others(x, y) for x, y in new) > 0
        else:
            uncovered, self.explored_others = bool(new), self.explored_others | new
        return (pins is not None and self.take_shared_pins(pins)) or uncovered

    def take_shared_pins(self, pins: list[PinData]) -> bool:
        """Other players' pins come and go with the table's. One's own are never taken back from it."""
        me, has_added = self.game.machine.character.player_id, False
        unlisted = [pin for pin in self.pins if pin.owner_id not in (0, me)]
        for pin in pins:
            if self.have_pin_in_range(pin.pos, self.known_pin_radius()):
                kept = self.get_closest_pin(pin.pos, self.kept_pin_radius(), False)
                unlisted = [each for each in unlisted if each is not kept]
            elif pin.owner_id != me:
                self.add_pin(pin.pos, pin.type, pin.name, True, pin.checked, pin.owner_id, pin.author)
                has_added = True
        for pin in unlisted:
            self.remove_pin(pin)
        return has_added or bool(unlisted)

    @patchable
    def known_pin_radius(self) -> float:
        """A table's pin this near to one on the map is not added."""
        return SAME_PLACE

    @patchable
    def kept_pin_radius(self) -> float:
        """How far to look for the pin that is kept in its place."""
        return SAME_PLACE


def _uncover(explored: Explored, x: int, y: int) -> bool:
    if not (0 <= x < SIZE and 0 <= y < SIZE):
        raise ValueError(f"the map has no pixel ({x}, {y})")
    is_new = (x, y) not in explored
    explored.add_span(y, range(x, x + 1))
    return is_new
