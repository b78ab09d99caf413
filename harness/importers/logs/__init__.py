"""Reading `LogOutput.log`, `Player.log` and server console output."""

from harness.importers.logs.lines import looks_like_log
from harness.importers.logs.model import Join, LogReport, Refusal, Run
from harness.importers.logs.reader import read_log

__all__ = ["Join", "LogReport", "Refusal", "Run", "looks_like_log", "read_log"]
