import pytest

from zdolab.game import Fireplace
from zdolab.mods import Mod, postfix

HOME = (1000, 1000)


async def at_a_fire(world, mods):
    world.add_server()
    astrid = world.add_peer("astrid", mods=mods, at=HOME)
    fire = world.add_object("fire", prefab="fire_pit", at=HOME, data={"fuel": 2})
    await astrid.join()
    await world.settle()
    return astrid, fire


def call(peer, fire, *rpc):
    return peer.act(lambda game: fire.record_on(peer).instance.invoke_rpc(*rpc))


async def test_ref_arguments_fields_and_state(world, probes, said):
    astrid, fire = await at_a_fire(world, [probes["patches"]])
    await call(astrid, fire, "RPC_AddFuelAmount", 10.0)
    assert said(astrid, "added") == ["2|20|20|50|RPC_AddFuelAmount"]
    assert fire.seen_by(astrid)["fuel"] == pytest.approx(22, abs=0.01)


async def test_a_false_prefix_skips_the_original_but_not_the_other_prefixes(world, probes, said):
    astrid, fire = await at_a_fire(world, [probes["patches"]])
    await call(astrid, fire, "RPC_ToggleOn")
    assert said(astrid, "toggle") == ["refuse", "later|False"]
    assert fire.seen_by(astrid).get("state") is None


async def test_a_finalizer_swallows_an_exception(world, probes, said):
    astrid, fire = await at_a_fire(world, [probes["patches"]])
    await call(astrid, fire, "RPC_SetFuelAmount", 9.0)
    assert said(astrid, "swallowed") == ["from the prefix"]
    assert fire.seen_by(astrid)["fuel"] == pytest.approx(2, abs=0.01)


def test_a_postfix_passes_the_result_through_on_its_own_peer_only(world, probes):
    server = world.add_server(mods=[probes["patches"]])
    assert server.game.get_version_string().endswith("@probe")
    assert not world.add_peer("astrid").game.get_version_string().endswith("@probe")


async def test_csharp_and_python_patches_share_one_chain(world, probes):
    seen = []

    class Watcher(Mod):
        @postfix(Fireplace.rpc_add_fuel_amount)
        def look(self, call):
            seen.append(call.amount)

    astrid, fire = await at_a_fire(world, [Watcher, probes["patches"]])
    await call(astrid, fire, "RPC_AddFuelAmount", 1.5)
    assert seen == [3.0]


async def test_reflection_reaches_the_emulator(world, probes, said):
    astrid, _ = await at_a_fire(world, [probes["reflection"]])
    await world.wait(13)
    assert said(astrid, "fields") == ["11|3|123|True"]
    assert said(astrid, "bills") == ["3"]
    assert world["server"].game.znet.peers[0].server_synced_player_data == {"mood": "fine"}


@pytest.mark.zdolab(detectors=False)
async def test_an_exception_shows_its_file_and_line(world, probes, mods_folder):
    source = (mods_folder / "Probes" / "HarmonyProbes.cs").read_text(encoding="utf-8").splitlines()
    line_of = {text.rpartition("// ")[2]: number for number, text in enumerate(source, 1)}
    astrid, _ = await at_a_fire(world, [probes["throws"]])

    (null,) = [line for line in astrid.log if line.startswith("NullReferenceException")]
    assert f"at HarmonyProbes.cs:{line_of['throws here']} in Throws.NameOf, from HarmonyProbes.cs:" in null
    (twice,) = [line for line in astrid.log if "already registered" in line]
    assert f"at HarmonyProbes.cs:{line_of['registers twice']} in Throws.Register" in twice
