"""How a run ended, whether a scenario or a test drove it."""

from typing import NamedTuple

from harness.explain.why import Cause
from harness.judging.assessment import Assessment


class Judgement(NamedTuple):
    title: str
    failures: list[str]
    """Empty if it passed."""
    causes: list[Cause]
    assessment: Assessment | None = None
