"""One log line's message, freed from BepInEx's tag, the game's stamp and whatever a container put first."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from harness.files import unpaste

LONGEST_MESSAGE = 1000
_LONGEST_PREFIX = 240
_FENCE = "```"

_TAG = r"\[(?P<level>(?i:fatal|error|warning|message|info|debug)) *: *(?P<source>[^\]]{1,120})\] ?"
_STAMP = (
    r"(?P<stamp>\d{1,4}[/.-]\d\d?[/.-]\d{1,4}\.?[ T]"
    r"(?:[AP]M )?\d\d?[:.]\d\d[:.]\d\d(?: ?[AaPp]\.? ?[Mm]\.?)?)"
    r":(?: +|$)"
)
_MARK = re.compile(f"{_TAG}|{_STAMP}")
# For bare lines that come before any marked line has shown what the prefix looks like.
_USUAL_PREFIX = re.compile(
    r"(?:> "  # a quotation
    r"|[\w.-]{1,60} +\| |std(?:out|err) F "  # Docker Compose, Kubernetes
    r"|\[?\d{4}-\d\d-\d\d[T ][\d:.,+Z-]{8,30}\]? |\[[\d:]{8}\]:? "  # times
    r"|[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d "  # syslog, and then the process
    r"|(?:[\w.-]{1,60} )?(?:supervisord: [\w-]{1,40}|[\w.-]{1,60}\[\d+\]:) ){1,5}"
)
_BLANK_DIGITS = str.maketrans("123456789", "0" * 9)
_UNITY_START = re.compile(r"^(?:Mono path\[0\]|Initialize engine version:)", re.MULTILINE)


class Line(NamedTuple):
    number: int
    text: str
    source: str | None  # from BepInEx's tag
    stamp: str | None
    level: str | None = None

    @property
    def is_error(self) -> bool:
        return self.level is not None and self.level.lower() in ("error", "fatal")

    @property
    def is_bare(self) -> bool:
        return self.source is None and self.stamp is None


def looks_like_log(head: str) -> bool:
    return bool(_MARK.search(head) or _UNITY_START.search(head))


def split_lines(raw_lines: Iterable[str]) -> Iterator[Line]:
    prefix = ""
    for number, raw in enumerate(raw_lines, 1):
        if not raw:
            continue
        if raw.startswith('{"log":'):
            raw = _from_docker_json(raw)
        if raw.rstrip() == _FENCE:  # it ends a message of several lines
            yield Line(number, _FENCE, None, None)
            continue
        raw = unpaste(raw[: _LONGEST_PREFIX + LONGEST_MESSAGE]).replace("\t", " ").removesuffix(_FENCE)
        if not raw.isascii():
            raw = unicodedata.normalize("NFC", raw)
        source = stamp = level = None
        end = 0
        if mark := ":" in raw and _MARK.search(raw, 0, _LONGEST_PREFIX):
            prefix = raw[: mark.start()]
            while mark:
                source, stamp, end = source or mark["source"], mark["stamp"] or stamp, mark.end()
                level = level or mark["level"]
                mark = _MARK.match(raw, end)
        elif prefix and raw[: len(prefix)].translate(_BLANK_DIGITS) == prefix.translate(_BLANK_DIGITS):
            end = len(prefix)
        elif usual := _USUAL_PREFIX.match(raw):
            end = usual.end()
        yield Line(number, raw[end:].strip(), source and source.strip(), stamp, level)


def _from_docker_json(raw: str) -> str:
    """Docker's own log files hold each line as a JSON object."""
    try:
        return str(json.loads(raw)["log"]).rstrip("\r\n")
    except (ValueError, RecursionError):
        return ""


def seconds_between(earlier: str | None, later: str | None) -> float | None:
    """The game stamps month first in every locale seen. Any other form counts as unknown."""
    try:
        start, end = (datetime.strptime(each or "", "%m/%d/%Y %H:%M:%S") for each in (earlier, later))
    except ValueError:
        return None
    return (end - start).total_seconds()
