"""All that a campaign has learned and found, and the folder that keeps it."""

import hashlib
import itertools
import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from harness.errors import BadInput
from harness.files import safe_filename, write_atomic
from harness.fuzz.failures import Failure
from harness.fuzz.planner import Planner
from harness.fuzz.plans import Plan, leaves
from harness.fuzz.survey import Survey
from harness.fuzz.trial import Outcome, Symptom
from harness.judging.assessment import Assessment, combined
from harness.scenario.fuzz_section import Bounds
from netem import random_stream

STATE_FORMAT = 1
STATE_FILE = "campaign.json"
SUBJECTS_PER_KIND_MAX = 10
_ALSO_MAX = 100
_LAG_MIN, _LAG_MAX = 8, 256
_OPENING_ROUND = 4
# A comparison is about five runs, so it then takes as long as the plans between two of them.
_RUNS_PER_COMPARISON = 5


@dataclass
class Found:
    """One distinct failure."""

    plan: Plan
    symptom: Symptom
    digest: str
    run: int
    """The first run that showed it, counted from 1."""
    name: str
    runs: int = 1
    shrunk: bool = False
    saved: str = ""
    """The text that this campaign last wrote for it."""
    also: list[tuple[str, str]] = field(default_factory=list)
    """The other symptoms that have its root, by kind and subject."""

    @property
    def keys(self) -> list[tuple[str, str]]:
        return [self.symptom.key, *self.also]

    def failure(self) -> Failure:
        return Failure.of(self.plan, self.symptom, self.digest, self.shrunk)


def _text_at(file: Path) -> str | None:
    try:
        return file.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return "unreadable" if file.exists() else None


def _fingerprint(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


class Ledger:
    """Outcomes are entered in the order of their runs, and a plan is drawn a fixed number of runs ahead.

    So what is drawn depends neither on how many workers there are nor on which is quickest.
    """

    def __init__(
        self,
        survey: Survey,
        seed: int,
        folder: Path | None,
        planner: type[Planner] = Planner,
        *,
        compare: bool = False,
        opening: Sequence[Plan] = (),
        is_meant: Callable[[Plan, Symptom], bool] = lambda plan, symptom: False,
    ) -> None:
        """`opening` plans take most of the first turns. `compare` gives some turns to comparisons.

        `is_meant` is asked about each new failure, and may dismiss it.
        """
        self._compare, self._opening, self._is_meant = compare, opening, is_meant
        self.notes: dict[str, str] = {}
        self.lines: Counter[tuple[str, int]] = Counter()
        """How many runs have reached each line of C#, since the campaign was started or resumed."""
        self.survey, self.seed, self.folder = survey, seed, folder
        self.planner = planner(survey)
        self.runs = 0
        self.ahead: list[Plan] = []
        """The plans drawn for the runs after the last that was entered."""
        self.found: dict[tuple[str, str], Found] = {}
        self.sim_seconds = 0.0
        self.assessment: Assessment | None = None
        """Of all the runs together."""
        self.tallies: dict[str, Counter[str]] = {
            name: Counter() for name in ("reached", "moves", "marks", "refused", "unsaved", "unrepeatable")
        }
        given = {
            name: value for name, value in vars(survey.bounds).items() if value != getattr(Bounds(), name)
        }
        self._identity = _fingerprint([survey.cast, survey.story, survey.invariants, given])
        self._draw_ahead()

    def _draw_ahead(self) -> None:
        while len(self.ahead) < min(_LAG_MAX, max(_LAG_MIN, self.runs // 4)):
            index = self.runs + len(self.ahead)
            draw, (rounds, turn) = random_stream(self.seed, "plan", str(index)), divmod(index, _OPENING_ROUND)
            if turn < _OPENING_ROUND - 1 and index - rounds < len(self._opening):
                self.ahead.append(self._opening[index - rounds])
            elif self._compare and index % _RUNS_PER_COMPARISON == 1:
                self.ahead.append(self.planner.draw_comparison(draw, index == 1))
            else:
                self.ahead.append(self.planner.draw(draw, index == 0))

    def scenario(self, index: int) -> Plan:
        return self.planner.healed(self.ahead[index - self.runs])

    def enter(self, outcome: Outcome) -> list[Found]:
        """Enter the next run's outcome, and give the failures that are new."""
        whole, plan = self.scenario(self.runs), self.ahead[0]
        new = self.note(whole, outcome)
        self.planner.learn(plan, outcome)
        done = {step["do"] for step, was in zip(leaves(plan["steps"]), outcome.done, strict=False) if was}
        self.tallies["moves"].update(sorted(done))
        self.tallies["reached"].update(outcome.reached)
        for name, keys in (("marks", outcome.marks), ("refused", [outcome.refusal] * bool(outcome.refusal))):
            tally = self.tallies[name]
            tally.update(key for key in keys if key in tally or len(tally) < 1000)
        self.runs += 1
        del self.ahead[0]
        self._draw_ahead()
        return new

    def note(self, plan: Plan, outcome: Outcome) -> list[Found]:
        """Keep what a run showed, also one that the ledger did not draw, and give the new failures."""
        self.sim_seconds += outcome.seconds
        self.assessment = combined([self.assessment, outcome.assessment])
        self.lines.update(outcome.lines)
        self.notes = outcome.notes | self.notes
        plan = {key: value for key, value in plan.items() if key != "compare"}
        new, met = [], {}
        for symptom in outcome.symptoms:
            if known := self._known(symptom):
                met[known.symptom.key] = known
                if symptom.key not in known.keys and len(known.also) < _ALSO_MAX:
                    known.also.append(symptom.key)
            elif found := self._add(symptom, *outcome.shown_by.get(symptom.key, (plan, outcome.digest))):
                new.append(found)
        for known in met.values():
            known.runs += all(known is not each for each in new)
        return new

    def _known(self, symptom: Symptom) -> Found | None:
        """The failure with its kind and subject, or with its root."""
        known = self.found.get(symptom.key)
        if known and (symptom.gap or not known.symptom.gap):  # one that no gap explains takes its place
            return known
        return next((each for each in self.found.values() if symptom.root == each.symptom.root != ""), None)

    def _add(self, symptom: Symptom, plan: Plan, digest: str) -> Found | None:
        if self._is_meant(plan, symptom):
            return None
        is_full = sum(kind == symptom.kind for kind, _ in self.found) >= SUBJECTS_PER_KIND_MAX
        if is_full and symptom.key not in self.found:
            self.tallies["unsaved"][symptom.kind] += 1
            return None
        # Named after the plan too, so that no campaign replaces another's different failure.
        stem = safe_filename(f"{symptom.kind}-{symptom.subject}")[:70]
        name = f"{stem}-{_fingerprint([plan, symptom.key])[:6]}.yaml"
        self.found[symptom.key] = found = Found(plan, symptom, digest, self.runs + 1, name)
        self.save_failure(found)
        return found

    def save_failure(self, found: Found) -> None:
        """Only a file that this campaign wrote, and that nobody has edited since, is ever replaced."""
        if self.folder is None:
            return
        text, first = found.failure().to_yaml(self.folder), Path(found.name)
        for number in itertools.count(2):
            if _text_at(self.folder / found.name) in (None, text, found.saved):
                break
            found.name = first.with_stem(f"{first.stem}-{number}").name
        if _text_at(self.folder / found.name) != text:
            write_atomic(self.folder / found.name, text)
            found.saved = text

    def save(self) -> None:
        if self.folder:
            state = {
                "format": STATE_FORMAT,
                "zdolab": version("zdolab"),
                "identity": self._identity,
                "seed": self.seed,
                "runs": self.runs,
                "sim_seconds": self.sim_seconds,
                "tallies": self.tallies,
                "found": [vars(found) for found in self.found.values()],
                "ahead": self.ahead,
                "notes": self.notes,
                "assessment": self.assessment and self.assessment.to_state(),
                "planner": self.planner.state(),
            }
            write_atomic(self.folder / STATE_FILE, json.dumps(state))

    def refuse_to_replace_another(self) -> None:
        """Starting afresh overwrites the folder's state, and another scenario's could not be resumed."""
        if self.folder is None:
            return
        file = self.folder / STATE_FILE
        try:
            identity = json.loads(file.read_bytes())["identity"]
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            return  # there is nothing to resume
        if identity != self._identity:
            remedy = "choose another folder, or delete this file"
            raise BadInput(f"this campaign was of another scenario, or it has changed; {remedy}", str(file))

    def resume(self, seed: int | None) -> None:
        """Take up the campaign in the folder. `seed` is the one that the user asked for, if any."""
        if self.folder is None or not (file := self.folder / STATE_FILE).is_file():
            raise BadInput(
                "there is no campaign to resume here; start one without resuming", str(self.folder)
            )
        afresh = "start a new campaign, without resuming"
        try:
            state = json.loads(file.read_bytes())
            if state["format"] != STATE_FORMAT:
                message = (
                    f"format {state['format']!r} is not one that this zdolab reads; upgrade, or {afresh}"
                )
                raise BadInput(message, str(file))
            if state["identity"] != self._identity:
                raise BadInput(
                    f"this campaign was of another scenario, or it has changed; {afresh}", str(file)
                )
            if seed not in (None, state["seed"]):
                raise BadInput(
                    f"this campaign has seed {state['seed']}, not {seed}; drop the seed", str(file)
                )
            self.seed, self.runs, self.ahead = int(state["seed"]), int(state["runs"]), list(state["ahead"])
            self.sim_seconds = float(state["sim_seconds"])
            self.assessment = Assessment.from_state(state["assessment"]) if state.get("assessment") else None
            self.notes = dict(state.get("notes", {}))
            self.tallies = {name: Counter(state["tallies"][name]) for name in self.tallies}
            self.planner = type(self.planner)(self.survey, state["planner"])
            for each in state["found"]:
                found = Found(
                    **each | {"symptom": Symptom(*each["symptom"]), "name": Path(each["name"]).name}
                )
                found.also = [(kind, subject) for kind, subject in found.also]
                if "saved" not in each:  # a release that did not keep it wrote the file
                    found.saved = found.failure().to_yaml(self.folder)
                self.found[found.symptom.key] = found
        except BadInput:
            raise
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise BadInput(f"the campaign's state is damaged; {afresh}", str(file)) from None
