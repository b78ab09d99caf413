"""The console, chat, keys, and the other ways to set a mod off."""

import pytest

from zdolab import BadInput, StepFailed
from zdolab.game import ChatHeard, ConsoleCommand, Terminal
from zdolab.mods import Mod, postfix


class Gadget(Mod):
    def awake(self):
        self.ran, self.keys = [], []

    @postfix(Terminal.awake)
    def add_commands(self, call):
        for name, flags in {
            "plain": {},
            "cheat": {"is_cheat": True},
            "online": {"is_network": True},
            "remote": {"only_server": True, "remote_command": True},
            "admin": {"only_admin": True},
        }.items():
            self.game.terminal.add_command(
                ConsoleCommand(name, "", lambda args: self.ran.append(args[0]), **flags)
            )

    def update(self):
        keys = self.game.input
        asked = {
            "down": keys.get_key_down("G"),
            "held": keys.get_key("G"),
            "up": keys.get_key_up("G"),
            "chord": keys.get_shortcut("G", ["LeftAlt"]),
        }
        self.keys += [name for name, answer in asked.items() if answer]

    def distance_to(self, view):
        return view.zdo.position.distance(self.game.player.position)


def heard(world, peer):
    return [tuple(entry.event) for entry in world.trace.of(ChatHeard) if entry.peer == peer.name]


@pytest.mark.parametrize(("admin", "on_server"), [(True, ["remote"]), (False, [])])
async def test_where_a_clients_commands_run(world, meet, admin, on_server):
    server, astrid, _ = await meet([Gadget], admin=admin)

    for line in ("devcommands", "plain", "cheat", "online", "remote", "admin"):
        await astrid.console(line)
    await world.wait(seconds=1)

    assert astrid.mod(Gadget).ran == ["plain", "online", "admin"]
    assert server.mod(Gadget).ran == on_server


async def test_a_host_cheats_only_after_devcommands_and_never_in_chat(world):
    host = world.add_server(kind="host", mods=[Gadget], at=(1000, 1000))
    await host.join()

    assert await host.console("cheat") == ["'cheat' is not valid in the current context."]
    await host.console("devcommands")
    await host.chat("/cheat")
    assert host.mod(Gadget).ran == []
    await host.console("cheat")
    await host.console("spawn Boar 3 2")

    assert host.mod(Gadget).ran == ["cheat"]
    assert host.game.get_player_profile().saved.used_cheats
    await world.expect(prefab="Boar", count=3)


async def test_the_menu_has_a_console_but_no_network(world):
    world.add_server()
    astrid = world.add_peer("astrid", mods=[Gadget])

    for line in ("plain", "online", "say hello", ""):
        await astrid.console(line)

    assert astrid.mod(Gadget).ran == ["plain"]
    assert await astrid.console("nonsense") == ["'nonsense' is not a recognized command."]


async def test_an_admin_turns_the_servers_cheats_on_before_using_them(world, meet):
    _, astrid, bjorn = await meet(admin=True)

    for line in ("setkey early", "devcommands", "setkey late"):
        await astrid.console(line)
    await bjorn.console("setkey bjorn")
    await world.settle()

    assert bjorn.global_keys == ["late"]


async def test_speech_carries_15_metres_a_whisper_4_and_a_shout_everywhere(world, meet):
    server, astrid, bjorn = await meet()

    for metres in (10, 20):
        await bjorn.walk((1000 + metres, 1000), speed=20)
        await world.settle()
        for line in (f"at {metres}", f"/w at {metres}", f"/s <b>{metres}"):
            await astrid.chat(line)
        await world.wait(seconds=1)

    assert heard(world, bjorn) == [
        ("astrid", "normal", "at 10"),
        ("astrid", "shout", " b 10"),
        ("astrid", "shout", " b 20"),
    ]
    assert (len(heard(world, astrid)), heard(world, server)) == (6, [])


async def test_a_key_goes_down_once_and_a_shortcut_wants_exactly_its_keys(meet):
    server, astrid, _ = await meet([Gadget])
    keys = astrid.mod(Gadget).keys

    await astrid.press("g", seconds=0.03)
    assert keys == ["down", "held", "held", "up"]
    await astrid.press("LeftAlt+LeftShift+G")
    assert "chord" not in keys
    await astrid.press("LeftAlt + G")
    assert keys.count("chord") == 1
    assert astrid.game.input.polled == {"G": "gadget", "LeftAlt+G": "gadget"}

    with pytest.raises(BadInput, match="LeftAlt"):
        await astrid.press("LeftAt+G")
    with pytest.raises(StepFailed, match="no keyboard"):
        await server.press("G")


async def test_call_gives_a_mod_what_the_peer_has_in_hand(world, meet):
    _, astrid, _ = await meet([Gadget])
    await astrid.build("wood_wall", at=(1003, 1004), label="wall")

    assert await astrid.call(Gadget, "distance_to", [{"object": "wall"}]) == 5
    await world.expect(peer=astrid, member="distance_to", args=[{"object": "wall"}], equals=5)
    with pytest.raises(BadInput, match="distance_to"):
        await astrid.call(Gadget, "distance")
    with pytest.raises(BadInput, match="`object`, `session` or `point`"):
        await astrid.call(Gadget, "distance_to", [{"thing": "wall"}])
    with pytest.raises(StepFailed, match="has no Wood"):
        await astrid.use_item("wall", "Wood")


async def test_a_step_waits_for_the_very_moment_of_an_event(world, meet):
    _, astrid, _ = await meet()
    shout = {"kind": "ChatHeard", "peer": "bjorn"}

    await astrid.chat("/s hello")
    await world.wait_until(shout)

    assert world.kernel.now_us == list(world.trace.of(ChatHeard))[-1][1]
    with pytest.raises(StepFailed, match="1 of 2 events"):
        await world.wait_until(shout, count=2, timeout=1)


class LateBinder(Mod):
    def on_world_start(self):
        self.config.bind("World", "Size", 1)


def test_a_setting_that_is_bound_with_the_world_can_be_installed(world):
    late = LateBinder.using(config={"World.Size": 2})
    assert world.add_server(mods=[late]).config(late, "World.Size") == 2
    world.add_peer("astrid", mods=[late])
    with pytest.raises(BadInput, match=r"World\.Size"):
        world.add_peer("bjorn", mods=[LateBinder.using(config={"World.Sise": 2})])
