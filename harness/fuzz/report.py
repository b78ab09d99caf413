"""What a campaign found, reached and never reached."""

import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

from harness.detectors.looking import listing
from harness.files import dump_yaml, printable
from harness.fuzz.coverage import SITUATIONS
from harness.fuzz.failures import Failure
from harness.fuzz.ledger import SUBJECTS_PER_KIND_MAX, Found, Ledger
from harness.judging.assessment import concluded

_STEPS_SHOWN_MAX = 14
_ENDINGS = {"interrupt": "interrupted", "time": "out of time"}


class FuzzReport:
    """`reached`, `moves` and `marks` count the runs that had each thing. `never` lists what none had."""

    def __init__(self, ledger: Ledger, ended_by: str, new_runs: int, seconds: float) -> None:
        survey = ledger.survey
        self.runs, self.seed = ledger.runs, ledger.seed
        self.ended_by = ended_by or "runs"
        """`runs`, `time`, `interrupt`, or the kind of a failure that ends a campaign."""
        self.failures: list[Failure] = [found.failure() for found in ledger.found.values()]
        self.assessment = concluded(ledger.assessment, [failure.gap for failure in self.failures])
        """How much of the mods ran in all the runs together, and what zdolab lacked."""
        self.verdict = self.assessment.verdict
        self.reached = dict(ledger.tallies["reached"].most_common())
        self.moves = dict(sorted(ledger.tallies["moves"].items()))
        self.marks = dict(sorted(ledger.tallies["marks"].items()))
        fired = {*self.marks, *(name.rpartition(".")[2] for name in self.marks)}
        possible = [verb for verb in survey.verbs if "." in verb or survey.suits(verb)]
        self.never = {
            "reached": [each for each in SITUATIONS if each not in self.reached],
            "moves": [verb for verb in possible if survey.allows(verb) and verb not in self.moves],
            "marks": [each for each in dict.fromkeys(survey.marks) if each not in fired],
        }
        self.warnings = [
            *survey.warnings,
            *(f"{heading}: {text}" for heading, text in ledger.notes.items()),
            *(f"{runs} plans were not run: {why}" for why, runs in ledger.tallies["refused"].most_common(3)),
            *(
                f"{kind} has more than {SUBJECTS_PER_KIND_MAX} subjects; the others were not saved"
                for kind in ledger.tallies["unsaved"]
            ),
            *(
                f"a run with {kind} did not repeat, so it is not shrunk; a mod has changed, or uses the wall "
                "clock, global state, or chance other than `self.random`"
                for kind in ledger.tallies["unrepeatable"]
            ),
        ]
        self._ledger, self._new_runs, self._seconds = ledger, new_runs, seconds

    def _file(self, found: Found) -> str | None:
        return None if self._ledger.folder is None else str(self._ledger.folder / found.name)

    def to_json(self) -> dict[str, Any]:
        failures = [
            {"kind": failure.kind, "file": self._file(found), "steps": failure.steps}
            | {
                name: getattr(failure, name)
                for name in ("subject", "message", "digest", "shrunk", "source", "gap")
            }
            | {"seed": found.plan["seed"], "first_run": found.run, "runs": found.runs}
            | {"also": [{"kind": kind, "subject": subject} for kind, subject in found.also]}
            for failure, found in zip(self.failures, self._ledger.found.values(), strict=True)
        ]
        names = ("seed", "ended_by", "reached", "moves", "marks", "never", "warnings")
        timing = {"seconds": round(self._seconds, 3), "sim_seconds": round(self._ledger.sim_seconds, 3)}
        return (
            {"runs": self.runs, "failures": failures}
            | {name: getattr(self, name) for name in names}
            | timing
            | self.assessment.to_json()
        )

    def __str__(self) -> str:
        never = [f"{what}: {', '.join(names)}" for what, names in self.never.items() if names]
        blocks = [
            block("Reached, in how many runs", [_counts(self.reached)]),
            block("Moves", [_counts(self.moves)]),
            block("Marks", [_counts(self.marks)]),
            block("Never fired", [line.replace("reached:", "situations:", 1) for line in never]),
            block("Warnings", self.warnings),
            *map(self._story, self.failures, self._ledger.found.values()),
            block("How much of the mods ran", self.assessment.lines()),
            self._verdict(),
        ]
        return "\n\n".join(filter(None, blocks))

    def _story(self, failure: Failure, found: Found) -> str:
        size = f"{'shrunk to' if failure.shrunk else 'not fully shrunk:'} {failure.steps} steps"
        often = f"In {found.runs} of {self.runs} runs, first in run {found.run}"
        facts = f"{often}; seed {found.plan['seed']}; {size}"
        where = f" at {failure.source}" if failure.source else ""
        title = f"{'INCONCLUSIVE' if failure.gap else 'FAILURE'} {failure.kind} ({failure.subject}){where}"
        others = list(dict.fromkeys(subject for _, subject in found.also if subject != failure.subject))
        also = f"The same cause hit {listing(others)}." if others else ""
        lines = [block(title, [failure.message, also, facts])]
        if failure.detail:
            lines += [f"  {printable(line)}" for line in failure.detail.splitlines()]
        elif 0 < failure.steps <= _STEPS_SHOWN_MAX:
            lines += [f"  {line}" for line in dump_yaml({"steps": found.plan["steps"]}).splitlines()[1:]]
        return "\n".join(lines + ([f"  Saved as {printable(file)}"] if (file := self._file(found)) else []))

    def _verdict(self) -> str:
        count = len(self.failures)
        found = f"{count} distinct failure{'s' * (count > 1)}" if count else "No failure"
        pace = f"{self._seconds:.1f} s, {self._new_runs / max(self._seconds, 0.001):.1f} runs a second"
        ending = _ENDINGS.get(self.ended_by, f"ended by {self.ended_by}")
        remarks = [f"seed {self.seed}", pace, *[ending] * (self.ended_by != "runs")]
        found = f"INCONCLUSIVE: {found[0].lower()}{found[1:]}" if self.verdict == "inconclusive" else found
        return f"{found} in {self.runs} run{'s' * (self.runs != 1)} ({'; '.join(remarks)})"


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.items())


def block(title: str, lines: Iterable[str]) -> str:
    wrapped = [
        textwrap.fill(
            printable(line), 110, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
        )
        for line in lines
        if line
    ]
    return "\n".join([printable(title), *wrapped]) if wrapped else ""
