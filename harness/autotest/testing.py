"""One test from start to end: cast, checks, comparisons and fuzzing."""

import math
import os
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from harness.autotest.baseline import read_baseline
from harness.autotest.bugs import as_bug, is_accepted, same_cause, save_bug
from harness.autotest.casting import derive_cast
from harness.autotest.checks import Check, Checks
from harness.autotest.openings import opening_plans, tours
from harness.autotest.recipes import learn_recipes
from harness.autotest.report import ModReport
from harness.autotest.sources import find_mods
from harness.errors import BadInput
from harness.fuzz.campaign import Campaign, check_limits, ctrl_c_deferred, workers_for
from harness.fuzz.ledger import Found, Ledger
from harness.fuzz.survey import Survey
from harness.scenario import Scenario
from netem import random_stream

DEFAULT_SECONDS = 60
_SHARE_FOR_SHRINKING = 0.2


def check_mods(
    paths: Iterable[str | os.PathLike[str]],
    *,
    seconds: float | None = None,
    runs: int | None = None,
    seed: int = 0,
    jobs: int = 0,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    baseline: str | os.PathLike[str] | None = None,
    game_dir: str | None = None,
    progress: Callable[[int, int], object] = lambda runs, failures: None,
) -> ModReport:
    """Look for the multiplayer bugs of the mods at `paths`, with nothing written. `zdolab test` calls it.

    It ends after `runs` runs or `seconds`, whichever comes first; by default, after a minute. The time
    that the mods take to compile does not count. `out` is a folder for each bug's scenario and report.
    """
    check_limits(runs, seconds, seed, jobs, scheduler)
    accepted = read_baseline(baseline) if baseline else set()
    if out is not None and os.path.isfile(out):  # noqa: PTH113 (never raises)
        raise BadInput("this is a file, and --out needs a folder; choose another name", os.fspath(out))
    by_source = find_mods(paths, game_dir)
    mods = [mod for each in by_source.values() for mod in each]
    started, seconds = time.monotonic(), seconds or (math.inf if runs else DEFAULT_SECONDS)
    survey = Survey(Scenario(derive_cast(mods, seed)), mods)
    toured = tours(survey, random_stream(seed, "opening"))
    learn_recipes(survey, mods, toured)
    opening = opening_plans(survey.cast, toured)
    ledger = Ledger(survey, seed, None, compare=True, opening=opening)

    def groups() -> list[list[Found]]:
        return same_cause(ledger.found.values())

    def leads_a_bug(found: Found) -> bool:
        return any(group[0] is found and not is_accepted(group, accepted) for group in groups())

    checks, checked = Checks(ledger, mods), list[Check]()
    try:
        for check in checks:
            checked.append(check)
        with closing(workers_for(survey, list(by_source), jobs, scheduler)) as workers:
            left = started + seconds - time.monotonic()
            reserve = 0 if math.isinf(seconds) else seconds * _SHARE_FOR_SHRINKING
            most = (runs or math.inf) if checks.playable else 0
            campaign = Campaign(ledger, workers, most, left, leads_a_bug, reserve)
            ended_by = campaign.run(lambda ledger: progress(ledger.runs, len(groups())))
    except KeyboardInterrupt:
        ended_by = "interrupt"
    ledger.folder = None if out is None else Path(out)
    with ctrl_c_deferred():
        new = [group for group in groups() if not is_accepted(group, accepted)]
        bugs = [save_bug(group, ledger, mods, with_report=ended_by != "interrupt") for group in new]
    known = [as_bug(group) for group in groups() if is_accepted(group, accepted)]
    return ModReport(ledger, by_source, checked, bugs, known, ended_by or "runs", time.monotonic() - started)
