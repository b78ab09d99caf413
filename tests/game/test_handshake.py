"""Who is let in, what each end learns, and how a connection ends."""

import pytest

from zdolab.events import (
    AreaMoved,
    HandlerFailed,
    JoinRefused,
    Logged,
    MessageIgnored,
    MessageSent,
    PeerAdmitted,
    PeerDropped,
    RefusalExplained,
    StatusChanged,
)
from zdolab.game import ConnectionStatus, SocketWrapper

pytestmark = pytest.mark.zdolab(detectors=False)


def events(world, kind, peer="server"):
    return [entry.event for entry in world.trace.of(kind) if entry.peer == peer]


REFUSALS = {
    "version": ("ErrorVersion", "loki has network version 7, and server has 41"),
    "ban": ("ErrorBanned", "Player loki : {host} is blacklisted or not in whitelist."),
    "ticket": ("ErrorBanned", "Peer {host} has invalid session ticket"),
    "full": ("ErrorFull", "Peer {host} disconnected due to server is full"),
    "password": ("ErrorPassword", "Peer {host} has wrong password"),
    "twin": ("ErrorAlreadyConnected", "Already connected to peer with UID:{uid}"),
}


@pytest.mark.parametrize("first", REFUSALS)
async def test_the_first_check_that_fails_gives_the_refusal(world, monkeypatch, first):
    faults = list(REFUSALS)[list(REFUSALS).index(first) :]
    server = world.add_server(password="mead", settings={"player_cap": 1 if "full" in faults else 2})
    astrid = world.add_peer("astrid")
    await astrid.join(until="connected")
    loki = world.add_peer(
        "loki",
        network_version=7 if "version" in faults else None,
        banned="ban" in faults,
        password="ale" if "password" in faults else "mead",
    )
    if "ticket" in faults:
        monkeypatch.setattr(type(loki.machine), "ticket", b"expired")
    loki.machine.next_session_id = uid = astrid.game.znet.uid
    status, reason = REFUSALS[first]
    reason = reason.format(host=loki.machine.platform_id, uid=uid)

    await loki.join(expect=status, timeout=3)
    await world.wait(1)
    assert events(world, JoinRefused) == [("loki", status)]
    assert events(world, RefusalExplained) == [("loki", (reason,))]
    assert any((reason if first != "version" else "incompatible version") in line for line in server.log)
    assert f"Got connectoin error msg {status}" in loki.log
    assert events(world, PeerAdmitted) == [(uid,)]
    assert [peer.player_name for peer in server.game.znet.peers] == ["astrid"]


async def test_nobody_may_join_with_the_servers_session_id(world):
    server, loki = world.add_server(), world.add_peer("loki")
    loki.machine.next_session_id = server.game.znet.uid
    await loki.join(expect="any", timeout=3)
    assert loki.status == "ErrorAlreadyConnected"


@pytest.mark.parametrize(("kind", "guests"), [("dedicated", 2), ("host", 1)])
async def test_a_host_takes_one_of_the_places(world, kind, guests):
    world.add_server(kind, settings={"player_cap": 2})
    peers = [world.add_peer(name) for name in ("astrid", "bjorn", "cato")]
    for peer in peers:
        await peer.join(expect="any", until="connected")
    assert [peer.status for peer in peers] == ["Connected"] * guests + ["ErrorFull"] * (3 - guests)


@pytest.mark.parametrize("game", ["0.221", "1.0.21"])
@pytest.mark.parametrize(
    ("wanted", "typed", "status"),
    [("mead", "mead", "Connected"), ("mead", "", "ErrorPassword"), ("", "mead", "Connected")],
)
async def test_a_password_counts_only_if_the_server_has_one(world, game, wanted, typed, status):
    world.add_server(password=wanted, game=game)
    astrid = world.add_peer("astrid", password=typed, game=game)
    await astrid.join(expect="any", until="connected", timeout=3)
    assert astrid.status == status


@pytest.mark.parametrize(
    ("game", "middle"),
    [
        ("0.221", "PeerInfo PlayerList"),
        ("1.0.21", "RPC_ValidatedSimulationDistance PeerInfo PlayerList HistoricalPlayerList"),
    ],
)
async def test_a_newcomer_is_told_of_the_world_in_the_games_order(world, game, middle):
    server, astrid = world.add_server(game=game, time=9000), world.add_peer("astrid", game=game)
    await astrid.join(until="connected")
    told = [event.routed or event.name for event in events(world, MessageSent) if event.name != "ping"]
    expected = ["ClientHandshake", *middle.split(), "AdminList", "GlobalKeys", "LocationIcons"]
    assert told[: len(expected)] == expected
    ours, theirs = astrid.game.znet, server.game.znet
    assert (ours.world, ours.last_net_time) == (theirs.world, 9000)
    assert (ours.get_server_peer().uid, ours.get_server_peer().player_name) == (theirs.uid, "")
    assert (ours.get_server_rpc(), theirs.get_server_rpc()) == (ours.peers[0].rpc, None)
    assert theirs.get_peer(ours.uid).is_ready()
    assert f"Got handshake from client {astrid.machine.platform_id}" in server.log
    assert f"Got connection SteamID {astrid.machine.platform_id}" in server.log


async def test_a_join_that_nobody_answers_fails(world):
    world.add_server()
    astrid = world.add_peer("astrid", link="loss 100%")
    await astrid.join(expect="any")
    assert astrid.status == "ErrorConnectFailed"


async def test_a_connection_that_closes_during_the_handshake_fails(world):
    znet = world.add_server().game.znet
    astrid = world.add_peer("astrid", link="delay 20ms")

    async def hang_up():
        await world.until(lambda: znet.peers, seconds=5, every=0.01)
        assert not znet.peers[0].is_ready()
        znet.disconnect(znet.peers[0])

    await world.together(astrid.join(expect="any"), hang_up)
    assert astrid.status == "ErrorConnectFailed"


@pytest.mark.parametrize(("crossplay", "seconds"), [(False, 30), (True, 90)])
async def test_a_silent_connection_times_out_in_the_first_frame_past_its_limit(world, crossplay, seconds):
    server, astrid = world.add_server(crossplay=crossplay), world.add_peer("astrid")
    await astrid.join(until="connected")
    await world.wait(2)
    await astrid.partition()
    await world.wait(2)
    rpc = server.game.znet.peers[0].rpc
    silences = []

    class Watch(SocketWrapper):
        def close(self):
            silences.append(rpc.get_time_since_last_ping())
            super().close()

    rpc.socket = Watch(rpc.socket)
    await world.wait(seconds)
    assert seconds < silences[0] <= seconds + 1 / 30
    assert [event.reason for event in events(world, PeerDropped)] == ["timeout"]
    assert (server.log.count("ZRpc timeout detected"), astrid.status) == (1, "ErrorDisconnected")
    sent = [entry for entry in world.trace.of(MessageSent) if entry.peer == "server"]
    pings = [entry.time for entry in sent if entry.event.name == "ping"]
    assert pings[-1] - pings[-2] == pytest.approx(1, abs=0.001)


async def test_a_goodbye_drops_a_player_at_once_and_from_every_table(world, cast):
    await cast.gather()
    game, uid = cast.server.game, cast.bjorn.game.znet.uid
    await cast.bjorn.leave()
    await world.wait(0.3)
    assert events(world, PeerDropped) == [("bjorn", uid, "it said goodbye")]
    assert {"RPC_Disconnect", f"Closing socket {cast.bjorn.machine.platform_id}"} <= set(cast.server.log)
    assert (game.znet.get_peer(uid), game.zdo_man.find_peer(uid)) == (None, None)
    assert list(game.routed_rpc.peers) == [cast.astrid.game.znet.uid]
    assert [player.name for player in cast.astrid.game.znet.get_player_list()] == ["astrid"]


async def test_a_server_that_closes_its_world_disconnects_everyone(world, cast):
    await cast.gather()
    await cast.server.leave()
    await world.wait(0.5)
    assert (cast.astrid.status, cast.bjorn.status) == ("ErrorDisconnected", "ErrorDisconnected")


async def test_one_dead_connection_is_dropped_a_frame(world, cast):
    await cast.gather()
    await cast.server.act(lambda game: [peer.socket.close() for peer in game.znet.peers])
    await world.wait(0.5)
    first, second = (entry for entry in world.trace.of(PeerDropped) if entry.peer == "server")
    assert (first.event.reason, second.event.reason) == ("connection closed", "connection closed")
    assert second.time - first.time == pytest.approx(1 / 30, abs=0.001)


async def test_one_waiting_connection_is_accepted_a_frame(world):
    server = world.add_server()
    peers = [world.add_peer(name, link="delay 100ms") for name in ("astrid", "bjorn")]
    await world.together(server.freeze(seconds=1), *(peer.join(until="connected") for peer in peers))
    logged = [entry for entry in world.trace.of(Logged) if entry.peer == "server"]
    first, second = (entry.time for entry in logged if entry.event.text.startswith("Got connection"))
    assert second - first == pytest.approx(1 / 30, abs=0.001)


async def test_a_client_that_refuses_gives_up_without_sending_an_error(world, cast):
    await cast.gather()
    znet = cast.astrid.game.znet
    znet.refuse(znet.get_server_rpc(), ConnectionStatus.ERROR_VERSION, "too old")
    assert (cast.astrid.status, world.trace.of(JoinRefused)) == ("ErrorVersion", [])
    assert events(world, RefusalExplained, "astrid") == [("astrid", ("too old",))]
    assert "found that astrid cannot join: too old" in world.trace.describe(
        world.trace.of(RefusalExplained)[0]
    )


async def test_each_end_logs_the_join_as_the_game_does_and_ignores_no_message(world):
    server, astrid = world.add_server(), world.add_peer("astrid")
    await astrid.join()
    await world.wait(0.1)
    address, check = "192.0.2.1:2456", "Network version check, their:41, mine:41"
    assert {f"Connecting to server {address}", f"Starting to connect to {address}", check} <= set(astrid.log)
    assert {check, f"Got character ZDOID from astrid : {astrid.game.player.zdo.uid}"} <= set(server.log)
    assert not any("onnect" in line and address in line for line in server.log)
    assert world.trace.of(MessageIgnored, HandlerFailed) == []


@pytest.mark.parametrize(
    ("game", "wanted", "levels"), [("1.0.21", 3, [1, 1]), ("1.0.21", 0, [1, 0]), ("0.221", 3, [2, 2])]
)
async def test_a_client_takes_the_lower_simulation_distance_where_there_are_levels(
    world, game, wanted, levels
):
    world.configure(game=game)
    server = world.add_server(settings={"simulation_distance": 1})
    astrid = world.add_peer("astrid", settings={"simulation_distance": wanted})
    await astrid.join(until="connected")
    assert [peer.game.znet.simulation_distance.level for peer in (server, astrid)] == levels
    assert events(world, AreaMoved, "astrid")[-1].level == levels[1]


async def test_a_lost_connection_changes_only_the_clients_status_and_does_so_first(world, cast):
    await cast.gather()
    began, znet = world.trace.count, cast.server.game.znet
    peer = znet.peers[0]
    peer.socket.close()
    await world.wait(0.3)
    znet.disconnect(peer)  # a second time
    entries = [each for each in world.trace.of(StatusChanged, PeerDropped) if each.number > began]
    assert [(each.peer, each.event[-1]) for each in entries] == [
        ("server", "connection closed"),
        ("astrid", "ErrorDisconnected"),
        ("astrid", "connection closed"),
    ]
    assert world.trace.of(HandlerFailed) == []


async def test_a_connection_that_was_never_made_has_no_peer(world):
    world.add_server()
    await world.add_peer("astrid", link="loss 100%").join(expect="ErrorConnectFailed")
    assert not any(line.startswith("Got connection") for line in world["astrid"].log)


async def test_a_shutdown_sends_what_is_pending_says_goodbye_and_closes(world, cast):
    await cast.gather()
    znet = cast.astrid.game.znet
    cast.record(cast.astrid).set("n", 1)
    assert not znet.have_stopped
    znet.shutdown()
    assert [event.name for event in events(world, MessageSent, "astrid")[-2:]] == ["ZDOData", "Disconnect"]
    assert (znet.have_stopped, [socket.is_connected() for socket in znet.open_sockets()]) == (True, [False])


async def test_the_first_ping_goes_out_once_more_than_a_second_has_passed(world):
    server, astrid = world.add_server(settings={"fps": 25}), world.add_peer("astrid")
    assert server.game.znet.last_net_time == 0
    await astrid.join(until="connected")
    await world.wait(1.5)
    entries = [entry for entry in world.trace.of(Logged, MessageSent) if entry.peer == "server"]
    opened = next(
        entry
        for entry in entries
        if entry.event[-1] == f"Got connection SteamID {astrid.machine.platform_id}"
    )
    pings = [entry.time - opened.time for entry in entries if "ping" in entry.event]
    assert min(pings) > 0.9
    assert pytest.approx(1.04) in pings


async def test_hanging_up_disconnects_a_client_but_leaves_an_earlier_error(cast):
    await cast.gather()
    cast.bjorn.game.connection_status = ConnectionStatus.ERROR_BANNED
    for peer in (cast.astrid, cast.bjorn):
        assert not peer.game.znet.is_server()
        peer.game.znet.disconnect(peer.game.znet.get_server_peer())
    assert (cast.astrid.status, cast.bjorn.status) == ("ErrorDisconnected", "ErrorBanned")
    assert cast.server.game.znet.is_server()


async def test_a_refused_player_who_hangs_up_costs_the_others_no_new_list(world, calls_of):
    server = world.add_server(password="mead")
    lists = calls_of(type(server.game.znet), "send_player_list")
    await world.add_peer("loki", password="ale", link="delay 1ms").join(expect="ErrorPassword")
    await world.wait(0.3)
    assert (len(events(world, PeerDropped)), lists) == (1, [])


async def test_only_an_error_with_a_code_is_a_refusal(world, cast):
    await cast.gather()
    for arguments in ((), ("text",), (99, "text")):
        cast.server.game.znet.peers[0].rpc.invoke("Error", *arguments)
    assert events(world, JoinRefused) == [("astrid", "99")]
