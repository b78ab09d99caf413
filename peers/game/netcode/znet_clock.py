"""ZNet, first part: the world clock, and this peer's reference position."""

from typing import TYPE_CHECKING

from peers.game.basics.values import ORIGIN, Long, Vector3
from peers.game.basics.zones import (
    CLASSIC,
    NO_AREA,
    SIMULATION_DISTANCES,
    SimulationDistance,
    area_around,
    zone_of,
)
from peers.game.events import AreaMoved, ClockSet
from peers.runtime.patching import patchable_as

if TYPE_CHECKING:
    from peers.game.game import Game

TICKS_PER_SECOND = 10_000_000
START_TIME = 2040.0
_STEP_US = 20_000

znet_method = patchable_as("ZNet")


class ZNetClock:
    def __init__(self, game: "Game", session_id: int) -> None:
        self.game = game
        self.uid = Long(session_id)
        level = game.settings.simulation_distance
        self.simulation_distance = SIMULATION_DISTANCES[level] if game.profile.released else CLASSIC
        self.reference_position = ORIGIN
        self.area = NO_AREA
        self._time = START_TIME
        self._since_step: int | None = None
        """The physics step at which the clock read `_time`, or None while it stands still."""

    @znet_method
    def is_server(self) -> bool:
        return self.game.is_server

    @znet_method
    def is_dedicated(self) -> bool:
        return self.game.role == "dedicated"

    def _physics_step(self) -> int:
        loop = self.game.loop
        return loop.frame * loop.frame_us // _STEP_US

    def get_time_seconds(self) -> float:
        """World time as this peer has it."""
        if self._since_step is None:
            return self._time
        return self._time + (self._physics_step() - self._since_step) * _STEP_US / 1e6

    def get_time_ticks(self) -> Long:
        """World time in units of 100 ns, as records store it."""
        return Long(round(self.get_time_seconds() * 1000) * 10_000)

    @znet_method
    def set_net_time(self, time: float) -> None:
        old, self._time = self.get_time_seconds(), float(time)
        if self._since_step is not None:
            self._since_step = self._physics_step()
        if abs(time - old) > 1:
            self.game.emit(ClockSet(old, self._time))

    def _run_clock(self, running: bool) -> None:
        self._time = self.get_time_seconds()
        self._since_step = self._physics_step() if running else None

    @znet_method
    def set_reference_position(self, position: Vector3) -> None:
        self.reference_position = position
        if zone_of(position) != self.area.centre:
            self._move_area()

    def validated_distance(self, wanted: SimulationDistance) -> SimulationDistance:
        """The smaller of a level and this peer's own."""
        return min(wanted, self.simulation_distance, key=lambda distance: distance.level)

    def _move_area(self) -> None:
        game, old = self.game, self.area
        self.area = area_around(zone_of(self.reference_position), self.simulation_distance)
        game.zdo_man.note_presence(old.centre, self.area.centre)
        if game.is_server:
            game.zone_system.note_peer_area(self.uid, self.area)
        game.zone_system.wake()
        game.znet_scene.note_area(old, self.area)
        game.emit(AreaMoved(self.uid, self.area.centre, self.simulation_distance.level))
