"""Why: the few events that led to a finding, a failed expectation or a value."""

from harness.explain.why.cause import Cause, Explainer, why
from harness.explain.why.questions import Question, check_question, parse_question

__all__ = ["Cause", "Explainer", "Question", "check_question", "parse_question", "why"]
