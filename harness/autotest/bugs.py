"""From a campaign's failures to bugs, each saved as a scenario and a report."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.explain.judgement import Judgement
from harness.explain.outputs import Outputs
from harness.explain.why import Explainer
from harness.fuzz.comparing import KINDS
from harness.fuzz.comparing.comparison import parting_plan
from harness.fuzz.failures import Failure
from harness.fuzz.ledger import Found, Ledger
from harness.fuzz.plans import has_mods
from harness.fuzz.trial import ERROR, ERROR_IN_ZDOLAB, WORKER_DIED
from harness.judging.assessment import concluded
from harness.scenario import Scenario, run_scenario
from harness.scenario.watchdog import ENDLESS_LOOP, FLOOD
from peers.frameworks import Mod

OUR_ERRORS = (ERROR, ERROR_IN_ZDOLAB)
_NOT_TO_BE_RUN_HERE = (*OUR_ERRORS, WORKER_DIED, ENDLESS_LOOP, FLOOD)


@dataclass
class Bug:
    failure: Failure
    also: list[tuple[str, str]]
    """The other failures that come from the same line, by kind and subject."""
    file: Path | None = None
    report: Path | None = None

    @property
    def is_ours(self) -> bool:
        """An error in zdolab, or a failure that has been shrunk until no mod is left in it."""
        return self.failure.kind in OUR_ERRORS or not has_mods(self.failure.scenario.data)


def same_cause(found: Iterable[Found]) -> list[list[Found]]:
    """Failures that come from one line of the mod, or from one gap, are one bug. The first found leads."""
    groups: dict[object, list[Found]] = {}
    for each in found:
        symptom = each.symptom
        groups.setdefault(symptom.gap or symptom.source or symptom.root or symptom.key, []).append(each)
    return list(groups.values())


def is_accepted(group: list[Found], baseline: Collection[tuple[str, str]]) -> bool:
    return any(key in baseline for each in group for key in each.keys)


def as_bug(group: list[Found]) -> Bug:
    return Bug(group[0].failure(), [key for each in group for key in each.keys][1:])


def save_bug(group: list[Found], ledger: Ledger, mods: Sequence[type[Mod]], with_report: bool) -> Bug:
    bug, found = as_bug(group), group[0]
    if ledger.folder is None:
        return bug
    ledger.save_failure(found)
    bug.file = ledger.folder / found.name
    if with_report and found.symptom.kind not in _NOT_TO_BE_RUN_HERE:
        bug.report = bug.file.with_suffix(".html")
        _write_report(bug.report, found, mods, ledger.survey.bounds.patience)
    return bug


def _write_report(file: Path, found: Found, mods: Sequence[type[Mod]], patience: float) -> None:
    """For a difference, it is of the arrangement that departs from the usual one."""
    symptom, title = found.symptom, found.failure().scenario.title
    differs = symptom.kind in KINDS
    plan = parting_plan(found.plan, symptom, mods, patience) if differs else found.plan
    with Outputs(title, report=file) as outputs:
        result = run_scenario(Scenario(plan), mods=mods, observers=[outputs.watch])
        causes = [] if result.stopped else Explainer(result.world).causes_of(result)
        failures = [symptom.message] * differs + result.failures
        outputs.finish(Judgement(title, failures, causes, concluded(result.assessment, [symptom.gap])))
