"""Logs, trace files, the diff, and what all the outputs have in common."""

import json
import re
from pathlib import Path

import pytest

from harness.explain.recorder import Recorder
from zdolab import load_mods, run_scenario

FILES = Path(__file__).parent / "files"


def test_asking_for_every_output_leaves_the_digest_unchanged(fire, busy, explained):
    assert fire.digest == run_scenario("fire-vanilla-owner").digest
    assert busy.digest == run_scenario(FILES / "busy.yaml", mods=load_mods(FILES / "chatter.py")).digest
    for name in ("f11-switch-deletes-pieces-buggy", "compiler-race-erases-zone"):
        assert explained(name).digest == run_scenario(name).digest


def test_a_recorders_own_error_waits_for_the_end_and_spoils_no_run(fire):
    class FullDisk(Recorder):
        def record(self, entry):
            if entry.kind == "FuelBilled":
                raise OSError("no space left")

    made = []
    assert (
        run_scenario("fire-vanilla-owner", observers=[lambda world: made.append(FullDisk(world))]).digest
        == fire.digest
    )
    with pytest.raises(OSError, match="no space left"):
        made[0].finish()


def test_logs_are_in_bepinexs_format_and_inspect_reads_them(busy, zdolab):
    lines = (busy.logs / "server" / "LogOutput.log").read_text(encoding="utf-8").splitlines()
    assert "[Info   :   BepInEx] Loading [Chatter 1.0.0]" in lines
    stamped = r"\[Info   : Unity Log\] 01/01/2000 00:00:\d\d: Server: New peer connected,sending global keys"
    assert sum(bool(re.fullmatch(stamped, line)) for line in lines) == 3
    said = {
        each["path"].split("/")[0]: each
        for each in json.loads(zdolab("inspect", busy.logs, "--json").out)["files"]
    }
    outcomes = {
        peer: (log["role"], sorted(join["outcome"] for join in log["joins"])) for peer, log in said.items()
    }
    assert outcomes == {
        "server": ("dedicated", ["accepted", "accepted", "accepted", "refused"]),
        "astrid": ("client", ["accepted"]),
        "bjorn": ("client", ["accepted", "accepted"]),
        "cato": ("client", ["refused"]),
    }


def test_peers_whose_names_make_one_file_name_keep_their_own_logs(zdolab, tmp_path):
    (tmp_path / "s.yaml").write_text(
        "format: 1\nserver: {}\npeers: {Ulf: {}, ulf: {}, ../ulf: {}}", encoding="utf-8"
    )
    assert zdolab("run", tmp_path / "s.yaml", "--logs", tmp_path / "logs").status == 0
    assert sorted(each.parent.name for each in tmp_path.rglob("*.log")) == ["Ulf", "server", "ulf_", "ulf__"]


def test_the_trace_file_holds_every_event(fire):
    kept = list(run_scenario("fire-vanilla-owner").world.trace)
    assert [
        (each["number"], each["time_us"], each["peer"], each["cause"], each["kind"]) for each in fire.events
    ] == [(each.number, each.time_us, each.peer, each.cause, each.kind) for each in kept]
    bill = [each for each in fire.events if each["kind"] == "FuelBilled"][-1]
    assert (bill["object"], round(bill["event"]["fuel"], 2)) == ("fire", 4)


def test_a_trace_of_format_1_is_still_read(zdolab):
    said = json.loads(zdolab("inspect", FILES / "format-1.jsonl", "--json").out)
    assert (said["kind"], said["format"], said["peers"]) == ("trace", 1, ["server", "astrid"])
    assert said["kinds"]["JoinRefused"] == 1
    assert zdolab("diff", FILES / "format-1.jsonl", FILES / "format-1.jsonl").status == 0


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text.replace('"format":1', '"format":2'), "line 1: trace format 2 .* upgrade zdolab"),
        (lambda text: text[: text.index('{"number":3,') + 20], "line 4: .*cut short"),
        (lambda text: text[: text.index('{"zdolab":"end"')], "ends before its closing line"),
        (lambda text: text.replace('"time_us":0', '"time_us":"0"', 1), "line 2: .*`time_us`"),
    ],
    ids=["future", "cut", "unfinished", "altered"],
)
def test_a_bad_trace_is_refused_with_its_line(zdolab, tmp_path, spoil, words):
    bad = tmp_path / "bad.jsonl"
    bad.write_text(spoil((FILES / "format-1.jsonl").read_text(encoding="utf-8")), encoding="utf-8")
    for done in (zdolab("inspect", bad), zdolab("diff", bad, bad)):
        assert done.status == 2
        assert re.search(rf"bad\.jsonl.*{words}", done.err)


def test_diff_finds_the_patch_that_the_vanilla_owner_lacks(fire, zdolab):
    done = zdolab("diff", fire.trace, "fire-modded-owner", "--json")
    said = json.loads(done.out)
    assert done.status == 1
    assert [each["what"] for each in said["setup"]] == ["bjorn"]
    assert (said["first"]["a"]["kind"], said["first"]["b"]["kind"]) == ("FuelBilled", "PatchActed")
    assert {"what": "vaka.absence-cap (fire)", "a": "fault", "b": None} in said["ending"]


def test_diff_passes_over_a_message_that_only_holds_another_version(zdolab):
    said = json.loads(
        zdolab("diff", "compiler-race-erases-zone", "compiler-race-fixed-old-game", "--json").out
    )
    assert said["first_in_bytes"]["event"]["name"] == "RPC_Jotunn_ReceiveVersionData"
    assert (said["first"]["a"]["kind"], said["first"]["a"]["peer"]) == ("ZdoCreated", "bjorn")


def test_diff_tells_equal_runs_other_seeds_and_a_run_that_ends_early(fire, zdolab, tmp_path):
    same = zdolab("diff", "fire-vanilla-owner", fire.trace)
    assert (same.status, "The runs are the same" in same.out) == (0, True)
    assert "seed: A 7; B 8" in zdolab("diff", fire.trace, "fire-vanilla-owner", "--seed", 8).out
    lines = fire.trace.read_text(encoding="utf-8").splitlines(keepends=True)
    (tmp_path / "short").write_text("".join(lines[:500] + lines[-1:]), encoding="utf-8")
    assert re.search("B +the run has ended", zdolab("diff", fire.trace, tmp_path / "short").out)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--report", "s.yaml"], "would overwrite an input"),
        (["--trace", "x", "--pcap", "x"], "--trace would overwrite --pcap"),
        (["--trace", "x", "--report", "."], "this is a folder"),
        (["--report", "S.YAML"], "would overwrite an input"),
        (["--trace", "X", "--pcap", "x"], "--trace would overwrite --pcap"),
        (["--logs", "s.yaml/logs"], "s.yaml: --logs needs a folder"),
        (["--trace", "x", "--report", "x/r.html"], "x: --report needs a folder"),
        (["--trace", "x", "--why", "fier.fuel"], "did you mean 'fire'"),
        (["--trace", "x", "--why", "fire.feul"], "did you mean 'fuel'"),
        (["--why", "fire.fuel@nobody"], "unknown peer 'nobody'"),
    ],
)
def test_a_bad_option_is_refused_and_leaves_no_file(zdolab, tmp_path, monkeypatch, options, words):
    monkeypatch.chdir(tmp_path)
    text = "format: 1\nserver: {}\nobjects: {fire: {prefab: fire_pit, at: [900, 900], data: {fuel: 1}}}"
    Path("s.yaml").write_text(text, encoding="utf-8")
    done = zdolab("run", "s.yaml", *options)
    assert (done.status, words in done.err) == (2, True), done.err
    assert [(each.name, each.read_text(encoding="utf-8")) for each in tmp_path.iterdir()] == [
        ("s.yaml", text)
    ]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--mod", "mod", "--trace", "mod/chatter.py"], "would overwrite a mod"),
        (["--logs", "logs"], "ulf: --logs needs a folder"),
        (["--logs", "new", "--trace", "new/ulf"], "ulf: --logs needs a folder"),
        (["--logs", "new", "--trace", "new/ulf/LogOutput.log"], "--logs would overwrite --trace"),
    ],
)
def test_an_output_that_clashes_inside_a_folder_changes_no_file(
    zdolab, tmp_path, monkeypatch, options, words
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    files = {
        tmp_path / "s.yaml": b"format: 1\nserver: {}\npeers: {ulf: {}}",
        tmp_path / "mod/chatter.py": (FILES / "chatter.py").read_bytes(),
        tmp_path / "logs/ulf": b"a file",
    }
    for path, content in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    done = zdolab("run", "s.yaml", *options)
    assert (done.status, words in done.err) == (2, True), done.err
    assert {each: each.read_bytes() for each in tmp_path.rglob("*") if each.is_file()} == files
    assert zdolab("run", "s.yaml", "--logs", "out", "--trace", "out/trace.jsonl").status == 0


@pytest.mark.parametrize("server", ["{save: kept}", "{mods: [{config_file: kept}]}"])
def test_no_output_replaces_a_file_that_the_scenario_reads(zdolab, tmp_path, server):
    (tmp_path / "s.yaml").write_text(f"format: 1\nserver: {server}", encoding="utf-8")
    (tmp_path / "kept").touch()
    done = zdolab("run", tmp_path / "s.yaml", "--trace", tmp_path / "kept")
    assert (done.status, "would overwrite an input" in done.err) == (2, True), done.err


def test_pytest_prints_the_cause_and_writes_a_report_for_each_test(pytester):
    pytester.makepyfile(
        """
import gc, weakref
import pytest

worlds = []

@pytest.mark.parametrize("wanted", [10, 9])
async def test_fuel(world, wanted):
    worlds.append(weakref.ref(world))
    world.add_server()
    astrid = world.add_peer("astrid", at=(1000, 1000))
    fire = world.add_object("fire", prefab="fire_pit", at=(1000, 1000), data={"fuel": 10})
    await astrid.join()
    await world.skiptime(seconds=5000)
    await world.settle()
    await world.expect(object=fire, key="fuel", equals=wanted, tolerance=0.1)

def test_the_world_of_a_passed_test_is_freed():
    gc.collect()
    assert worlds[1]() is None
"""
    )
    result = pytester.runpytest_subprocess("--zdolab-report", "reports")
    result.assert_outcomes(passed=2, failed=1)
    result.stdout.fnmatch_lines(
        ["Why: fire.fuel on server", "*clock jumped +5000 s", "*billed fire 1.00*", "report: *.html"]
    )
    result.stdout.no_fnmatch_line("*expectations.py*")
    pages = [path.read_text(encoding="utf-8") for path in sorted(pytester.path.glob("reports/*.html"))]
    assert [re.search(r'id="verdict" class="(\w+)', page)[1] for page in pages] == ["failed", "passed"]
