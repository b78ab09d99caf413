"""The bytes of the game's messages, field by field."""

import hashlib
import struct

import pytest

from peers.game.netcode.player_list import read_players
from peers.game.netcode.znet import hash_password
from zdolab.game import ZDOID, ObjectType, Quaternion, Vector3, ZPackage, ZSocket, stable_hash

pytestmark = pytest.mark.zdolab(detectors=False)


def text(value):
    return bytes([len(value)]) + value.encode()


def package(data):
    return struct.pack("<i", len(data)) + data


def call(name, arguments=b""):
    return struct.pack("<i", stable_hash(name)) + arguments


@pytest.fixture
def sent(calls_of):
    """`sent(peer, name)`: the arguments of each such message, as bytes."""
    calls = calls_of(ZSocket, "send")

    def of(peer, name):
        head = call(name) if name else bytes(4)
        return [data[4:] for socket, data in calls if socket.game is peer.game and data[:4] == head]

    return of


@pytest.mark.parametrize(("game", "network"), [("0.221", 36), ("1.0.21", 41)])
async def test_the_handshake(world, sent, game, network):
    world.configure(game=game)
    server = world.add_server(password="mead", time=9000)
    astrid = world.add_peer("astrid", at=(64, 128), password="mead")
    await astrid.join(until="connected")
    released = game != "0.221"

    def both(peer, name):
        znet = peer.game.znet
        version = text(peer.game.get_version_string()) + struct.pack("<I", network)
        start = struct.pack("<q", znet.uid) + version + struct.pack("<3f", *znet.reference_position)
        return start + text(name) + (text("") + struct.pack("<ii?", 2, 2, True)) * released

    assert sent(astrid, "ServerHandshake") == [text("") * released]
    (challenge,) = sent(server, "ClientHandshake")
    assert (challenge[:2], len(challenge)) == (b"\x01\x10", 18)
    digest = bytes(byte if byte < 128 else ord("?") for byte in hashlib.md5(b"mead" + challenge[2:]).digest())
    ticket = package(astrid.machine.platform_id.encode())
    assert sent(astrid, "PeerInfo") == [
        package(both(astrid, "astrid") + b"\x10" + digest + text("") * released + ticket)
    ]
    the_world = text("world") + struct.pack("<i", 0) + text("") + struct.pack("<qid", 0, 2, 9000)
    assert sent(server, "PeerInfo") == [package(both(server, "") + the_world)]
    assert sent(server, "HistoricalPlayerList") == [package(bytes(4))] * released


def test_a_hash_is_read_as_ascii_with_a_question_mark_from_128_up():
    passwords = [str(number) for number in range(200)]
    digests = [hashlib.md5(f"{each}salt".encode()).digest() for each in passwords]
    assert {127, 128} <= set(b"".join(digests))
    expected = [digest.decode("ascii", "replace").replace("\ufffd", "?") for digest in digests]
    assert ([hash_password(each, "salt") for each in passwords], hash_password("", "salt")) == (expected, "")


async def test_pings_reports_and_routed_calls(world, sent):
    server, astrid = world.add_server(), world.add_peer("astrid", at=(64, 128))
    await astrid.join(until="connected")
    znet = astrid.game.znet
    znet.server_synced_player_data = {"title": "jarl"}
    for _ in range(2):
        astrid.game.routed_rpc.invoke_on(77, ZDOID(3, 4), "Hail", 5)
    await world.wait(2.1)
    assert set(sent(astrid, "")) == set(sent(server, "")) == {b"\x01", b"\x00"}
    report = struct.pack("<3f?i", *znet.reference_position, False, 1) + text("title") + text("jarl")
    assert sent(astrid, "ServerSyncedPlayerData") == [package(report)]
    assert sent(astrid, "RoutedRPC")[:2] == [
        package(
            struct.pack("<qqqqI", znet.uid + count, znet.uid, 77, 3, 4) + call("Hail", package(b"\5\0\0\0"))
        )
        for count in (1, 2)
    ]
    empty = (
        struct.pack("<i", 1)
        + text("astrid")
        + bytes(12)
        + text(f"Steam_{astrid.machine.platform_id}")
        + bytes(3)
    )
    assert sent(server, "PlayerList")[0] == package(empty)


async def test_a_package_is_one_argument_among_others(world, cast, sent):
    await cast.gather()
    rpc = cast.astrid.game.znet.get_server_rpc()
    for arguments in ((), (7,), (7, 8)):
        rpc.invoke("Hail", ZPackage(b"ab"), *arguments)
    assert sent(cast.astrid, "Hail") == [
        package(b"ab") + bytes([7, 0, 0, 0, 8, 0, 0, 0][:n]) for n in (0, 4, 8)
    ]


@pytest.mark.parametrize(("kind", "bits"), [("DEFAULT", 0), ("PRIORITIZED", 1), ("SOLID", 2), ("TERRAIN", 3)])
async def test_a_body_with_every_section(stage, kind, bits):
    await stage.open(0)
    zdo = stage.add(
        type=ObjectType[kind], distant=True, rotation=Vector3(0, 90, 0), connection=(1, ZDOID(3, 4))
    )
    values = [b"x", "y", 5, 7, Quaternion(0, 0, 0, 1), Vector3(1, 2, 3), 0.5]
    for setter, value in zip(
        ["bytes", "string", "long", "int", "quaternion", "vector3", "float"], values, strict=True
    ):
        getattr(zdo, f"set_{setter}")(9, value)
    tables = [
        struct.pack("<f", 0.5), struct.pack("<3f", 1, 2, 3), struct.pack("<4f", 0, 0, 0, 1),
        struct.pack("<i", 7), struct.pack("<q", 5), text("y"), package(b"x"),
    ]  # fmt: skip
    head = struct.pack("<Hi3fBqI", 0x13FF | bits << 10, stable_hash("stone_marker"), 0, 90, 0, 1, 3, 4)
    assert zdo.serialize() == head + b"".join(struct.pack("<Bi", 1, 9) + table for table in tables)


@pytest.mark.parametrize(("game", "count"), [("0.221", b"\xc9"), ("1.0.21", b"\x80\xc9")])
async def test_a_tables_count_is_one_byte_before_1_0(stage, game, count):
    await stage.open(0, game=game)
    zdo = stage.add()
    for key in range(201):
        zdo.set(key, 1)
    assert zdo.serialize()[6 : -201 * 8] == count


def test_what_a_mod_appends_to_the_player_list_is_left_for_it_to_read():
    data = ZPackage(package(b"") + text("more"))
    assert (read_players(data), data.read_string()) == ([], "more")
