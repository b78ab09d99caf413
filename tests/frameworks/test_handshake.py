"""The game's own handshake: each refusal, the three lists, kicks and timeouts."""

import pytest

from zdolab import StepFailed
from zdolab.events import HandlerFailed, Logged, PeerDropped
from zdolab.game import ZNet
from zdolab.mods import Mod, prefix


def log_of(peer):
    return [entry.event.text for entry in peer.stage.trace.of(Logged) if entry.peer == peer.name]


@pytest.mark.parametrize("game", ["0.221", "1.0.7", "1.0.21", "1.0.30"])
@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({}, "Connected"),
        ({"network_version": 7}, "ErrorVersion"),
        ({"banned": True}, "ErrorBanned"),
        ({"password": "wrong"}, "ErrorPassword"),
        ({"password": ""}, "ErrorPassword"),
    ],
)
async def test_each_check(world, game, options, status):
    world.configure(game=game)
    server = world.add_server(password="skoll")
    astrid = world.add_peer("astrid", **options)

    await astrid.join(expect=status, until="connected")
    await world.wait(seconds=1)

    assert astrid.refused_by == ([] if status == "Connected" else ["game"])
    assert len(server.game.znet.peers) == (status == "Connected")


async def test_a_server_from_before_1_0_refuses_a_later_client(world):
    world.add_server(game="0.221")

    await world.add_peer("astrid", game="1.0.21").join(expect="ErrorVersion")


@pytest.mark.zdolab(detectors=False)
async def test_a_1_0_server_cannot_read_an_older_clients_greeting(world):
    world.add_server(game="1.0.21")

    await world.add_peer("astrid", game="0.221").join(expect="Connecting", timeout=10)

    assert [entry.event.during for entry in world.trace.of(HandlerFailed)] == ["ServerHandshake"]


async def test_the_first_failing_check_wins(world):
    world.add_server(kind="host", password="skoll", settings={"player_cap": 1})

    await world.add_peer("a", network_version=7, banned=True, password="x").join(expect="ErrorVersion")
    await world.add_peer("b", banned=True, password="x").join(expect="ErrorBanned")
    await world.add_peer("c", password="x").join(expect="ErrorFull")


async def test_a_server_without_a_password_takes_any(world):
    world.add_server()

    await world.add_peer("astrid", password="skoll").join(until="connected")


@pytest.mark.parametrize(("kind", "places"), [("dedicated", 10), ("host", 9)])
async def test_ten_players_fit_and_a_host_is_one(world, kind, places):
    world.add_server(kind=kind)
    players = [world.add_peer(f"player{number}") for number in range(places + 1)]
    for player in players[:-1]:
        await player.join(until="connected")

    await players[-1].join(expect="ErrorFull")
    await players[0].leave()
    await players[-1].join(until="connected")


async def test_a_ticket_for_another_id_counts_as_a_ban(world):
    server = world.add_server()
    astrid = world.add_peer("astrid")
    await astrid.hold(direction="down")

    async def change_account_in_mid_join():
        await world.wait(seconds=0.5)
        astrid.machine.platform_id = "1"
        await astrid.release()

    await world.together(lambda: astrid.join(expect="ErrorBanned"), change_account_in_mid_join)

    assert any("invalid session ticket" in line for line in log_of(server))


async def test_a_session_id_in_use_is_refused(world):
    world.add_server()
    astrid = world.add_peer("astrid")
    await astrid.join(until="connected")

    class SameSession(Mod):
        @prefix(ZNet.send_peer_info)
        def reuse(self, call):
            call.instance.uid = astrid.game.znet.uid

    await world.add_peer("bjorn", mods=[SameSession]).join(expect="ErrorAlreadyConnected")
    assert astrid.status == "Connected"


@pytest.mark.parametrize("status", ["ErrorPlatformExcluded", "ErrorCrossplayPrivilege"])
async def test_the_platform_codes_reach_the_client_when_a_mod_sends_them(world, status):
    class Gate(Mod):
        @prefix(ZNet.rpc_peer_info)
        def refuse(self, call):
            call.rpc.invoke("Error", 10 if status == "ErrorPlatformExcluded" else 11)
            return False

    world.add_server(mods=[Gate])
    astrid = world.add_peer("astrid")

    await astrid.join(expect=status)

    assert astrid.refused_by == ["gate"]


async def test_a_closed_or_unreachable_server_fails_to_connect(world):
    server = world.add_server()
    astrid, bjorn = world.add_peer("astrid"), world.add_peer("bjorn")

    await astrid.partition()
    await astrid.join(expect="ErrorConnectFailed")
    await server.leave()
    await bjorn.join(expect="ErrorConnectFailed")


@pytest.mark.parametrize(
    ("file", "line", "status"),
    [
        ("bannedlist.txt", "{id}", "ErrorBanned"),
        ("bannedlist.txt", "Steam_{id}", "ErrorBanned"),
        ("bannedlist.txt", "astrid", "ErrorBanned"),
        ("bannedlist.txt", "// {id}", "Connected"),
        ("bannedlist.txt", "Xbox_{id}", "Connected"),
        ("permittedlist.txt", "{id}", "Connected"),
        ("permittedlist.txt", "// nobody yet", "Connected"),
        ("permittedlist.txt", "astrid", "ErrorBanned"),
        ("permittedlist.txt", "1234", "ErrorBanned"),
    ],
)
async def test_ban_and_permit_lists(world, file, line, status):
    server, astrid = world.add_server(), world.add_peer("astrid")
    server.machine.disk[file] = f"\ufeff{line.format(id=astrid.machine.platform_id)}\r\n".encode()

    await astrid.join(expect=status, until="connected")


@pytest.mark.parametrize(("listed", "on"), [("astrid", "banned"), ("bjorn", "permitted")])
async def test_lists_are_checked_again_every_five_seconds(world, listed, on):
    world.add_server()
    astrid, bjorn = world.add_peer("astrid"), world.add_peer("bjorn")
    await astrid.join(until="connected")
    await bjorn.join(until="connected")

    await world[listed].set_listed(on=on)
    await world.wait(seconds=5.2)

    assert (astrid.status, bjorn.status) == ("ErrorKicked", "Connected")


@pytest.mark.parametrize("admin", [True, False])
async def test_only_an_admin_can_kick(world, admin):
    world.add_server()
    astrid, bjorn = world.add_peer("astrid", admin=admin), world.add_peer("bjorn")
    await astrid.join()
    await bjorn.join(until="connected")

    await bjorn.kick(by=astrid)

    assert astrid.game.znet.local_player_is_admin_or_host() is admin
    assert bjorn.status == ("ErrorKicked" if admin else "Connected")
    assert ("You are not admin" in log_of(astrid)) is not admin


async def test_an_admin_bans_and_unbans(world):
    world.add_server()
    astrid, bjorn = world.add_peer("astrid", admin=True), world.add_peer("bjorn")
    await astrid.join(until="connected")
    await bjorn.join(until="connected")

    await astrid.act(lambda game: game.znet.command("Ban", "bjorn"))
    await world.eventually(lambda: bjorn.status == "ErrorKicked")
    await world.wait(seconds=1)
    await bjorn.join(expect="ErrorBanned")
    await astrid.act(lambda game: game.znet.command("Unban", bjorn.machine.platform_id))

    await bjorn.join(until="connected")


async def test_a_kicked_player_who_does_not_hang_up_is_dropped_after_a_second(world):
    server, astrid = world.add_server(), world.add_peer("astrid")
    await astrid.join(until="connected")
    await astrid.partition()

    await server.act(lambda game: game.znet.command("Kick", "astrid"))
    kicked_at = world.now
    await world.wait(seconds=2)

    [dropped] = world.trace.of(PeerDropped)
    assert dropped.time - kicked_at == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize(("crossplay", "seconds"), [(False, 30), (True, 90)])
@pytest.mark.parametrize("direction", ["both", "up", "down"])
async def test_both_ends_time_out(world, crossplay, seconds, direction):
    server, astrid = world.add_server(crossplay=crossplay), world.add_peer("astrid")
    await astrid.join()

    await astrid.partition(direction=direction)
    await world.wait(seconds=seconds - 2)
    assert (astrid.status, len(server.game.znet.peers)) == ("Connected", 1)
    await world.wait(seconds=3)

    assert (astrid.status, len(server.game.znet.peers)) == ("ErrorDisconnected", 0)


@pytest.mark.parametrize(("seconds", "status"), [(25, "Connected"), (35, "ErrorDisconnected")])
async def test_a_long_hitch_costs_the_connection(world, seconds, status):
    world.add_server()
    astrid = world.add_peer("astrid")
    await astrid.join()

    await astrid.freeze(seconds=seconds)
    await world.wait(seconds=2)

    assert astrid.status == status


async def test_an_unexpected_refusal_names_the_status_and_the_gate(world):
    world.add_server(password="skoll")

    with pytest.raises(StepFailed, match="ErrorPassword, refused by game"):
        await world.add_peer("astrid", password="hati").join()
