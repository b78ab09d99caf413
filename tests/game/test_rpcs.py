"""Routing, and how calls get lost."""

import pytest

from zdolab.events import ArgumentSkipped, HandlerFailed, MessageSent, RpcDropped, RpcHandled
from zdolab.game import (
    EVERYBODY,
    NO_ID,
    ZDOID,
    Double,
    Long,
    RoutedRPCData,
    UInt,
    Vector3,
    ZPackage,
    stable_hash,
)

pytestmark = pytest.mark.zdolab(detectors=False)


def listen(world, *types, on=None):
    heard = []
    for name in on or world.peers:
        world[name].game.routed_rpc.register(
            "Hail", lambda sender, *args, me=name: heard.append((me, *args)), *types
        )
    return heard


def drops(world):
    return [(entry.peer, entry.event.reason) for entry in world.trace.of(RpcDropped)]


async def test_a_broadcast_runs_here_at_once_then_on_the_server_then_elsewhere(world, cast):
    await cast.gather()
    heard = listen(world)
    cast.bjorn.game.routed_rpc.invoke_routed_rpc(EVERYBODY, "Hail")
    assert heard == [("bjorn",)]
    await world.settle()
    assert heard == [("bjorn",), ("server",), ("astrid",)]


async def test_the_server_relays_without_a_handler_and_drops_calls_to_absent_peers(world, cast):
    await cast.gather()
    values = (-1, UInt(2**32 - 1), Long(2**40), Double(0.1), Vector3(1, 2, 3), ZDOID(4, 5))
    heard = listen(world, *map(type, values), on=["astrid"])
    for target in (cast.astrid.game.znet.uid, 12345):
        cast.bjorn.game.routed_rpc.invoke_routed_rpc(target, "Hail", *values)
    await world.settle()
    assert heard == [("astrid", *values)]
    assert drops(world) == [("server", "no such peer")]


async def test_an_argument_of_another_type_is_left_out(world, cast):
    await cast.gather()
    heard = listen(world, int)
    cast.bjorn.game.routed_rpc.invoke_on_server("Hail", b"bytes", 7, "extra")
    await world.settle()
    assert heard == [("server", 7)]
    assert len(world.trace.of(ArgumentSkipped)) == 1


async def test_a_throwing_handler_on_the_server_stops_the_relay_but_not_the_connection(world, cast):
    await cast.gather()
    heard = listen(world, on=["astrid"])
    cast.server.game.routed_rpc.register("Hail", lambda sender: 1 / 0)
    cast.bjorn.game.routed_rpc.invoke_routed_rpc(EVERYBODY, "Hail")
    await world.settle()
    assert (heard, cast.bjorn.status) == ([], "Connected")
    assert [entry.peer for entry in world.trace.of(HandlerFailed)] == ["server"]


async def test_registering_twice_throws_when_routed_and_replaces_when_direct(world, cast):
    await cast.gather()
    listen(world)
    with pytest.raises(ValueError, match="already registered"):
        listen(world)
    heard = []
    for name in ("first", "second"):
        cast.bjorn.game.znet.get_server_peer().rpc.register("Hi", lambda rpc, name=name: heard.append(name))
    cast.server.game.znet.get_peer(cast.bjorn.game.znet.uid).rpc.invoke("Hi")
    await world.settle()
    assert heard == ["second"]


async def test_too_few_bytes_for_a_direct_call_end_a_client_with_error_version(world, cast):
    await cast.gather()
    cast.bjorn.game.znet.get_server_peer().rpc.register("Hi", lambda rpc, package: None, ZPackage)
    cast.server.game.znet.get_peer(cast.bjorn.game.znet.uid).rpc.invoke("Hi")
    await world.settle()
    assert (cast.bjorn.status, cast.astrid.status) == ("ErrorVersion", "Connected")


@pytest.mark.parametrize("owner_leaves", [False, True])
async def test_an_object_call_is_lost_when_its_owner_has_no_instance(world, cast, owner_leaves):
    await cast.gather()
    heard = []
    cast.record(cast.astrid).instance.register("Poke", heard.append)
    if owner_leaves:
        await cast.astrid.set_link("delay 2s", direction="up")
        await cast.astrid.teleport(to=(5000, 5000))
    cast.record(cast.bjorn).instance.invoke_rpc("Poke")
    await world.settle()
    assert heard == ([] if owner_leaves else [cast.bjorn.game.znet.uid])
    assert drops(world) == ([("astrid", "no instance")] if owner_leaves else [])


async def test_a_call_overtakes_the_write_before_it(world, cast):
    await cast.gather()
    seen = []
    cast.bjorn.game.routed_rpc.register(
        "Look", lambda sender: seen.append(cast.record(cast.bjorn).get_int("n"))
    )
    cast.record(cast.astrid).set("n", 1)
    cast.astrid.game.routed_rpc.invoke_routed_rpc(cast.bjorn.game.znet.uid, "Look")
    await world.settle()
    assert (seen, cast.marker.seen_by("bjorn")["n"]) == ([0], 1)


async def test_loss_delays_calls_and_never_drops_or_reorders_them(world, cast):
    await cast.gather(link="delay 80ms 40ms loss 15% duplicate 5%")
    heard = listen(world, int, on=["astrid"])
    for number in range(100):
        cast.bjorn.game.routed_rpc.invoke_routed_rpc(cast.astrid.game.znet.uid, "Hail", number)
        await world.wait(0.02)
    await world.settle()
    assert heard == [("astrid", number) for number in range(100)]
    assert cast.bjorn.uplink.statistics().dropped > 5


async def test_the_trace_links_a_call_to_its_message_its_handler_and_what_that_does(world, cast):
    await cast.gather()
    astrid, server = cast.astrid.game, cast.server.game
    server.routed_rpc.register("Hail", lambda sender: server.log.info("hailed"))
    began = world.trace.count
    astrid.routed_rpc.invoke_on_server("Hail")
    astrid.log.info("unrelated")
    await world.wait(0.3)
    server.log.info("unrelated")
    entries = [entry for entry in world.trace if entry.number > began]
    invoked, sent, unrelated, *_ = entries
    handled, logged, later = (
        each for each in entries if each.peer == "server" and each.kind in ("RpcHandled", "Logged")
    )
    (received,) = (entry for entry in entries if entry.number == handled.cause)
    identity = (astrid.znet.uid, invoked.event.call, "Hail", None)
    assert (invoked.event, handled.event) == ((*identity, server.znet.uid), (*identity, False))
    assert (sent.cause, logged.cause, unrelated.cause, later.cause) == (invoked.number, handled.number, 0, 0)
    assert (sent.event.name, sent.event.routed, sent.event.size) == ("RoutedRPC", "Hail", 52)
    assert received.event == ("astrid", sent.event.connection, sent.event.serial, "RoutedRPC")


async def test_a_relayed_call_is_caused_by_its_message_and_a_broadcast_to_nobody_is_no_loss(world, cast):
    await cast.gather()
    listen(world)
    cast.astrid.game.routed_rpc.invoke_routed_rpc(EVERYBODY, "Hail")
    await world.wait(0.4)
    relayed = [
        each for each in world.trace.of(MessageSent) if (each.peer, each.event.routed) == ("server", "Hail")
    ]
    assert [each.kind for each in world.trace for one in relayed if each.number == one.cause] == [
        "MessageReceived"
    ]
    await cast.bjorn.leave()
    cast.astrid.game.routed_rpc.invoke_routed_rpc(EVERYBODY, "Hail")
    await world.wait(0.4)
    assert drops(world) == []


async def test_a_mods_handlers_run_as_that_mod_and_are_counted(world, cast):
    await cast.gather()
    game, acting = cast.server.game, []
    for table, name in ((game.routed_rpc, "Routed"), (game.znet.peers[0].rpc, "Direct")):
        game.call_as("a.mod", table.register, name, lambda sender: acting.append(game.acting))
    game.call_as("a.mod", game.routed_rpc.register, "TheGames", game.zone_system.rpc_set_global_key, str)
    for _ in range(2):
        cast.astrid.game.routed_rpc.invoke_on_server("Routed")
        cast.astrid.game.znet.get_server_rpc().invoke("Direct")
    await world.wait(0.3)
    assert acting == ["a.mod"] * 4
    assert {part.name: part.calls for part in world.trace.mod_parts.values()} == {"Routed": 2, "Direct": 2}


async def test_a_call_can_be_handled_twice_and_a_client_never_relays(world, cast):
    await cast.gather()
    heard, routed = listen(world, int), cast.astrid.game.routed_rpc
    data = RoutedRPCData(1, 5, EVERYBODY, NO_ID, stable_hash("Hail"), ZPackage(b"\7\0\0\0"))
    for _ in range(2):
        routed.handle_routed_rpc(data)
    data.serialize(package := ZPackage())
    routed.rpc_routed_rpc(cast.astrid.game.znet.get_server_rpc(), ZPackage(package.get_array()))
    await world.wait(0.3)
    assert heard == [("astrid", 7)] * 3


async def test_only_missing_arguments_on_a_client_mean_another_version(world, cast):
    await cast.gather()
    hers, servers = cast.astrid.game.znet.get_server_rpc(), cast.server.game.znet.peers[0].rpc
    hers.register("Hi", lambda rpc, package: package.read_int(), ZPackage)
    servers.register("Hi", print, int)
    servers.invoke("Hi", ZPackage())
    hers.invoke("Hi")
    await world.wait(0.3)
    assert (cast.astrid.status, cast.server.game.connection_status) == ("Connected", 2)
    assert sorted((each.peer, each.event.during) for each in world.trace.of(HandlerFailed)) == [
        ("astrid", "Hi"),
        ("server", "Hi"),
    ]


def test_a_client_with_no_server_yet_addresses_everybody(world):
    game = world.add_peer("astrid").game
    game.enter_world()
    assert game.routed_rpc.get_server_peer_id() == EVERYBODY


async def test_an_object_calls_events_name_the_object_and_say_who_owned_it(world, cast):
    await cast.gather()
    for peer in (cast.astrid, cast.bjorn):
        cast.record(peer).instance.register("Poke", id)
    view = cast.record(cast.bjorn).instance
    view.invoke_rpc_on(EVERYBODY, "Poke")
    await world.wait(0.4)
    handled = [
        (each.peer, *each.event[3:]) for each in world.trace.of(RpcHandled) if each.event.method == "Poke"
    ]
    assert handled == [("bjorn", view.zdo.uid, False), ("astrid", view.zdo.uid, True)]
    assert repr(view) == "<bjorn's instance of marker>"


def test_a_broadcast_on_an_empty_server_is_no_loss(world):
    routed = world.add_server().game.routed_rpc
    heard = listen(world)
    routed.invoke_routed_rpc(EVERYBODY, "Hail")
    assert (heard, drops(world)) == ([("server",)], [])
