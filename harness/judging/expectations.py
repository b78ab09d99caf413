"""The `expect` step: one subject, what to read from it, and what that should be."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Any

from harness.arguments import kinds
from harness.arguments.parameters import Kind, Parameter, Parameters, line_of
from harness.errors import BadInput, ExpectationFailed
from harness.judging.event_filter import EVENT_FILTER, EventFilter
from harness.loading.catalogue import MOD_ID
from harness.run.mod_methods import ModMethod
from peers.game import ConnectionStatus

if TYPE_CHECKING:
    from harness.run.stage import Stage

Fields = Mapping[str, Any]
COMPARED = object()
"""As a reading's wanted value: the step's `equals`, `min` and `max` say what is wanted."""
Reading = tuple[str, Any, Any]
"""What was read, its value, and the value wanted."""


@dataclass(frozen=True)
class Aspect:
    """One field that names something to read from a subject, such as an object's `owner`."""

    subject: str
    kind: Kind
    read: Callable[["Stage", Fields], Iterator[Reading]]
    compared: Callable[[Any], bool]
    """Whether this value of the field only selects, and so needs `equals`, `min` or `max`."""
    takes_viewer: bool = False
    """Whether a peer's aspect can be read from another peer's copy."""


SUBJECTS: dict[str, Kind] = {
    "object": kinds.OBJECT,
    "events": EVENT_FILTER,
    "peer": kinds.PEER,
    "prefab": kinds.PREFAB,
}
ASPECTS: dict[str, Aspect] = {}
_TOLERANCE = kinds.number(0, 1e30)
_COMMON = {
    "seen_by": kinds.PEER,
    "mod": MOD_ID,
    "with": Kind("a probe's arguments", {"type": "object"}, kinds.as_mapping),
    "args": kinds.list_of(kinds.ANYTHING),
    "equals": kinds.ANYTHING,
    "tolerance": _TOLERANCE,
    "min": kinds.NUMBER,
    "max": kinds.NUMBER,
    "eventually": kinds.SECONDS,
    "invariant": kinds.FLAG,
}
Reader = Callable[["Stage", Fields], Iterator[Reading]]


def aspect(
    subject: str,
    name: str,
    kind: Kind,
    compared: Callable[[Any], bool] = lambda value: False,
    takes_viewer: bool = False,
) -> Callable[[Reader], Reader]:
    def register(read: Reader) -> Reader:
        ASPECTS[name] = Aspect(subject, kind, read, compared, takes_viewer)
        return read

    return register


def always(value: object) -> bool:
    return True


def is_text(value: object) -> bool:
    return isinstance(value, str)


def name_or(mapping: Kind) -> Kind:
    """A name that selects one value to compare, or a mapping of all the wanted values."""

    def convert(value: Any, stage: "Stage") -> Any:
        return (mapping if isinstance(value, Mapping) else kinds.NAME).convert(value, stage)

    return Kind(f"a name, or {mapping.name}", {"anyOf": [{"type": "string"}, mapping.schema]}, convert)


def counted(whose: str, counts: Mapping[str, int], wanted: str | Mapping[str, int]) -> Iterator[Reading]:
    """Readings for one item's count, or for the whole contents."""
    if isinstance(wanted, str):
        yield f"{wanted} in {whose}", counts.get(wanted, 0), COMPARED
    else:
        yield whose, dict(counts), {item: count for item, count in wanted.items() if count}


def viewer(stage: "Stage", fields: Fields) -> Any:
    return fields.get("seen_by") or stage.server


def _view(stage: "Stage", fields: Fields) -> Any:
    return fields["object"].seen_by(viewer(stage, fields))


def _seen(stage: "Stage", fields: Fields, what: str) -> str:
    return f"{fields['object']}.{what} seen by {viewer(stage, fields)}"


@aspect("object", "key", kinds.NAME, always)
def _key(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    view = _view(stage, fields)
    absent_is_wanted = view.record and "equals" in fields and fields["equals"] is None
    yield (
        _seen(stage, fields, fields["key"]),
        view.get(fields["key"]) if absent_is_wanted else view[fields["key"]],
        COMPARED,
    )


def _owner_name(value: Any, stage: "Stage") -> Any:
    return None if value in (None, "nobody", "none") and value not in stage.peers else stage.peer(value)


@aspect("object", "owner", Kind("a peer's name, or nobody", {"type": ["string", "null"]}, _owner_name))
def _owner(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    view = _view(stage, fields)
    yield _seen(stage, fields, "owner"), view.owner if view else "unknown (no ZDO)", fields["owner"]


@aspect("object", "record", kinds.FLAG)
def _record(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    yield _seen(stage, fields, "record"), _view(stage, fields).record, fields["record"]


@aspect("object", "instance", kinds.FLAG)
def _instance(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    yield _seen(stage, fields, "instance"), _view(stage, fields).instance, fields["instance"]


@aspect("peer", "status", kinds.choice("status", map(str, ConnectionStatus)))
def _status(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    yield f"{fields['peer']}'s status", fields["peer"].status, fields["status"]


@aspect("peer", "spawned", kinds.FLAG)
def _spawned(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    yield f"whether {fields['peer']} has spawned", fields["peer"].spawned, fields["spawned"]


@aspect("peer", "refused_by", kinds.NAME)
def _refused_by(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    gates, wanted = fields["peer"].refused_by, fields["refused_by"].lower()
    yield (
        f"what refused {fields['peer']}",
        wanted if wanted in gates else ", ".join(gates) or "nothing",
        wanted,
    )


_CONFIG_BY_MOD = kinds.mapping_of(kinds.mapping_of(kinds.SCALAR, "values"), "values by mod and Section.Key")


@aspect("peer", "config", name_or(_CONFIG_BY_MOD), is_text)
def _config(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    peer, wanted = fields["peer"], fields["config"]
    if isinstance(wanted, str):
        binders = [mod.id for mod in peer.game.mods.values() if wanted in mod.config.entries]
        if "mod" not in fields and len(binders) != 1:
            raise BadInput(f"{len(binders)} of {peer}'s mods have a setting {wanted}; name one with `mod`")
        wanted = {fields.get("mod") or binders[0]: {wanted: COMPARED}}
    for mod, values in wanted.items():
        for key, value in values.items():
            yield f"{mod}'s {key} on {peer}", peer.config(mod, key), value


@aspect("peer", "inventory", name_or(kinds.ITEMS), is_text)
def _inventory(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    yield from counted(f"{fields['peer']}'s inventory", fields["peer"].inventory, fields["inventory"])


@aspect("peer", "probe", kinds.NAME, always, takes_viewer=True)
def _probe(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    method = ModMethod.find(stage, fields["probe"], "probe")
    arguments = method.parameters.bind(fields.get("with", {}), stage, fields["probe"])
    yield f"{fields['probe']} on {fields['peer']}", method.read(fields["peer"], arguments), COMPARED


@aspect("events", "count", kinds.COUNT)
def _count(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    wanted = fields.get("count", COMPARED)
    if "events" in fields:
        yield f"the number of events {fields['events']}", len(fields["events"].select(stage)), wanted
        return
    peer, prefab = viewer(stage, fields), fields["prefab"]
    if not peer.in_world:
        raise ExpectationFailed(f"{peer} is not in the world, and so has no {prefab.name} to count")
    found = sum(zdo.prefab == prefab.hash for zdo in peer.game.zdo_man.objects.values())
    yield f"the number of {prefab.name} seen by {peer}", found, wanted


@aspect("events", "order", kinds.list_of(EVENT_FILTER))
def _order(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    """The first event that each filter matches must come after the one before's."""
    among = fields["events"].select(stage)
    firsts = [(next(each.among(stage, among), None), str(each)) for each in fields["order"]]
    seen = sorted((entry.number, text) for entry, text in firsts if entry)
    yield "the order of events", [text for _, text in seen], [text for _, text in firsts]


def parameters() -> Parameters:
    every = SUBJECTS | {name: each.kind for name, each in ASPECTS.items()} | _COMMON
    return Parameters({name: Parameter(kind, COMPARED) for name, kind in every.items()})


def _plain(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.6g}"
    return "nothing" if value is None else str(value)


def _equal(actual: Any, wanted: Any, tolerance: float | None) -> bool:
    if isinstance(actual, Enum) and isinstance(wanted, str):
        return actual.name.lower() == wanted.lower()
    if isinstance(actual, int) and isinstance(wanted, int):
        return abs(actual - wanted) <= (tolerance or 0)
    if isinstance(actual, int | float) and isinstance(wanted, int | float):
        # With no tolerance given, allow only for rounding to float32.
        return math.isclose(
            actual, wanted, rel_tol=1e-7 if isinstance(actual, float) else 0, abs_tol=tolerance or 0
        )
    if isinstance(actual, list | tuple) and isinstance(wanted, list | tuple):
        return len(actual) == len(wanted) and all(map(_equal, actual, wanted, [tolerance] * len(actual)))
    return bool(actual == wanted or (isinstance(actual, str) and actual == getattr(wanted, "text", None)))


class Expectation:
    """A checked `expect` step."""

    def __init__(self, stage: "Stage", given: Fields, ignore: tuple[str, ...] = ()) -> None:
        self._stage = stage
        self.fields = fields = parameters().bind(given, stage, "expect", ignore)
        if "order" in fields:
            fields.setdefault("events", EventFilter({}))
        if "probe" in fields:
            ModMethod.find(stage, fields["probe"], "probe")
            fields["peer"] = fields.get("peer") or viewer(stage, fields)
        subjects = [name for name in SUBJECTS if name in fields]
        self._aspects = [name for name in ASPECTS if name in fields]
        compares = not fields.keys().isdisjoint(("equals", "min", "max"))
        selects = any(ASPECTS[name].compared(fields[name]) for name in self._aspects)
        if subjects in (["events"], ["prefab"]) and compares and "count" not in fields:
            self._aspects, selects = [*self._aspects, "count"], True
        if problem := self._problem(subjects, selects, compares):
            raise BadInput(f"expect {problem}", None, line_of(given))

    def _problem(self, subjects: list[str], selects: bool, compares: bool) -> str:
        if len(subjects) != 1:
            return f"takes exactly one of {', '.join(SUBJECTS)}; to read another peer's copy, use `seen_by`"
        own = [name for name, each in ASPECTS.items() if each.subject == subjects[0]]
        own += ["count"] * (subjects == ["prefab"])
        if not self._aspects or not set(self._aspects) <= set(own):
            return f"with `{subjects[0]}` reads one of {', '.join(own)}"
        viewable = any(ASPECTS[name].takes_viewer for name in self._aspects)
        if subjects[0] in ("peer", "events") and "seen_by" in self.fields and not viewable:
            return f"with `{subjects[0]}` takes no `seen_by`"
        if selects and not compares:
            return "needs `equals`, `min` or `max` to compare with"
        if compares and not selects:
            return f"has nothing to compare: give the wanted value in `{self._aspects[0]}` itself"
        return ""

    def check(self) -> list[str]:
        """Raise `ExpectationFailed`, or say what was found."""
        found = []
        for name in self._aspects:
            for what, actual, wanted in ASPECTS[name].read(self._stage, self.fields):
                found.append(f"{what} is {_plain(actual)}")
                if complaint := self._complaint(actual, wanted):
                    raise ExpectationFailed(f"{found[-1]}; expected {complaint}")
        return found

    def _complaint(self, actual: Any, wanted: Any) -> str:
        fields, tolerance = self.fields, self.fields.get("tolerance")
        if wanted is COMPARED:
            is_number = isinstance(actual, int | float)
            if "min" in fields and not (is_number and actual >= fields["min"]):
                return f"at least {_plain(fields['min'])}"
            if "max" in fields and not (is_number and actual <= fields["max"]):
                return f"at most {_plain(fields['max'])}"
            wanted = fields.get("equals", COMPARED)
        if wanted is COMPARED or _equal(actual, wanted, tolerance):
            return ""
        return _plain(wanted) + (f" within {tolerance:g}" if tolerance else "")
