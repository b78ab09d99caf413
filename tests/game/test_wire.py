import random
import struct

import pytest

from peers.game.basics.zones import SIMULATION_DISTANCES
from peers.game.netcode.zdo_body import Traits, decode_body, encode_body
from zdolab.game import (
    ZDOID,
    EndOfStream,
    ObjectType,
    Quaternion,
    Vector3,
    ZPackage,
    area_around,
    float32,
    stable_hash,
    zone_of,
)

HASHES = {
    "Player": 1875862075,
    "fire_pit": 399713608,
    "_TerrainCompiler": -367065113,
    "_ZoneCtrl": 1703108136,
    "Wood": -151837501,
    "Stone": -535531945,
    "Boar": -1670867714,
    "Greydwarf": 1126707611,
    "piece_workbench": -958010034,
    "piece_chest_wood": 328745978,
    "portal_wood": -661882940,
    "smelter": 900941850,
    "hearth": 656210618,
    "Karve": -925528333,
    "ClientHandshake": 1021693670,
    "ChatMessage": -1182660091,
    "RoutedRPC": -667652280,
    "PeerInfo": -725574882,
    "TCData": 1305470367,
    "creator": 881008290,
    "": 371857150,
    "a": 372029373,
    "DestroyZDO": 199378019,
    "ZDOData": -1975616347,
    "Ägir": 1494795288,
    "é漢😀": 2071414164,
    "a\0ignored": 372029373,
}


def test_the_stable_hash_matches_published_values():
    assert {name: stable_hash(name) for name in HASHES} == HASHES


@pytest.mark.parametrize(
    ("kind", "value", "encoded"),
    [
        ("bool", True, "01"),
        ("int", -2, "feffffff"),
        ("float", 1.5, "0000c03f"),
        ("string", "é", "02c3a9"),
        ("string", "a" * 300, "ac02" + "61" * 300),
        ("bytes", b"\7", "0100000007"),
        ("string_list", ["a"], "010000000161"),
        ("zdoid", ZDOID(1, 2), "010000000000000002000000"),
        ("short_count", 127, "7f"),
        ("short_count", 300, "812c"),
    ],
)
def test_a_package_has_the_games_layout(kind, value, encoded):
    package = ZPackage()
    getattr(package, f"write_{kind}")(value)
    assert package.get_array().hex() == encoded
    assert getattr(package, f"read_{kind}")() == value


def random_values(draw):
    def real():
        return float32(draw.uniform(-1e6, 1e6))

    return {
        "float": real(),
        "vector3": Vector3(real(), real(), real()),
        "quaternion": Quaternion(real(), real(), real(), real()),
        "int": draw.randrange(-(2**31), 2**31),
        "long": draw.randrange(-(2**63), 2**63),
        "string": "".join(draw.choices("aé漢😀\0", k=draw.randrange(90))),
        "bytes": draw.randbytes(draw.randrange(40)),
    }


@pytest.mark.parametrize("seed", range(20))
def test_a_package_reads_back_what_was_written_and_refuses_any_cut(seed):
    draw = random.Random(seed)
    written = [item for _ in range(3) for item in random_values(draw).items()]
    draw.shuffle(written)
    package = ZPackage()
    for kind, value in written:
        getattr(package, f"write_{kind}")(value)
    assert [(kind, getattr(package, f"read_{kind}")()) for kind, _ in written] == written
    cut = ZPackage(package.get_array()[: draw.randrange(len(package))])
    with pytest.raises(EndOfStream):
        [getattr(cut, f"read_{kind}")() for kind, _ in written]


@pytest.mark.parametrize("seed", range(20))
def test_a_records_body_reads_back(seed):
    draw = random.Random(seed)
    values = {
        draw.randrange(-(2**31), 2**31) << 3 | table: value
        for _ in range(draw.choice([0, 2, 200]))
        for table, value in enumerate(random_values(draw).values())
        if draw.random() < 0.8
    }
    rotation, connection = draw.choice([Vector3(), Vector3(0, 90, 0)]), draw.choice([None, (1, ZDOID(5, 6))])
    traits = Traits(-7, seed % 2 == 0, seed % 3 == 0, draw.choice(list(ObjectType)), rotation, connection)
    for short_counts in (True, False):
        assert decode_body(encode_body(traits, values, short_counts), short_counts) == (traits, values)


async def test_a_fires_body_has_the_games_layout(world):
    server = world.add_server()
    fire = world.add_object("fire", prefab="fire_pit", at=(1000, 0), data={"state": 2, "fuel": 1.5})
    flags = 0x2 | 0x10 | 0x100 | 2 << 10
    floats, ints = (
        struct.pack("<Bif", 1, stable_hash("fuel"), 1.5),
        struct.pack("<Bii", 1, stable_hash("state"), 2),
    )
    assert (
        fire.seen_by(server).zdo.serialize() == struct.pack("<Hi", flags, HASHES["fire_pit"]) + floats + ints
    )


def test_zone_edges_lie_an_eighth_of_a_metre_early():
    assert [zone_of(Vector3(x, 0, 0))[0] for x in (31.87, 31.875, -32.125, -32.13)] == [0, 1, 0, -1]


def test_each_simulation_distance_covers_the_published_number_of_zones():
    areas = [area_around((3, -2), distance) for distance in SIMULATION_DISTANCES]
    assert [len(area.near) for area in areas] == [9, 21, 25, 37, 69, 97, 137]
    assert [len(area.near) + len(area.distant) for area in areas] == [49, 69, 81, 101, 145, 185, 241]
