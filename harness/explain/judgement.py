"""How a run ended, whether a scenario or a test drove it."""

from typing import NamedTuple

from harness.explain.why import Cause


class Judgement(NamedTuple):
    title: str
    failures: list[str]
    """Empty if it passed."""
    causes: list[Cause]
