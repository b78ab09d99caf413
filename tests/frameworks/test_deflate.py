"""The compressor behind large packages."""

import random
import zlib

import pytest

from peers.game.basics.deflate import deflate


def mixed(draw):
    """Noise, runs, and repeats from near and from beyond deflate's window."""
    data = b""
    for _ in range(draw.randrange(12)):
        size = draw.choice([1, 3, 4, 257, 258, 259, 260, 3000, 32_768, 32_769])
        start = len(data) - min(len(data), draw.choice([1, 4, 300, 32_768, 32_769]))
        data += draw.choice([draw.randbytes(size), draw.randbytes(1) * size, data[start : start + size]])
    return data


def test_zlib_reads_it_back():
    draw = random.Random(1)
    for data in [b"", b"abc", *(mixed(draw) for _ in range(60))]:
        assert zlib.decompress(deflate(data), -15) == data


@pytest.mark.parametrize(("size", "blocks"), [(20_000, 1), (65_535, 1), (65_536, 2)])
def test_noise_grows_by_five_bytes_a_block(size, blocks):
    data = random.Random(size).randbytes(size)
    assert len(deflate(data)) == size + 5 * blocks
    assert zlib.decompress(deflate(data), -15) == data
