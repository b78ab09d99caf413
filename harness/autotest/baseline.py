"""Findings that an author has accepted: the `--json` output of an earlier test."""

import json
import os

from harness.errors import BadInput
from harness.files import read_text

_REMEDY = "make one with `zdolab test PATH --json > FILE`"


def read_baseline(file: str | os.PathLike[str]) -> set[tuple[str, str]]:
    """The kind and the subject of each finding in it."""
    name = os.fspath(file)
    if not os.path.isfile(file):  # noqa: PTH113 (never raises)
        raise BadInput(f"there is no such baseline; {_REMEDY}", name)
    text = read_text(file)
    try:
        data = json.loads(text)
        listed = [*data["failures"], *data.get("accepted", ())]
        return {
            (str(each["kind"]), str(each["subject"]))
            for one in listed
            for each in (one, *one.get("also", ()))
        }
    except json.JSONDecodeError as error:
        raise BadInput(f"this baseline is not JSON ({error.msg}); {_REMEDY}", name, error.lineno) from None
    except (LookupError, TypeError, AttributeError, RecursionError):
        message = f"a baseline has `failures`, each with a `kind` and a `subject`; {_REMEDY}"
        raise BadInput(message, name) from None
