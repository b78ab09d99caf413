"""A mod ends the connection of a player with the server's own mods and settings, unasked."""

from typing import NamedTuple

from harness.detectors.blame import Blame
from harness.detectors.installs import is_equal_install
from harness.detectors.looking import SERVER
from harness.run.events import StepStarted
from peers.game import Game, ZRpc
from peers.game.detector import Detector, on
from peers.game.events import (
    JoinRefused,
    MessageReceived,
    MessageSent,
    PeerAdmitted,
    PeerDropped,
    RpcHandled,
    SessionStarted,
    SocketWrapped,
    StatusChanged,
)
from peers.runtime.trace import Entry

_POLICIES = ("ErrorAlreadyConnected", "ErrorBanned", "ErrorFull", "ErrorPassword")
_LISTS = ("bannedlist.txt", "permittedlist.txt")
_HITCHES = ("freeze", "set_link")
_BACKLOG_BYTES, _IN_FLIGHT_BYTES = 20_000, 300
_SILENT_SECONDS, _TIMEOUT_MARGIN_SECONDS, _ORDER_SECONDS = 3.0, 3.0, 60.0


class Ending(NamedTuple):
    act: Entry
    how: str
    is_fault: bool


class Disconnected(Detector):
    kind = "disconnected"

    def start(self) -> None:
        self._blame = self.run.shared(Blame)
        self._ends: dict[tuple[str, str], ZRpc] = {}
        """By the peer that holds it and the other one. A peer forgets its end before it reports the drop."""
        self._endings: dict[str, Ending | None] = {}
        """How each player's connection is ending; None if in a way that needs no report."""

    @on(SessionStarted)
    def forget(self, entry: Entry) -> None:
        self._endings.pop(entry.peer, None)
        self._ends.pop((entry.peer, SERVER), None)
        self._ends.pop((SERVER, entry.peer), None)

    @on(PeerAdmitted)
    def keep_end(self, entry: Entry) -> None:
        if peer := self.games[entry.peer].znet.get_peer(entry.event.session):
            self._ends[entry.peer, peer.name] = peer.rpc

    @on(JoinRefused)
    def check_error(self, entry: Entry) -> None:
        if entry.mod and entry.peer == SERVER:
            self._judge(entry.event.who, entry, f"sent {entry.event.status} to")

    @on(PeerDropped)
    def check_drop(self, entry: Entry) -> None:
        drop = entry.event
        name = drop.who if entry.peer == SERVER else entry.peer
        client, server = self.game_of(name), self.game_of(SERVER)
        if name in self._endings or not (client and server and (client.mods or server.mods)):
            return
        # An end from before a crash or a restart may be dropped after the next one is made.
        if drop.session not in (0, client.znet.uid, server.znet.uid) or client.leaving or server.leaving:
            return
        end = self._ends.get((entry.peer, drop.who))
        if drop.reason == "timeout":
            self._check_timeout(name)
        elif drop.reason == "it said goodbye":
            self._check_dismissal(name)
        elif entry.mod:
            self._judge(name, entry, "disconnected")
        elif end and end.wire.closed:
            self._judge(name, entry, "closed the socket of")

    def _check_dismissal(self, name: str) -> None:
        sent = self._blame.latest(
            lambda each: (
                isinstance(each.event, MessageSent)
                and each.event.name in ("Kicked", "Disconnect")
                and name in (each.peer, each.event.to)
            )
        )
        if sent is None or any(self.games[SERVER].machine.disk.get(each) for each in _LISTS):
            return
        is_kick = sent.event.name == "Kicked"
        patch = self._blame.patch(SERVER, ["ZNet.is_allowed"], _SILENT_SECONDS) if is_kick else None
        if act := sent if sent.mod else patch:
            self._judge(name, act, "kicked" if is_kick else "disconnected")

    def _check_timeout(self, name: str) -> None:
        """Both machines ran and all that they sent arrived, so a wrapper has swallowed the pings."""
        ends = self._both_ends(name)
        self._endings[name] = None
        if len(ends) < 2 or any(
            _is_backed_up(end, _IN_FLIGHT_BYTES) or end.wire.endpoint.inbox for end in ends
        ):
            return
        since = self.now - ends[0].timeout - _ORDER_SECONDS
        hitch = self._blame.latest(
            lambda each: isinstance(each.event, StepStarted) and each.event.verb in _HITCHES, since
        )
        wrapped = [end.game.name for end in ends if end.socket is not end.wire]
        wrap = self._blame.latest(
            lambda each: (
                isinstance(each.event, SocketWrapped)
                and each.peer in wrapped
                and name in (each.peer, each.event.to)
            )
        )
        if wrap and wrap.mod and not hitch:
            how = (
                f"{name} timed out on a working connection, which {wrap.mod} on {wrap.peer} has wrapped. "
                "A wrapper must let the pings through."
            )
            self._endings[name] = Ending(wrap, how, True)

    def _both_ends(self, name: str) -> list[ZRpc]:
        return [end for route in ((name, SERVER), (SERVER, name)) if (end := self._ends.get(route))]

    def _judge(self, name: str, act: Entry, did: str) -> None:
        client, server = self.game_of(name), self.game_of(SERVER)
        if name in self._endings or client is None or server is None:
            return
        self._endings[name] = None
        if not is_equal_install(client, server) or self._was_asked_for(name, act):
            return
        how = (
            f"{name} has the server's own game version, mods and settings, and {act.mod or 'a mod'} on "
            f"{act.peer} {did} {name} at {act.time:.1f} s."
        )
        ends = self._both_ends(name)
        past = _past_of(client, server)
        end = self._ends.get((act.peer, name if act.peer == SERVER else SERVER))
        silence = end.get_time_since_last_ping() if end else 0.0
        if past:
            self._endings[name] = Ending(act, f"{how} Its character has {past}, which may be why.", False)
        elif any(_is_backed_up(each, _BACKLOG_BYTES) for each in ends):
            self._endings[name] = Ending(act, f"{how} The connection was backed up.", False)
        elif end and _SILENT_SECONDS <= silence < end.timeout - _TIMEOUT_MARGIN_SECONDS:
            why = f"The other end had been silent for {silence:.0f} s, and the game allows {end.timeout:.0f}."
            self._endings[name] = Ending(act, f"{how} {why} Wait as long.", True)
        elif silence < _SILENT_SECONDS:
            self._endings[name] = Ending(act, how, True)

    def _was_asked_for(self, name: str, act: Entry) -> bool:
        """By a player's action, by another player's message, or by a recent command that names this one."""
        cause = act.cause
        for entry in reversed(self.trace):
            event = entry.event
            if isinstance(event, StepStarted) and event.verb != "join":
                names_it = any(name in value.split() for value in event.arguments.values())
                is_order = event.verb in ("console", "chat", "call") or "." in event.verb
                if entry.number == cause or (
                    names_it and is_order and self.now - entry.time < _ORDER_SECONDS
                ):
                    return True
            if entry.number == cause:
                sender = self.names.session(event.sender) if isinstance(event, RpcHandled) else None
                sender = event.sender if isinstance(event, MessageReceived) else sender
                if sender not in (None, name, SERVER):
                    return True
                cause = entry.cause
        return False

    @on(StatusChanged)
    def check_status(self, entry: Entry) -> None:
        status, name = entry.event.status, entry.peer
        if not status.startswith("Error") or status in _POLICIES:
            return
        if entry.mod:
            self._judge(name, entry, f"set {status} on")
        elif name not in self._endings and self.game_of(SERVER):
            self._check_own_end(name, entry)
        ending = self._endings.get(name)
        if ending and not self.run.has_reported("join-failure", "fault", name):
            (self.fault if ending.is_fault else self.note)(name, ending.how, [ending.act, entry])

    def _check_own_end(self, name: str, status: Entry) -> None:
        """A client that is kicked, or whose own socket has closed, sets its status before the drop."""
        end = self._ends.get((name, SERVER))
        if end is None or not (end.game.mods or self.games[SERVER].mods):
            return
        if status.event.status == "ErrorKicked":
            self._check_dismissal(name)
        elif any(each.timed_out for each in self._both_ends(name)):
            self._check_timeout(name)
        elif end.wire.closed and end.peer in end.game.znet.peers:
            self._judge(name, status, "closed the socket of")


def _past_of(client: Game, server: Game) -> str:
    """What a server's rules may hold against a character."""
    character = client.machine.character
    if character.used_cheats:
        return "used cheats"
    here = server.znet.world.uid if server.znet.world else None
    return "played in another world" if character.worlds.keys() - {here} else ""


def _is_backed_up(end: ZRpc, most_bytes: int) -> bool:
    return end.wire.endpoint.queued_bytes > most_bytes or bool(end.wire.stuck)
