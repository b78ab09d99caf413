"""EnvMan: the time of day, which each peer derives for itself, and sleeping through the night."""

import math
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from peers.game.netcode.prefab import Component
from peers.game.netcode.zrouted_rpc import EVERYBODY
from peers.runtime.patching import patchable
from peers.runtime.scripts import Coroutine
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.components.player import Player
    from peers.game.game import Game

DAWN, NOON, DUSK = 0.15, 0.5, 0.85
SLEEP_CHECK_SECONDS, SKIP_SECONDS = 2.0, 12.0
_SKIP_STEPS = 48


class NightSkipped(NamedTuple):
    """The server began to run its clock on to the morning."""

    seconds: float

    def describe(self, names: Names) -> str:
        return f"began to skip {self.seconds:.0f} s to the morning"


class EnvMan:
    must_agree: ClassVar = {
        "day_length_sec": "They disagree about the time of day, and sleep needs both to agree."
    }
    """Attributes that are never sent, each with what goes wrong when a peer's differs from the server's."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.day_length_sec = 1800.0
        """Never sent: a mod that changes it must do so on every peer."""
        self.sleeping = False
        self._skipping = False
        game.routed_rpc.register("SleepStart", self.sleep_start)
        game.routed_rpc.register("SleepStop", self.sleep_stop)
        if game.is_server:
            game.session.invoke_repeating(self.update_sleeping, SLEEP_CHECK_SECONDS, SLEEP_CHECK_SECONDS)

    @patchable
    def awake(self) -> None:
        """The usual place for a mod to set the day's length."""

    @patchable
    def get_day(self) -> int:
        return math.floor(self.game.znet.get_time_seconds() / self.day_length_sec)

    @patchable
    def get_current_day(self) -> int:
        """The day that the player is told of."""
        return self.get_day()

    @patchable
    def get_day_fraction(self) -> float:
        """From 0 at midnight to 1. Daytime is from 0.15 to 0.85."""
        return self.game.znet.get_time_seconds() / self.day_length_sec % 1

    @patchable
    def is_night(self) -> bool:
        return not DAWN <= self.get_day_fraction() < DUSK

    @patchable
    def is_afternoon(self) -> bool:
        return NOON <= self.get_day_fraction() < DUSK

    @patchable
    def can_sleep(self) -> bool:
        return self.is_afternoon() or self.is_night()

    def is_time_skipping(self) -> bool:
        return self._skipping

    @patchable
    def everybody_is_trying_to_sleep(self) -> bool:
        characters = self.game.znet.get_all_character_zdos()
        return bool(characters) and all(zdo.get_bool("inBed") for zdo in characters)

    @patchable
    def update_sleeping(self) -> None:
        """The server's check."""
        if self._skipping:
            return
        if self.sleeping:
            self.game.routed_rpc.invoke_routed_rpc(EVERYBODY, "SleepStop")
        elif self.can_sleep() and self.everybody_is_trying_to_sleep():
            self.skip_to_morning()
            self.game.routed_rpc.invoke_routed_rpc(EVERYBODY, "SleepStart")

    @patchable
    def skip_to_morning(self) -> None:
        now, length = self.game.znet.get_time_seconds(), self.day_length_sec
        morning = (math.floor(now / length - DAWN) + 1 + DAWN) * length
        self.game.emit(NightSkipped(morning - now))
        self._skipping = True
        self.game.session.start_coroutine(self._run_clock(morning, (morning - now) / _SKIP_STEPS))

    def _run_clock(self, morning: float, step: float) -> Coroutine:
        znet = self.game.znet
        while True:
            yield SKIP_SECONDS / _SKIP_STEPS
            now = znet.get_time_seconds()
            if now < morning:
                znet.set_net_time(min(morning, now + step))
            if now + step >= morning:
                self._skipping = False
                return

    @patchable
    def sleep_start(self, sender: int) -> None:
        self.sleeping = True

    @patchable
    def sleep_stop(self, sender: int) -> None:
        self.sleeping = False
        if self.game.player:
            self.game.player.leave_bed()


class Bed(Component):
    """Anyone may use it: claiming a bed, shelter and a fire are not modelled."""

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        """Lie down, if this peer's own clock says that it is afternoon or night."""
        if not self.game.env_man.can_sleep():
            return False
        user.zdo.set_bool("inBed", True)
        return True
