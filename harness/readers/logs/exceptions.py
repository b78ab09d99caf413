"""Gathering a log's exceptions with their stacks, and its errors, and counting them by cause."""

import re

from harness.readers.logs.lines import Line
from harness.readers.logs.model import LogReport, Run
from harness.readers.logs.problems import Cause, Problem
from harness.readers.logs.stack_traces import find_cause, is_frame, thrown_in

MOST_PROBLEMS = 1000
_MOST_FRAMES, _MOST_MESSAGE_LINES, _MOST_REMEMBERED = 40, 3, 200
_IN_A_STACK = ("stack trace:", "rethrow as ", "--- end of", "---> ", "parameter name:")
_SOUGHT = re.compile(r"AccessTools\.\w+: Could not find \w+ for type (\S+) and name (\S+)", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")


class Exceptions:
    def __init__(self, report: LogReport, run: Run) -> None:
        self._report, self._run = report, run
        self.loading: str | None = None
        self.saw_a_stack = False
        self._open: Line | None = None
        self._stack: list[str] = []
        self._message_lines = 0
        self._sought: str | None = None
        self._last: Line | None = None
        # One exception can fill most of a log, and is worked out only once.
        self._known: dict[tuple[object, ...], tuple[Cause, Cause]] = {}

    def take(self, line: Line) -> bool:
        """Whether the line belongs to a stack, and so means nothing else."""
        lowered = line.text.lower()
        if self._open:
            if line.is_bare and (lowered.startswith(_IN_A_STACK) or is_frame(line.text)):
                if len(self._stack) < _MOST_FRAMES:
                    self._stack.append(line.text)
                return True
            self._message_lines += 1
            if self._stack or not line.is_bare or self._message_lines > _MOST_MESSAGE_LINES:
                self.finish()
        if "exception" in lowered and not lowered.startswith(_IN_A_STACK) and thrown_in(line):
            self._start(line)
        elif lowered.startswith("accesstools.") and (sought := _SOUGHT.match(line.text)):
            self._sought = ".".join(sought.groups())
        return False

    def take_error(self, line: Line) -> None:
        """A line at the level of an error that nothing else has explained."""
        if self._open is not line:
            self._start(line)

    def _start(self, line: Line) -> None:
        self.finish()
        self._open, self._message_lines = line, 0

    def finish(self) -> None:
        line, stack, sought = self._open, self._stack, self._sought
        if line is None:
            return
        self._open, self._stack, self._sought = None, [], None
        self.saw_a_stack |= bool(stack)
        if self._is_echo(line):
            return
        seen = (line.text, line.source, self.loading, sought, *stack)
        if seen not in self._known:
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            cause = find_cause(line, stack, self._run, self.loading, sought)
            self._known[seen] = cause, cause._replace(message=_NUMBER.sub("0", cause.message))
        cause, group = self._known[seen]
        problems = self._report.problems_by_cause
        self._report.exception_count += cause.exception is not None
        if group in problems or len(problems) < MOST_PROBLEMS:
            (problems.get(group) or problems.setdefault(group, Problem(cause, line.number))).add(line.number)
        else:
            self._report.ungrouped += 1

    def _is_echo(self, line: Line) -> bool:
        """A server's console shows each exception twice: bare, and under BepInEx's tag."""
        last = self._last
        echo = last is not None and last.text == line.text and bool(last.source) != bool(line.source)
        self._last = None if echo else line
        return echo
