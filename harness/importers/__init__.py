"""Reading the files that come with a bug report."""

from harness.importers.kinds import read_path
from harness.importers.report import Report

__all__ = ["Report", "read_path"]
