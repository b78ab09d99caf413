"""Deflate (RFC 1951) that gives the same bytes everywhere.

zlib's output differs between builds, and a message's size decides when it arrives, so with zlib one seed
would not give one run. This uses only deflate's fixed codes. Any inflater reads it.
"""

import functools
import struct
import zlib
from collections.abc import Iterable

_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_WINDOW = 32768
_SHORTEST, _LONGEST = 3, 258
_STORED_BYTES_MAX = 65535
_END_OF_BLOCK, _FIRST_LENGTH, _LONGEST_LENGTH = 256, 257, 285
_KEY_BYTES = 4
_CELL_HEAD = 5
"""Terrain cells that differ tend to do so in their flag and first float alone."""

# Bits are kept as text, in the order that they are sent: `str.join` is far quicker than shifting integers.
_SYMBOLS = [
    f"{first + index:0{bits}b}"
    for first, count, bits in ((0x30, 144, 8), (0x190, 112, 9), (0, 24, 7), (0xC0, 8, 8))
    for index in range(count)
]
_DISTANCES = [f"{code:05b}" for code in range(30)]


def _ranged(codes: list[str], first: int, value: int, exact_bits: int) -> str:
    """Lengths and distances are both a code for their top bits, then the rest, lowest first."""
    extra = max(0, value.bit_length() - exact_bits - 1)
    return codes[first + (extra << exact_bits) + (value >> extra)] + f"{value:b}"[::-1][:extra]


@functools.lru_cache(maxsize=4096)
def _copy_bits(length: int, distance: int) -> str:
    what = _ranged(_SYMBOLS, _FIRST_LENGTH, length - _SHORTEST, 2)
    return (_SYMBOLS[_LONGEST_LENGTH] if length == _LONGEST else what) + _ranged(
        _DISTANCES, 0, distance - 1, 1
    )


class _Block:
    def __init__(self) -> None:
        self._bits = ["110"]  # the last block, with fixed codes

    def literals(self, data: bytes) -> None:
        self._bits.append("".join(map(_SYMBOLS.__getitem__, data)))

    def copy(self, length: int, distance: int) -> None:
        longest = max(0, length - _SHORTEST) // _LONGEST
        self._bits.append(_copy_bits(_LONGEST, distance) * longest)
        length -= longest * _LONGEST
        while length:
            part = length if length <= _LONGEST else min(_LONGEST, length - _SHORTEST)
            self._bits.append(_copy_bits(part, distance))
            length -= part

    def finish(self) -> bytes:
        bits = "".join(self._bits) + _SYMBOLS[_END_OF_BLOCK]
        return int(bits[::-1], 2).to_bytes(-(-len(bits) // 8), "little")


def deflate(data: bytes) -> bytes:
    """A raw stream. What does not shrink is stored as it is, as zlib would."""
    block = _Block()
    last_seen: dict[bytes, int] = {}
    written = at = 0
    while at + _KEY_BYTES <= len(data):
        key = data[at : at + _KEY_BYTES]
        distance = at - last_seen.get(key, -_WINDOW - 1)
        last_seen[key] = at
        if distance > _WINDOW:
            at += 1 + min((at - written) >> 6, 16)  # hurry through what has no repeats
            continue
        ahead = data[at : at + _LONGEST]
        differing = int.from_bytes(ahead) ^ int.from_bytes(data[at - distance : at - distance + len(ahead)])
        length = len(ahead) - (differing.bit_length() + 7) // 8
        block.literals(data[written:at])
        block.copy(length, distance)
        written = at = at + length
    block.literals(data[written:])
    return min(block.finish(), _stored(data), key=len)


def _stored(data: bytes) -> bytes:
    blocks = []
    for start in range(0, len(data) or 1, _STORED_BYTES_MAX):
        part = data[start : start + _STORED_BYTES_MAX]
        blocks += [struct.pack("<?HH", start + len(part) == len(data), len(part), len(part) ^ 0xFFFF), part]
    return b"".join(blocks)


def gzip_runs(runs: Iterable[tuple[bytes, int]]) -> bytes:
    """Gzip of each short piece, repeated so many times. Being told the repeats saves searching for them."""
    block, plain = _Block(), bytearray()
    last_end: dict[bytes, int] = {}
    for piece, times in runs:
        if not times:
            continue
        end = len(plain) + len(piece)
        tails = [tail for tail in (piece, piece[_CELL_HEAD:]) if len(tail) >= _SHORTEST]
        known = next((tail for tail in tails if end - last_end.get(tail, -_WINDOW) <= _WINDOW), b"")
        block.literals(piece[: len(piece) - len(known)])
        if known:
            block.copy(len(known), end - last_end[known])
        if len(piece) * (times - 1) >= _SHORTEST:
            block.copy(len(piece) * (times - 1), len(piece))
        else:
            block.literals(piece * (times - 1))
        plain += piece * times
        last_end.update(dict.fromkeys(tails, len(plain)))
    return _GZIP_HEADER + block.finish() + struct.pack("<II", zlib.crc32(plain), len(plain))
