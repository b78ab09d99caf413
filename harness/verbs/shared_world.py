"""Verbs for sleep, ships, global keys and an interrupted save."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from harness.arguments import kinds
from harness.arguments.kinds import Name, ObjectRef, Seconds, number
from harness.errors import StepFailed
from harness.judging.expectations import COMPARED, Fields, Reading, always, aspect
from harness.verbs.answers import Answer, check_answer
from harness.verbs.base import PeerBase
from harness.verbs.registry import peer_verb
from peers.game import Bed, EnvMan, Game, Player, Ship

if TYPE_CHECKING:
    from harness.run.stage import Stage


class SharedWorldVerbs(PeerBase):
    def _scene(self) -> Game:
        if not self.in_world:
            raise StepFailed(f"{self.name} is not in the world")
        return self.game

    @property
    def global_keys(self) -> list[str]:
        """The world's keys as this peer has them, each as `name` or `name value`."""
        return self._scene().zone_system.get_global_keys()

    @peer_verb
    async def set_global_key(self, key: Name) -> None:
        """Ask the server to set `name` or `name value`. This peer sees it when the list comes back."""
        await self.act(lambda game: self._scene().zone_system.set_global_key(key))

    @peer_verb
    async def remove_global_key(self, key: Name) -> None:
        """Ask the server to remove a global key."""
        await self.act(lambda game: self._scene().zone_system.remove_global_key(key))

    @peer_verb
    async def sleep(self, object: ObjectRef, expect: Answer = "granted") -> bool:
        """Lie down in a bed. The server skips to the morning once every player does."""
        lay = await self.act_as_player(lambda player: self.component_of(object, Bed).interact(player))
        return check_answer(
            f"{self.name}'s use of {object}", lay, expect, "it is morning by that peer's clock"
        )

    @peer_verb
    async def get_up(self) -> None:
        """Leave the bed. Moving does so too."""
        await self.act_as_player(Player.leave_bed)

    @peer_verb
    async def take_helm(self, object: ObjectRef, expect: Answer = "granted", timeout: Seconds = 5) -> bool:
        """Ask a ship's owner for the helm, from its deck. That does not move ownership."""

        def ask(player: Player) -> tuple[Ship, bool]:
            ship = self.component_of(object, Ship)
            return ship, ship.interact(player)

        ship, sent = await self.act_as_player(ask)
        if sent:
            await self.wait_for(lambda: ship.answer is not None or not self.spawned, timeout)
        why = "another player has it" if sent else f"{self.name} is not aboard; walk to it first"
        return check_answer(
            f"{self.name}'s request for the helm of {object}", sent and ship.answer, expect, why
        )

    @peer_verb
    async def release_helm(self, object: ObjectRef) -> None:
        """Let go of a ship's helm."""
        await self.act_as_player(lambda player: self.component_of(object, Ship).on_use_stop(player))

    @peer_verb
    async def crash_while_saving(
        self, after_bytes: Annotated[int, number(0, 2**31, whole=True)] = 64
    ) -> None:
        """Save the server's world, and cut the power once this much is written, mods' files included."""

        def save_and_die(game: Game) -> None:
            if not self._scene().is_server:
                raise StepFailed(f"{self.name} is not the server, and only the server saves the world")
            self.machine.disk.bytes_until_power_cut = after_bytes
            game.guarded("", "Game.save_world", game.save_world)
            game.quit(crash=True)
            self.machine.disk.restore_power()

        await self.act(save_and_die)


@aspect("peer", "global_keys", kinds.list_of(kinds.NAME))
def _global_keys(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    wanted = sorted(key.lower() for key in fields["global_keys"])
    yield f"the list of {fields['peer']}'s global keys", sorted(fields["peer"].global_keys), wanted


@aspect("peer", "clock", kinds.choice("reading of the clock", ["seconds", "day", "day_fraction"]), always)
def _clock(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    game, reading = fields["peer"]._scene(), fields["clock"]
    read = {"day": EnvMan.get_day, "day_fraction": EnvMan.get_day_fraction}.get(reading)
    yield (
        f"{reading} on {fields['peer']}'s clock",
        read(game.env_man) if read else game.znet.get_time_seconds(),
        COMPARED,
    )
