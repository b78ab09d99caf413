"""The cause of each shipped bug. The root causes below are model-labelled, from the bugs' public reports."""

import json
import re

import pytest

from harness.explain.why import Explainer
from harness.loading.shipped import shipped_scenarios
from zdolab import BadInput, Scenario, load_scenario, run_scenario, why
from zdolab.mods import Mod, Vaka

FIELD_BUGS = {
    "f01": [r"astrid \[.*removed 8 Wood from chest, not as its owner"],
    "f02": [r"bjorn: wrote chest.items", r"astrid \[.*wrote chest.items .*not as its owner", "took astrid's"],
    "f03": [r"gave chest to cecilie", r"bjorn \[.*handled astrid's .* as a non-owner", "removed 10 Wood"],
    "f04": [
        r"removed 6 Wood from left",
        r"removed 6 Wood from right",
        r"RPC_AddFuel on fire, addressed to bjorn \(and 11 more",
    ],
    "f05": [r"server: dropped astrid's .* on chest: no instance"],
    "f06": [r"astrid \[.*CarryWeight is now 600", "astrid: left the world"],
    "f07": [r"held back PeerInfo", r"not listening for RoutedRPC \(LocationIcons\)", "sent PeerInfo"],
    "f08": [r"server \[.*PeerInfo threw KeyError.*astrid lacks"],
    "f09": [r"astrid \[.*created _TerrainCompiler", r"removed _TerrainCompiler\(astrid:1\) as a duplicate"],
    "f10": [r"skipped \w+'s send turn", r"\[.*wrote Player.* = <4000 B"],
    "f11": [r"Pieces.Enabled is now false", "has no prefab", r"destroyed \w+ \(unknown prefab\)"],
    "f12": [r"astrid: opened ship", r"server \[.*gave ship to server \(was astrid\)"],
    "f13": [r"astrid \[.*DaySeconds is now 3600", "astrid: sleep"],
    "f14": [r"threw ValueError: the RPC \w+ is already registered"],
    "f15": [r"server \[.*skipped ZDOMan.release_zdos", "RPC_Damage on fuling as a non-owner"],
    "f16": [r"bjorn \[.*wrote crypt.lastReset .*not as its owner", r"astrid \[.*wrote crypt.lastReset"],
    "f17": [r"destroyed wall", r"server \[.*skipped ZRoutedRpc.route_rpc"],
    "f18": [r"server \[.*2 socket wrappers", "held back PeerInfo"],
}
FIRE = [
    r"astrid: lost its instance of fire \(unloaded\)",
    r"server: world clock jumped \+20000 s",
    r"the ownership pass gave fire to bjorn .*bjorn lacks Vaka",
    r"bjorn: billed fire 4.00 fuel",
    r"server: took bjorn's revision \d+ of fire",
]
BROKEN_GUARANTEES = {
    "fire-vanilla-owner": FIRE,
    "compiler-race-erases-zone": [
        r"bjorn \[anttrails\]: created _TerrainCompiler",
        r"duplicate .* 101 edited",
    ],
    "compiler-race-keeps-zone": [r"bjorn \[anttrails\]: created _TerrainCompiler", "as a duplicate"],
    "paint-no-acks-handoff": [r"astrid: lost its instance", r"astrid: dropped server's AntTrails_Paint"],
    "paint-no-acks-crash": ["astrid: crash", r"AntTrails_Paint on compiler, addressed to astrid"],
}


def assert_tells(cause, story):
    lines = str(cause).splitlines()
    assert len(lines) <= 12
    rest = iter(lines[1:])
    missing = [pattern for pattern in story if not any(re.search(pattern, line) for line in rest)]
    assert not missing, f"missing or out of order: {missing[0]}\n{cause}"


def cause_of(scenario):
    result = run_scenario(scenario)
    (cause,) = Explainer(result.world).causes_of(result)
    return cause


@pytest.mark.parametrize("bug", FIELD_BUGS)
def test_a_field_bugs_cause_holds_its_reported_root(bug):
    (name,) = [each for each in shipped_scenarios() if re.fullmatch(f"{bug}-.*-buggy", each)]
    assert_tells(cause_of(name), FIELD_BUGS[bug])


@pytest.mark.parametrize("name", BROKEN_GUARANTEES)
def test_a_broken_guarantees_cause_holds_its_root(name):
    assert_tells(cause_of(name), BROKEN_GUARANTEES[name])


# These arms break with no finding, so each is cut short and made to expect what the guarantee promises.
@pytest.mark.parametrize(
    ("name", "steps", "story"),
    [
        (
            "version-jotunn-refuses",
            [{"peer": "bjorn", "do": "join"}],
            [r"server \[jotunn\]: refused bjorn .*bjorn has AntTrails 1.1.0, not 1.2.0"],
        ),
        (
            "version-longhouse-refuses",
            [{"peer": "bjorn", "do": "join"}],
            ["refused bjorn .*bjorn lacks Vaka"],
        ),
        ("version-game-refuses", [{"peer": "bjorn", "do": "join"}], ["network version 40", "refused bjorn"]),
        (
            "config-jotunn-edit-in-code",
            [0, 1, 2, {"do": "expect", "peer": "astrid", "config": "Formation.StepsToPath", "equals": 60}],
            [r"server: set_config .*via code", r"server.*StepsToPath is now 60"],
        ),
    ],
)
def test_a_failed_step_is_explained(name, steps, story):
    data = load_scenario(name).data
    steps = [data["steps"][step] if isinstance(step, int) else step for step in steps]
    assert_tells(cause_of(Scenario({**data, "steps": steps})), story)


def test_a_fixed_arm_has_no_cause(zdolab):
    assert "Why" not in zdolab("run", "fire-modded-owner").out


def test_the_command_line_tells_a_declared_fault_and_answers_questions(fire, zdolab):
    assert_tells(fire.out[fire.out.index("Why") :].partition("\n\n")[0], FIRE)
    asked = zdolab("run", "fire-vanilla-owner", "--why", "fire.fuel", "--why", "fire.fuel@astrid", "--json")
    on_server, on_astrid = (
        [each["text"] for each in cause["events"]] for cause in json.loads(asked.out)["why"]
    )
    assert_tells("\n".join(["Why", *on_server]), FIRE)
    assert any("astrid: wrote fire.fuel = 9.996 " in text for text in on_astrid)


class Bystander(Mod):
    def on_world_start(self):
        self.game.session.invoke_repeating(lambda: self.mark("busy with something else"), 0, 0.5)


async def test_the_cause_leaves_out_what_has_no_bearing(world):
    world.expect_finding("vaka.absence-cap")
    world.add_server(mods=[Vaka])
    astrid = world.add_peer("astrid", mods=[Vaka], at=(1000, 1000))
    bjorn = world.add_peer("bjorn", mods=[Bystander], at=(3000, 0))
    cato = world.add_peer("cato", mods=[Vaka, Bystander], at=(5000, 0), inventory={"Wood": 1})
    fire = world.add_object("fire", prefab="fire_pit", at=(1000, 1000), data={"fuel": 10})
    other = world.add_object("other", prefab="fire_pit", at=(5000, 0))
    await world.together(astrid.join, bjorn.join, cato.join)
    await astrid.teleport(to=(-3000, 0))
    await world.skiptime(seconds=20_000)
    await cato.add_fuel(other)
    await bjorn.teleport(to=fire)
    await world.settle()
    for cause in (why(world, world.findings[0]), why(world, "fire.fuel"), why(world, "vaka.absence-cap")):
        assert_tells(cause, FIRE)
        assert not re.search("cato|other|something else", str(cause))
    with pytest.raises(BadInput, match="did you mean 'fire'"):
        why(world, "fyre")


class Chatterbox(Mod):
    def on_world_stop(self):
        for _ in range(101_000):
            self.log.debug("")


def test_an_early_fault_keeps_its_story_however_long_the_run_goes_on():
    data = load_scenario("fire-vanilla-owner").data
    peers = {**data["peers"], "cato": {"mods": ["chatterbox"]}}
    later = [{"do": "wait", "seconds": 10}, *({"peer": "cato", "do": verb} for verb in ("join", "leave"))]
    result = run_scenario(
        Scenario({**data, "peers": peers, "steps": [*data["steps"], *later]}), mods=[Chatterbox]
    )
    assert not [entry for entry in result.world.trace if entry.kind == "FuelBilled"]
    assert_tells(why(result.world, "vaka.absence-cap"), FIRE[:-1])
    assert "no longer kept" in str(why(result.world, "fire.fuel"))
