"""Verbs for getting about."""

import math
from typing import Annotated

from harness.arguments.kinds import Flag, Place, Seconds, number, position_of
from harness.errors import StepFailed
from harness.limits import SECONDS_MAX
from harness.verbs.base import PeerBase
from harness.verbs.registry import peer_verb
from peers.game import Player, Vector3

Speed = Annotated[float, number(0.1, 100, name="metres a second")]
_TELEPORT_SECONDS_MAX = 120


class MovementVerbs(PeerBase):
    @property
    def position(self) -> Vector3:
        """Where its character is, or will spawn; for a dedicated server, its reference position."""
        if self.in_world:
            return self.game.znet.reference_position
        return self.machine.character.position or self.machine.pinned_position

    @peer_verb
    async def walk(self, to: Place, speed: Speed = 5) -> None:
        """Walk in a straight line."""
        target = position_of(to)
        await self._walk(target, speed, SECONDS_MAX)
        if self.position != target.rounded():
            raise StepFailed(f"{self.name}'s walk to {target} was cut short at {self.position}")

    async def _walk(self, target: Vector3, speed: float, seconds: float) -> None:
        def set_off(player: Player) -> Player:
            if player.teleporting:
                raise StepFailed(f"{self.name} cannot walk while teleporting")
            player.game.text_input.hide()  # it has the keyboard while it is open
            player.walk_to(target, speed)
            return player

        player = await self.act_as_player(set_off)
        try:
            await self.wait_for(lambda: not player.walking or not self._still_is(player), seconds)
        finally:
            player.stop()
        if not self._still_is(player):
            raise StepFailed(f"{self.name} left the world on the way, as {self._last_status()}")

    def _still_is(self, player: Player) -> bool:
        return self.machine.game is player.game and player.game.player is player

    def _last_status(self) -> str:
        return str(self.machine.game.connection_status) if self.machine.game else "crashed"

    @peer_verb
    async def wander(
        self,
        seconds: Seconds,
        radius: Annotated[float, number(1, 10_000, name="metres")] = 50,
        speed: Speed = 5,
    ) -> None:
        """Walk between seeded random points around where it stands."""
        home, end, draw = self.position, self.stage.now + seconds, self.machine.random_stream("wander")
        while self.stage.now < end - 0.1:
            # Only arithmetic that gives the same bits on every platform.
            x, z = draw.uniform(-radius, radius), draw.uniform(-radius, radius)
            if math.sqrt(x * x + z * z) <= radius:
                await self._walk(home.moved(x=x, z=z), speed, end - self.stage.now)

    @peer_verb
    async def teleport(self, to: Place, portal: Flag = False) -> None:
        """Teleport. It ends when the game's does, which can be before the ZDOs there have arrived."""

        def step_in(player: Player) -> Player:
            player.game.text_input.hide()
            if not player.teleport_to(position_of(to), portal):
                raise StepFailed(f"{self.name} could not teleport: it is already doing so, or a mod refused")
            return player

        player = await self.act_as_player(step_in)
        await self.wait_for(
            lambda: not player.teleporting or not self._still_is(player), _TELEPORT_SECONDS_MAX
        )
        if not self._still_is(player):
            raise StepFailed(f"{self.name} left the world during the teleport, as {self._last_status()}")
        if player.teleporting:
            raise StepFailed(f"{self.name}'s destination was not ready after {_TELEPORT_SECONDS_MAX} s")
