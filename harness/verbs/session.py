"""Verbs for coming and going."""

from typing import Annotated, Any

import trio

from harness.arguments.kinds import Flag, PeerRef, Seconds, Text, choice, number
from harness.errors import BadInput, StepFailed
from harness.loading.catalogue import ModList
from harness.verbs.base import PeerBase
from harness.verbs.registry import peer_verb
from netem import CROSSPLAY, STEAM, Endpoint, connect
from peers.game import ConnectionStatus, Game, ZSocket
from peers.game.netcode.id_list import IdList

STATUSES = [str(status) for status in ConnectionStatus]
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 1, 30


class SessionVerbs(PeerBase):
    @property
    def status(self) -> str:
        """How its connection stands or last ended: `Connected`, `ErrorVersion`, `None`."""
        return str(self.machine.game.connection_status) if self.machine.game else "None"

    @peer_verb
    async def join(
        self,
        expect: Annotated[str, choice("status", [*STATUSES, "any"])] = "Connected",
        until: Annotated[str, choice("end of a join", ["spawned", "connected"])] = "spawned",
        password: Text | None = None,
        attempts: Annotated[int, number(1, 20, whole=True)] = 1,
        timeout: Seconds = 60,
    ) -> None:
        """Connect and spawn, and fail unless the status is then `expect`. A server opens its world."""
        if password is not None:
            self.machine.password = password
        if attempts == 1:
            return await self._join_once(expect, until, timeout)
        import tenacity

        await tenacity.AsyncRetrying(
            sleep=trio.sleep,
            stop=tenacity.stop_after_attempt(attempts),
            wait=tenacity.wait_exponential(multiplier=_FIRST_RETRY_SECONDS, max=_LAST_RETRY_SECONDS),
            retry=tenacity.retry_if_exception_type(StepFailed),
            reraise=True,
        )(self._join_once, expect, until, timeout)

    async def _join_once(self, expect: str, until: str, timeout: float) -> None:
        if self.machine.game is None:
            self.boot()
        if not self.in_world:
            await self.act(self._enter)

        def arrived() -> bool:
            has_no_body = until == "connected" or self.machine.role == "dedicated"
            return self.status == "Connected" and (has_no_body or self.spawned)

        ended = await self.wait_for(lambda: not self.in_world or arrived(), timeout)
        if expect == "any" or (self.status == expect and (ended or expect != "Connected")):
            return
        if not ended:
            stage = "connected but has not spawned" if self.status == "Connected" else "still connecting"
            raise StepFailed(f"{self.name} is {stage} after {timeout:g} s; expected {expect}")
        gates = f", refused by {', '.join(self.refused_by)}" if self.refused_by else ""
        raise StepFailed(f"{self.name}'s join ended as {self.status}{gates}; expected {expect}")

    def _enter(self, game: Game) -> None:
        if game.in_world:
            return
        self.refused_by = []
        server = self.stage.server
        self.machine.crossplay = server.machine.crossplay
        game.enter_world()
        if game.is_server:
            return
        self._connections = connection = self._connections + 1

        def accept(endpoint: Endpoint) -> None:
            if server.in_world:
                socket = ZSocket(server.game, endpoint, self.name, self.machine.platform_id, connection)
                server.game.znet.add_socket(socket)
            else:
                endpoint.abandon()

        parameters = CROSSPLAY if self.machine.crossplay else STEAM
        listener = accept if server.in_world else None
        endpoint = connect(self.stage.kernel, self.uplink, self.downlink, parameters, listener)
        game.znet.add_socket(ZSocket(game, endpoint, server.name, server.machine.platform_id, connection))

    def _require_world(self, game: Game) -> None:
        if not game.in_world:
            raise StepFailed(f"{self.name} is not in the world")

    @peer_verb
    async def leave(self) -> None:
        """Log out cleanly. The process, with its mods' state, stays. A server saves and closes its world."""

        def log_out(game: Game) -> None:
            self._require_world(game)
            game.logout()

        await self.act(log_out)
        if not await self.wait_for(lambda: not self.in_world, 60):
            raise StepFailed(f"{self.name} is still in the world: a mod has stopped the logout")

    @peer_verb
    async def crash(self) -> None:
        """End the process with nothing sent or saved. The next `join` or `restart` starts another."""
        await self.act(lambda game: game.quit(crash=True))

    @peer_verb
    async def kick(self, by: PeerRef | None = None) -> None:
        """Have the server kick this peer, or have the player `by` ask it to, which takes an admin."""
        if self.machine.role != "client":
            raise BadInput("only a client can be kicked")
        asker: Any = by or self.stage.server

        def ask(game: Game) -> None:
            asker._require_world(game)
            game.znet.command("Kick", self.machine.platform_id)

        await asker.act(ask)
        if not await self.wait_for(lambda: not self.in_world, 5 if by else 100) and by is None:
            raise StepFailed(f"{self.name} is still in the world after the kick")

    @peer_verb
    async def freeze(self, seconds: Seconds) -> None:
        """Stop its frames for a while, as a hitch does. The transport beneath goes on acknowledging."""
        await self.act(lambda game: None)
        self.machine.loop.freeze(seconds)
        await trio.sleep(seconds)

    @peer_verb
    async def restart(self, mods: ModList | None = None) -> None:
        """Quit cleanly and start again with only the disk kept, and with other `mods` if given."""
        if self.machine.game:
            await self.act(lambda game: game.quit())
        if self.machine.game is None:
            self.boot(mods)

    @peer_verb
    async def save(self) -> None:
        """Save the world. From a client this asks the server, which takes an admin."""

        def ask(game: Game) -> None:
            self._require_world(game)
            game.znet.command("Save")

        await self.act(ask)

    @peer_verb
    async def set_listed(
        self, on: Annotated[str, choice("list", ["admin", "banned", "permitted"])], listed: Flag = True
    ) -> None:
        """Add this player to one of the server's lists, or with `listed: false` remove them."""
        await self.stage.server.act(lambda game: self.put_on_list(on, listed))

    def put_on_list(self, on: str, listed: bool = True) -> None:
        ids = IdList(self.stage.server.machine.disk, f"{on}list.txt")
        (ids.add if listed else ids.remove)(self.machine.platform_id)
