"""Reading the files that come with a bug report."""

from harness.importers.file_kinds import read_path
from harness.readers.report import Report

__all__ = ["Report", "read_path"]
