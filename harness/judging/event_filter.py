"""Picking events out of the trace by kind, peer, object and field."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from harness.arguments.kinds import SCALAR, TEXT, as_mapping
from harness.arguments.parameters import Kind, convert_item, line_of
from harness.errors import BadInput, unknown_name
from harness.loading.catalogue import MOD_ID
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.run.stage import Stage

_OF_THE_ENTRY = ("kind", "peer", "mod", "object", "contains")
_SESSION_FIELDS = ("sender", "target", "owner", "old", "new", "session")


def event_types() -> dict[str, Any]:
    """Every loaded event class: a NamedTuple with `describe`."""
    return {cls.__name__: cls for cls in tuple.__subclasses__() if hasattr(cls, "describe")}


class EventFilter:
    """Matches `kind`, `peer`, `mod`, `object`, words that the event's line `contains`, and its own fields."""

    def __init__(self, wanted: Mapping[str, Any]) -> None:
        self._wanted = wanted

    def __str__(self) -> str:
        return "{" + ", ".join(f"{name}: {value}" for name, value in self._wanted.items()) + "}"

    def select(self, stage: "Stage") -> list[Entry]:
        return list(self.among(stage, stage.trace))

    def among(self, stage: "Stage", entries: Iterable[Entry]) -> Iterator[Entry]:
        kind = self._wanted.get("kind")
        for entry in entries:
            # Steps repeat a filter's own words, so only a filter for them sees them.
            eligible = entry.kind == kind if kind else entry.kind != "StepStarted"
            if eligible and all(_matches(stage, entry, name, value) for name, value in self._wanted.items()):
                yield entry


def _matches(stage: "Stage", entry: Entry, name: str, wanted: Any) -> bool:
    names, event = stage.trace.names, entry.event
    if name in ("kind", "peer", "mod"):
        return bool(getattr(entry, name) == wanted)
    if name == "object":
        return bool((uid := getattr(event, "uid", None)) and names.object(uid) == wanted)
    if name == "contains":
        return wanted in event.describe(names)
    actual = getattr(event, name) if name in event._fields else getattr(event, "details", {}).get(name)
    if name in _SESSION_FIELDS and isinstance(actual, int) and isinstance(wanted, str):
        actual = names.session(actual)
    return bool(actual == wanted)


def _convert(value: Any, stage: "Stage") -> EventFilter:
    if isinstance(value, EventFilter):
        return value
    given = {"kind": value} if isinstance(value, str) else as_mapping(value)
    converters = {
        "peer": lambda value, stage: stage.peer(value).name,
        "object": lambda value, stage: stage.object(value).label,
        "mod": lambda value, stage: value and MOD_ID.convert(value, stage),
    } | dict.fromkeys(("kind", "contains"), TEXT.convert)
    wanted = {name: convert_item(given, name, converters.get(name, SCALAR.convert), stage) for name in given}
    types = event_types()
    if "kind" in wanted and wanted["kind"] not in types:
        raise unknown_name("kind of event", wanted["kind"], types).at(None, line_of(given, "kind"))
    for name in wanted:
        if name not in _OF_THE_ENTRY and "kind" not in wanted:
            raise BadInput(f"to filter by `{name}`, name the event's `kind` too", None, line_of(given, name))
        fields = [*_OF_THE_ENTRY, *(types[wanted["kind"]]._fields if "kind" in wanted else ())]
        if name not in fields and "details" not in fields:
            raise unknown_name(f"field of {wanted['kind']}", name, fields).at(None, line_of(given, name))
    return EventFilter(wanted)


EVENT_FILTER = Kind("an event's kind, or a filter", {"type": ["string", "object"]}, _convert)
