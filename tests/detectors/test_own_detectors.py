"""Users' detectors, mods' invariants, and declaring findings."""

import pytest

from zdolab import BadInput, Detector, ExpectationFailed, World, on, run_scenario
from zdolab.events import PlayerSpawned
from zdolab.mods import Mod


class NoVisitors(Detector):
    kind = "no-visitors"

    @on(PlayerSpawned)
    def check(self, entry):
        self.fault(entry.peer, "came in", [entry])


class Hermit(Mod):
    invariants = (NoVisitors,)


def visited(*detectors, mods=(), **options):
    world = World(**options)
    for detector in detectors:
        world.add_detector(detector)
    world.add_server(mods=mods)
    astrid = world.add_peer("astrid")

    async def script():
        for verb in (astrid.join, astrid.leave, astrid.join, world.settle):
            await verb()

    world.run(script)
    return world


def test_a_detectors_fault_is_reported_once_and_fails_until_declared():
    world = visited(NoVisitors)
    assert [(each.kind, each.subject) for each in world.findings] == [("no-visitors", "astrid")]
    world.allow_finding("no-visitors", "bjorn")
    with pytest.raises(ExpectationFailed, match=r"fault no-visitors \(astrid\) at .* s: came in"):
        world.check_findings()
    world.allow_finding("no-visitors", "astrid")
    world.check_findings()


def test_an_invariant_sees_unmodded_peers_under_its_mods_name():
    assert [each.kind for each in visited(mods=[Hermit]).findings] == ["hermit.no-visitors"]


def test_an_expected_finding_must_happen_and_its_kind_must_exist():
    world = visited()
    world.expect_finding("lost-update")
    with pytest.raises(ExpectationFailed, match="expected a finding lost-update"):
        world.check_findings()
    world.allow_finding("lost-updates")
    with pytest.raises(BadInput, match="lost-update"):
        world.check_findings()


def test_polls_deadlines_and_the_two_hooks():
    calls = []

    class Timed(Detector):
        kind = "timed"
        poll_seconds = 2

        def start(self):
            self.after(3, lambda: calls.append(("after", self.now)))

        def poll(self):
            calls.append(("poll", self.now))

        def settled(self):
            calls.append("settled")

        def finish(self):
            calls.append("finish")

    visited(Timed).check_findings()
    assert calls[:3] == [("poll", 2), ("after", 3), ("poll", 4)]
    assert calls[-2:] == ["settled", "finish"]


def test_an_error_in_a_detector_is_a_fault_and_leaves_the_run_alone():
    class Broken(Detector):
        kind = "broken"

        @on(PlayerSpawned)
        def check(self, entry):
            raise KeyError("fuel")

    world = visited(Broken)
    (finding,) = world.findings
    assert finding.severity == "fault" and "KeyError at test_own_detectors.py" in finding.message
    assert world.digest == visited().digest


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        (type("Nameless", (Detector,), {}), "needs a `kind`"),
        (type("Twin", (Detector,), {"kind": "divergence"}), "give Twin another"),
        (type("Hasty", (Detector,), {"kind": "hasty", "poll_seconds": -1}), "poll_seconds"),
        ("divergence", "subclass of Detector"),
    ],
)
def test_a_bad_detector_is_refused(given, complaint):
    with pytest.raises(BadInput, match=complaint):
        World().add_detector(given)


@pytest.mark.parametrize("name", ["f15-rationed-ownership-buggy", "f17-destroy-notice-filtered-buggy"])
def test_detectors_change_nothing(name, monkeypatch):
    watched = run_scenario(name)
    monkeypatch.setattr("harness.world.world.DETECTORS", [])
    unwatched = run_scenario(name)
    assert watched.findings and not unwatched.findings
    assert watched.digest == unwatched.digest
