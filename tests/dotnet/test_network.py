import pytest

from zdolab.game import Double, Long, UInt
from zdolab.mods import Mod


@pytest.mark.zdolab(detectors=False)
async def test_rpc_arguments_keep_their_types_and_unsendable_ones_are_skipped(world, probes, said):
    server = world.add_server(mods=[probes["rpc"]])
    await world.add_peer("astrid", mods=[probes["rpc"]]).join()
    await world.wait(1)
    assert said(server, "numbers") == ["-2147483648|4294967295|-9223372036854775808|0.1|0.1|True"]
    assert said(server, "others") == ["é漢😀|a, b|(1.00, 2.00, 3.00)|-5:6|9"]
    assert said(server, "skipped") == ["42"]


@pytest.mark.zdolab(detectors=False)
async def test_a_python_model_reads_what_csharp_sends(world, probes):
    heard = []

    class Listener(Mod):
        def on_world_start(self):
            types = int, UInt, Long, float, Double, bool
            self.game.routed_rpc.register("Numbers", lambda sender, *values: heard.extend(values), *types)

    world.add_server(mods=[Listener])
    await world.add_peer("astrid", mods=[probes["rpc"]]).join()
    await world.wait(1)
    assert heard == [-(2**31), 2**32 - 1, -(2**63), pytest.approx(0.1), 0.1, True]


def test_a_package_has_one_position_for_reading_and_writing(world, probes, said):
    server = world.add_server(mods=[probes["package"]])
    assert said(server, "written") == ["7|7"]
    assert said(server, "unwound") == ["EndOfStreamException"]
    assert said(server, "bytes") == ["02-01-00-00-02-61-62|258"]


@pytest.mark.parametrize("holds", [False, True])
async def test_a_mods_own_socket_can_hold_the_join_back(world, probes, holds):
    world.add_server(mods=[probes["socket"]] if holds else [])
    await world.add_peer("astrid").join(until="connected")
    assert (world.now > 5) == holds
