"""Straumr's tides and server-only settings."""

import math
from itertools import pairwise

import pytest

from zdolab.events import Logged, Marked
from zdolab.mods import Straumr

DAY = 1800
STEEPEST_METRES_A_SECOND = 0.81 * 4 * math.pi / DAY


async def test_s2_the_tide_turns_twice_a_day_and_reaches_0_8_m_at_springs(world):
    server = world.add_server(mods=[Straumr], time=0)
    heights = []
    for _ in range(16 * 24):
        heights.append(server.mod(Straumr).tide())
        await world.skiptime(seconds=DAY / 24)

    highs = [now for (before, now), (_, after) in pairwise(pairwise(heights)) if before < now > after]
    assert len(highs) == 32
    assert sum(highs) / 32 == pytest.approx(0.6, abs=0.01)
    assert (max(heights), min(heights)) == pytest.approx((0.8, -0.8), abs=0.02)


@pytest.mark.parametrize("link", ["delay 20ms", "delay 120ms 30ms loss 10%"])
async def test_s2_a_gap_in_tides_comes_only_from_a_gap_in_clocks(world, link):
    server = world.add_server(mods=[Straumr], time=0)
    astrid = world.add_peer("astrid", mods=[Straumr], link=link)

    def gaps():
        tides, clocks = zip(
            *((peer.mod(Straumr).tide(), peer.game.znet.get_time_seconds()) for peer in (server, astrid)),
            strict=True,
        )
        return abs(tides[0] - tides[1]), abs(clocks[0] - clocks[1])

    await astrid.join()
    for _ in range(10):
        await world.wait(seconds=1.3)
        metres, seconds = gaps()
        assert metres <= min(seconds * STEEPEST_METRES_A_SECOND + 1e-6, 0.02)

    await astrid.hold()
    await world.skiptime(seconds=DAY / 8)
    assert gaps()[0] > 0.5
    await astrid.release()
    await world.eventually(lambda: gaps()[0] < 0.02)


@pytest.mark.parametrize("section", ["Driftwood", "Fish"])
@pytest.mark.parametrize(("on_server", "on_client", "brought"), [(True, False, 2), (False, True, 0)])
async def test_s3_only_the_servers_setting_counts(world, section, on_server, on_client, brought):
    def straumr(enabled):
        return [Straumr.using(config={f"{section}.Enabled": enabled, f"{section}.EveryMinutes": 0.25})]

    world.add_server(mods=straumr(on_server))
    astrid = world.add_peer("astrid", mods=straumr(on_client), at=(1000, 1000))
    await astrid.join()

    await world.wait(seconds=35 - world.now)

    assert astrid.config(Straumr, f"{section}.Enabled") is on_client
    assert [entry.peer for entry in world.trace.of(Marked)] == ["server"] * brought
    prefab = "Wood" if section == "Driftwood" else "Fish1"
    assert len(astrid.game.zdo_man.get_all_zdos_with_prefab(prefab)) == brought


@pytest.mark.parametrize(("version", "warnings"), [("0.1.3", 1), ("0.1.4", 0)])
async def test_another_version_is_told_and_admitted(world, version, warnings):
    world.add_server(mods=[Straumr.using(version="0.1.4")])

    await world.add_peer("astrid", mods=[Straumr.using(version=version)]).join()

    assert sum(entry.event.source == "Straumr" for entry in world.trace.of(Logged)) == warnings
