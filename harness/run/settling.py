"""What `settle` waits for. Fires and pings never stop, so quiet cannot mean silence."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from netem import SECOND_US
from peers.game import ZDOID, ConnectionStatus, Game, ZDOPeer, ZNetPeer
from peers.game.events import InstanceCreated, InstanceRemoved, OwnerChanged, PeerAdmitted, PeerDropped
from peers.game.scene.zone_system import ZoneSystem
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.run.stage import Stage

_LONGEST_COMPONENT_TIMER = 2.1
_ZONE_LOADERS: list[Callable[..., object]] = [
    ZoneSystem.run_frame,
    ZoneSystem.update,
    ZoneSystem.create_local_zones,
]
_UNREST = frozenset((OwnerChanged, InstanceCreated, InstanceRemoved, PeerAdmitted, PeerDropped))
"""The events that change who has or owns what."""


class Settling:
    """`done` takes one look. Each look either advances, or leaves in `waiting_for` what held it up."""

    def __init__(self, stage: "Stage") -> None:
        self.waiting_for = ""
        self._stage = stage
        self._last_unrest: Entry | None = None
        self._read_up_to = 0
        self._calm_since = stage.now
        self._deliveries: Iterator[str] | None = None
        server = stage.server
        self._clock = server.game.znet.get_time_seconds() if server.in_world else 0.0

    def done(self) -> bool:
        trace = self._stage.trace
        self._last_unrest = last = trace.latest(_UNREST, self._read_up_to) or self._last_unrest
        self._read_up_to = trace.count
        if last and last.time > self._calm_since:
            self._calm_since, self._deliveries = last.time, None
        if reason := next(self._moving_parts(), ""):
            self._calm_since, self._deliveries = self._stage.now, None
        elif self._stage.now < self._calm_since + self._two_passes():
            change = trace.describe(last).strip() if last else "none"
            reason = f"owners and instances to stand for two passes; the last change was at {change}"
        elif not (reason := next(self._unfinished_areas(), "")):
            self._deliveries = self._deliveries or self._deliver_everything()
            reason = next(self._deliveries, "")
        self.waiting_for = reason
        return not reason

    def _two_passes(self) -> float:
        server = self._stage.server
        if not server.in_world:
            return _LONGEST_COMPONENT_TIMER
        return 2 * server.game.zdo_man.pass_frames * server.machine.loop.frame_us / SECOND_US

    def _sessions(self) -> list[tuple[Game, ZNetPeer]]:
        """Each client in the world, with the server's end of its connection."""
        server = self._stage.server
        clients = [peer.game for peer in self._stage.clients if peer.in_world] if server.in_world else []
        return [(game, end) for game in clients if (end := server.game.znet.get_peer(game.znet.uid))]

    def _moving_parts(self) -> Iterator[str]:
        stage, sessions = self._stage, self._sessions()
        admitted = {game.name for game, _ in sessions}
        for name, game in stage.games.items():
            if game.loop.frozen:
                yield f"{name}'s freeze to end"
            if not game.in_world:
                continue
            if game.connection_status != ConnectionStatus.CONNECTED or not (
                game.is_server or name in admitted
            ):
                yield f"{name} to connect, or to notice that its connection is gone"
            if game.role != "dedicated" and game.player is None:
                yield f"{name} to spawn"
            if game.player and (game.player.walking or game.player.teleporting):
                yield f"{name} to arrive"
        if stage.server.in_world:
            ends = [end for _, end in sessions]
            for end in stage.server.game.znet.get_connected_peers():
                if end not in ends:
                    yield f"the server to notice that {end.name} is gone"
        for game, end in sessions:
            if end.zone != game.znet.area.centre:
                yield f"{game.name}'s position to reach the server"

    def _unfinished_areas(self) -> Iterator[str]:
        names = self._stage.trace.names
        for name, game in self._stage.games.items():
            if not game.in_world or _may_have_left_its_area(game):
                continue
            if not game.znet.area.near.keys() <= game.zone_system.zones.keys():
                yield f"{name}'s zones to load"
            if backlog := game.znet_scene.backlog():
                yield f"{name} to build {len(backlog)} instances, such as {names.object(backlog[0].uid)}"
        for game, end in self._sessions():
            server = end.game
            if end.zdo_peer and not end.zdo_peer.area.near.keys() <= server.zone_system.generated:
                yield f"the server to generate the zones around {game.name}"
            if game.znet.last_net_time < min(self._clock, server.znet.get_time_seconds() - 10) or (
                game.znet.last_net_time < self._clock <= server.znet.get_time_seconds()
            ):
                yield f"the clock to reach {game.name}"

    def _deliver_everything(self) -> Iterator[str]:
        """Wait until all that is written by now has gone up to the server, and from there down."""
        pairs = [(server, end) for game, end in self._sessions() if (server := game.znet.get_server_peer())]
        yield from self._deliver(pairs)
        yield from self._deliver([(end, server) for server, end in pairs])

    def _deliver(self, pairs: list[tuple[ZNetPeer, ZNetPeer]]) -> Iterator[str]:
        """Each pair is one connection: the sender's end, and the receiver's."""
        owed = [(end, _revisions_due(end.game, end.zdo_peer)) for end, _ in pairs if end.zdo_peer]
        for end, revisions in owed:
            while end.zdo_peer and (left := _still_unsent(end.game, end.zdo_peer, revisions)):
                yield f"{end.game.name} to send {left} ZDOs to {end.name}"
        for (end, other), sent in [(pair, pair[0].rpc.wire.sent) for pair in pairs]:
            while other.rpc.wire.received < sent and other.rpc.is_connected():
                yield f"{end.game.name}'s messages to reach {end.name}"


def _may_have_left_its_area(game: Game) -> bool:
    """A mod may have a dedicated server load other zones in place of its own, where nobody stands."""
    return game.role == "dedicated" and any(map(game.is_patched, _ZONE_LOADERS))


def _revisions_due(game: Game, peer: ZDOPeer) -> dict[ZDOID, object]:
    return {zdo.uid: peer.known.get(zdo.uid) for zdo in game.zdo_man.due_records(peer)}


def _still_unsent(game: Game, peer: ZDOPeer, noted_before: dict[ZDOID, object]) -> int:
    due_now = _revisions_due(game, peer) if noted_before else {}
    return sum(uid in due_now and due_now[uid] == noted for uid, noted in noted_before.items())
