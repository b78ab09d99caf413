import gzip
import random
import struct
import zlib

import pytest

from zdolab.game import Color, TerrainData, Vector3, float32


def random_data(draw):
    palette = [Color(*(float32(draw.random()) for _ in range(4))) for _ in range(draw.choice([1, 3, 500]))]
    palette += [color._replace(r=float32(draw.random())) for color in palette]
    count = draw.choice([0, 1, 2, 40, 900, 4225])
    start = draw.randrange(4226 - count)
    cells = draw.choice([range(start, start + count), draw.sample(range(4225), count)])
    return TerrainData(
        draw.randrange(2**31),
        Vector3(draw.random(), draw.random(), draw.random()).rounded(),
        2.5,
        {cell: (float32(draw.uniform(-8, 8)), 0.5) for cell in draw.sample(range(4225), draw.choice([0, 9]))},
        {cell: draw.choice(palette) if count % 3 else palette[0] for cell in cells},
    )


def plain_blob(data, version, texels=4225):
    """The layout, written the obvious way."""
    parts = [struct.pack("<ii3ff", version, data.operations, *data.last_point, data.last_radius)]
    for cells, count, layout in ((data.heights, 4225, "<?2f"), (data.paint, texels, "<?4f")):
        parts.append(struct.pack("<i", count))
        parts += [struct.pack(layout, True, *cells[i]) if i in cells else b"\0" for i in range(count)]
    return b"".join(parts) + struct.pack("<d", data.snow_time) * (version == 2)


@pytest.mark.parametrize("version", [1, 2])
def test_blobs_are_gzip_around_the_games_layout(version):
    draw = random.Random(version)
    for _ in range(40):
        data = random_data(draw)
        data.snow_time = draw.random() if version == 2 else 0.0
        plain = plain_blob(data, version)
        assert gzip.decompress(data.encode(version)) == plain
        assert TerrainData.decode(data.encode(version)) == data
        assert TerrainData.decode(gzip.compress(plain, 1)) == data


def test_every_length_of_gap_survives():
    for gap in [*range(8), *range(254, 266), *range(514, 522), 4224]:
        data = TerrainData(paint={gap: Color(1, 0, 0, 1)})
        assert gzip.decompress(data.encode()) == plain_blob(data, 1)


def test_a_blob_is_the_same_bytes_on_every_platform():
    blob = TerrainData(1, paint=dict.fromkeys(range(100), Color(1, 0, 0, 1))).encode()
    assert (len(blob), zlib.crc32(blob)) == (139, 3110963174)


def test_an_old_save_is_widened():
    old = TerrainData(paint={64 * 3 + 5: Color(r=1), 64 * 3 + 63: Color(g=1)})
    data = TerrainData.decode(gzip.compress(plain_blob(old, 1, texels=4096)))
    assert data.paint == {65 * 3 + 5: Color(r=1), 65 * 3 + 63: Color(g=1), 65 * 3 + 64: Color(g=1)}


@pytest.mark.parametrize(
    ("blob", "why"),
    [
        (b"not gzip", "not gzip"),
        (gzip.compress(plain_blob(TerrainData(), 1)[:-1]), "cut short"),
        (gzip.compress(plain_blob(TerrainData(), 1, texels=9)), "grid of 9"),
        (TerrainData().encode(3), "version 3"),
    ],
    ids=["text", "short", "grid", "future"],
)
def test_a_bad_blob_is_refused(blob, why):
    with pytest.raises(ValueError, match=why):
        TerrainData.decode(blob)
