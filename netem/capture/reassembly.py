"""Whole messages from the segments of one direction of one connection."""

from collections.abc import Iterable

from netem.datagram import Segment


class Reassembler:
    """For segments as their sender emits them, where each first appears in order.

    After a gap, as in a filtered capture, the message that the gap may have cut is left out.
    """

    def __init__(self) -> None:
        self.messages = 0
        self.resent = 0
        self.gaps = 0
        self._next = 0
        self._parts: list[bytes] | None = []

    def feed(self, segments: Iterable[Segment]) -> list[tuple[int, bytes]]:
        """The messages that these segments complete, each after its number from 1."""
        whole = []
        for place, data, ends_message in segments:
            if place < self._next:
                self.resent += 1
                continue
            if place > self._next:
                self.gaps += 1
                self._parts = None
            self._next = place + 1
            if self._parts is not None:
                self._parts.append(data)
            if ends_message:
                self.messages += 1
                if self._parts is not None:
                    whole.append((self.messages, b"".join(self._parts)))
                self._parts = []
        return whole
