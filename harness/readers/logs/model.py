"""What a log says: each run of the game in it, with its plugins and joins."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import islice
from typing import Any, Literal, NamedTuple

from harness.readers.logs.known_lines import KnownLine
from harness.readers.logs.problems import Cause, Problem
from harness.readers.report import Report, count, some

JoinOutcome = Literal["accepted", "refused", "unknown"]

_MOST_OUTLINED = 12
_HARMLESS_SKIPS = ("a newer version exists", "of process filters")

GATE_NAMES = {
    "game": "the game",
    "jotunn": "Jotunn",
    "serversync": "ServerSync",
    "template": "a mod's own version check",
    "longhouse": "Longhouse Core",
    "custom": "a mod's own rule",
}


class Plugin(NamedTuple):
    name: str
    version: str


def is_harmless_skip(reason: str) -> bool:
    """Whether BepInEx left a plugin out as its author meant it to."""
    return any(each in reason for each in _HARMLESS_SKIPS)


class SyncVersions(NamedTuple):
    """What one end of a ServerSync check announces."""

    version: str
    minimum: str


@dataclass(frozen=True, slots=True)
class Refusal:
    """One gate's objection to one connection."""

    gate: str  # a key of GATE_NAMES
    problem: str  # see __str__
    mods: tuple[str, ...] = ()
    server_version: str | None = None
    client_version: str | None = None
    line: int = field(default=0, compare=False)
    without_jotunn: bool = False  # that end lacks the framework itself

    def __str__(self) -> str:
        subject = some(("Jotunn",) * self.without_jotunn + self.mods) or (
            "a mod" if self.gate != "game" else "version"
        )
        versions = f"{self.server_version or 'unknown'} on the server"
        if self.client_version:
            versions += f", {self.client_version} on the client"
        return {
            "missing_on_client": f"the client lacks {subject}",
            "missing_on_server": f"the server lacks {subject}",
            "version": f"{subject} is {versions}" if self.server_version else f"{subject} differs in version",
            "missing_or_version": f"the client lacks {subject} {self.server_version}",
            "build": f"{subject} is another build of the same version",
            "password": "wrong password",
            "banned": "banned, or not on the permit list",
            "full": "the server is full",
            "unstated": f"{some(self.mods) or 'it'} gives no detail",
        }[self.problem]


@dataclass(slots=True, eq=False)
class Join:
    """One connection, from its first line to its last."""

    line: int
    time: str | None
    outgoing: bool = False  # this log's game is the client
    peer: str | None = None
    socket: str | None = None  # a crossplay peer's socket is not named by its platform id
    character: str | None = None
    shook_hands: bool = False
    outcome: JoinOutcome = "unknown"
    status: str | None = None  # the game's ConnectionStatus, which only a client logs
    refusals: list[Refusal] = field(default_factory=list)
    remote_game: str | None = None
    remote_network: int | None = None
    remote_sync: dict[str, SyncVersions] = field(default_factory=dict)
    remote_versions: dict[str, str] = field(default_factory=dict)  # from mods' own checks
    suspects: list[Refusal] = field(default_factory=list)  # deduced from the versions exchanged
    overlapped: bool = False  # a line without an id had to be assigned by guess
    end: str | None = None  # left, timeout, closed, or unlogged when the same peer connected again
    end_line: int | None = None
    said: set[str] = field(default_factory=set)  # see Connections.once

    @property
    def reasons(self) -> list[str]:
        """What was logged, gate by gate. What can be deduced is in `suspects`."""
        by_gate: dict[str, list[str]] = {}
        for refusal in self.refusals:
            by_gate.setdefault(GATE_NAMES[refusal.gate], []).append(str(refusal))
        reasons = [f"{gate}: {some(texts, 2, '; ')}" for gate, texts in by_gate.items()]
        if self.status and self.outcome == "refused":
            unreached = self.status == "ErrorConnectFailed" and not self.shook_hands
            reasons.insert(0, self.status + (" (the server never answered)" if unreached else ""))
        return reasons

    def to_json(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome,
            "reason": ". ".join(self.reasons) or None,
            "line": self.line,
            "time": self.time,
            "peer": self.peer,
            "character": self.character,
            "status": self.status,
            "remote_game": self.remote_game,
            "refusals": [asdict(each) for each in self.refusals],
            "suspects": [asdict(each) for each in self.suspects],
            "overlapped": self.overlapped,
            "end": self.end,
        }

    def describe(self) -> Iterator[str]:
        who = " ".join(filter(None, (self.peer, self.character and f"({self.character})")))
        who = who if self.peer else self.character or "someone"
        ending = {"left": ", later left", "timeout": ", later timed out"}.get(self.end or "", "")
        verdict = {
            "accepted": "accepted" + ending,
            "refused": "refused" if self.reasons else "refused, with no reason logged",
            "unknown": "closed with no verdict logged" if self.end else "unfinished when the log ends",
        }[self.outcome]
        yield f"line {self.line}: {'to the server' if self.outgoing else who}: {verdict}"
        yield from (f"  {reason}" for reason in self.reasons)
        for suspect in self.suspects:
            yield f"  likely {GATE_NAMES[suspect.gate]}: {suspect}"
        if self.overlapped:
            yield "  uncertain: another join was under way, and some lines name no peer"


@dataclass(slots=True)
class Run:
    """One start of the game."""

    line: int
    process: str | None = None
    bepinex: str | None = None
    game: str | None = None  # with any suffix that a mod added
    network_version: int | None = None
    announced: int | None = None
    plugins: list[Plugin] = field(default_factory=list)
    guids: dict[str, str] = field(default_factory=dict)  # by name; only some builds of BepInEx log them
    skipped: list[tuple[Plugin, str]] = field(default_factory=list)
    own_sync: dict[str, SyncVersions] = field(default_factory=dict)
    own_checks: dict[str, str] = field(default_factory=dict)
    joins: list[Join] = field(default_factory=list)
    player: set[str] = field(default_factory=set)  # its own id and characters, in lower case
    characters: set[str] = field(default_factory=set)  # everyone's, also where no join shows
    has_start: bool = False
    loaded_world: bool = False
    opened_to_players: bool = False

    @property
    def role(self) -> str:
        """dedicated, host, client, solo, unknown; or server, when a cut log does not show which kind."""
        if self.process == "valheim_server":
            return "dedicated"
        if any(not each.outgoing for each in self.joins):
            return "host" if self.process else "server"
        if self.joins:
            return "client"
        if self.opened_to_players:
            return "host"
        return "solo" if self.loaded_world and self.process else "unknown"

    @property
    def lists_every_plugin(self) -> bool:
        if self.announced is None:  # the game got to its menu with no word from BepInEx
            return (
                self.has_start
                and self.game is not None
                and not (self.bepinex or self.plugins or self.own_sync)
            )
        return len(self.plugins) + len(self.skipped) >= self.announced

    @property
    def is_empty(self) -> bool:
        return not (self.game or self.plugins or self.joins or self.skipped or self.announced is not None)

    def summary(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "network_version": self.network_version,
            "role": self.role,
            "bepinex": self.bepinex,
            "plugins_announced": self.announced,
        }

    def describe(self, is_outline: bool = False) -> Iterator[str]:
        """An outline leaves out what went well, and all but the last refusals."""
        network = f" (network version {self.network_version})" if self.network_version else ""
        yield f"game {self.game or 'version not logged'}{network}, role: {self.role}"
        announced = "" if self.announced is None else f" of {self.announced} announced"
        is_silent = self.announced is None and not (self.plugins or self.lists_every_plugin)
        yield "plugins not logged" if is_silent else f"{count(len(self.plugins), 'plugin')} loaded{announced}"
        for (name, version), why in self.skipped:
            if not (is_outline and is_harmless_skip(why)):
                yield f"  not loaded: {name} {version}, because {why}"
        outcomes = Counter(each.outcome for each in self.joins)
        tally = ", ".join(f"{number} {outcome}" for outcome, number in sorted(outcomes.items()))
        yield count(len(self.joins), "join") + (f": {tally}" if tally else "")
        troubled = [each for each in self.joins if each.outcome != "accepted" or each.end == "timeout"]
        for join in troubled[-_MOST_OUTLINED:] if is_outline else self.joins:
            yield from (f"  {line}" for line in join.describe())
        if self.plugins and not is_outline:
            yield "plugins:"
            yield from (f"  {name} {version}" for name, version in self.plugins)


@dataclass
class LogReport(Report):
    kind = "log"

    runs: list[Run] = field(default_factory=list)
    known_lines: dict[KnownLine, list[int]] = field(default_factory=dict)  # [first line, count]
    dropped_outcomes: Counter[str] = field(default_factory=Counter)
    identifiers: dict[str, str] = field(default_factory=dict)  # personal detail: what it is
    problems_by_cause: dict[Cause, Problem] = field(default_factory=dict)
    exception_count: int = 0
    ungrouped: int = 0  # exceptions and errors past the limit of causes

    @property
    def ranked_problems(self) -> list[Problem]:
        return sorted(self.problems_by_cause.values(), key=lambda each: each.rank)

    @property
    def latest(self) -> Run:
        return self.runs[-1]

    def facts(self) -> dict[str, Any]:
        joins = [join for run in self.runs for join in run.joins]
        outcomes = self.dropped_outcomes + Counter(each.outcome for each in joins)
        return self.latest.summary() | {
            "exception_count": self.exception_count,
            "problems": [each.to_json() for each in self.ranked_problems],
            "plugins": [each._asdict() for each in self.latest.plugins],
            "skipped": [plugin._asdict() | {"reason": why} for plugin, why in self.latest.skipped],
            "joins": [each.to_json() for each in joins],
            "join_counts": {each: outcomes[each] for each in ("accepted", "refused", "unknown")},
            "runs": [
                run.summary() | {"line": run.line, "plugins": len(run.plugins), "joins": len(run.joins)}
                for run in self.runs
            ],
            "known_lines": [
                known._asdict() | {"line": line, "count": times}
                for known, (line, times) in self.known_lines.items()
            ],
        }

    def lines(self) -> Iterator[str]:
        return self._lines(is_outline=False)

    def outline(self) -> Iterator[str]:
        return self._lines(is_outline=True)

    def problems(self) -> Iterator[str]:
        return islice(self.outline(), 1, None)

    def _lines(self, is_outline: bool) -> Iterator[str]:
        yield "game log"
        yield from self._problem_lines(is_outline)
        yield from self.explain_known_lines()
        for run in self.runs[-_MOST_OUTLINED:] if is_outline else self.runs:
            if len(self.runs) > 1:
                yield f"run from line {run.line}:"
            yield from (f"  {line}" if len(self.runs) > 1 else line for line in run.describe(is_outline))

    def _problem_lines(self, is_outline: bool) -> Iterator[str]:
        problems = self.ranked_problems
        if not problems:
            return
        shown = problems[:_MOST_OUTLINED] if is_outline else problems
        errors = sum(each.count for each in problems) + self.ungrouped - self.exception_count
        yield f"{count(self.exception_count, 'exception')} and {count(errors, 'other error')}"
        for mod in dict.fromkeys(each.cause.mod for each in shown):
            yield f"  {mod or 'no mod named'}:"
            for problem in (each for each in shown if each.cause.mod == mod):
                yield f"    {problem.headline()}"
                yield f"      {problem.quotation()}"
        if rest := sum(each.count for each in problems[len(shown) :]) + self.ungrouped:
            yield f"  and {rest} more, of other causes"

    def explain_known_lines(self) -> Iterator[str]:
        for known, (line, times) in self.known_lines.items():
            see = f" See `zdolab run {known.scenario}`." if known.scenario else ""
            yield f'"{known.start}" ({count(times, "time")}, from line {line}): {known.meaning}.{see}'
