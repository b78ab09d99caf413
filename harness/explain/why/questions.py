"""What can be asked about a run, and which question a failure raises."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from harness.errors import BadInput, unknown_name
from harness.run.events import StepStarted
from harness.run.stage import SERVER
from peers.game.detector import Finding
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.world.world import World

_FORMS = "write OBJECT, OBJECT.KEY, OBJECT.KEY@PEER, PEER, PEER.Section.Key or a kind of finding"
_OF_ANY_OBJECT = ("owner", "instance", "record")
_OF_ANY_PEER = ("status", "inventory")


@dataclass(frozen=True)
class Question:
    """Any of: an object, with a key and whose copy; a peer, with a setting; findings; given events."""

    heading: str
    label: str = ""
    key: str = ""
    peer: str = ""
    findings: tuple[Finding, ...] = ()
    events: tuple[Entry, ...] = ()
    notes: tuple[Finding, ...] = ()
    """Findings that were not asked about, and may bear on it."""


def about_findings(findings: Iterable[Finding]) -> Question:
    findings = tuple(findings)
    return Question(", ".join(f"{each.kind} ({each.subject})" for each in findings[:3]), findings=findings)


def about_expectation(world: "World", fields: Mapping[str, Any]) -> Question:
    if "object" in fields:
        key = fields.get("key") or next((name for name in (*_OF_ANY_OBJECT, "items") if name in fields), "")
        return about_object(world, fields["object"].label, key, str(fields.get("seen_by") or SERVER))
    if "events" in fields:
        matched = [
            each for wanted in fields.get("order", [fields["events"]]) for each in wanted.select(world)
        ]
        if matched:
            return Question(f"events {fields['events']}", events=tuple(matched[-20:]))
    if "peer" in fields:
        wanted = fields.get("config", "")
        key = wanted if isinstance(wanted, str) else next((k for each in wanted.values() for k in each), "")
        return about_peer(str(fields["peer"]), key)
    return about_last_step(world)


def about_object(world: "World", label: str, key: str = "", viewer: str = SERVER) -> Question:
    return Question(f"{label}.{key} on {viewer}" if key else f"{label} on {viewer}", label, key, viewer)


def about_peer(peer: str, key: str = "") -> Question:
    return Question(f"{key} on {peer}" if key else peer, key=key, peer=peer)


def about_last_step(world: "World") -> Question:
    """For a failure that names nothing: the last thing that anybody was told to do."""
    steps = [entry for entry in world.trace.of(StepStarted) if entry.event.verb not in ("settle", "wait")]
    if not steps:
        return Question("the run")
    step = steps[-1].event
    label = next((value for value in step.arguments.values() if value in world.objects), "")
    return Question(step.describe(world.trace.names), label, peer=step.actor or SERVER, events=(steps[-1],))


def check_question(world: "World", text: str) -> None:
    """Refuse, before the run, a question about something that the scenario does not have."""
    if text not in world.judge.detectors:
        _split(world, text)


def parse_question(world: "World", text: str) -> Question:
    """`fire.fuel`, `fire.owner@astrid`, `bjorn`, `bjorn.Vaka.Enabled`, or a kind of finding."""
    if text in world.judge.detectors:
        found = [finding for finding in world.judge.findings if finding.kind == text]
        return about_findings(found[:1]) if found else Question(f"{text}, of which the run has no finding")
    subject, key, viewer = _split(world, text)
    if subject in world.objects:
        _check_key(key, [*_OF_ANY_OBJECT, *_keys_of(world, subject)], f"key of {subject}")
        return about_object(world, subject, key, viewer)
    game = world.peers[subject].machine.game
    settings = [name for mod in (game.mods.values() if game else ()) for name in mod.config.entries]
    _check_key(key, [*_OF_ANY_PEER, *settings], f"setting of {subject}")
    return about_peer(subject, "" if key in _OF_ANY_PEER else key)


def _split(world: "World", text: str) -> tuple[str, str, str]:
    """Names may hold dots and `@` themselves, so the longest that fits wins."""
    names = sorted([*world.objects, *world.peers], key=len, reverse=True)
    viewer = next((name for name in names if name in world.peers and text.endswith(f"@{name}")), "")
    if viewer and text not in names:
        text = text.removesuffix(f"@{viewer}")
    subject = next((name for name in names if text == name or text.startswith(f"{name}.")), None)
    if "@" in text.removeprefix(subject or ""):
        raise unknown_name("peer", text.rpartition("@")[2], world.peers)
    if subject is None:
        error = unknown_name(
            "object, peer or finding", text.partition(".")[0], [*names, *world.judge.detectors]
        )
        raise BadInput(f"{error.message} ({_FORMS})")
    return subject, text[len(subject) + 1 :], viewer or SERVER


def _keys_of(world: "World", label: str) -> set[str]:
    uids = {uid for uid, each in world.trace.names.labels.items() if each == label}
    copies = [world.objects[label].record_on(peer) for peer in world.peers.values()]
    written = {each.event.key for each in world.trace if each.kind == "ZdoWritten" and each.event.uid in uids}
    return written.union(*(zdo.data() for zdo in copies if zdo))


def _check_key(key: str, known: list[str], kind: str) -> None:
    if key and key not in known:
        raise unknown_name(kind, key, set(known))
