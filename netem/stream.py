"""A reliable, ordered message stream over two links: opening it, and the ways in which it ends."""

from collections.abc import Callable
from enum import Enum

from netem.datagram import HEADER_BYTES, Datagram, DatagramKind
from netem.kernel import Kernel
from netem.link import Link
from netem.parameters import StreamParameters
from netem.transfer import Transfer, ignore

_DATA = DatagramKind.DATA


class StreamState(Enum):
    CONNECTING = "connecting"
    OPEN = "open"
    CLOSED = "closed"
    FAILED = "failed"
    """The connection request was never answered."""


class _Phase(Enum):
    """What an end is doing on the wire, which goes on for a while after its owner sees CLOSED."""

    LISTENING = "listening"
    REQUESTING = "requesting"
    RUNNING = "running"
    LINGERING = "lingering"
    ANNOUNCING_CLOSE = "announcing close"
    CLOSED_BY_PEER = "closed by peer"
    SILENT = "silent"


_RUNNING = _Phase.RUNNING


class Endpoint(Transfer):
    """One end of a connection. `connect` makes them. An open one never times out by itself."""

    __slots__ = ("_accept", "_phase", "_phase_began_us", "state")

    def __init__(self, kernel: Kernel, link: Link, parameters: StreamParameters, connection: int) -> None:
        super().__init__(kernel, link, parameters, connection)
        self.state = StreamState.CONNECTING
        self._accept: Callable[[Endpoint], object] = ignore
        self._phase = _Phase.LISTENING
        self._phase_began_us = 0

    def close(self, within_us: int | None = None) -> None:
        """Become CLOSED now, but go on delivering what is queued, and then tell the other end.

        Nothing more enters the inbox, and `on_event` is not called again. With `within_us`, what is
        undelivered after that long is dropped, and the other end is told.
        """
        if self._phase is _Phase.REQUESTING:
            self._announce_close()
        elif self._phase is _RUNNING:
            self._writable = False
            self.on_event = None
            self._enter(_Phase.LINGERING)
            self._resend_alarm.callback = self._linger
            if within_us is not None:
                self._kernel.alarm(self._stop_lingering).ring_by(self._kernel.now_us + within_us)
            self.flush()
            self._close_if_drained()
        else:
            return
        self.state = StreamState.CLOSED

    def abandon(self) -> None:
        """Become CLOSED as in a crash: send nothing more, not even acks. `on_event` is not called."""
        self._finish(_Phase.SILENT)
        if self.state is not StreamState.FAILED:
            self.state = StreamState.CLOSED

    def _receive(self, datagram: Datagram) -> None:
        kind, phase = datagram.kind, self._phase
        if phase is _RUNNING and kind is _DATA:
            self._receive_data(datagram)
            return
        if phase is _Phase.SILENT:
            return
        self._echo_offset_us = datagram.sent_us - self._kernel.now_us
        if kind is DatagramKind.CLOSE:
            self._signal(DatagramKind.CLOSE_ACK)
            self._finish(_Phase.CLOSED_BY_PEER)
            self._become(StreamState.CLOSED)
        elif kind is DatagramKind.CLOSE_ACK:
            self._finish(_Phase.CLOSED_BY_PEER)
        elif kind is DatagramKind.CONNECT:
            self._answer_request()
        elif phase is _Phase.REQUESTING:  # data also shows that the request was accepted
            self._time_round_trip(self._kernel.now_us - datagram.echo_us)
            self._run()
            self._become(StreamState.OPEN)
            if kind is _DATA:
                self._receive(datagram)
        elif phase is _Phase.LINGERING and kind is _DATA:
            # Still ack the other end, which may be lingering too, but keep nothing for the owner.
            unread = len(self.inbox)
            self._receive_data(datagram)
            while len(self.inbox) > unread:
                self.inbox.pop()
            self._close_if_drained()

    def _answer_request(self) -> None:
        if self._phase is _Phase.LISTENING:
            self._run()
            self.state = StreamState.OPEN
            self._accept(self)
        if self._open:
            self._signal(DatagramKind.ACCEPT)

    def _run(self) -> None:
        self._enter(_RUNNING)
        self._open = True
        self._resend_alarm.cancel()
        self._resend_alarm.callback = self._resend_overdue
        if self._unsent:
            self._send_alarm.ring_by(self._kernel.now_us)

    def _linger(self) -> None:
        idle_us = self._kernel.now_us - max(self._phase_began_us, self._progress_us)
        if idle_us >= self._parameters.give_up_us:
            # No notice: it would tell the other end that it has had every message.
            self._finish(_Phase.SILENT)
        else:
            self._resend_overdue()

    def _stop_lingering(self) -> None:
        if self._phase is _Phase.LINGERING:
            self._announce_close()

    def _close_if_drained(self) -> None:
        if self._acked_below == self._next_place:
            self._announce_close()

    def _announce_close(self) -> None:
        self._stop_transfer()
        self._begin_signalling(_Phase.ANNOUNCING_CLOSE)

    def _begin_signalling(self, phase: _Phase) -> None:
        self._enter(phase)
        self._resend_alarm.callback = self._repeat_signal
        self._repeat_signal()

    def _repeat_signal(self) -> None:
        now_us, requesting = self._kernel.now_us, self._phase is _Phase.REQUESTING
        deadline_us = self._phase_began_us + self._parameters.give_up_us
        if now_us < deadline_us:
            self._signal(DatagramKind.CONNECT if requesting else DatagramKind.CLOSE)
            self._resend_alarm.ring_by(min(deadline_us, now_us + self._parameters.retry_us))
            return
        self._finish(_Phase.SILENT)
        if requesting:
            self._become(StreamState.FAILED)

    def _signal(self, kind: DatagramKind) -> None:
        now_us = self._kernel.now_us
        datagram = Datagram(kind, self._connection, sent_us=now_us, echo_us=now_us + self._echo_offset_us)
        self._link.send(datagram, HEADER_BYTES, self._remote)

    def _enter(self, phase: _Phase) -> None:
        self._phase = phase
        self._phase_began_us = self._kernel.now_us

    def _finish(self, phase: _Phase) -> None:
        self._stop_transfer()
        self._enter(phase)

    def _become(self, state: StreamState) -> None:
        if self.state is not state:
            self.state = state
            if self.on_event is not None:
                self.on_event()


def connect(
    kernel: Kernel,
    up: Link,
    down: Link,
    parameters: StreamParameters,
    accept: Callable[[Endpoint], object] | None,
) -> Endpoint:
    """Ask for a connection over `up`, and return the client's end, which is CONNECTING.

    `accept` is called once with the server's end, already OPEN, when a request arrives. With None,
    nobody listens. Messages sent while connecting wait for the answer.
    """
    connection = up.number_connection()
    client = Endpoint(kernel, up, parameters, connection)
    if accept is not None:
        server = Endpoint(kernel, down, parameters, connection)
        server._accept = accept
        server._remote, client._remote = client._receive, server._receive
    client._begin_signalling(_Phase.REQUESTING)
    return client
