"""Unity's objects, and the prefabs that mods make of them."""

import pytest

import zdolab
from zdolab.events import GapReached, HandlerFailed

HOME = (1000, 1000)


@pytest.fixture(scope="module")
def scenery(mods_folder):
    return zdolab.load_mod(mods_folder / "Scenery")


def notes(peer):
    return peer.mod("scenery").call("Scenery.Notes")


async def run(world, peer, method, *arguments):
    notes(peer)
    await peer.act(lambda game: peer.mod("scenery").call(f"Scenery.{method}", *arguments))
    await world.wait(0.2)
    return notes(peer)


def gaps(world):
    return [entry.event.name for entry in world.trace.of(GapReached)]


def errors(world):
    return [entry.event for entry in world.trace.of(HandlerFailed)]


@pytest.fixture
def astrid(world, scenery):
    world.add_server(mods=[scenery])
    world.add_object("fire", "fire_pit", at=HOME)
    peer = world.add_peer("astrid", mods=[scenery], at=HOME)
    world.run(peer.join)
    return peer


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("MadeWithNew", ["True|True"]),
        ("Tree", ["(12.00, 0.00, 0.00)|True|True|True|True", "arm|3", "(12.00, 0.00, 0.00)|0"]),
        (
            "Activation",
            [
                *("asleep|0|True|False", "Awake|copy|0|True", "OnEnable|copy"),
                *("doomed|True", "OnDisable|copy", "OnDestroy|copy"),
            ],
        ),
        ("TwoTickers", ["Update|a", "Update|b", "LateUpdate|a", "LateUpdate|b"]),
        ("EndOfFrame", ["0", "1"]),
        ("InvokeNothing", []),
        ("Display", ["(3.00, 4.00)|True", "True|True", "True"]),
        ("MoveFire", ["1"]),
        (
            "Values",
            ['{"text":"","share":2.0,"points":[{"x":0.0,"y":1.0}]}|(4.00, 0.00)', "FF8800|5120", "True"],
        ),
    ],
)
async def test_objects_behave_as_in_unity(world, astrid, method, expected):
    assert await run(world, astrid, method) == expected
    assert (gaps(world), errors(world)) == ([], [])


async def test_each_fixed_step_has_its_own_time_though_a_servers_frame_holds_two(world, astrid):
    steps = [int(each) for each in await run(world, world.server, "Steps")]
    assert steps == list(range(steps[0], steps[0] + max(len(steps), 7)))


@pytest.mark.parametrize("method", ["Activation", "EndOfFrame", "DestroyByUnity"])
def test_both_stepping_modes_agree(scenery, method):
    def digest(every_frame):
        world = zdolab.World(every_frame=every_frame)
        world.add_server(mods=[scenery])
        world.add_object("fire", "fire_pit", at=HOME)
        astrid = world.add_peer("astrid", mods=[scenery], at=HOME)

        async def story():
            await astrid.join()
            await run(world, astrid, method)
            await astrid.teleport(to=(2000, 2000))
            await world.wait(1)

        world.run(story)
        return world.digest

    assert digest(False) == digest(True)


async def test_a_script_whose_awake_threw_is_disabled(world, astrid):
    world.allow_finding("handler-exception")
    assert await run(world, astrid, "AwakeThrows") == []
    assert len(errors(world)) == 1


async def test_the_menu_loads_before_and_after_a_world_which_takes_its_objects_along(world, astrid):
    assert notes(astrid) == ["menu|True", "loaded|start", "loaded|main"]
    await run(world, astrid, "Keep")
    await run(world, astrid, "Lose")
    await astrid.leave()
    assert notes(astrid) == ["menu|True", "loaded|start"]
    astrid.mod("scenery").call("Scenery.Survivors")
    assert notes(astrid) == ["True|False"]


@pytest.mark.parametrize(("method", "jams"), [("DestroyByUnity", True), ("DestroyByScene", False)])
async def test_unitys_destroy_on_an_instance_jams_the_scene(world, astrid, method, jams):
    world.allow_finding("handler-exception")
    await world.wait(3)
    await run(world, astrid, method)
    await world.wait(1)
    assert world.object("fire").seen_by(world.server).record == jams
    assert errors(world) == []

    await astrid.teleport(to=(2000, 2000))
    await world.wait(2)
    failures = world.trace.of(HandlerFailed)
    assert (len(failures) > 30) == jams
    assert {entry.mod for entry in failures} == ({"scenery"} if jams else set())


@pytest.mark.parametrize(
    ("name", "found", "gap"),
    [("hearth", "True|True", []), ("piece_bathtub", "False|True", ["the prefab piece_bathtub"])],
)
async def test_a_prefab_that_is_not_emulated_is_a_gap_and_the_mod_goes_on(world, astrid, name, found, gap):
    assert await run(world, astrid, "LookUp", name) == [found]
    assert gaps(world) == gap


async def test_a_cloned_prefab_keeps_its_changes_to_itself_through_a_rejoin(world, astrid):
    world.add_object("lamp", "lamp", at=HOME)
    await astrid.leave()
    notes(astrid)
    await astrid.join()

    assert [each for each in notes(astrid) if each.startswith("lamp")] == ["lamp|lamp(Clone)|5|True|3"]
    scene = astrid.game.znet_scene
    assert scene.get_prefab("fire_pit").parts[0].fields["max_fuel"] == 10
    assert scene.get_prefab("unlisted") is None


HATCH = """
format: 1
prefabs: {%s}
server: {mods: [scenery]}
peers:
  astrid: {mods: [scenery], at: [1000, 1000]}
objects:
  hatch: {prefab: hatch, at: [1001, 1001]}
steps:
  - {peer: astrid, do: join}
"""


@pytest.mark.parametrize(
    ("description", "woke"),
    [("", []), ("hatch: {bundled: true, like: piece_chest_wood, scripts: [Hatch]}", ["hatch|True"])],
)
def test_a_prefab_from_a_bundle_is_a_gap_until_the_scenario_describes_it(
    scenery, tmp_path, description, woke
):
    (path := tmp_path / "hatch.yaml").write_text(HATCH % description, encoding="utf-8")
    world = zdolab.run_scenario(path, mods=[scenery]).world

    assert world.object("hatch").seen_by("astrid").instance
    assert [each for each in notes(world.peers["astrid"]) if each.startswith("hatch")] == woke
    assert bool(gaps(world)) == (not description)
