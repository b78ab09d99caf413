"""The further arms and the controls of the field bugs about joining."""

import pytest

from zdolab.events import HandlerFailed, JoinRefused, MessageReceived


def carry_weight(variant, kilograms):
    return [{"mod": f"carryweight@{variant}", "config": {"Player.CarryWeight": kilograms}}]


@pytest.mark.parametrize("way_out", ["kick", "partition"])
@pytest.mark.parametrize(("variant", "afterwards"), [("buggy", 600), ("fixed", 300)])
async def test_f06_after_a_kick_or_a_timeout(world, variant, afterwards, way_out):
    world.add_server(mods=carry_weight(variant, 600))
    astrid = world.add_peer("astrid", mods=carry_weight(variant, 300))
    if variant == "buggy":
        world.expect_finding("config-leak")
    await astrid.join()
    assert astrid.config("carryweight", "Player.CarryWeight") == 600

    await getattr(astrid, way_out)()
    await world.wait(seconds=35)

    assert astrid.status == ("ErrorKicked" if way_out == "kick" else "ErrorDisconnected")
    assert astrid.config("carryweight", "Player.CarryWeight") == afterwards


async def test_f07_a_returning_character_spawns_but_misses_the_global_keys(world):
    server = world.add_server(mods=["slowsync@buggy"])
    astrid = world.add_peer("astrid", mods=["slowsync@buggy"], at=(1000, 1000))
    world.expect_finding("dropped-message")
    await server.act(lambda game: game.zone_system.set_global_key("defeated_eikthyr"))

    await astrid.join()

    assert server.game.zone_system.get_global_key("defeated_eikthyr")
    assert not astrid.game.zone_system.get_global_key("defeated_eikthyr")


async def test_f08_throws_when_the_mod_is_required_too_but_not_for_a_modded_player(world):
    world.add_server(mods=[{"mod": "rollcall@buggy", "config": {"Check.Required": True}}])
    world.expect_finding("handler-exception")
    world.expect_finding("join-failure")

    await world.add_peer("astrid", mods=["rollcall@buggy"]).join()
    assert world.trace.of(HandlerFailed) == []
    await world.add_peer("bjorn").join(expect="Connecting")

    assert len(world.trace.of(HandlerFailed)) == 1
    assert world.trace.of(JoinRefused) == []


@pytest.mark.parametrize(
    "mods",
    [
        ["firstlibrary@buggy"],
        ["firstlibrary@buggy", "secondlibrary@inside"],
        ["firstlibrary@fixed", "secondlibrary@inside"],
    ],
    ids="+".join,
)
async def test_f18_joins_alone_or_in_the_other_wrapping_order(world, mods):
    world.add_server(mods=mods)

    await world.add_peer("astrid", mods=mods).join()

    received = [entry.event.name for entry in world.trace.of(MessageReceived) if entry.peer == "astrid"]
    assert received.count("PeerInfo") == 1
    assert sum(name.endswith("_Config") for name in received[: received.index("PeerInfo")]) == len(mods)
