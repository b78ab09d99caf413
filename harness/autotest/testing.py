"""One test from start to end: cast, checks, comparisons and fuzzing."""

import math
import os
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from harness.autotest.alone import Intent
from harness.autotest.baseline import read_baseline
from harness.autotest.bugs import as_bug, is_accepted, same_cause, save_bug
from harness.autotest.checks import Check, Checks
from harness.autotest.report import ModReport
from harness.autotest.sources import find_mods
from harness.autotest.working_out import work_out
from harness.errors import BadInput
from harness.fuzz.campaign import Campaign, check_limits, ctrl_c_deferred, workers_for
from harness.fuzz.ledger import Found, Ledger
from harness.fuzz.workers import ModPath
from peers.frameworks import Mod

DEFAULT_SECONDS = 60
_SHARE_FOR_SHRINKING, _TURN_SECONDS_MAX = 0.2, 60


class ModTest:
    """Making one works out the set-up. `search` then fills the ledger, and `report` saves the bugs."""

    def __init__(
        self,
        by_source: Mapping[ModPath, Sequence[type[Mod]]],
        seed: int,
        accepted: Collection[tuple[str, str]] = (),
    ) -> None:
        self._by_source, self._accepted, self._started = by_source, accepted, time.monotonic()
        self.mods = mods = [mod for each in by_source.values() for mod in each]
        survey, _, opening = work_out(mods, seed)
        self.ledger = Ledger(survey, seed, None, compare=True, opening=opening, is_meant=Intent(survey, mods))
        self._checked: list[Check] = []
        self._ended_by = ""

    def causes(self) -> list[list[Found]]:
        return same_cause(self.ledger.found.values())

    def _leads_a_bug(self, found: Found) -> bool:
        return any(group[0] is found and not is_accepted(group, self._accepted) for group in self.causes())

    def search(
        self, seconds: float, runs: float, jobs: int, scheduler: str | None, progress: Callable[[], object]
    ) -> None:
        checks = Checks(self.ledger, self.mods)
        try:
            with closing(workers_for(self.ledger.survey, list(self._by_source), jobs, scheduler)) as workers:
                turn = 0 if math.isinf(seconds) else min(seconds * _SHARE_FOR_SHRINKING, _TURN_SECONDS_MAX)
                left = self._started + seconds + turn - time.monotonic()
                campaign = Campaign(self.ledger, workers, runs, left, self._leads_a_bug, turn)
                if jobs or scheduler:
                    campaign.begin()
                for check in checks:
                    self._checked.append(check)
                    progress()
                if not checks.playable:
                    campaign.call_off_search()
                self._ended_by = campaign.run(lambda ledger: progress())
        except KeyboardInterrupt:
            self._ended_by = "interrupt"

    def report(self, out: Path | None) -> ModReport:
        ledger, ended_by = self.ledger, self._ended_by or "runs"
        ledger.folder = out
        with ctrl_c_deferred():
            new = [group for group in self.causes() if not is_accepted(group, self._accepted)]
            bugs = [save_bug(group, ledger, self.mods, with_report=ended_by != "interrupt") for group in new]
        known = [as_bug(group) for group in self.causes() if is_accepted(group, self._accepted)]
        seconds = time.monotonic() - self._started
        return ModReport(ledger, self._by_source, self._checked, bugs, known, ended_by, seconds)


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

    It ends after `runs` runs or `seconds`, whichever comes first; by default, after a minute. Compiling,
    and a last turn at shrinking, come on top. `out` is a folder for each bug's scenario and report.
    """
    check_limits(runs, seconds, seed, jobs, scheduler)
    accepted = read_baseline(baseline) if baseline else set()
    if out is not None and os.path.isfile(out):  # noqa: PTH113 (never raises)
        raise BadInput("this is a file, and --out needs a folder; choose another name", os.fspath(out))
    test = ModTest(find_mods(paths, game_dir), seed, accepted)
    seconds = seconds or (math.inf if runs else DEFAULT_SECONDS)
    test.search(
        seconds, runs or math.inf, jobs, scheduler, lambda: progress(test.ledger.runs, len(test.causes()))
    )
    return test.report(None if out is None else Path(out))
