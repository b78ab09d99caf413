"""A campaign gives the same result however it is run, and survives what goes wrong in one."""

import json
import shutil
import signal
from pathlib import Path

import psutil
import pytest

from benchmarks.loopback_cluster import loopback_cluster
from zdolab import BadInput, Scenario
from zdolab.fuzz import check_mods, fuzz, replay

RUNS = 16


def result_of(report):
    saved = [failure.to_yaml() for failure in report.failures]
    facts = {key: value for key, value in report.to_json().items() if key not in ("seconds", "failures")}
    return saved, facts


@pytest.fixture
def campaign(here, mods):
    def run(**options):
        return fuzz("tally.yaml", **{"mods": [mods / "tally.py"], "runs": RUNS, "shrink": False} | options)

    return run


@pytest.fixture
def expected(campaign, cache={}):  # noqa: B006
    if not cache:
        cache["result"] = result_of(campaign())
        assert cache["result"][0]
    return cache["result"]


def once_past(runs, action):
    """A progress callback that acts once."""
    pending = [action]
    return lambda done, failures: done >= runs and pending and pending.pop()()


def test_two_jobs_agree_with_none_though_one_is_killed(campaign, expected):
    others = psutil.Process().children()
    killed = []

    def kill_one():
        killed.append(next(child for child in psutil.Process().children() if child not in others))
        killed[0].kill()

    assert result_of(campaign(jobs=2, progress=once_past(3, kill_one))) == expected
    assert killed
    assert psutil.Process().children() == others


@pytest.fixture
def ctrl_c_works():
    """A shell starts a background job with it ignored."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)


def test_ctrl_c_keeps_the_failures_and_the_campaign_resumes(campaign, expected, here, ctrl_c_works):
    def press_once_found(runs, failures):
        if failures:
            signal.raise_signal(signal.SIGINT)

    stopped = campaign(out="out", progress=press_once_found)
    assert (stopped.ended_by, stopped.runs < RUNS) == ("interrupt", True)
    assert len(list(here.glob("out/*.yaml"))) == len(stopped.failures) > 0
    assert result_of(campaign(out="out", resume=True)) == expected


def test_a_campaign_that_cannot_be_resumed_says_why(campaign, here):
    campaign(out="out", runs=1)
    state = here / "out" / "campaign.json"
    with pytest.raises(BadInput, match="has seed 0, not 5"):
        campaign(out="out", resume=True, seed=5)
    with pytest.raises(BadInput, match="another scenario"):
        fuzz("fire-vanilla-owner", out="out", resume=True)
    for text, complaint in (json.dumps({"format": 2}), "format 2 is not one"), ('{"format": 1', "damaged"):
        state.write_text(text, encoding="utf-8")
        with pytest.raises(BadInput, match=complaint):
            campaign(out="out", resume=True)


def test_another_scenarios_campaign_is_replaced_only_in_the_shared_folder(campaign, here):
    for out in ("out", "out", "zdolab-failures"):
        campaign(out=out, runs=1, shrink=False)
    before = (here / "out" / "campaign.json").read_bytes()
    with pytest.raises(BadInput, match="choose another folder"):
        fuzz("fire-modded-owner", out="out", runs=1)
    assert (here / "out" / "campaign.json").read_bytes() == before
    assert fuzz("fire-modded-owner", out="zdolab-failures", runs=1).runs == 1


def test_a_time_of_nothing_is_refused(zdolab, here):
    assert zdolab("fuzz", "tally.yaml", "--for", "0") == (
        2,
        "",
        "zdolab: --for '0' must be from 0.001s to 1000d\n",
    )


def test_a_campaign_saved_in_format_1_resumes(here):
    shutil.copytree(Path(__file__).parent / "format-1", here / "out")
    report = fuzz(here / "out" / "cast.yml", out="out", resume=True, runs=3)
    assert (report.runs, report.seed, report.moves["join"]) == (3, 4, 3)


def test_time_bounds_a_campaign(campaign):
    assert campaign(runs=None, seconds=0.3).ended_by == "time"


def unruly(name, patience):
    return Scenario.parse(f"format: 1\npeers: {{astrid: {{mods: [{name}]}}}}\nfuzz: {{patience: {patience}}}")


@pytest.mark.parametrize(
    ("name", "jobs", "patience", "kind", "subject"),
    [
        ("spinner", 0, 0.3, "endless-loop", "spinner"),
        ("earlyspinner", 0, 0.2, "endless-loop", "earlyspinner"),
        ("chatterbox", 0, 5, "flood", "chatterbox"),
        ("quitter", 1, 5, "worker-died", "the run"),
        ("sleeper", 1, 0.2, "worker-died", "the run"),
    ],
)
def test_an_unruly_mod_is_stopped_and_reported_with_its_seed(here, mods, name, jobs, patience, kind, subject):
    runs = 1 if kind == "flood" else 50
    report = fuzz(
        unruly(name, patience), mods=[mods / "unruly.py"], runs=runs, jobs=jobs, out="out", shrink=False
    )
    [failure] = report.to_json()["failures"]
    assert (failure["kind"], failure["subject"], report.runs) == (kind, subject, 1)
    assert f"seed: {failure['seed']}\n" in (here / failure["file"]).read_text(encoding="utf-8")
    if name == "quitter":
        with pytest.raises(AssertionError, match="ended with status 7"):
            replay(failure["file"], mods=[mods / "unruly.py"])


def test_a_failure_that_does_not_repeat_is_called_out(mods):
    report = fuzz(unruly("moody", 5), mods=[mods / "unruly.py"], runs=1)
    assert [failure.shrunk for failure in report.failures] == [False]
    assert "handler-exception did not repeat" in report.warnings[0]


def test_a_mods_class_cannot_go_to_another_process():
    from zdolab.mods import Vaka

    with pytest.raises(BadInput, match="give its file's path"):
        fuzz("fire-vanilla-owner", mods=[Vaka], jobs=1)


def test_a_dask_cluster_agrees_though_a_worker_is_killed(campaign, expected, here, mods):
    pytest.importorskip("distributed")
    shipped = here / "tally.py"
    shipped.write_bytes((mods / "tally.py").read_bytes())
    (here / "entry.py").write_text("from tally import Tally\n__all__ = ['Tally']\n", encoding="utf-8")

    with loopback_cluster(2) as (address, workers):

        def lose_a_worker_and_the_files():
            workers[0].kill()
            shipped.unlink()

        report = campaign(
            mods=["entry.py"], scheduler=address, progress=once_past(0, lose_a_worker_and_the_files)
        )
        assert workers[0].wait(10) != 0
    assert result_of(report) == expected


def test_a_dask_cluster_tests_a_project_whose_source_is_outside_its_folder(dotnet):
    pytest.importorskip("distributed")
    project = Path(__file__).parents[2] / "examples" / "tip_jar" / "fixed"

    with loopback_cluster(1) as (address, _):
        there = check_mods([project], runs=2, scheduler=address)
    here = check_mods([project], runs=2)

    assert (there.verdict, there.runs) == ("passed", 2)
    assert (there.lines, there.to_json()["ran"]) == (here.lines, here.to_json()["ran"])
