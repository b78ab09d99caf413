"""A gzip writer that gives the same bytes everywhere.

zlib's output differs between builds, and a blob's size decides what fits in a send round, so with
zlib one seed would not give one run. This uses deflate's fixed codes, and the caller names the repeats.
"""

import struct
import zlib
from collections.abc import Iterable

_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_WINDOW = 32768
_SHORTEST, _LONGEST = 3, 258
_END_OF_BLOCK = 256
_CELL_HEAD = 5
"""Cells that differ tend to do so in their flag and first float alone."""


def _reversed_code(code: int, bits: int) -> tuple[int, int]:
    return int(f"{code:0{bits}b}"[::-1], 2), bits


# RFC 1951, 3.2.6
_SYMBOLS = [
    _reversed_code(first + index, bits)
    for first, count, bits in ((0x30, 144, 8), (0x190, 112, 9), (0, 24, 7), (0xC0, 8, 8))
    for index in range(count)
]
_DISTANCES = [_reversed_code(code, 5) for code in range(30)]


class _Block:
    def __init__(self) -> None:
        self._bytes = bytearray()
        self._pending, self._bits = 0b011, 3  # the last block, with fixed codes

    def _put(self, value: int, bits: int) -> None:
        self._pending |= value << self._bits
        self._bits += bits
        if self._bits >= 256:
            self._bytes += (self._pending & (1 << 256) - 1).to_bytes(32, "little")
            self._pending >>= 256
            self._bits -= 256

    def _put_ranged(self, codes: list[tuple[int, int]], first: int, value: int, exact_bits: int) -> None:
        """Lengths and distances are both a code for their top bits, then the rest as they are."""
        extra = max(0, value.bit_length() - exact_bits - 1)
        self._put(*codes[first + (extra << exact_bits) + (value >> extra)])
        self._put(value & (1 << extra) - 1, extra)

    def literals(self, data: bytes) -> None:
        for byte in data:
            self._put(*_SYMBOLS[byte])

    def copy(self, length: int, distance: int) -> None:
        while length:
            part = length if length <= _LONGEST else min(_LONGEST, length - _SHORTEST)
            if part == _LONGEST:
                self._put(*_SYMBOLS[285])
            else:
                self._put_ranged(_SYMBOLS, 257, part - _SHORTEST, 2)
            self._put_ranged(_DISTANCES, 0, distance - 1, 1)
            length -= part

    def finish(self) -> bytes:
        self._put(*_SYMBOLS[_END_OF_BLOCK])
        return bytes(self._bytes) + self._pending.to_bytes(-(-self._bits // 8), "little")


def gzip_runs(runs: Iterable[tuple[bytes, int]]) -> bytes:
    """Compress each short piece, repeated so many times."""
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
    return _HEADER + block.finish() + struct.pack("<II", zlib.crc32(plain), len(plain))
