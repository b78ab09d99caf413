"""A join hangs, or a player with the server's own mods and settings is refused."""

from dataclasses import dataclass
from functools import partial

from harness.detectors.blame import Blame
from harness.detectors.installs import is_equal_install
from harness.detectors.looking import GRACE_SECONDS, SERVER, connection_ends, in_touch
from peers.game import ConnectionStatus, Game
from peers.game.detector import Detector, on
from peers.game.events import JoinRefused, PlayerSpawned, SessionStarted, SocketWrapped, StatusChanged
from peers.game.netcode.global_keys import START_TEMPLE
from peers.game.netcode.znet import RefusalExplained
from peers.runtime.events import HandlerFailed, PatchActed, ProcessEnded
from peers.runtime.trace import Entry

_HANG_SECONDS = 20
_QUIET_BYTES = 512
_ADVICE = {
    HandlerFailed: " The exception cut the join short. Catch it, and admit the player or send an error.",
    PatchActed: " A hook that skips part of the join must later admit the player, or send an error.",
    SocketWrapped: " A wrapper must release, in order, all that it holds back.",
}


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
            join.quiet_seconds = 0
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
            was_joining = self._joins.pop(entry.peer, None)
            if was_joining and status == str(ConnectionStatus.ERROR_VERSION):
                self._check_refusal(entry)

    def finish(self) -> None:
        for name in list(self._joins):
            self._end(name)

    def _end(self, name: str) -> None:
        join = self._joins.pop(name, None)
        if join is None or join.quiet_seconds < GRACE_SECONDS or self.has_fault(name):
            return
        since = join.started.time
        what = (
            f"{name} began to join at {since:.1f} s, and has waited {join.quiet_seconds} s for "
            f"{join.waits_for} on a working connection."
        )
        # Over a working connection the game answers every step at once, unless it cannot read a message.
        acts = [each for each in self.trace if each.time >= since and each.peer in (name, SERVER)][::-1]
        errors = [each for each in acts if isinstance(each.event, HandlerFailed)]
        by_mods = [each for each in acts if each.mod]
        skips = [
            each for each in by_mods if isinstance(each.event, PatchActed) and each.event.effect == "skipped"
        ]
        wraps = [
            each
            for each in by_mods[::-1]
            if isinstance(each.event, SocketWrapped) and each.event.to in (name, SERVER)
        ]
        cause = self._blame.behind(errors[-1]) if errors else next(iter(skips or wraps or by_mods), None)
        if cause is None and (errors or not self._is_modded(name)):
            why = "One end cannot read the other's handshake, as happens between some game versions."
            self.games_own(name, f"{what} {why}", [*errors[-1:], join.started])
            return
        if cause:
            what += f" Look at {cause.mod} on {cause.peer} ({cause.event.describe(self.names)})."
            what += _ADVICE.get(type(cause.event), "") if errors or skips or wraps else ""
        self.fault(name, what, [cause, join.started])

    def _is_modded(self, name: str) -> bool:
        return any(game and game.mods for game in map(self.run.game, (name, SERVER)))

    def _check_refusal(self, entry: Entry) -> None:
        client, server = self.run.game(entry.peer), self.game_of(SERVER)
        if client and server and is_equal_install(client, server):
            cause = self._refusals.get(entry.peer) or entry
            explained = self._blame.latest(
                lambda each: isinstance(each.event, RefusalExplained) and each.event.who == entry.peer,
                cause.time,
            )
            why = f" Its reason: {'; '.join(explained.event.reasons)}." if explained else ""
            self.fault(
                entry.peer,
                f"{entry.peer} has the server's own game version, mods and settings, and "
                f"{cause.mod or 'the game'} on {cause.peer} refused it as incompatible.{why}",
                [cause, entry],
            )


def _waits_for(game: Game) -> str:
    if game.connection_status == ConnectionStatus.CONNECTING:
        return "the handshake to end"
    is_new = game.machine.character.position is None
    return "the start position" if is_new and START_TEMPLE not in game.zone_system.location_icons else ""
