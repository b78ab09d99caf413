"""A record's values, links and sector, and what is left when it goes."""

import math

import pytest

from peers.runtime.questions import LookupMissed
from zdolab.events import (
    OwnerChanged,
    RecordDropped,
    RpcDropped,
    RpcInvoked,
    ZdoCreated,
    ZdoDestroyed,
    ZdoMoved,
    ZdoWritten,
)
from zdolab.game import (
    NO_ID,
    ZDO,
    ZDOID,
    EndOfStream,
    Long,
    Prefab,
    Quaternion,
    Vector3,
    ZDOMan,
    ZPackage,
    float32,
    stable_hash,
)
from zdolab.mods import Mod, postfix

pytestmark = pytest.mark.zdolab(detectors=False)
FLOATS, INTS = 0, 3
PORTAL, SPAWNED = 1, 3
MARKER = Prefab("stone_marker")


@pytest.fixture
def zdo_man(world):
    return world.add_server().game.zdo_man


@pytest.fixture
def zdo(zdo_man):
    return zdo_man.create_new_zdo(Vector3(640, 0, 640), MARKER.traits)


@pytest.mark.parametrize(("kind", "bits"), [("int", 32), ("long", 64)])
def test_a_whole_number_must_fit_its_table(zdo, kind, bits):
    write, read, limit = getattr(zdo, f"set_{kind}"), getattr(zdo, f"get_{kind}"), 2 ** (bits - 1)
    for value in (-limit, limit - 1):
        write("n", value)
        assert read("n") == value
    for value in (-limit - 1, limit):
        with pytest.raises(ValueError, match=f"does not fit the {kind}"):
            write("n", value)


def test_one_key_holds_a_value_in_each_table(zdo):
    values = {
        "float": 0.5,
        "vector3": Vector3(1, 2, 3),
        "quaternion": Quaternion(0, 1, 0, 0),
        "int": 4,
        "long": Long(5),
        "string": "six",
        "bytes": b"7",
        "zdoid": ZDOID(8, 9),
    }
    for value in values.values():
        zdo.set("k", value)
    assert {kind: getattr(zdo, f"get_{kind}")("k") for kind in values} == values
    assert (zdo.table(INTS), zdo.find("k", FLOATS)) == ({stable_hash("k"): 4}, 0.5)
    assert (zdo.remove("k", FLOATS), zdo.remove("k", FLOATS), zdo.get("k")) == (True, False, (1, 2, 3))
    assert (zdo.remove("k"), zdo.data(), zdo.data_revision) == (True, {"k_u": 8, "k_i": 9}, 9)
    with pytest.raises(TypeError, match="cannot hold a list"):
        zdo.set("k", [])


def test_nan_over_nan_is_no_change_and_put_raises_no_revision(zdo):
    revisions = []
    for value in (1.0, math.nan, math.nan, 1.0):
        zdo.set("k", value)
        revisions.append(zdo.data_revision)
    assert revisions == [1, 2, 2, 3]
    assert (zdo.put("n", INTS, 1), zdo.put("n", INTS, 1)) == (True, False)
    assert (zdo.get_int("n"), zdo.data_revision) == (1, 3)


def test_the_trace_shows_a_string_of_up_to_80_characters(world, zdo):
    for length in (80, 81):
        zdo.set("text", "a" * length)
    whole, summary = (entry.event.value for entry in world.trace.of(ZdoWritten)[-2:])
    assert (whole, summary[:11]) == ("a" * 80, "<81 B, crc ")


def test_a_record_has_one_link_which_an_update_never_creates(zdo):
    first, second = ZDOID(1, 1), ZDOID(1, 2)

    def links():
        return zdo.get_connection_zdoid(PORTAL), zdo.get_connection_zdoid(SPAWNED), zdo.data_revision

    zdo.update_connection(PORTAL, first)
    assert links() == (NO_ID, NO_ID, 0)
    for _ in range(2):
        zdo.set_connection(PORTAL, first)
        assert links() == (first, NO_ID, 1)
    zdo.update_connection(SPAWNED, second)
    assert links() == (NO_ID, second, 2)


def test_an_internal_change_of_owner_raises_no_revision_and_only_the_owners_move_does(world, zdo):
    zdo.set_position(Vector3(641, 0, 640))
    for _ in range(2):
        zdo.set_owner_internal(77)
    zdo.set_position(Vector3(642, 0, 640))
    assert (zdo.get_owner(), zdo.owner_revision, zdo.data_revision, zdo.position.x) == (77, 0, 1, 642)
    assert [entry.event.new for entry in world.trace.of(OwnerChanged)] == [77]


def test_a_record_is_found_in_the_sector_that_it_was_last_put_in(zdo_man, zdo):
    zdo_man.remove_from_sector(zdo, (9, 9))
    assert zdo_man.find_objects((10, 10)) == [zdo]
    zdo_man.remove_from_sector(zdo, (10, 10))
    assert (zdo_man.find_objects((10, 10)), zdo_man.get_all_zdos_with_prefab("stone_marker")) == ([], [zdo])
    zdo_man.add_to_sector(zdo, (12, 12))
    assert zdo_man.find_in_square((10, 10), 2, 0) == ([zdo], [])
    assert zdo_man.find_in_square((10, 10), 1, 1) == ([], [])
    zdo.set_traits(distant=True)
    assert zdo_man.find_in_square((10, 10), 1, 1) == ([], [zdo])
    assert zdo_man.find_in_square((9, 9), 1, 1) == ([], [])


async def test_a_destroyed_record_is_announced_whole_and_then_is_blank_for_good(world, zdo_man):
    zdo_man.portal_prefabs.add(MARKER.hash)
    zdo = zdo_man.create_new_zdo(Vector3(640, 0, 640), MARKER.traits)
    uid, heard = zdo.uid, []
    zdo.set("n", 1)
    zdo_man.on_zdo_destroyed.append(lambda gone: heard.append((gone.uid, gone.data())))
    for _ in range(2):
        zdo_man.destroy_zdo(zdo)
    assert (zdo.is_valid(), zdo_man.portals) == (True, {uid: zdo})
    await world.wait(0.1)
    assert (heard, zdo.data(), zdo_man.portals, list(zdo_man.dead)) == ([(uid, {"n": 1})], {}, {}, [uid])
    zdo.set("n", 2)
    zdo.set_owner(5)
    zdo.set_position(Vector3(1, 1, 1))
    zdo.increase_data_revision()
    assert (zdo.uid, zdo.owner, zdo.position, zdo.data_revision) == (NO_ID, 0, (0, 0, 0), 0)
    assert (zdo.is_valid(), zdo_man.find_objects((10, 10))) == (False, [])


async def test_a_link_and_a_rotation_travel_and_a_removed_key_comes_back_with_anothers_write(world, cast):
    await cast.gather()
    hers, target = cast.record(cast.astrid), ZDOID(3, 4)
    hers.set("n", 1)
    hers.set_connection(PORTAL, target)
    hers.set_traits(rotation=Vector3(0, 90, 0))
    await world.wait(0.5)
    his = cast.record(cast.bjorn)
    assert (his.get_connection_zdoid(PORTAL), his.traits.rotation) == (target, (0, 90, 0))
    his.remove("n")
    assert (his.data(), hers.data(), cast.record(cast.server).data()) == ({}, {"n": 1}, {"n": 1})
    hers.set("m", 2)
    await world.wait(0.5)
    assert his.data() == {"n": 1, "m": 2}


async def test_only_a_leavers_records_that_do_not_persist_go_with_him(world, cast):
    await cast.gather()

    def make(peer, persistent):
        traits = MARKER.traits._replace(persistent=persistent)
        return peer.game.zdo_man.create_new_zdo(Vector3(5000, 0, 5000), traits).uid

    kept = [make(cast.bjorn, True), make(cast.astrid, False), make(cast.server, False)]
    orphan = make(cast.bjorn, False)
    await world.wait(0.5)
    await cast.bjorn.leave()
    await world.wait(0.5)
    assert [uid for uid in (*kept, orphan) if cast.server.game.zdo_man.get_zdo(uid)] == kept
    assert (orphan, False, "orphaned") in [entry.event for entry in world.trace.of(ZdoDestroyed)]
    assert cast.astrid.game.zdo_man.dead == {}


async def test_record_data_must_end_with_its_mark(cast):
    await cast.gather()
    game = cast.server.game
    rpc = game.znet.peers[0].rpc
    game.zdo_man.rpc_zdo_data(rpc, ZPackage(bytes(4 + 12)))
    with pytest.raises(EndOfStream, match="ends inside a ZDO"):
        game.zdo_man.rpc_zdo_data(rpc, ZPackage(bytes(4 + 11)))


async def test_a_call_that_nothing_can_take_is_dropped_with_its_reason(world, cast):
    await cast.gather()
    game, view, heard = cast.astrid.game, cast.record(cast.astrid).instance, []
    view.register("Ring", heard.append)
    view.invoke_rpc("Ring")
    view.unregister("Ring")
    view.invoke_rpc("Ring")
    game.routed_rpc.invoke_routed_rpc(game.znet.uid, "Ring")
    game.routed_rpc.invoke_on(game.znet.uid, ZDOID(3, 4), "Ring")
    view.invoke_rpc_on(cast.server.game.znet.uid, "Ring")
    await world.wait(0.3)
    reasons = [entry.event.reason for entry in world.trace.of(RpcDropped) if entry.event.method == "Ring"]
    assert (heard, reasons) == ([game.znet.uid], ["no handler", "no handler", "no record", "no instance"])
    assert cast.astrid.log.count(f"Failed to find rpc method {stable_hash('Ring')}") == 1


async def test_a_direct_call_takes_four_arguments_and_a_routed_one_six(cast):
    await cast.gather()
    game = cast.astrid.game
    for table, most in ((game.znet.get_server_rpc(), 4), (game.routed_rpc, 6)):
        table.register("Fits", print, *[int] * most)
        with pytest.raises(ValueError, match=f"the game allows {most}"):
            table.register("Long", print, *[int] * (most + 1))
        with pytest.raises(TypeError, match="cannot send"):
            table.register("Odd", print, dict)


async def test_an_update_puts_a_parked_record_back_in_its_sector(world, cast):
    await cast.gather()
    his, zdo_man = cast.record(cast.bjorn), cast.bjorn.game.zdo_man
    zdo_man.remove_from_sector(his, (16, 16))
    assert his not in zdo_man.find_objects((16, 16))
    cast.record(cast.astrid).set("n", 1)
    await world.wait(0.5)
    assert his in zdo_man.find_objects((16, 16))


async def test_an_argument_may_write_and_read_itself(world, cast):
    class Rune(str):
        def serialize(self, package):
            package.write_string(self.upper())

        @staticmethod
        def deserialize(package):
            return package.read_string()

    await cast.gather()
    heard = []
    cast.server.game.routed_rpc.register("Carve", lambda sender, *values: heard.append(values), Rune, int)
    cast.astrid.game.routed_rpc.invoke_on_server("Carve", Rune("fehu"), 3)
    await world.wait(0.3)
    assert heard == [("FEHU", 3)]


def test_a_key_that_was_never_written_reads_as_zero_or_empty(zdo):
    numbers = zdo.get_float("k"), zdo.get_int("k"), zdo.get_long("k"), zdo.get_bool("k")
    assert (numbers, zdo.get_string("k"), zdo.get_bytes("k")) == ((0, 0, 0, False), "", None)
    assert (zdo.get_vector3("k"), zdo.get_zdoid("k"), zdo.get("k")) == ((0, 0, 0), NO_ID, None)


def test_the_last_table_is_searched_too_and_the_next_keys_first_table_is_not(zdo):
    zdo.set(5, b"bytes")
    zdo.set(6, 1.0)
    assert (zdo.get(5), zdo.remove(5), zdo.get(5), zdo.get(6)) == (b"bytes", True, None, 1.0)


def test_ids_count_from_1_and_the_maker_is_the_first_owner(zdo_man, events):
    made = [zdo_man.create_new_zdo(Vector3(0.1, 0, 0), MARKER.traits) for _ in range(2)]
    me = zdo_man.get_session_id()
    assert [(zdo.uid, zdo.owner, zdo.owner_revision) for zdo in made] == [((me, 1), me, 0), ((me, 2), me, 0)]
    assert events(ZdoCreated) == [(zdo.uid, "stone_marker", (float32(0.1), 0, 0)) for zdo in made]
    assert repr(made[1]) == "<server's ZDO of stone_marker(server:2)>"
    copy = ZDO(zdo_man, ZDOID(1, 1), Vector3(), made[0].serialize())
    assert (copy.owner, copy.data_revision, copy.owner_revision, copy.is_valid()) == (0, 0, 0, False)


def test_each_change_of_sector_is_counted_and_a_move_within_one_is_not(zdo_man, zdo):
    counts = [zdo_man.sector_changes]
    for x in (641, 720):
        zdo.set_position(Vector3(x, 0, 640))
        counts.append(zdo_man.sector_changes)
    assert counts == [1, 1, 2]


def test_the_trace_has_each_write_and_move_with_its_revision(zdo, events):
    zdo.set("name", 1)
    zdo.set(stable_hash("name"), 2)
    for _ in range(2):
        zdo.set_position(Vector3(641, 0, 640))
    zdo.set_owner(77)
    zdo.set_traits(distant=True)
    zdo.remove("name")
    assert [event[1:] for event in events(ZdoWritten)] == [
        ("name", 1, 1, True),
        ("name", 2, 2, True),
        ("distant", True, 4, False),
        ("name", None, 4, False),
    ]
    assert events(ZdoMoved) == [(zdo.uid, (641, 0, 640), 3)]


def test_every_change_reaches_the_body_and_no_other_copy(zdo_man, zdo):
    empty = zdo.serialize()
    zdo.set("n", 1)
    full = zdo.serialize()
    first, second, third = (ZDO(zdo_man, ZDOID(1, number), Vector3(), full) for number in (1, 2, 3))
    first.remove("n")
    second.deserialize(empty)
    assert (first.serialize(), second.serialize()) == (empty, full)
    first.deserialize(full)
    for copy in (first, second):
        copy.set("n", 2)
    assert (first.get_int("n"), second.get_int("n"), third.get_int("n")) == (2, 2, 1)
    third.put_traits(distant=True)
    assert third.serialize() != full


def test_a_body_with_all_of_a_copys_keys_is_passed_on_byte_for_byte(zdo_man, zdo):
    other = zdo_man.create_new_zdo(Vector3(), MARKER.traits)
    for copy, keys in ((zdo, "ab"), (other, "ba")):
        for key in keys:
            copy.set(key, 1)
    assert zdo.serialize() != other.serialize()
    zdo.deserialize(other.serialize())
    assert zdo.serialize() == other.serialize()


def test_a_dropped_record_is_in_no_sector_however_it_moves_and_a_destroyed_one_has_no_prefab(
    zdo_man, zdo, events
):
    zdo_man.drop_record(zdo)
    zdo.set_position(Vector3(0, 0, 0))
    assert (zdo_man.find_objects((0, 0)), events(RecordDropped)) == ([], [(zdo.uid,)])
    zdo.reset()
    assert (zdo.prefab, zdo.persistent, zdo.owner_revision) == (0, False, 0)


async def test_a_frames_destroyed_ids_go_in_one_call(world, zdo_man, events, calls_of):
    heard = calls_of(type(zdo_man), "handle_destroyed_zdo")
    for count in (2, 1):
        for _ in range(count):
            zdo_man.destroy_zdo(zdo_man.create_new_zdo(Vector3(), MARKER.traits))
        await world.wait(0.2)
        assert ([event.method for event in events(RpcInvoked)], len(heard)) == (["DestroyZDO"], count)
        heard.clear()


async def test_an_instance_goes_with_its_dropped_record_which_is_then_not_sent(world, cast):
    await cast.gather()
    hers = cast.record(cast.astrid)
    view = hers.instance
    hers.set("n", 1)
    cast.astrid.game.zdo_man.drop_record(hers)
    assert not view.is_valid()
    await world.wait(0.3)
    assert cast.record(cast.server).data() == {}


async def test_a_client_sends_its_owners_move_but_nothing_that_it_merely_assigns(world, cast):
    await cast.gather()
    hers, servers = cast.record(cast.astrid), cast.record(cast.server)
    hers.set_revisions(5, hers.owner_revision)
    hers.put_traits(distant=True)
    hers.set_owner_internal(0)
    hers.set_position(Vector3(1025, 0, 1024))
    await world.wait(0.3)
    assert servers.data_revision == 0
    hers.set_owner_internal(servers.owner)
    hers.set_position(Vector3(1026, 0, 1024))
    await world.wait(0.3)
    assert (servers.data_revision, servers.position.x) == (6, 1026)


async def test_a_far_record_gets_an_instance_once_it_is_distant(world, cast):
    await cast.gather()
    zdo = cast.astrid.game.zdo_man.create_new_zdo(Vector3(1024 + 192, 0, 1024), MARKER.traits)
    await world.wait(0.2)
    assert zdo.instance is None
    zdo.put_traits(distant=True)
    await world.wait(0.2)
    assert zdo.instance


def test_detectors_hear_of_a_mods_lookup_that_finds_nothing(world, zdo_man, zdo):
    missed = []
    world.trace.subscribe(lambda entry: missed.append(entry.event), LookupMissed)
    for uid in (zdo.uid, ZDOID(3, 4)):
        zdo_man.get_zdo(uid)
        zdo_man.game.call_as("a.mod", zdo_man.get_zdo, uid)
    assert missed == [((3, 4),)]


def test_naming_the_same_owner_is_no_change_and_a_move_to_another_zone_is_one(zdo):
    zdo.set_owner(zdo.owner)
    zdo.set_position(Vector3(0, 0, 0))
    assert (zdo.owner_revision, zdo.data_revision, zdo.prefab_name) == (0, 1, "stone_marker")


def test_a_write_to_a_destroyed_record_reaches_no_other(zdo_man, zdo):
    zdo_man.handle_destroyed_zdo(zdo.uid)
    zdo.set("n", 1)
    assert zdo_man.create_new_zdo(Vector3(), MARKER.traits).data() == {}


def test_scattered_objects_keep_what_a_patch_gave_each(world):
    class Numbering(Mod):
        @postfix(ZDOMan.create_new_zdo)
        def number(self, call):
            call.result.set("number", call.result.uid.id)

    server = world.add_server(mods=[Numbering])
    world.add_objects("wood_floor", count=3, around=(1000, 1000))
    floors = server.game.zdo_man.get_all_zdos_with_prefab("wood_floor")
    assert len({zdo.get_int("number") for zdo in floors}) == 3
