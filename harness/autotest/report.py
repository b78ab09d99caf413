"""What a test came to, on one screen or as JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from harness.autotest.bugs import Bug
from harness.autotest.checks import Check
from harness.files import printable
from harness.fuzz.comparing.telling import step_in_words
from harness.fuzz.controls import TYPED
from harness.fuzz.coverage import mod_lines
from harness.fuzz.ledger import Ledger
from harness.fuzz.report import block
from harness.judging.assessment import concluded
from harness.world.world import World
from peers.frameworks import Mod
from peers.game.basics.profiles import DEFAULT_PROFILE

_BUGS_IN_FULL_MAX, _STEPS_SHOWN_MAX = 3, 12
_OLDER = f"since it breaks on {DEFAULT_PROFILE} even alone"
_ENDINGS = {"runs": "", "time": "", "interrupt": "; interrupted"}


class ModReport:
    """`bugs` are the mod's. `doubts` are failures that trace to a gap or an error of zdolab's."""

    def __init__(
        self,
        ledger: Ledger,
        sources: Mapping[Any, Sequence[type[Mod]]],
        checks: list[Check],
        found: list[Bug],
        accepted: list[Bug],
        ended_by: str,
        seconds: float,
    ) -> None:
        self.paths = [str(path) for path in sources]
        self.mods = [mod for each in sources.values() for mod in each]
        self.runs, self.seed, self.notes = ledger.runs, ledger.seed, ledger.notes
        self.checks, self.accepted, self.ended_by, self.seconds = checks, accepted, ended_by, seconds
        self.errors = [bug for bug in found if bug.is_ours]
        self.doubts = [bug for bug in found if bug.failure.gap or bug in self.errors]
        self.bugs = [bug for bug in found if bug not in self.doubts]
        causes = [bug.failure.gap for bug in found if bug not in self.errors]
        self.assessment = concluded(ledger.assessment, causes)
        shortfalls = {
            "met an error in zdolab itself": self.errors,
            "was interrupted": ended_by == "interrupt" and not self.bugs,
            "got no further than the first checks": not self.runs,
        }
        if why := next((why for why, is_so in shortfalls.items() if is_so), None):
            self.assessment = replace(self.assessment, idle=(*self.assessment.idle, ("the test", why)))
        self.verdict = self.assessment.verdict
        self.warnings = [
            f"{n} plans were not run: {why}" for why, n in ledger.tallies["refused"].most_common(2)
        ]
        self.lines = {place: ledger.lines[place] for place in mod_lines(self.mods, World().trace)}
        """For each file and line of C# that holds a statement, how many runs reached it."""
        self._cast, self._texts = ledger.survey.cast, ledger.survey.texts

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "runs": self.runs,
            "failures": [_bug_json(bug) for bug in self.bugs],
            **self.assessment.to_json(),
            "doubts": [_bug_json(bug) for bug in self.doubts],
            "accepted": [_bug_json(bug) for bug in self.accepted],
            "checks": [check._asdict() for check in self.checks],
            "notes": [{"kind": kind, "message": text} for kind, text in self.notes.items()],
            "warnings": self.warnings,
            "seed": self.seed,
            "ended_by": self.ended_by,
            "seconds": round(self.seconds, 3),
        }

    def __str__(self) -> str:
        title = ", ".join(f"{mod.name} {mod.variant or mod.version}" for mod in self.mods)
        checks = "; ".join(
            f"{name}: {', '.join(filter(None, ['' if ok else 'FAILED', remark])) or 'ok'}"
            for name, ok, remark in self.checks
        )
        in_full = (self.bugs or self.doubts)[:_BUGS_IN_FULL_MAX]
        others = [bug for bug in (*self.bugs, *self.doubts) if bug not in in_full]
        blocks = [
            block(title, [f"Tried with {self._set_up()}", f"Checked {checks}", self._recipes()]),
            *map(self._story, in_full),
            block(
                "Also", [f"{self._heading(bug)}{f', in {bug.file}' if bug.file else ''}" for bug in others]
            ),
            *(block(f"NOTE {kind}", [text]) for kind, text in self.notes.items()),
            block("Warnings", self.warnings),
            block("How much of the mod ran", [*self._line_count(), *self.assessment.lines()]),
            self._ending(),
        ]
        return "\n\n".join(filter(None, blocks))

    def _recipes(self) -> str:
        recipes = self._cast.get("fuzz", {}).get("recipes", ())
        said = ", ".join(f"{'makes' if each['makes'] else 'uses up'} {each['item']}" for each in recipes)
        return said and f"Took for meant, since it does so in single player: {said}"

    def _line_count(self) -> list[str]:
        return [f"Lines: {sum(map(bool, self.lines.values()))} of {len(self.lines)}"] if self.lines else []

    def _set_up(self) -> str:
        objects = [fields["prefab"] for fields in (self._cast.get("objects") or {}).values()]
        game = self._cast["game"]
        items = next(iter(self._cast["peers"].values()))["inventory"]
        typed = (
            f"{verb} {text.split()[0]}"
            for verb, name in TYPED.items()
            for text in self._texts.get(f"{verb}.{name}", ())
        )
        parts = [
            "a server and two players" + ("" if game == DEFAULT_PROFILE else f" on game {game}, {_OLDER}"),
            ", ".join(dict.fromkeys(objects)),
            ", ".join(items),
            ", ".join([*dict.fromkeys(typed)][:8]),
        ]
        return "; ".join(filter(None, parts))

    def _heading(self, bug: Bug) -> str:
        failure = bug.failure
        label = "BUG" if bug in self.bugs else "ERROR IN ZDOLAB" if bug in self.errors else "INCONCLUSIVE"
        return f"{label} {failure.kind} ({failure.subject})" + (
            f" at {failure.source}" if failure.source else ""
        )

    def _story(self, bug: Bug) -> str:
        failure = bug.failure
        steps = [
            f"{n}. {step_in_words(step)}" for n, step in enumerate(failure.scenario.data.get("steps", ()), 1)
        ]
        if failure.steps > _STEPS_SHOWN_MAX:
            steps = [f"It takes {failure.steps} steps so far; `zdolab shrink` may find fewer."]
        lines = [block(self._heading(bug), [failure.message])]
        lines += [f"    {printable(line)}" for line in failure.detail.splitlines() or steps]
        if bug.file:
            mods = " ".join(f"--mod {_quoted(path)}" for path in self.paths)
            lines.append(printable(f"  Run it again: zdolab run {_quoted(str(bug.file))} {mods}"))
        return "\n".join(lines + ([printable(f"  Report: {bug.report}")] if bug.report else []))

    def _ending(self) -> str:
        count = len(self.bugs)
        found = f"{count} bug{'s' * (count > 1)}" if count else "no bug"
        known = f", and {len(self.accepted)} in the baseline," if self.accepted else ""
        ending = _ENDINGS.get(self.ended_by, f"; ended by {self.ended_by}")
        runs = f"{self.runs} run{'s' * (self.runs != 1)}"
        facts = f"seed {self.seed}; {self.seconds:.0f} s{ending}"
        return f"{self.verdict.upper()}: {found}{known} in {runs} ({facts})"


def _quoted(path: str) -> str:
    """Double quotes, which every shell on every system knows."""
    return f'"{path}"' if " " in path else path


def _bug_json(bug: Bug) -> dict[str, Any]:
    facts = {
        name: getattr(bug.failure, name) for name in ("kind", "subject", "steps", "source", "message", "gap")
    }
    files = {name: str(path) if path else None for name, path in (("file", bug.file), ("report", bug.report))}
    return facts | files | {"also": [{"kind": kind, "subject": subject} for kind, subject in bug.also]}
