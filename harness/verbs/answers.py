"""The `expect` field of verbs that ask for something and can be turned down."""

from typing import Annotated

from harness.arguments.kinds import choice
from harness.errors import StepFailed

Answer = Annotated[str, choice("answer", ["granted", "refused", "unanswered", "any"])]


def check_answer(request: str, granted: bool | None, expect: str, why_refused: str) -> bool:
    """Fail the step unless the answer, None if there was none, is the expected one."""
    answer, story = {
        True: ("granted", "was granted"),
        False: ("refused", f"was refused: {why_refused}"),
        None: ("unanswered", "got no answer: only an owner with an instance replies"),
    }[granted]
    if expect not in (answer, "any"):
        raise StepFailed(f"{request} {story}; expected {expect}")
    return bool(granted)
