"""`--report`: one HTML page about a run. Recorders gather its data, and `page/` draws it."""

from harness.explain.report.assembly import ReportRecorder

__all__ = ["ReportRecorder"]
