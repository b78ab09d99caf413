"""Passed, failed and inconclusive: what a run proves, and whose fault a failure is."""

import json
import sys

import pytest

from harness.cli import main
from zdolab import Scenario, run_scenario
from zdolab.fuzz import fuzz, sweep
from zdolab.game import Container, Fireplace, Player, StatusEffect
from zdolab.mods import Dependency, Mod, postfix, verb

STORY = """
format: 1
server: {mods: [probe]}
peers:
  astrid: {mods: [probe], at: [1000, 1000]}
objects:
  fire: {prefab: fire_pit, at: [1002, 1002], data: {fuel: 5}}
fuzz: {patience: 5, episodes: 1}
steps:
  - {peer: astrid, do: join}
  - {do: settle}
"""
HEAD = "import sys\nfrom zdolab.game import *\nfrom zdolab.mods import *\n\nclass Probe(Mod):\n"
AT_THE_FIRE = "    @postfix(Fireplace.update_fireplace)\n    def tick(self, call):\n        "
MODS = {
    "works": AT_THE_FIRE + "self.mark('tick')",
    "idle": "    @postfix(Container.awake)\n    def opened(self, call):\n        raise ValueError",
    "throws": AT_THE_FIRE + "raise ValueError",
    "excused": "    def awake(self):\n        self.game.note_gap('Ship.GetSpeed')\n        raise ValueError",
    "exits": AT_THE_FIRE + "sys.exit(0)",
    "loops": AT_THE_FIRE + "while True: pass",
}


class Ticking(Mod):
    name = "probe"

    @postfix(Fireplace.update_fireplace)
    def tick(self, call):
        self.mark("tick")


def run(mod, more=""):
    return run_scenario(Scenario.parse(STORY + more), mods=[mod])


@pytest.fixture
def command(tmp_path, capsys):
    def call(name, mod, *options):
        (tmp_path / "story.yaml").write_text(
            STORY.replace("patience: 5", "patience: 0.5") if mod == "loops" else STORY, encoding="utf-8"
        )
        (tmp_path / "probe.py").write_text(HEAD + MODS[mod], encoding="utf-8")
        status = main([name, str(tmp_path / "story.yaml"), "--mod", str(tmp_path / "probe.py"), *options])
        return status, capsys.readouterr().out

    return call


@pytest.mark.parametrize(
    ("mod", "verdict", "status", "strict_status"),
    [
        ("works", "passed", 0, 0),
        ("idle", "inconclusive", 0, 4),
        ("throws", "failed", 1, 1),
        ("excused", "inconclusive", 1, 4),
    ],
)
def test_only_strict_changes_the_exit_status(command, mod, verdict, status, strict_status):
    got, text = command("run", mod)
    strictly, as_json = command("run", mod, "--strict", "--json")

    assert (got, strictly) == (status, strict_status)
    assert text.splitlines()[-1].startswith(verdict.upper())
    assert (json.loads(as_json)["verdict"], json.loads(as_json)["passed"]) == (verdict, status == 0)


def test_sweeps_and_campaigns_are_strict_too(command, tmp_path):
    options = {"sweep": ["--axis", "seed=1,2"], "fuzz": ["--runs=1", "--jobs=0", f"--out={tmp_path}/out"]}
    for name, more in options.items():
        assert [command(name, mod, "--strict", *more)[0] for mod in ("works", "idle")] == [0, 4]
        status, text = command(name, "idle", *more)
        assert status == 0 and "INCONCLUSIVE" in text


def test_a_mod_that_bepinex_skips_is_named_with_the_reason():
    class Needy(Ticking):
        dependencies = (Dependency("not.installed"),)

    (reason,) = run(Needy).assessment.reasons
    assert reason.startswith("probe loaded on no peer") and "not.installed" in reason


def test_a_gap_that_was_reached_makes_a_pass_inconclusive():
    class Guessing(Ticking):
        def awake(self):
            self.game.note_gap("Ship.GetSpeed", "Ship.cs:7")

    result = run(Guessing)

    assert (result.passed, result.verdict) == (True, "inconclusive")
    assert result.to_json()["gaps"] == [{"name": "Ship.GetSpeed", "source": "Ship.cs:7", "reached": True}]


@pytest.mark.parametrize(("awake_survives", "verdict"), [(True, "failed"), (False, "inconclusive")])
def test_a_gap_excuses_a_later_fault_only_if_it_broke_the_set_up(awake_survives, verdict):
    class Shaky(Ticking):
        def awake(self):
            self.game.note_gap("Ship.GetSpeed")
            assert awake_survives

        def tick(self, call):
            raise ValueError("mine")

    result = run(Shaky)

    assert (result.passed, result.verdict) == (False, verdict)
    assert ("It came from probe" in result.failures[-1]) == awake_survives
    assert result.findings[-1].gap == (None if awake_survives else "Ship.GetSpeed")
    assert result.findings[-1].source.startswith("test_verdicts.py:")


@pytest.mark.parametrize(
    ("target", "verdict"), [("Fireplace.Interact", "inconclusive"), ("Ship.Foo", "failed")]
)
def test_a_patch_that_was_not_applied_excuses_only_what_it_bears_on(target, verdict):
    class Partial(Ticking):
        def awake(self):
            self.game.declare_part("patch", f"transpiler {target}").unattached = target

    result = run(Partial, "  - {do: expect, object: fire, key: fuel, equals: 99}")

    assert (result.passed, result.verdict) == (False, verdict)


def test_a_finding_has_the_line_of_the_act_and_the_digest_has_not():
    def spoiling(source):
        class Spoiling(Ticking):
            def tick(self, call):
                self.game.source = source
                call.instance.zdo.set("fuel", float("nan"))
                self.game.source = None

        return run(Spoiling)

    one, other = spoiling("A.cs:1"), spoiling("B.cs:2")

    assert [each.findings[0].source for each in (one, other)] == ["A.cs:1", "B.cs:2"]
    assert one.digest == other.digest


def test_the_counts_add_up_over_a_sweep_and_a_campaign():
    class Half(Ticking):
        @postfix(Container.awake)
        def opened(self, call):
            pass

    scenario = Scenario.parse(STORY)
    reports = sweep(scenario, mods=[Half], axes={"seed": [1, 2]}), fuzz(scenario, mods=[Half], runs=1)

    assert [each.assessment.how_much_ran for each in (run(Half), *reports)] == ["1 of 2 patches"] * 3


@pytest.mark.parametrize(
    ("mod", "said"), [("exits", "probe called sys.exit(0)"), ("loops", "probe on astrid")]
)
def test_a_mod_that_exits_or_loops_fails_its_run_by_name(command, mod, said):
    status, text = command("run", mod)

    assert status == 1 and said in text and "FAILED" in text


def test_an_exit_in_awake_is_the_mods_too():
    class Quitting(Ticking):
        def awake(self):
            sys.exit()

    assert run(Quitting).failures[0].startswith("probe called sys.exit(None) at test_verdicts.py")


def test_under_pytest_each_run_gets_its_own_verdict(pytester):
    pytester.makepyfile(**{name: HEAD + code for name, code in MODS.items()})
    pytester.makeini("[pytest]\nzdolab_patience = 1")
    pytester.makepyfile(
        test_all=f"""
        import pytest, zdolab

        @pytest.mark.parametrize("name", {list(MODS)})
        async def test_it(world, name):
            world.add_server()
            astrid = world.add_peer("astrid", mods=[zdolab.load_mod(name + ".py")], at=(1000, 1000))
            world.add_object("fire", prefab="fire_pit", at=(1002, 1002))
            await astrid.join()
            await world.settle()
        """
    )
    result = pytester.runpytest()
    result.assert_outcomes(passed=2, failed=4)
    result.stdout.fnmatch_lines(
        [
            "probe called sys.exit(0)*",
            "probe on astrid never got past*",
            "*2 INCONCLUSIVE*",
            "*idle] passed, but*",
        ]
    )
    pytester.runpytest("--zdolab-strict", "-k", "idle or works").assert_outcomes(passed=1, failed=1)


def test_fuzzing_into_a_used_folder_keeps_what_is_there(command, tmp_path):
    options = ["--runs=1", "--jobs=0", f"--out={tmp_path}/out"]
    command("fuzz", "throws", *options)
    (saved,) = (tmp_path / "out").glob("*.yaml")
    edited = saved.read_text(encoding="utf-8") + "# my notes\n"
    saved.write_text(edited, encoding="utf-8")

    command("fuzz", "throws", "--no-shrink", *options)

    assert saved.read_text(encoding="utf-8") == edited
    assert len(list((tmp_path / "out").glob("*.yaml"))) == 2


@pytest.mark.parametrize(
    ("target", "verdict"), [("SEMan.AddStatusEffect", "inconclusive"), ("SEMan.Foo", "failed")]
)
def test_an_effect_on_a_copy_is_excused_only_by_a_patch_on_its_way(target, verdict):
    class Blessing(Mod):
        def awake(self):
            self.game.declare_part("patch", f"transpiler {target}").unattached = target

        @verb
        def bless(self):
            for player in self.game.znet_scene.components(Player):
                player.seman.add_status_effect_here(StatusEffect("Rested"))

    peers = {name: {"mods": ["blessing"]} for name in ("astrid", "bjorn")}
    steps = [*({"peer": name, "do": "join"} for name in peers), {"do": "settle"}]
    steps += [{"peer": "astrid", "do": "blessing.bless"}, {"do": "wait", "seconds": 3}]

    assert (
        run_scenario(Scenario({"format": 1, "peers": peers, "steps": steps}), mods=[Blessing]).verdict
        == verdict
    )


@pytest.mark.parametrize(
    ("name", "verdict"), [("PlatformNotSupportedException", "inconclusive"), ("Oops", "failed")]
)
def test_an_error_of_the_runtime_is_not_the_mods(name, verdict):
    class Throwing(Ticking):
        def tick(self, call):
            raise type(name, (Exception,), {})("no")

    assert run(Throwing).verdict == verdict


@pytest.mark.parametrize(
    ("target", "verdict"),
    [("InventoryGui.DoCrafting", "inconclusive"), ("Player.UpdatePlacementGhost", "failed")],
)
def test_lost_items_are_excused_only_by_a_patch_that_may_move_them(target, verdict):
    class Thief(Mod):
        def awake(self):
            self.game.declare_part("patch", f"transpiler {target}").unattached = target

        @verb
        def steal(self):
            self.game.player.inventory.remove_item("Wood", 1)

    peers = {"astrid": {"mods": ["thief"], "inventory": {"Wood": 2}}}
    steps = [{"peer": "astrid", "do": each} for each in ("join", "thief.steal")] + [
        {"do": "wait", "seconds": 4}
    ]

    assert (
        run_scenario(Scenario({"format": 1, "peers": peers, "steps": steps}), mods=[Thief]).verdict == verdict
    )
