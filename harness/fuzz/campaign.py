"""A campaign: hand plans to workers, enter what comes back, and shrink each new failure."""

import math
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from harness.arguments import kinds
from harness.arguments.parameters import convert_item
from harness.errors import BadInput
from harness.fuzz import FAILURES_FOLDER
from harness.fuzz.failures import as_scenario
from harness.fuzz.ledger import Found, Ledger
from harness.fuzz.plans import count_steps
from harness.fuzz.report import FuzzReport
from harness.fuzz.survey import Survey
from harness.fuzz.tasks import explore, outcome_of, shrink_plan
from harness.fuzz.trial import WORKER_DIED, Outcome
from harness.fuzz.workers import (
    ModSource,
    WorkerDied,
    Workers,
    mod_classes,
    mod_paths,
    start_workers,
)
from harness.scenario import Scenario
from harness.scenario.watchdog import ENDLESS_LOOP

DEFAULT_RUNS = 200
_SAVE_SECONDS = 10
_GRACE_SECONDS = 3
_SHORT_ENOUGH = 10
_RUNS = kinds.number(1, 10**9, whole=True)
_SECONDS = kinds.number(0.001, 10**8)
# Each further run of such a mod would take seconds to stop.
_FATAL = (ENDLESS_LOOP, WORKER_DIED)


class Campaign:
    def __init__(
        self,
        ledger: Ledger,
        workers: Workers,
        runs: float,
        seconds: float,
        shrink: Callable[[Found], bool],
        reserve: float = 0,
    ) -> None:
        """`reserve` is the last seconds, kept for shrinking, and the length of one turn at that."""
        self._ledger, self._workers, self._runs_max, self._shrink = ledger, workers, runs, shrink
        self._reserve = reserve
        self._patience = ledger.survey.bounds.patience
        self._deadline = time.monotonic() + seconds
        self._next = ledger.runs
        self._running: dict[Future[Any], int | Found] = {}
        self._arrived: dict[int, Outcome] = {}
        self._to_shrink = list[Found]()
        self._ended_by = ""

    def begin(self) -> None:
        """Hand out the first plans ahead of `run`, so that other processes start while this one is busy."""
        self._hand_out()

    def call_off_search(self) -> None:
        """`run` will then only shrink what the ledger has."""
        self._runs_max = 0
        self._running.clear()

    def _can_shrink(self, found: Found) -> bool:
        return not found.shrunk and found.symptom.kind != WORKER_DIED and self._shrink(found)

    def run(self, progress: Callable[[Ledger], object]) -> str:
        """Gives what ended it, if it was not the number of runs."""
        saved_at = time.monotonic()
        self._to_shrink += filter(self._can_shrink, self._ledger.found.values())
        try:
            while self._hand_out():
                # A short wait, since on Windows nothing else lets Ctrl-C through.
                done, _ = wait(self._running, timeout=0.25, return_when=FIRST_COMPLETED)
                with ctrl_c_deferred():
                    for future in done:
                        self._collect(future)
                    if self._enter_arrivals() or time.monotonic() > saved_at + _SAVE_SECONDS:
                        self._ledger.save()
                        saved_at = time.monotonic()
                progress(self._ledger)
        except KeyboardInterrupt:
            self._ended_by = "interrupt"
        finally:
            with ctrl_c_deferred():
                self._ledger.save()
        return self._ended_by

    def _hand_out(self) -> bool:
        """Keep the workers busy, and say whether there is anything to wait for."""
        ledger, left = self._ledger, self._deadline - time.monotonic()
        if left <= 0:
            self._ended_by = self._ended_by or "time"
            return left > -_GRACE_SECONDS and any(isinstance(each, Found) for each in self._running.values())
        if left <= self._reserve:
            self._ended_by = self._ended_by or "time"
        left = min(left, self._reserve or left)
        while len(self._running) < self._workers.slots:
            if self._to_shrink:
                found = self._to_shrink.pop(0)
                task = partial(shrink_plan, found.plan, found.symptom, found.digest, self._patience, left)
                self._running[self._workers.submit(task)] = found
            elif not self._ended_by and self._next < min(self._runs_max, ledger.runs + len(ledger.ahead)):
                future = self._workers.submit(partial(explore, ledger.scenario(self._next), self._patience))
                self._running[future] = self._next
                self._next += 1
            else:
                break
        searching = self._ended_by in ("", "time")
        return any(isinstance(each, Found) or searching for each in self._running.values())

    def _collect(self, future: "Future[Any]") -> None:
        work = self._running.pop(future)
        if isinstance(work, int):
            self._arrived[work] = outcome_of(future)
            return
        with suppress(WorkerDied):  # a smaller plan ended the process, so the failure stays as it was found
            if (shrunk := future.result()) is None:
                self._ledger.tallies["unrepeatable"][work.symptom.kind] += 1
                return
            work.plan, work.symptom = shrunk.plan, shrunk.symptom
            work.digest, work.shrunk = shrunk.digest, shrunk.finished
            self._ledger.save_failure(work)
            if self._reserve and not work.shrunk and count_steps(work.plan) > _SHORT_ENOUGH:
                self._to_shrink.append(work)  # after the others have had their turn

    def _enter_arrivals(self) -> bool:
        new = []
        while self._ended_by in ("", "time") and self._ledger.runs in self._arrived:
            outcome = self._arrived.pop(self._ledger.runs)
            new += self._ledger.enter(outcome)
            self._ended_by = next(
                (each.kind for each in outcome.symptoms if each.kind in _FATAL), self._ended_by
            )
        self._to_shrink += filter(self._can_shrink, new)
        return bool(new)


@contextmanager
def ctrl_c_deferred() -> Iterator[None]:
    """So that the ledger is never saved with half a run in it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def check_limits(
    runs: int | None, seconds: float | None, seed: int | None, jobs: int, scheduler: str | None
) -> None:
    given = {"runs": runs, "seconds": seconds, "seed": seed}
    for name, kind in (("runs", _RUNS), ("seconds", _SECONDS), ("seed", kinds.SEED)):
        if given[name] is not None:
            convert_item(given, name, kind.convert, None)  # type: ignore[arg-type]
    if scheduler and jobs:
        raise BadInput("give either a number of jobs or a scheduler, whose workers decide that number")


def workers_for(survey: Survey, sources: Sequence[ModSource], jobs: int, scheduler: str | None) -> Workers:
    if not scheduler:
        return start_workers(sources, jobs)
    from harness.fuzz.cluster import Cluster

    return Cluster(scheduler, mod_paths(sources), survey.cast | {"steps": survey.story})


def fuzz(
    scenario: Scenario | str | os.PathLike[str],
    *,
    mods: Iterable[ModSource] = (),
    runs: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    jobs: int = 0,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    shrink: bool = True,
    compare: bool = False,
    progress: Callable[[int, int], object] = lambda runs, failures: None,
) -> FuzzReport:
    """Search for stories in which a scenario's cast breaks, and shrink each distinct failure.

    It ends after `runs` runs in all or `seconds` of wall time, whichever comes first; by default, 200 runs.
    `jobs` processes or a Dask `scheduler` need `mods` as paths; by default it runs in this process.
    `out` is a folder for the failures and the campaign's state, from which it can `resume`.
    With `compare`, some runs are of one story in several arrangements, which should end alike.
    """
    check_limits(runs, seconds, seed, jobs, scheduler)
    started, sources = time.monotonic(), list(mods)
    survey = Survey(as_scenario(scenario), mod_classes(sources))
    ledger = Ledger(
        survey,
        survey.cast["seed"] if seed is None else seed,
        None if out is None else Path(out),
        compare=compare,
    )
    if resume:
        ledger.resume(seed)
    elif ledger.folder and ledger.folder.name != FAILURES_FOLDER:  # which every scenario shares
        ledger.refuse_to_replace_another()
    runs_before = ledger.runs
    workers = workers_for(survey, sources, jobs, scheduler)
    with closing(workers):
        ledger.save()  # a folder that cannot be written is better known now
        left = started + seconds - time.monotonic() if seconds else math.inf
        campaign = Campaign(
            ledger, workers, runs or (math.inf if seconds else DEFAULT_RUNS), left, lambda found: shrink
        )
        ended_by = campaign.run(lambda ledger: progress(ledger.runs, len(ledger.found)))
    return FuzzReport(ledger, ended_by, ledger.runs - runs_before, time.monotonic() - started)
