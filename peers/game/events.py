"""What the netcode puts in the trace. Owners, senders and targets are session ids."""

from typing import Any, NamedTuple

from peers.game.basics.values import ZDOID, Vector3
from peers.runtime.trace import Names


def show(value: Any) -> str:
    return f"{value:.6g}" if isinstance(value, float) else str(value)


class SessionStarted(NamedTuple):
    session: int

    def describe(self, names: Names) -> str:
        return "loaded the world scene"


class SessionEnded(NamedTuple):
    session: int

    def describe(self, names: Names) -> str:
        return "left the world"


class StatusChanged(NamedTuple):
    status: str

    def describe(self, names: Names) -> str:
        return f"status is {self.status}"


class JoinRefused(NamedTuple):
    """`Error` was sent. The entry's mod is the gate, or empty for the game's own checks."""

    who: str
    status: str

    def describe(self, names: Names) -> str:
        return f"refused {self.who} with {self.status}"


class PeerAdmitted(NamedTuple):
    session: int

    def describe(self, names: Names) -> str:
        return f"completed the handshake with {names.session(self.session)}"


class PeerDropped(NamedTuple):
    who: str
    session: int
    reason: str

    def describe(self, names: Names) -> str:
        return f"closed the connection to {self.who} ({self.reason})"


class MessageSent(NamedTuple):
    to: str
    connection: int
    serial: int
    name: str
    routed: str
    """The method inside a `RoutedRPC`, else empty."""
    size: int
    crc: int
    queued: int
    """Bytes that were unsent or unacknowledged before it."""

    def describe(self, names: Names) -> str:
        return f"sent {self.routed or self.name} ({self.size} B) to {self.to}"


class MessageReceived(NamedTuple):
    """Matches the `MessageSent` with the same connection and serial. Pings leave none."""

    sender: str
    connection: int
    serial: int
    name: str

    def describe(self, names: Names) -> str:
        return f"received {self.name} from {self.sender}"


class MessageIgnored(NamedTuple):
    """A direct RPC had no handler on its connection."""

    sender: str
    name: str
    routed: str

    def describe(self, names: Names) -> str:
        inner = f" ({self.routed})" if self.routed else ""
        return f"was not listening for {self.name}{inner} from {self.sender}"


class SocketWrapped(NamedTuple):
    to: str
    layers: int

    def describe(self, names: Names) -> str:
        count = "1 socket wrapper" if self.layers == 1 else f"{self.layers} socket wrappers"
        return f"now has {count} on the connection to {self.to}"


class MessageHeld(NamedTuple):
    """A mod's socket wrapper did not pass a message on. If it does later, that is a `MessageSent`."""

    to: str
    name: str
    routed: str

    def describe(self, names: Names) -> str:
        return f"a socket wrapper held back {self.routed or self.name} for {self.to}"


class MessageStuck(NamedTuple):
    """The transport refused a message, which now blocks those behind it."""

    to: str
    size: int

    def describe(self, names: Names) -> str:
        return f"could not send {self.size} B to {self.to}: the send buffer is full"


class Resent(NamedTuple):
    to: str
    size: int

    def describe(self, names: Names) -> str:
        return f"resent {self.size} B to {self.to}"


class ArgumentSkipped(NamedTuple):
    method: str
    type_name: str

    def describe(self, names: Names) -> str:
        return f"left a {self.type_name} argument out of {self.method}: the game cannot send that type"


def _call(method: str, uid: ZDOID | None, names: Names) -> str:
    return f"{method} on {names.object(uid)}" if uid else method


class RpcInvoked(NamedTuple):
    """A routed or object RPC. `sender` and `call` identify it on every peer."""

    sender: int
    call: int
    method: str
    uid: ZDOID | None
    target: int

    def describe(self, names: Names) -> str:
        to = names.session(self.target) if self.target else "everybody"
        return f"called {_call(self.method, self.uid, names)}, addressed to {to}"


class RpcHandled(NamedTuple):
    """Recorded as the handler begins, so that its effects have this entry as their cause."""

    sender: int
    call: int
    method: str
    uid: ZDOID | None
    as_owner: bool

    def describe(self, names: Names) -> str:
        role = " as a non-owner" if self.uid and not self.as_owner else ""
        return f"handled {names.session(self.sender)}'s {_call(self.method, self.uid, names)}{role}"


class RpcDropped(NamedTuple):
    sender: int
    call: int
    method: str
    uid: ZDOID | None
    reason: str
    """`no such peer`, `no record`, `no instance` or `no handler`."""

    def describe(self, names: Names) -> str:
        return f"dropped {names.session(self.sender)}'s {_call(self.method, self.uid, names)}: {self.reason}"


class ZdoCreated(NamedTuple):
    uid: ZDOID
    prefab: str
    position: Vector3

    def describe(self, names: Names) -> str:
        return f"created {names.object(self.uid)} at {self.position}"


class ZdoWritten(NamedTuple):
    uid: ZDOID
    key: str
    value: Any
    """None for a removal. Byte arrays and long strings are summarised."""
    revision: int
    as_owner: bool

    def describe(self, names: Names) -> str:
        role = "" if self.as_owner else ", not as its owner"
        return (
            f"wrote {names.object(self.uid)}.{self.key} = {show(self.value)} (revision {self.revision}{role})"
        )


class ZdoMoved(NamedTuple):
    uid: ZDOID
    position: Vector3
    revision: int

    def describe(self, names: Names) -> str:
        return f"moved {names.object(self.uid)} to {self.position}"


class OwnerChanged(NamedTuple):
    """This peer's copy names a new owner. A client records a received one only if it gains or loses."""

    uid: ZDOID
    old: int
    new: int
    revision: int
    how: str
    """`pass` (the server's ownership pass), `set` (any other local call) or `received`."""

    def describe(self, names: Names) -> str:
        what, old, new = names.object(self.uid), names.session(self.old), names.session(self.new)
        if self.how == "received":
            return f"learnt that {new} owns {what} (was {old})"
        by = "the ownership pass " if self.how == "pass" else ""
        return f"{by}gave {what} to {new} (was {old})" if self.new else f"{by}released {what} from {old}"


class RecordReceived(NamedTuple):
    """Recorded after the record took effect, with the revisions and owner that it carried."""

    uid: ZDOID
    sender: int
    outcome: str
    """`created`, `updated`, `owner` (only the owner was taken) or `ignored`."""
    data_revision: int
    owner_revision: int
    owner: int

    def describe(self, names: Names) -> str:
        did = {"owner": "took only the owner from", "ignored": "ignored"}.get(self.outcome, "took")
        return (
            f"{did} {names.session(self.sender)}'s revision {self.data_revision} of {names.object(self.uid)}"
        )


class DataDiscarded(NamedTuple):
    """A received record met differing data, and one of the two was thrown away."""

    uid: ZDOID
    sender: int
    kept: str
    """`own` if the incoming data lost; `incoming` if it replaced this peer's writes before they were sent."""
    keys: tuple[str, ...]
    own_revision: int
    incoming_revision: int

    def describe(self, names: Names) -> str:
        what, sender = f"{', '.join(self.keys)} of {names.object(self.uid)}", names.session(self.sender)
        if self.kept == "own":
            why = f"revision {self.incoming_revision} is not above {self.own_revision}"
            return f"discarded {sender}'s {what}: {why}"
        return f"lost its unsent {what} to {sender}'s revision {self.incoming_revision}"


class RecordParked(NamedTuple):
    uid: ZDOID

    def describe(self, names: Names) -> str:
        return f"parked {names.object(self.uid)}, which left its area"


class ZdoDestroyed(NamedTuple):
    """The owner asked for the record to be destroyed everywhere."""

    uid: ZDOID
    persistent: bool
    reason: str
    """Empty, or the game's own: `unloaded`, `orphaned`, `dead`, `unknown prefab`, `duplicate`."""

    def describe(self, names: Names) -> str:
        return f"destroyed {names.object(self.uid)}" + (f" ({self.reason})" if self.reason else "")


class RecordDropped(NamedTuple):
    uid: ZDOID

    def describe(self, names: Names) -> str:
        return f"dropped its ZDO of {names.object(self.uid)}"


class SendSkipped(NamedTuple):
    """Records were due, and the send queue left no room."""

    to: str
    queued: int

    def describe(self, names: Names) -> str:
        return f"skipped {self.to}'s send turn with {self.queued} B queued"


class AreaMoved(NamedTuple):
    """A reference position entered another zone: this peer's own, or a client's as the server knows it."""

    session: int
    zone: tuple[int, int]
    level: int

    def describe(self, names: Names) -> str:
        return f"places {names.session(self.session)} in zone {self.zone}"


class ZoneLoaded(NamedTuple):
    zone: tuple[int, int]

    def describe(self, names: Names) -> str:
        return f"loaded zone {self.zone}"


class ZoneUnloaded(NamedTuple):
    zone: tuple[int, int]

    def describe(self, names: Names) -> str:
        return f"unloaded zone {self.zone}"


class InstanceCreated(NamedTuple):
    uid: ZDOID

    def describe(self, names: Names) -> str:
        return f"built its instance of {names.object(self.uid)}"


class InstanceRemoved(NamedTuple):
    uid: ZDOID
    reason: str
    """`unloaded`, `destroyed` or `left`."""

    def describe(self, names: Names) -> str:
        return f"lost its instance of {names.object(self.uid)} ({self.reason})"


class UnknownPrefab(NamedTuple):
    uid: ZDOID
    prefab: str

    def describe(self, names: Names) -> str:
        return f"has no prefab {self.prefab} for {names.object(self.uid)}"


class ClockSet(NamedTuple):
    """World time jumped: on the server by a skip, on a client by a correction of over a second."""

    old: float
    new: float

    def describe(self, names: Names) -> str:
        return f"world clock jumped {self.new - self.old:+.0f} s"


class PlayerSpawned(NamedTuple):
    uid: ZDOID
    position: Vector3

    def describe(self, names: Names) -> str:
        return f"spawned at {self.position}"
