"""A handler on the server acts for any player, though its mod means that for admins."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from harness.detectors.installs import is_configured
from harness.detectors.looking import SERVER
from harness.detectors.recent import Recent
from harness.run.events import StepStarted
from peers.game import CommandRan, Game
from peers.game.detector import Detector, Finding, on
from peers.game.events import MessageReceived, MessageSent, RpcHandled, RpcInvoked, SessionStarted
from peers.game.netcode.id_list import IdList
from peers.runtime.questions import AdminListRead, OwnRightsAsked
from peers.runtime.trace import Entry

_EFFECTS = ("ClockSet", "CommandRan", "ConfigChanged", "PeerDropped", "WorldSaved", "Zdo")
"""The beginnings of the kinds of event that change the world."""
_CALLS_WITH_EFFECT = ("SetGlobalKey", "RemoveGlobalKey", "RPC_Damage", "RPC_Teleport", "Kicked")
_LOOK_BACK_ENTRIES = 2000
_REMOTE = "RPC_RemoteCommand"
_FIX = "Look the sender up in the admin list: ZNet.instance.IsAdmin(peer.m_socket.GetHostName())."


class Check(NamedTuple):
    """A place at which a mod's client asks whether its player is an admin."""

    mod: str
    source: str | None
    action: str
    """What the player last did, so that a check on every frame does not pass for a refusal."""


@dataclass(slots=True)
class Request:
    """A message that an admin's client has sent straight after a check."""

    check: Check
    sent: Entry
    effect: Entry | None = None
    """What the server did for it, with no look at the admin list."""


class AdminRights(Detector):
    kind = "admin-rights"

    def start(self) -> None:
        self._asked: dict[str, tuple[Entry, Check]] = {}
        """Each peer's latest question about its own rights."""
        self._list_readers: set[str] = set()
        self._checked: Recent[int, Entry] = Recent()
        """By the arrival that it was handling, a mod's look at the server's list."""
        self._requests: dict[str, Request] = {}
        self._refused: set[Check] = set()
        self._open_to_all: set[str] = set()
        self._actions: dict[str, str] = {}
        self._listening = self._has_written_files = False

    @on(StepStarted)
    def note_action(self, entry: Entry) -> None:
        step = entry.event
        self._has_written_files |= step.verb == "write_file" and step.actor == SERVER
        first_word = next(iter(step.arguments.values()), "").partition(" ")[0]
        self._actions[step.actor] = f"{step.verb} {first_word}"

    @on(SessionStarted)
    def forget(self, entry: Entry) -> None:
        self._asked.pop(entry.peer, None)

    @on(AdminListRead)
    def note_list_read(self, entry: Entry) -> None:
        if entry.peer == SERVER:
            self._list_readers.add(entry.mod)
            self._checked[entry.cause] = entry
        else:
            self.note_own_check(entry)

    @on(OwnRightsAsked)
    def note_own_check(self, entry: Entry) -> None:
        game, earlier = self.game_of(entry.peer), self._asked.get(entry.peer)
        if game is None:
            return
        check = Check(entry.mod, game.source, self._actions.get(entry.peer, ""))
        self._asked[entry.peer] = entry, check
        if game.is_server:
            if entry.cause and (earlier is None or earlier[0].cause != entry.cause):
                self.after(0, partial(self._check_handler, entry, game.source))
        elif check not in self._refused and not self._is_admin(game):
            self._refused.add(check)
        if not game.is_server and not self._listening:
            self._listening = True
            self.trace.subscribe(self._note_sent, MessageSent, RpcInvoked)
            self.trace.subscribe(self._note_arrival, MessageReceived, RpcHandled)

    @on(CommandRan)
    def check_command(self, entry: Entry) -> None:
        """The game runs no command at all for a player who is no admin, so a mod has let this one through."""
        server = self.game_of(SERVER) if entry.peer == SERVER and entry.cause and entry.mod else None
        command = server.terminal.commands.get(entry.event.command) if server else None
        if server is None or command is None or not (command.is_cheat or command.name == "devcommands"):
            return
        arrival = self._cause_of(entry)
        if not (arrival and isinstance(arrival.event, MessageReceived)) or arrival.event.name != _REMOTE:
            return
        sender = self.run.game(arrival.event.sender)
        if sender and not self._is_admin(sender):
            message = (
                f"{entry.mod} let {sender.name}, who is no admin, run the cheat `{entry.event.line}` on the "
                f"server. The game itself refuses that. {_FIX}"
            )
            is_granted = self._has_written_files or is_configured(server.mods[entry.mod])
            (self.note if is_granted else self.fault)(_REMOTE, message, [entry, arrival])

    def _cause_of(self, entry: Entry) -> Entry | None:
        recent = self.trace.since(max(entry.cause - 1, self.trace.count - _LOOK_BACK_ENTRIES))
        return recent[0] if recent and recent[0].number == entry.cause else None

    def _is_admin(self, client: Game) -> bool:
        server = self.run.game(SERVER)
        return bool(
            server and IdList(server.machine.disk, "adminlist.txt").contains(client.machine.platform_id)
        )

    def _check_handler(self, asked: Entry, source: str | None) -> None:
        arrival = self._cause_of(asked)
        if arrival is None or (request := self._request_in(arrival)) is None:
            return
        method, sender = request
        effect = self._unchecked_effect(arrival, asked.number)
        if effect and not self._is_admin(sender):
            message = (
                f"{asked.mod}'s {method} asked whether the server is an admin, which it always is, and never "
                f"whether the sender is. For {sender.name}, who is no admin, the server "
                f"{effect.event.describe(self.names)}. {_FIX}"
            )
            self.run.report(
                Finding(self.kind, "fault", method, self.now, message, (effect, arrival), source=source)
            )

    def _request_in(self, arrival: Entry) -> tuple[str, Game] | None:
        """The name and sender of a player's call to one of the mods' handlers on the server alone."""
        event = arrival.event
        if isinstance(event, MessageReceived):
            method, sender = event.name, event.sender
        elif isinstance(event, RpcHandled) and not event.uid and not self._is_broadcast(arrival):
            method, sender = event.method, self.names.session(event.sender)
        else:
            return None
        is_mods = any(
            part.kind == "handler" and part.name == method for part in self.trace.mod_parts.values()
        )
        game = self.run.game(sender)
        return (method, game) if is_mods and game and not game.is_server else None

    def _is_broadcast(self, handled: Entry) -> bool:
        """A host may rightly ask about its own player, when all are told something."""
        recent = self.trace.since(max(self.trace.count - _LOOK_BACK_ENTRIES, 0))
        calls = (each.event for each in recent if isinstance(each.event, RpcInvoked))
        return any(call[:2] == handled.event[:2] and not call.target for call in calls)

    def _unchecked_effect(self, arrival: Entry, after: int) -> Entry | None:
        """The first change to the world that a handler made after an entry, if it never read the list."""
        if self._checked.get(arrival.number) or (arrival.cause and self._checked.get(arrival.cause)):
            return None
        causes = {arrival.number}
        for entry in self.trace.since(arrival.number):
            if entry.cause in causes and entry.peer == SERVER:
                causes.add(entry.number)
                name = getattr(entry.event, "method", "") or str(getattr(entry.event, "name", ""))
                has_effect = entry.kind.startswith(_EFFECTS) or name.startswith(_CALLS_WITH_EFFECT)
                if has_effect and entry.number > after:
                    return entry
        return None

    def _note_sent(self, entry: Entry) -> None:
        event = entry.event
        if not entry.mod or entry.peer == SERVER:
            return
        method = event.method if isinstance(event, RpcInvoked) else event.name
        if method == "RoutedRPC" or method in self._open_to_all:
            return
        asked, check = self._asked.get(entry.peer) or (None, None)
        # The same time, peer, mod and cause.
        is_guarded = asked is not None and asked[1:5] == entry[1:5]
        if check and is_guarded and self._is_admin(self.games[entry.peer]):
            self._requests.setdefault(method, Request(check, entry))
        else:
            self._open_to_all.add(method)

    def _note_arrival(self, entry: Entry) -> None:
        if self._requests and entry.peer == SERVER:
            event = entry.event
            request = self._requests.get(event.method if isinstance(event, RpcHandled) else event.name)
            if request and request.effect is None:
                self.after(0, partial(self._follow_request, request, entry))

    def _follow_request(self, request: Request, arrival: Entry) -> None:
        if self._request_in(arrival):
            request.effect = request.effect or self._unchecked_effect(arrival, 0)

    def finish(self) -> None:
        """Only now is it known that no other player's client sends the same request."""
        for method, request in self._requests.items():
            mod, effect = request.check.mod, request.effect
            if effect is None or method in self._open_to_all:
                continue
            what = (
                f"{mod} on {request.sent.peer} checked that its player is an admin, and sent {method}. "
                f"The server {effect.event.describe(self.names)} with no check of its own"
            )
            # A mod that reads the list at other times may keep a copy of it.
            if request.check in self._refused and mod not in self._list_readers:
                self.fault(
                    method,
                    f"{what}, so it does that for any client that sends it. {_FIX}",
                    [effect, request.sent],
                )
            else:
                self.note(
                    method,
                    f"{what} that could be seen. If it has none, any client can do that.",
                    [effect, request.sent],
                )
