"""Admin commands, and the server's three lists."""

import pytest

from peers.runtime.questions import AdminListRead, OwnRightsAsked
from zdolab import World
from zdolab.events import Logged, MessageSent, PeerDropped
from zdolab.game import CommandRan, WorldSaved, ZNet
from zdolab.mods import Mod, postfix

pytestmark = pytest.mark.zdolab(detectors=False)


async def command(world, peer, name, *arguments):
    """Gives the lines that the command adds to the asker's log."""
    before = len(peer.log)
    await peer.act(lambda game: game.znet.command(name, *arguments))
    await world.wait(0.4)
    return peer.log[before:]


def kicks(world):
    return [entry for entry in world.trace.of(MessageSent) if entry.event.name == "Kicked"]


async def gather_staff(cast):
    """Astrid is an admin, and Bjorn is not."""
    await cast.gather()
    await cast.astrid.set_listed("admin")


async def test_every_command_is_refused_to_a_player_who_is_not_admin(world, cast):
    await gather_staff(cast)
    banned = cast.server.game.znet.banned_list
    banned.add("loki")
    asked = [("Kick", "astrid"), ("Ban", "astrid"), ("Unban", "loki"), ("Save",), ("PrintBanned",)]
    for words in [*asked, ("RPC_RemoteCommand", "save")]:
        assert await command(world, cast.bjorn, *words) == ["You are not admin"]
    assert cast.bjorn.game.console.chat_buffer[-6:] == ["You are not admin"] * 6
    assert (banned.get_list(), kicks(world), world.trace.of(WorldSaved)) == (["loki"], [], [])


@pytest.mark.parametrize("who", ["astrid", "server"])
async def test_an_admin_or_the_server_saves_bans_lists_and_unbans(world, cast, who):
    await gather_staff(cast)
    await command(world, world[who], "Save")
    assert [entry.peer for entry in world.trace.of(WorldSaved)] == ["server"]
    for user in ("loki", "hel", "loki"):
        assert await command(world, world[who], "Ban", user) == [f"Banning user {user}"]
    assert await command(world, world[who], "PrintBanned") == ["loki, hel"]
    assert await command(world, world[who], "Unban", "loki") == ["Unbanning user loki"]
    assert cast.server.machine.disk["bannedlist.txt"] == b"hel\n"


async def test_a_remote_command_is_logged_and_runs_on_the_server(world, cast):
    await gather_staff(cast)
    await command(world, cast.astrid, "RPC_RemoteCommand", "save")
    host = cast.astrid.machine.platform_id
    assert f"Remote admin '{host}' executed command 'save' remotely." in cast.server.log
    assert [entry.peer for entry in world.trace.of(CommandRan)] == ["server"]


@pytest.mark.parametrize("by_name", [True, False])
async def test_a_kick_finds_a_player_by_name_or_by_id(world, cast, by_name):
    await gather_staff(cast)
    user = "bjorn" if by_name else cast.bjorn.machine.platform_id
    assert await command(world, cast.astrid, "Kick", user) == [f"Kicking user {user}"]
    assert (cast.astrid.status, cast.bjorn.status) == ("Connected", "ErrorKicked")
    assert "Kicking bjorn" in cast.server.log
    assert [each.event.reason for each in world.trace.of(PeerDropped) if each.peer == "bjorn"] == ["kicked"]


async def test_a_player_who_does_not_hear_a_kick_is_told_once_and_dropped_after_a_second(world, cast):
    await gather_staff(cast)
    await cast.bjorn.partition()
    for _ in range(2):
        await command(world, cast.server, "Kick", "bjorn")
    await world.wait(1)
    (told,), (dropped,) = kicks(world), world.trace.of(PeerDropped)
    assert (dropped.event.who, dropped.event.reason) == ("bjorn", "kicked")
    assert dropped.time - told.time == pytest.approx(1, abs=0.04)


async def test_a_ban_lists_a_present_players_id_and_is_enforced_every_five_seconds(world, cast):
    await gather_staff(cast)
    await command(world, cast.astrid, "Ban", "bjorn")
    assert cast.server.game.znet.banned_list.get_list() == [cast.bjorn.machine.platform_id]
    assert await world.until(lambda: kicks(world), seconds=5.1)
    await cast.astrid.set_listed("banned")
    await world.wait(5.5)
    first, second = kicks(world)
    assert (first.event.to, second.event.to) == ("bjorn", "astrid")
    assert second.time - first.time == pytest.approx(5, abs=0.001)


async def test_the_first_entry_on_the_permit_list_puts_everyone_else_out(world, cast):
    await gather_staff(cast)
    await cast.bjorn.set_listed("permitted")
    await world.wait(5.5)
    assert (cast.astrid.status, cast.bjorn.status) == ("ErrorKicked", "Connected")


async def test_a_mods_own_rule_is_enforced_with_both_lists_empty(world, cast):
    unwelcome = []

    class Doorman(Mod):
        @postfix(ZNet.is_allowed)
        def judge(self, call):
            call.result = call.player_name not in unwelcome

    await cast.gather(mods=[Doorman])
    unwelcome.append("astrid")
    await world.wait(5.5)
    assert (cast.astrid.status, cast.bjorn.status) == ("ErrorKicked", "Connected")
    assert [entry.peer for entry in world.trace.of(Logged) if "Kicking" in entry.event.text] == ["server"]


@pytest.mark.parametrize(
    ("banned", "permitted", "allowed"),
    [
        ("", "", True),
        ("8", "", True),
        ("7", "", False),
        ("loki", "", False),
        ("", "7", True),
        ("", "8", False),
        ("", "loki", False),
        ("7", "7", False),
        ("", "// nobody yet\n\n", True),
    ],
)
def test_a_ban_goes_by_id_or_name_and_a_permit_by_id_alone(world, banned, permitted, allowed):
    server = world.add_server()
    server.machine.disk["bannedlist.txt"] = banned.encode()
    server.machine.disk["permittedlist.txt"] = permitted.encode()
    assert server.game.znet.is_allowed("7", "loki") is allowed


def test_only_a_steam_id_may_be_listed_with_or_without_its_platform(world):
    server = world.add_server()
    server.machine.disk["adminlist.txt"] = "1\r\nSteam_2\r\nXbox_3\r\nSteam_x\r\n//5".encode("utf-8-sig")
    znet = server.game.znet
    hosts = ["1", "Steam_1", "Xbox_1", "2", "Steam_2", "3", "Xbox_3", "x", "5", "//5"]
    assert [host for host in hosts if znet.is_admin(host)] == ["1", "Steam_1", "2", "Steam_2", "Xbox_3"]
    assert [host for host in hosts if znet.player_is_admin(host)] == ["1", "Steam_2", "Xbox_3"]


async def test_clients_learn_of_a_new_admin_only_when_somebody_joins(world, cast):
    await gather_staff(cast)

    def beliefs():
        peers = (cast.server, cast.astrid, cast.bjorn)
        return [peer.game.znet.local_player_is_admin_or_host() for peer in peers]

    await world.wait(3)
    assert beliefs() == [True, False, False]
    await world.add_peer("cato").join(until="connected")
    await world.wait(0.3)
    assert beliefs() == [True, True, False]
    assert cast.bjorn.game.znet.get_admin_list() == [cast.astrid.machine.platform_id]


@pytest.mark.parametrize("every_frame", [False, True])
def test_the_lists_are_checked_only_once_more_than_5_s_have_built_up(every_frame):
    checks = []

    class Doorman(Mod):
        @postfix(ZNet.is_allowed)
        def note(self, call):
            checks.append(call.instance.game.loop.frame)

    world = World(detectors=False, every_frame=every_frame, settings={"fps": 10})
    world.add_server(mods=[Doorman]).game.znet.banned_list.add("loki")

    async def stay():
        await world.add_peer("astrid").join(until="connected")
        await world.wait(11)

    world.run(stay)
    assert checks[1:] == [51, 102]


async def test_detectors_hear_when_a_mod_asks_about_admins(world, cast):
    await cast.gather()
    heard = []
    world.trace.subscribe(lambda entry: heard.append((entry.peer, entry.kind)), AdminListRead, OwnRightsAsked)
    for game in (cast.server.game, cast.astrid.game):
        game.call_as("a.mod", game.znet.get_admin_list)
        game.call_as("a.mod", game.znet.local_player_is_admin_or_host)
    assert heard == [
        (peer, kind) for peer in ("server", "astrid") for kind in ("AdminListRead", "OwnRightsAsked")
    ]
