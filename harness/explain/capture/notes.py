"""The packets by which a capture names its own peers, sessions, objects and hashes.

They belong to no connection. Each is `zn`, a format version, and lines of three tab-separated words:
what is named (`peer`, `session`, `object`, `hash` or `option`), which one, and its name.
"""

from collections.abc import Iterable, Iterator
from ipaddress import IPv4Address

from harness.files import printable

MAGIC, FORMAT = b"zn", 1
SERVER_ADDRESS = IPv4Address("192.0.2.1"), 2456
NOTES_ADDRESS = IPv4Address("192.0.2.254"), 2456
_PAYLOAD_MAX, _NAME_MAX = 1200, 200

Note = tuple[str, object, str]


def pack_notes(notes: Iterable[Note]) -> Iterator[bytes]:
    head = payload = MAGIC + bytes([FORMAT])
    for what, which, name in notes:
        line = f"{what}\t{which}\t{printable(name)[:_NAME_MAX]}\n".encode()
        if len(payload) + len(line) > _PAYLOAD_MAX:
            yield payload
            payload = head
        payload += line
    if payload != head:
        yield payload


def unpack_notes(payload: bytes) -> Iterator[list[str]]:
    """Raises ValueError for a later format."""
    if payload[len(MAGIC) : len(MAGIC) + 1] != bytes([FORMAT]):
        raise ValueError("this capture is in a format that this zdolab does not read; upgrade zdolab")
    for line in payload[len(MAGIC) + 1 :].decode("utf-8", "replace").split("\n"):
        if len(words := line.split("\t")) == 3:
            yield words
