"""One pass over a log, in bounded memory."""

import re
from collections.abc import Iterable

from harness.readers.logs import connections, gates
from harness.readers.logs.connections import MOST_FACTS, Connections
from harness.readers.logs.exceptions import Exceptions
from harness.readers.logs.gates import Gates
from harness.readers.logs.known_lines import KNOWN_LINES
from harness.readers.logs.lines import Line, split_lines
from harness.readers.logs.model import Join, LogReport, Plugin, Run
from harness.readers.logs.rules import Rules, first_word

# Past this much detail, the oldest runs and joins are only counted.
DETAIL_BYTES = 40_000_000
_LINES_BETWEEN_TRIMS = 10_000
_FACT_BYTES = 250

_USER_FOLDER = re.compile(r"[/\\](?:Users|home)[/\\]+([^/\\:]{1,60})[/\\]", re.IGNORECASE)
_PLUGIN = r"\[(?P<name>.+?) (?P<version>\d[\w.+-]*)\](?: \((?P<guid>[^()]{1,200})\))?"

rules = Rules()


def read_log(raw_lines: Iterable[str]) -> LogReport | None:
    """None if nothing in the text comes from the game or BepInEx."""
    reader = _Reader()
    for line in split_lines(raw_lines):
        reader.take(line)
    return reader.finish()


class _Reader:
    def __init__(self) -> None:
        self._report = LogReport()
        self._is_log = False
        self._has_game_lines = False
        self._lines_matched = 0
        self._last_matched = Line(0, "", None, None)
        self._was_trimmed = False
        self._start_run(1)

    def _start_run(self, line_number: int) -> None:
        self._run = Run(line_number)
        self._report.runs.append(self._run)
        self._connections = Connections(self._run)
        self._gates = Gates(self._connections)
        self._exceptions = Exceptions(self._report, self._run)
        self._tables = ((connections.rules, self._connections), (gates.rules, self._gates), (rules, self))

    def take(self, line: Line) -> None:
        text = line.text
        if line.stamp:
            self._is_log = self._has_game_lines = True
        elif line.source:
            self._is_log = True
        if continuation := self._gates.continuation:
            if not text or (line.stamp is None and continuation(line)):
                return
            self._gates.continuation = None
        if not text:
            return
        if ("sers" in text or "home" in text) and (folder := _USER_FOLDER.search(text)):
            self._remember(line, user=folder[1])
        if self._exceptions.take(line):
            return
        word = first_word(text)
        for table, owner in self._tables:
            if found := table.find(word, text):
                if not self._is_echo(line):
                    found[0](owner, line, **found[1])
                    self._count_match()
                return
        if "ISCONNECTING" in text.upper():
            self._gates.try_own_rule(line)
        elif line.is_error:
            self._exceptions.take_error(line)

    def _is_echo(self, line: Line) -> bool:
        """A server's console shows each game line twice: bare, and under BepInEx's tag."""
        last = self._last_matched
        echo = (line.text, line.stamp) == (last.text, last.stamp) and bool(line.source) != bool(last.source)
        self._last_matched = Line(0, "", None, None) if echo else line
        return echo

    def _count_match(self) -> None:
        self._is_log = True
        self._lines_matched += 1
        if self._lines_matched % _LINES_BETWEEN_TRIMS == 0:
            self._trim()

    def _trim(self) -> None:
        """Keep the newest detail that fits. The cost is bounded by what is kept, so reading stays linear."""
        runs = self._report.runs
        room = DETAIL_BYTES
        for run_index in reversed(range(len(runs))):
            run = runs[run_index]
            room -= _run_bytes(run)
            kept = 0
            while kept < len(run.joins) and room > 0:
                kept += 1
                room -= _join_bytes(run.joins[-kept])
            if room <= 0:
                first_kept = len(run.joins) - kept
                dropped = [join for each in runs[:run_index] for join in each.joins] + run.joins[:first_kept]
                self._report.dropped_outcomes.update(join.outcome for join in dropped)
                del run.joins[:first_kept], runs[:run_index]
                self._was_trimmed = True
                return

    def finish(self) -> LogReport | None:
        self._exceptions.finish()
        if not (self._is_log or self._exceptions.saw_a_stack):
            return None
        self._connections.finish()
        report = self._report
        if len(report.runs) > 1 and self._run.is_empty:
            report.runs.pop()
        report.notes += self._notes()
        return report

    def _notes(self) -> Iterable[str]:
        runs = self._report.runs
        if self._was_trimmed:
            dropped = self._report.dropped_outcomes.total()
            yield f"the log is long: its oldest runs are left out, and the first {dropped} joins only counted"
        elif not runs[0].has_start:
            yield "the start of the log is missing, so there may be more plugins than it shows"
        if len(runs) > 1:
            yield f"the file holds {len(runs)} runs of the game; the last gives the version and plugins"
        if runs[-1].announced is not None and not runs[-1].lists_every_plugin:
            yield "the log ends, or has a gap, before every announced plugin has loaded"
        elif not self._has_game_lines and runs[-1].bepinex:
            yield (
                "the game's own lines are missing, and with them its version and most of each join; "
                "ask for Player.log, or for WriteUnityLog = true in BepInEx.cfg"
            )

    @rules.on(r"Mono path\[0\]", r"Initialize engine version")
    def _engine_started(self, line: Line) -> None:
        if not self._run.is_empty:
            self._connections.finish()
            self._exceptions.finish()
            self._start_run(line.number)
        self._run.has_start = True

    @rules.on(r"BepInEx (?P<version>\d[\w.-]*) - (?P<process>\w+)")
    def _banner(self, line: Line, version: str, process: str) -> None:
        self._engine_started(line)
        self._run.bepinex, self._run.process = version, process.lower()

    @rules.on(r"(?P<number>\d{1,6}) plugins? to load")
    def _announced(self, line: Line, number: str) -> None:
        self._engine_started(line)
        self._run.announced = int(number)

    @rules.on(rf"Loading {_PLUGIN}$")
    def _loading(self, line: Line, name: str, version: str, guid: str | None) -> None:
        if (line.source or "BepInEx").lower() == "bepinex" and len(self._run.plugins) < MOST_FACTS:
            self._run.plugins.append(Plugin(name, version))
            self._run.guids |= {name: guid} if guid else {}
            self._exceptions.finish()
            self._exceptions.loading = name

    @rules.on(r"Chainloader startup complete")
    def _all_loaded(self, line: Line) -> None:
        self._exceptions.loading = None

    @rules.on(rf"Skipping {_PLUGIN} because (?P<why>.+)", rf"Could not load {_PLUGIN} because (?P<why>.+)")
    def _skipped(self, line: Line, name: str, version: str, guid: str | None, why: str) -> None:
        if len(self._run.skipped) < MOST_FACTS:
            self._run.skipped.append((Plugin(name, version), why))

    @rules.on(rf"Error loading {_PLUGIN}")
    def _failed(self, line: Line, name: str, version: str, guid: str | None) -> None:
        if self._run.plugins[-1:] == [(name, version)]:
            self._run.plugins.pop()
        self._skipped(line, name, version, guid, "it threw an exception")

    @rules.on(r"Valheim version: ?(?:[a-z]+-)?(?P<game>\d\S*)(?: \(network version (?P<network>\d{1,9})\))?")
    def _game_version(self, line: Line, game: str, network: str | None) -> None:
        self._run.game, self._run.network_version = game, int(network) if network else None

    @rules.on(r"Steam game server initialized", r"Game server connected")
    def _dedicated(self, line: Line) -> None:
        self._run.process = self._run.process or "valheim_server"

    @rules.on(r"Steam initialized, persona: ?(?P<name>.*)")
    def _player_signed_in(self, line: Line, name: str) -> None:
        self._run.process = self._run.process or "valheim"
        self._remember(line, name=name)

    @rules.on(r"Loading player profile (?P<name>.+)", r'PlayFab custom ID set to "(?:Steam_)?(?P<id>\w+)"')
    def _player_named(self, line: Line, **details: str) -> None:
        self._remember(line, **details)
        if len(self._run.player) < 8:
            self._run.player.update(each.lower() for each in details.values())

    @rules.on(r"Registering lobby")
    def _opened(self, line: Line) -> None:
        self._run.opened_to_players = True

    @rules.on(r"Load world:? (?P<world>.{1,100}?)(?: \((?P<file>.{1,100})\))?$")
    def _world_loaded(self, line: Line, world: str, file: str | None) -> None:
        self._run.loaded_world = True
        self._remember(line, world=world)
        self._remember(line, world=file)

    @rules.on(
        r"Get create world (?P<world>.+)",
        r'Session "(?P<world>.+)" (?:registered )?with join code (?P<code>\d+)',
        r'New session server "(?P<world>.+)" that has join code (?P<code>\d*)',
        r'Player (?:joined|connection lost) server "(?P<world>.+)" that has join code (?P<code>\d*)',
        r"connect to ip:(?P<address>\S+)",
        r"PlayFab local entity ID is (?P<id>\w+)",
    )
    def _remember(self, line: Line, **details: str | None) -> None:
        for sort, detail in details.items():
            if detail and len(self._report.identifiers) < MOST_FACTS:
                self._report.identifiers[detail] = sort

    @rules.on(*(re.escape(each.start) for each in KNOWN_LINES))
    def _known_line(self, line: Line) -> None:
        text = " ".join(line.text.lower().split())
        for known in KNOWN_LINES:
            if text.startswith(known.start.lower()):
                self._report.known_lines.setdefault(known, [line.number, 0])[1] += 1


def _run_bytes(run: Run) -> int:
    names = [*run.own_sync, *run.own_checks, *run.guids.values(), *(each.name for each in run.plugins)]
    names += [*run.characters, *(plugin.name + why for plugin, why in run.skipped)]
    return _FACT_BYTES * (4 + len(names)) + sum(map(len, names))


def _join_bytes(join: Join) -> int:
    names = [*join.remote_sync, *join.remote_versions, *(mod for each in join.refusals for mod in each.mods)]
    names += join.said
    return _FACT_BYTES * (4 + len(names) + 2 * len(join.refusals)) + sum(map(len, names))
