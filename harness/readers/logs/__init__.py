"""Reading `LogOutput.log`, `Player.log` and server console output."""

from harness.readers.logs.lines import looks_like_log
from harness.readers.logs.model import Join, LogReport, Refusal, Run
from harness.readers.logs.reader import read_log

__all__ = ["Join", "LogReport", "Refusal", "Run", "looks_like_log", "read_log"]
