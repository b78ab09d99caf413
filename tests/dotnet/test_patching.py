"""Harmony's and BepInEx's rules, what the verdict learns of patches, transpilers and stand-ins."""

import warnings

import pytest

import zdolab
from zdolab.game import Fireplace
from zdolab.mods import Mod, postfix

HOME = (1000, 1000)


@pytest.fixture(scope="module")
def mods(mods_folder):
    with warnings.catch_warnings(action="ignore"):
        return {mod.guid.removeprefix("test."): mod for mod in zdolab.load_mods(mods_folder / "Patching")}


def parts(world, kind="patch"):
    return {part.name: part for part in world.trace.mod_parts.values() if part.kind == kind}


def transpiler(mods, name):
    return mods["transpilers"].using(config={"Test.Apply": name})


@pytest.mark.zdolab(detectors=False)
@pytest.mark.filterwarnings("ignore:zdolab")
@pytest.mark.parametrize(
    ("group", "count"),
    [
        ("Running", 16),
        ("Results", 7),
        ("Applying", 19),
        ("FromCode", 13),
        ("Settings", 37),
        ("OwnMethods", 7),
        ("Emulated", 4),
    ],
)
async def test_each_case_gives_what_it_says(world, mods, group, count):
    server = world.add_server(mods=[mods["rules"]])
    await world.settle()
    cases = await server.act(lambda game: server.mod("test.rules").call(f"{group}.Cases"))
    assert len(cases) == count
    assert {name: given for name, _, given in cases} == {name: wanted for name, wanted, _ in cases}


async def test_every_patch_is_a_part_whether_or_not_it_ran(world, mods):
    world.add_server(mods=[mods["parts"]])
    await world.settle()
    assert {name: (part.calls, part.unattached) for name, part in parts(world).items()} == {
        "postfix ZNet.Awake (Parts.Runs)": (1, ""),
        "postfix ZNet.WindTheClock (Parts.Lacks)": (0, "ZNet.WindTheClock"),
        "prefix ZNet.Awake (Forgotten.Never)": (0, ""),
    }
    assert all(part.source.startswith("OpenWorld.cs:") for part in parts(world).values())


async def test_a_python_models_patches_are_parts_too(world):
    class Watcher(Mod):
        @postfix(Fireplace.awake)
        def look(self, call):
            pass

    world.add_server(kind="host", at=HOME, mods=[Watcher])
    (part,) = parts(world).values()
    assert (part.name, part.calls) == ("postfix Fireplace.awake (look)", 0)
    world.add_object("fire", prefab="fire_pit", at=HOME)
    await world.settle()
    assert part.calls == 1


@pytest.mark.zdolab(detectors=False)
async def test_a_patch_on_another_mod_is_blamed_on_its_author(world, mods, probes):
    server = world.add_server(mods=[probes["config"], mods["meddler"]])
    await server.set_config("probe.config", "A.Rate", 1.5)
    assert [entry.mod for entry in world.trace if entry.kind == "HandlerFailed"] == ["test.meddler"]


async def second_player_gets_in(world, mods):
    world.add_server(mods=mods)
    await world.add_peer("astrid", at=HOME).join()
    bjorn = world.add_peer("bjorn", at=HOME)
    await bjorn.join(expect="any")
    return bjorn.game.in_world


@pytest.mark.zdolab(detectors=False)
@pytest.mark.parametrize("name", ["ChangeConstant", "ComputeConstant"])
async def test_a_transpiler_changes_a_constant(world, mods, name):
    assert not await second_player_gets_in(world, [transpiler(mods, name)])
    part = parts(world)[f"transpiler ZNet.RPC_PeerInfo (Rewriter.{name})"]
    assert (part.calls, part.unattached) == (2, "")


@pytest.mark.parametrize(
    "name", ["CountInstructions", "ReadLocal", "Unbalance", "MatchInPart", "MatchNothing", "Throw"]
)
async def test_a_transpiler_that_needs_more_than_the_outline_is_a_gap(world, mods, name):
    assert await second_player_gets_in(world, [transpiler(mods, name)])
    part = parts(world)[f"transpiler ZNet.RPC_PeerInfo (Rewriter.{name})"]
    assert (part.calls, part.unattached) == (0, "ZNet.RPC_PeerInfo")


@pytest.mark.parametrize(("name", "counter"), [("SwapCall", "messages"), ("InsertCall", "rounds")])
async def test_a_swapped_or_inserted_call_runs_at_its_place_only(world, mods, name, counter):
    server = world.add_server(mods=[transpiler(mods, name)])
    fire = world.add_object("fire", prefab="fire_pit", at=HOME, data={"fuel": 3})
    astrid = world.add_peer("astrid", at=HOME)
    await astrid.join()
    await world.settle()
    assert fire.seen_by(astrid)["fuel"] == pytest.approx(3, abs=0.1)
    (part,) = (each for each in parts(world).values() if name in each.name)
    assert server.mod("test.transpilers").call(f"Rewriter.{counter}") == part.calls > 0


@pytest.mark.zdolab(detectors=False)
@pytest.mark.parametrize(("name", "arrives"), [("SlowDown", False), ("ChangeConstant", True)])
async def test_a_transpiler_changes_steams_send_rate(world, mods, name, arrives):
    server = world.add_server(mods=[transpiler(mods, name)])
    astrid = world.add_peer("astrid", at=HOME)
    await astrid.join()
    heard = []
    astrid.game.routed_rpc.register("Cargo", lambda sender, text: heard.append(text), str)
    await server.act(lambda game: game.routed_rpc.invoke_routed_rpc(0, "Cargo", "x" * 30_000))
    await world.wait(2)
    assert bool(heard) == arrives


@pytest.mark.parametrize(("name", "is_wider"), [("WidenWindow", True), ("ChangeConstant", False)])
async def test_a_transpiler_widens_the_send_window(world, mods, name, is_wider):
    world.add_server(mods=[transpiler(mods, name)])
    for number in range(30):
        world.add_object(f"fire{number}", prefab="fire_pit", at=HOME, data={"note": {"string": "x" * 1000}})
    await world.add_peer("astrid", at=HOME).join()
    await world.settle()
    largest = max(entry.event.size for entry in world.trace if entry.kind == "MessageSent")
    assert (largest > 20_000) == is_wider


@pytest.mark.parametrize(
    ("name", "seen"),
    [("WatchArrivals", ["old True", "new False"]), ("WatchTooEarly", []), ("WatchAnUnknownLocal", [])],
)
async def test_inserted_code_reads_the_locals_that_an_outline_knows(world, mods, name, seen):
    server = world.add_server(mods=[transpiler(mods, name)])
    astrid = world.add_peer("astrid", at=HOME)
    await astrid.join()
    sign = await astrid.build("sign", data={"text": "old"})
    await world.settle()
    await astrid.act(lambda game: game.zdo_man.get_zdo(sign.uid).set("text", "new"))
    await world.settle()
    assert server.mod("test.transpilers").call("Rewriter.Arrivals") == seen
    assert bool(parts(world)[f"transpiler ZDOMan.RPC_ZDOData (Rewriter.{name})"].unattached) != bool(seen)


@pytest.mark.parametrize(("name", "kind"), [("SubclassZdos", "OwnZdo"), ("ChangeConstant", "ZDO")])
async def test_a_transpiler_changes_the_class_of_every_zdo(world, mods, name, kind):
    server = world.add_server(mods=[transpiler(mods, name)])
    world.add_object("sign", prefab="sign", at=HOME, data={"text": "hello"})
    await world.settle()
    assert set(server.mod("test.transpilers").call("Rewriter.ZdoClasses")) == {f"{kind} hello", f"{kind} "}


@pytest.mark.zdolab(detectors=False)
@pytest.mark.parametrize("is_filled", [True, False])
async def test_a_test_stands_in_for_a_transpiler(world, mods, is_filled):
    server = world.add_server(mods=[transpiler(mods, "NeedsAStandIn"), *[mods["zfills"]] * is_filled])
    await world.settle()
    assert server.game.znet.is_allowed("host", "name") != is_filled
    assert bool(parts(world)["transpiler ZNet.IsAllowed (Rewriter.NeedsAStandIn)"].unattached) != is_filled
    assert ("the transpiler on ZNet.IsAllowed" in parts(world, "stand-in")) == is_filled


async def test_a_test_stands_in_for_a_member(world, mods):
    server = world.add_server(mods=[mods["zfills"]])
    await world.settle()
    assert server.mod("test.zfills").call("Fills.Knots") == 6
    assert parts(world, "stand-in")["ZNet.MeasureKnots"].calls == 1
    assert not [entry for entry in world.trace if entry.kind == "GapReached"]


def test_a_type_that_is_lacking_in_one_place_does_not_hide_one_that_is_imported_in_another(world, mods):
    rules = world.add_server(mods=[mods["rules"]]).mod("test.rules")
    assert rules.call("Importer.TypeName") == "System.Linq.Expressions.MemberBinding"
