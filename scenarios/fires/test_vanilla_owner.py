"""The guarantee: a fire's absence costs one fuel if its owner has Vaka, and all of it if not (V4, V5)."""

import pytest

from zdolab.events import Logged
from zdolab.mods import Vaka

LINKS = ["delay 20ms", "delay 120ms 30ms loss 10%"]


async def hand_over_after_an_absence(world, *, server_mods, player_mods, link="delay 20ms"):
    server = world.add_server(mods=server_mods)
    astrid = world.add_peer("astrid", mods=player_mods[0], at=(1000, 1000), link=link)
    bjorn = world.add_peer("bjorn", mods=player_mods[1], at=(3000, 0), link=link)
    fire = world.add_object("fire", prefab="fire_pit", at=(1000, 1000), data={"fuel": 10})

    await world.together(astrid.join, bjorn.join)
    await world.settle()
    await astrid.teleport(to=(-3000, 0))
    await world.skiptime(seconds=20_000)
    await bjorn.teleport(to=fire)
    await world.settle()

    assert fire.seen_by(server).owner is bjorn
    return fire


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize(("owners_mods", "fuel"), [([Vaka], 9), ([], 6)], ids=["vaka", "vanilla"])
async def test_the_owners_mods_decide_for_everybody(world, owners_mods, fuel, link, seed):
    world.configure(seed=seed)
    if not owners_mods:
        world.expect_finding("vaka.absence-cap", "fire")
    fire = await hand_over_after_an_absence(
        world, server_mods=[Vaka], player_mods=([Vaka], owners_mods), link=link
    )
    await world["astrid"].teleport(to=fire)
    await world.settle()

    assert [fire.seen_by(peer)["fuel"] for peer in world.peers] == pytest.approx([fuel] * 3, abs=0.05)
    assert {entry.event.level for entry in world.trace.of(Logged)} <= {"Info", "Message"}


async def test_vaka_on_a_dedicated_server_alone_does_nothing(world):
    world.expect_finding("vaka.absence-cap", "fire")
    fire = await hand_over_after_an_absence(world, server_mods=[Vaka], player_mods=([], []))
    assert fire.seen_by("server")["fuel"] == pytest.approx(6, abs=0.05)


async def test_vaka_on_the_players_alone_is_enough(world):
    fire = await hand_over_after_an_absence(world, server_mods=[], player_mods=([Vaka], [Vaka]))
    assert fire.seen_by("server")["fuel"] == pytest.approx(9, abs=0.05)
