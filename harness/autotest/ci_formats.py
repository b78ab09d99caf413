"""A test's results as the files that CI systems read: JUnit XML and SARIF 2.1.0."""

import json
import os
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote
from xml.etree import ElementTree as ET

from harness.autotest.bugs import Bug
from harness.autotest.report import ModReport
from harness.files import printable
from harness.fuzz.comparing.telling import step_in_words


def _text(text: str) -> str:
    """XML has no way to hold most control characters, even escaped."""
    return "\n".join(map(printable, text.split("\n")))


def _account(bug: Bug) -> str:
    failure = bug.failure
    steps = failure.detail or "\n".join(map(step_in_words, failure.scenario.data.get("steps", ())))
    places = [f"At {failure.source}"] * bool(failure.source) + [f"Saved as {bug.file}"] * bool(bug.file)
    return "\n".join([failure.message, steps, *places])


def junit(report: ModReport) -> str:
    """A case for each check and each bug, and one for the verdict, which is an error if inconclusive."""
    name = _text(", ".join(mod.name for mod in report.mods))
    suite = ET.Element("testsuite", name=name, time=f"{report.seconds:.3f}")

    def case(title: str, outcome: str = "", message: str = "", body: str = "") -> None:
        element = ET.SubElement(suite, "testcase", classname=name, name=_text(title))
        if outcome:
            ET.SubElement(element, outcome, message=_text(message)).text = _text(body)

    for check in report.checks:
        case(check.name, "" if check.ok else "skipped", "what it found is a case of its own")
    for outcome, bugs in (("failure", report.bugs), ("skipped", report.doubts + report.accepted)):
        for bug in bugs:
            case(f"{bug.failure.kind} ({bug.failure.subject})", outcome, bug.failure.message, _account(bug))
    lines = "\n".join(report.assessment.lines())
    case("the mod ran", "error" if report.verdict == "inconclusive" else "", "inconclusive", lines)
    suite.set("tests", str(len(suite)))
    for count, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(count, str(len(suite.findall(f"testcase/{tag}"))))
    root = ET.Element("testsuites")
    root.append(suite)
    return xml_document(root)


def xml_document(root: ET.Element) -> str:
    ET.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ET.tostring(root, encoding="unicode") + "\n"


def sarif(report: ModReport) -> str:
    """Bugs are errors, doubts are warnings, and what the baseline has is suppressed."""
    results = [
        _result(bug, level, report) | more
        for bugs, level, more in (
            (report.bugs, "error", {}),
            (report.doubts, "warning", {}),
            (report.accepted, "error", {"suppressions": [{"kind": "external"}]}),
        )
        for bug in bugs
    ]
    rules = [{"id": kind} for kind in dict.fromkeys(each["ruleId"] for each in results)]
    notices = [{"level": "warning", "message": _message(reason)} for reason in report.assessment.reasons]
    run = {
        "tool": {"driver": {"name": "zdolab", "version": version("zdolab"), "rules": rules}},
        "invocations": [{"executionSuccessful": not report.errors, "toolExecutionNotifications": notices}],
        "results": results,
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _message(text: str) -> dict[str, str]:
    """In SARIF's plain text, `[a](b)` is a link and `{0}` a placeholder."""
    escapes = {"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"}
    return {"text": _text(text).translate(str.maketrans(escapes))}


def _place_of(source: str | None, report: ModReport) -> tuple[Path, int]:
    """A source has no folder. Of two files with its name, the one whose line ran is meant."""
    name, _, line = (source or "").rpartition(":")
    ran = [file for (file, number), runs in report.lines.items() if runs and str(number) == line]
    known = [*ran, *dict.fromkeys(file for file, _ in report.lines), *report.paths]
    files = [each for each in map(Path, known) if each.is_file()]
    if file := next((each for each in files if each.name == name), None):
        return file, max(1, int(line))
    return next(iter(files), Path(report.paths[0])), 1


def _result(bug: Bug, level: str, report: ModReport) -> dict[str, Any]:
    failure = bug.failure
    file, line = _place_of(failure.source, report)
    place = {"artifactLocation": {"uri": quote(relative_path(file))}, "region": {"startLine": line}}
    return {
        "ruleId": failure.kind,
        "level": level,
        "message": _message(_account(bug)),
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"kindAndSubject/v1": f"{failure.kind} {failure.subject}"},
    }


def relative_path(file: Path, folder: Path = Path()) -> str:
    """By default from the working folder, which in CI is the repository's root."""
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on another drive
        return file.resolve().as_posix()
