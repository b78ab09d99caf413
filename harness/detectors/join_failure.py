"""A join hangs, or a player with the server's own mods and settings is refused."""

from dataclasses import dataclass
from functools import partial

from harness.detectors.blame import Blame
from harness.detectors.looking import GRACE_SECONDS, SERVER, connection_ends, in_touch
from peers.game import ConnectionStatus, Game
from peers.game.events import JoinRefused, PlayerSpawned, SessionStarted, StatusChanged
from peers.game.global_keys import START_TEMPLE
from peers.runtime.detector import Detector, on
from peers.runtime.events import HandlerFailed, PatchActed, ProcessEnded
from peers.runtime.trace import Entry

_HANG_SECONDS = 20
_QUIET_BYTES = 512


@dataclass(slots=True)
class Join:
    started: Entry
    quiet_seconds: int = 0
    """For how long it has made no progress, with a working and idle connection."""
    waits_for: str = ""


class JoinFailure(Detector):
    kind = "join-failure"

    def start(self) -> None:
        self._blame = self.run.shared(Blame)
        self._joins: dict[str, Join] = {}
        self._refusals: dict[str, Entry] = {}

    @on(SessionStarted)
    def begin(self, entry: Entry) -> None:
        if entry.peer != SERVER:
            self._joins[entry.peer] = join = Join(entry)
            self._refusals.pop(entry.peer, None)
            self.after(1, partial(self._look, join))

    def _look(self, join: Join) -> None:
        game = self.game_of(name := join.started.peer)
        if game is None or self._joins.get(name) is not join:
            return
        waits_for = _waits_for(game)
        if not waits_for:
            del self._joins[name]
            return
        # Records flow once the handshake is over, so only until then does traffic mean progress.
        ends = connection_ends(self.run, game)
        busy = game.connection_status == ConnectionStatus.CONNECTING and any(
            end.wire.endpoint.queued_bytes > _QUIET_BYTES for end in ends
        )
        stalled = waits_for == join.waits_for and not busy and in_touch(self.run, game)
        join.quiet_seconds, join.waits_for = join.quiet_seconds + 1 if stalled else 0, waits_for
        if join.quiet_seconds >= _HANG_SECONDS:
            self._end(name)
        else:
            self.after(1, partial(self._look, join))

    @on(PlayerSpawned)
    def succeed(self, entry: Entry) -> None:
        self._joins.pop(entry.peer, None)

    @on(ProcessEnded)
    def give_up(self, entry: Entry) -> None:
        self._end(entry.peer)

    @on(JoinRefused)
    def note_refusal(self, entry: Entry) -> None:
        self._refusals.setdefault(entry.event.who, entry)

    @on(StatusChanged)
    def check_status(self, entry: Entry) -> None:
        status = entry.event.status
        if status == str(ConnectionStatus.NONE):
            self._end(entry.peer)
        elif status.startswith("Error"):
            self._joins.pop(entry.peer, None)
        if status == str(ConnectionStatus.ERROR_VERSION):
            self._check_refusal(entry)

    def finish(self) -> None:
        for name in list(self._joins):
            self._end(name)

    def _end(self, name: str) -> None:
        join = self._joins.pop(name, None)
        if join is None or join.quiet_seconds < GRACE_SECONDS or self.has_fault(name):
            return
        since = join.started.time

        def by_mod(entry: Entry) -> bool:
            return bool(entry.mod) and entry.peer in (name, SERVER)

        cause = (
            self._blame.latest(lambda each: by_mod(each) and isinstance(each.event, HandlerFailed), since)
            or self._blame.latest(lambda each: by_mod(each) and isinstance(each.event, PatchActed), since)
            or self._blame.latest(by_mod, since)
        )
        last = f" On {cause.peer}, {cause.mod}: {cause.event.describe(self.names)}." if cause else ""
        # Over a working connection the game answers every step at once, so only a mod can leave it idle.
        self.fault(
            name,
            f"{name} began to join at {since:.1f} s, and has waited {join.quiet_seconds} s for "
            f"{join.waits_for} on a working connection.{last} Every path through a join hook must admit the "
            "player or send an error, and must release, in order, all that it holds back.",
            [cause, join.started],
        )

    def _check_refusal(self, entry: Entry) -> None:
        client, server = self.run.game(entry.peer), self.game_of(SERVER)
        if client and server and client.mods and _install(client) == _install(server):
            cause = self._refusals.get(entry.peer) or entry
            self.fault(
                entry.peer,
                f"{entry.peer} has the server's own game version, mods and settings, and "
                f"{cause.mod or 'the game'} on {cause.peer} refused it as incompatible. Check that each end "
                "sends its version before the other tests it, and that both read the same arguments.",
                [cause, entry],
            )


def _waits_for(game: Game) -> str:
    if game.connection_status == ConnectionStatus.CONNECTING:
        return "the handshake to end"
    is_new = game.machine.character.position is None
    return "the start position" if is_new and START_TEMPLE not in game.zone_system.location_icons else ""


def _install(game: Game) -> object:
    return game.profile, {
        mod_id: (
            mod.version,
            mod.variant,
            mod.build_id,
            {key: each.text for key, each in mod.config.entries.items()},
        )
        for mod_id, mod in game.mods.items()
    }
