"""A message found no peer, object or handler, or no recipient that owned its target."""

from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial

from harness.detectors.blame import Blame
from harness.detectors.game_messages import is_mods_own
from harness.detectors.handoff import HandoffDetector
from harness.detectors.looking import GRACE_SECONDS, copy_on, with_session
from harness.detectors.neglect import Neglect, describe_owner, neglect_of
from harness.detectors.recent import Recent
from peers.frameworks import Mod
from peers.game import EVERYBODY
from peers.game.detector import on
from peers.game.events import (
    ArgumentSkipped,
    MessageIgnored,
    MessageSent,
    PeerAdmitted,
    RpcDropped,
    RpcHandled,
    RpcInvoked,
    SessionStarted,
)
from peers.runtime.trace import Entry

_SENT_ONCE = ("RoutedRPC", "ZDOData")
_UNMODELLED_CALLS = frozenset(
    {
        "ChatMessage",
        "DamageText",
        "Message",
        "RPC_DamageText",
        "RPC_TeleportPlayer",
        "RPC_TeleportTo",
        "Say",
        "SetEvent",
        "ShowMessage",
        "SpawnObject",
    }
)
_EMPTY_CALL_BYTES = 56
"""A routed call whose one argument is an empty package."""
_MISSPELT = 0.85
_REGISTER = "Register it on every side that may receive it, before the first message can arrive."


@dataclass(slots=True)
class Sending:
    entry: Entry
    to_owner: bool
    """Whether it was addressed to the owner as the caller saw it, which may have been nobody."""
    answered: bool = False
    unheard: Entry | None = None
    """For a broadcast: a peer with the sender's mod had no handler."""


def _switches_off(mod: Mod) -> set[str]:
    entries = mod.config.entries
    return {key for key, entry in entries.items() if entry.default is True and entry.text == "false"}


class DroppedMessage(HandoffDetector):
    kind = "dropped-message"

    def start(self) -> None:
        self._blame = self.run.shared(Blame)
        self._calls: Recent[tuple[int, int], Sending] = Recent()
        self._too_early: dict[str, dict[str, Entry]] = {}
        self._dead_calls: dict[str, tuple[Entry, Entry]] = {}
        self._first_sent: dict[str, Entry | None] = {}

    @on(RpcInvoked)
    def note_call(self, entry: Entry) -> None:
        call = entry.event
        zdo = copy_on(self.run.game(entry.peer), call.uid) if call.uid else None
        self._calls[call[:2]] = sending = Sending(entry, zdo is not None and zdo.owner == call.target)
        if sending.to_owner and call.target == EVERYBODY:
            self._watch_unowned(sending)

    @on(RpcHandled)
    def note_handled(self, entry: Entry) -> None:
        handled = entry.event
        if (sending := self._calls.get(handled[:2])) is None:
            return
        sending.answered |= handled.as_owner or not sending.to_owner
        if not sending.answered and sending.entry.event.target != EVERYBODY:
            zdo = copy_on(self.run.game(entry.peer), handled.uid)
            # A caller that hands the object over and then replies is ahead of its own record.
            if zdo and zdo.owner != handled.sender:
                self._lost_in_handoff(sending, entry, f"{entry.peer} did not own it on arrival")

    @on(RpcDropped)
    def check_drop(self, entry: Entry) -> None:
        drop = entry.event
        if (sending := self._calls.get(drop[:2])) is None:
            return
        call, game = sending.entry, self.run.game(entry.peer)
        if drop.reason == "no handler":
            self._check_no_handler(sending, entry)
        elif call.event.target == EVERYBODY:
            return
        elif drop.reason == "no such peer":
            self._lost_in_handoff(sending, entry, f"{self.names.session(call.event.target)} had left")
        elif call.mod and not sending.to_owner and game and game.role == "dedicated":
            self._lost_on_server(call, [call, entry])
        else:
            self._lost_in_handoff(sending, entry, f"{entry.peer} had {drop.reason} of it")

    def _what(self, call: Entry) -> str:
        caller = f"{call.mod} on {call.peer}" if call.mod else call.peer
        target = f" on {self.names.object(call.event.uid)}" if call.event.uid else ""
        return f"{caller} called {call.event.method}{target} at {call.time:.2f} s"

    def _subject(self, call: Entry) -> str:
        return self.subject(call.event.uid) if call.event.uid else str(call.event.method)

    def _lost_on_server(self, call: Entry, evidence: list[Entry | None]) -> None:
        self.fault(
            self._subject(call),
            f"{self._what(call)}, and it went to the dedicated server, which builds no instances near "
            "players, so had no handler. Use a global routed RPC that names the object, and edit its ZDO.",
            evidence,
        )

    def _lost_in_handoff(self, sending: Sending, arrival: Entry, why: str) -> None:
        call = sending.entry
        if sending.to_owner and (neglect := self._neglect(call)):
            self.after(GRACE_SECONDS, partial(self._check_neglect, sending, neglect, arrival))
            return
        text = f"{self._what(call)}, and {why}. Nothing queues or forwards a call."
        if call.mod:
            text += f" If this one matters, {call.mod} must have it acknowledged, and send it again."
        self.lost_to_handoff(call.event.uid, self._subject(call), text, [call, arrival])

    def _neglect(self, call: Entry) -> Neglect | None:
        return neglect_of(self.run, call.event.uid, self.game_of(call.peer))

    def _watch_unowned(self, sending: Sending) -> None:
        self.after(GRACE_SECONDS, partial(self._check_neglect, sending, self._neglect(sending.entry), None))

    def _check_neglect(self, sending: Sending, earlier: Neglect | None, arrival: Entry | None) -> None:
        call = sending.entry
        if sending.answered:
            return
        neglect = self._neglect(call)
        if neglect is None or not neglect.continues(earlier):
            # A mod's broadcast on an object looks the same whenever the object happens to have no owner.
            if arrival or not call.mod:
                text = f"{self._what(call)}, and no recipient was running it as its owner."
                self.lost_to_handoff(call.event.uid, self._subject(call), text, [call, arrival])
        elif arrival and (owner := with_session(self.run, neglect.owner)) and owner.role == "dedicated":
            self._lost_on_server(call, [neglect.cause, call, arrival])
        else:
            self.fault(
                self._subject(call),
                f"{self._what(call)}, and nobody acted on it: {describe_owner(self.run, neglect.owner)}. "
                f"{neglect.mod} keeps the ownership pass from fixing that. Give it to a nearby player "
                "at once.",
                [neglect.cause, call, arrival],
            )

    def _has_same_mod(self, receiver: str, sent: Entry) -> bool:
        """A switch that the receiver alone has turned off may be why it does not listen."""
        own, other, mod = self.run.game(receiver), self.run.game(sent.peer), sent.mod
        if not (own and other and mod in own.mods and mod in other.mods):
            return False
        return own.mods[mod].version == other.mods[mod].version and (
            _switches_off(own.mods[mod]) <= _switches_off(other.mods[mod])
        )

    def _check_no_handler(self, sending: Sending, drop: Entry) -> None:
        call = sending.entry
        if call.event.target == EVERYBODY:
            if sending.unheard is None and drop.peer != call.peer and self._has_same_mod(drop.peer, call):
                sending.unheard = drop
                self.after(GRACE_SECONDS, partial(self._check_broadcast, sending))
            return
        what, subject = f"{self._what(call)}, and {drop.peer} has no handler for it.", self._subject(call)
        if call.event.method in _UNMODELLED_CALLS:
            self.note(subject, f"{what} The game has one, which is not modelled.", [call, drop])
        elif self._has_same_mod(drop.peer, call):
            self._check_unregistered(what, call, drop)
        elif call.mod and sending.to_owner:
            why = f"Any player can become the owner, so require the same {call.mod} on all of them."
            self.fault(subject, f"{what} {why}", [call, drop])
        elif call.mod:
            self.note(
                subject, f"{what} It lacks this version of {call.mod}, or has switched it off.", [call, drop]
            )
        else:
            self.note(subject, what, [call, drop])

    def _check_unregistered(self, what: str, call: Entry, drop: Entry) -> None:
        subject, method = self._subject(call), call.event.method
        if self.has_fault(subject):
            return
        handlers = [part.name for part in self.trace.mod_parts.values() if part.kind == "handler"]
        if method in handlers:
            self.fault(subject, f"{what} {_REGISTER}", [call, drop])
        elif alike := get_close_matches(method, handlers, 1, _MISSPELT):
            self.fault(subject, f"{what} No peer registers that name. Is it {alike[0]}?", [call, drop])
        elif subject in self._dead_calls and call.peer == self._dead_calls[subject][0].peer:
            return
        elif call.event.uid or self._carries_data(call):
            self.fault(subject, f"{what} No peer has registered it.", [call, drop])
        else:
            self._dead_calls[subject] = call, drop

    def _carries_data(self, call: Entry) -> bool:
        """A call that a peer makes on itself is never packed, and fails alike in single player."""
        sent = self._blame.latest(
            lambda each: isinstance(each.event, MessageSent) and each.cause == call.number, call.time
        )
        return sent is not None and sent.event.size > _EMPTY_CALL_BYTES

    def finish(self) -> None:
        """An empty call that nobody ever registers is dead code. One registered too late is not."""
        handlers = {part.name for part in self.trace.mod_parts.values() if part.kind == "handler"}
        for subject, (call, drop) in self._dead_calls.items():
            what = f"{self._what(call)}, and {drop.peer} has no handler for it."
            if call.event.method in handlers:
                self.fault(subject, f"{what} {_REGISTER}", [call, drop])
            elif not self.has_fault(subject):
                self.note(
                    subject, f"{what} No peer ever registers it, so the call does nothing.", [call, drop]
                )

    def _check_broadcast(self, sending: Sending) -> None:
        call, drop = sending.entry, sending.unheard
        # A dedicated server only relays most broadcasts, and may have had nobody to relay to.
        listeners = [
            name
            for name, game in self.games.items()
            if name != call.peer and game.player and self._has_same_mod(name, call)
        ]
        expected = sending.to_owner or call.event.method in _UNMODELLED_CALLS
        if not sending.answered and not expected and drop and listeners:
            text = f"{self._what(call)} on everybody, and no peer has a handler for it. {_REGISTER}"
            self.note(self._subject(call), text, [call, drop])

    @on(MessageIgnored)
    def check_ignored(self, entry: Entry) -> None:
        ignored, game = entry.event, self.run.game(entry.peer)
        if ignored.name in _SENT_ONCE:
            self._too_early.setdefault(entry.peer, {}).setdefault(ignored.routed or ignored.name, entry)
        elif game and game.mods and not self.has_fault(ignored.name):
            if ignored.name not in self._first_sent:
                self._first_sent[ignored.name] = self._sent(ignored.sender, entry.peer, ignored.name)
            sent = self._first_sent[ignored.name]
            if (
                sent
                and is_mods_own(sent)
                and self._has_same_mod(entry.peer, sent._replace(peer=ignored.sender))
            ):
                self.fault(
                    ignored.name,
                    f"{sent.mod} on {ignored.sender} sent {ignored.name}, and {entry.peer} was not listening "
                    f"for it on that connection. {_REGISTER}",
                    [self._sent(ignored.sender, entry.peer, ignored.name), entry],
                )

    def _sent(self, sender: str, receiver: str, name: str) -> Entry | None:
        return self._blame.latest(
            lambda each: (
                isinstance(each.event, MessageSent)
                and (each.peer, each.event.to, each.event.name) == (sender, receiver, name)
            )
        )

    @on(SessionStarted)
    def forget_early(self, entry: Entry) -> None:
        self._too_early.pop(entry.peer, None)

    @on(PeerAdmitted)
    def check_overtaken(self, entry: Entry) -> None:
        """The game sends `PeerInfo` before anything routed, so only a mod can reverse the two."""
        game = self.run.game(entry.peer)
        if game is None or game.is_server or not (lost := self._too_early.pop(entry.peer, None)):
            return
        for method, ignored in lost.items():
            if not self.has_fault(method):
                late = self._sent(ignored.event.sender, entry.peer, "PeerInfo")
                culprit = f"{late.mod} held back" if late and late.mod else "It was sent ahead of"
                self.fault(
                    method,
                    f"{method} reached {entry.peer} at {ignored.time:.2f} s, when it was not yet listening. "
                    f"{culprit} the server's PeerInfo, which came at {entry.time:.2f} s. Hold RoutedRPC and "
                    "ZDOData along with PeerInfo, and release them in order.",
                    [late, ignored, entry],
                )

    @on(ArgumentSkipped)
    def check_argument(self, entry: Entry) -> None:
        skipped = entry.event
        self.fault(
            skipped.method,
            f"{entry.mod or 'A call'} on {entry.peer} passed a {skipped.type_name} to {skipped.method}. The "
            "game silently leaves out such an argument. Send an int, a string or a ZPackage instead.",
            [entry],
        )
