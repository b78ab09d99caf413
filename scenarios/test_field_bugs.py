"""With no expectation written, detectors alone flag the field bugs, and pass their fixes."""

from pathlib import Path

import pytest

from zdolab import Scenario, load_scenario, run_scenario

BUGS = [f"f{number:02}" for number in range(1, 19)]


def files(bug, form):
    found = sorted(Path(__file__).parent.rglob(f"{bug}-*-{form}.yaml"))
    assert found, f"{bug} has no {form} scenario"
    return found


def without_expectations(steps):
    """Waiting for an expectation to come true is kept, as a plain wait."""
    kept = []
    for step in steps:
        if "steps" in step:
            kept.append({**step, "steps": without_expectations(step["steps"])})
        elif step["do"] != "expect":
            kept.append(step)
        elif "eventually" in step:
            kept.append({"do": "wait", "seconds": step["eventually"]})
    return kept


def faults(file):
    """The faults that the default detectors find. A mod's invariants, named `mod.kind`, do not count."""
    data = {name: value for name, value in load_scenario(file).data.items() if name != "findings"}
    data["steps"] = without_expectations(data["steps"])
    result = run_scenario(Scenario(data, str(file)))
    assert result.script.failed_step is None, result.failures
    return [str(each) for each in result.findings if each.severity == "fault" and "." not in each.kind]


@pytest.mark.parametrize("bug", BUGS)
def test_detectors_alone_flag_the_bug(bug):
    for file in files(bug, "buggy"):
        assert faults(file), file.name


@pytest.mark.parametrize("bug", BUGS)
def test_the_fix_has_no_fault(bug):
    for file in files(bug, "fixed"):
        assert faults(file) == []
