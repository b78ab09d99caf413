"""A run in a screenful of words: the cast, what happened, how it ended."""

from typing import TYPE_CHECKING

from harness.detectors.root_causes import one_for_each_cause
from harness.files import printable
from harness.run.events import StepSkipped, StepStarted
from harness.run.objects import ObjectView, WorldObject
from peers.game.detector import Finding
from peers.game.events import JoinRefused, OwnerChanged, ZdoDestroyed, show
from peers.runtime.events import HandlerFailed
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.scenario import RunResult
    from harness.world.world import World

_ROWS_MAX, _STORY_MAX = 8, 40


def _capped(lines: list[str], most: int, what: str) -> list[str]:
    return (
        lines if len(lines) <= most else [*lines[: most - 1], f"... and {len(lines) - most + 1} more {what}"]
    )


def _cast(world: "World") -> list[str]:
    rows = []
    for peer in world.peers.values():
        mods = ", ".join(f"{mod.id} {mod.variant or mod.version}" for mod in peer.mods) or "no mods"
        where = (
            f"link {peer.uplink.shape.text or 'clean'}"
            if peer.machine.role == "client"
            else peer.machine.role
        )
        rows.append(f"{peer.name:<10} {mods}; {where}")
    return _capped(rows, _ROWS_MAX, "peers")


def _tells_the_story(world: "World", entry: Entry) -> bool:
    event = entry.event
    if isinstance(event, StepStarted | StepSkipped | JoinRefused | HandlerFailed):
        return True
    if getattr(event, "uid", None) not in world.trace.names.labels:
        return False
    if isinstance(event, OwnerChanged):
        return event.how != "received"
    return isinstance(event, ZdoDestroyed) or getattr(event, "is_notable", False)


def _story(result: "RunResult") -> list[str]:
    world = result.world
    told = [
        (entry.time, world.trace.describe(entry)) for entry in world.trace if _tells_the_story(world, entry)
    ]
    checks = [(time, f"{time:9.3f} s  ok: {text}") for time, text in result.script.checks]
    lines = [line for _, line in sorted(checks + told, key=lambda each: each[0])]
    if len(lines) <= _STORY_MAX:
        return lines
    return [*lines[:10], f"... {len(lines) - _STORY_MAX + 1} lines left out", *lines[11 - _STORY_MAX :]]


def _object_rows(world: "World", subject: WorldObject) -> list[str]:
    peers_by_state: dict[str, list[str]] = {}
    for name, peer in world.peers.items():
        if view := ObjectView(world, subject, peer):
            values = [
                f"{key} {f'<{len(value)} B>' if isinstance(value, bytes) else show(value)[:40]}"
                for key, value in view.data.items()
                if not key.lower().endswith("time") and not (key == "items" and view.items)
            ]
            values += (
                [f"{count} {item}" for item, count in view.items.items()] if "items" in view.data else []
            )
            state = [
                f"owner {view.owner or 'nobody'}",
                *values[:5],
                *(["has an instance"] if view.instance else []),
            ]
            peers_by_state.setdefault(", ".join(state), []).append(name)
    rows = [
        f"{subject} on {', '.join(_capped(names, 4, 'peers'))}: {state}"
        for state, names in peers_by_state.items()
    ]
    return _capped(rows, 4, "views") or [f"{subject}: no peer has it"]


def _placed(finding: Finding) -> str:
    is_news = finding.source and finding.source not in finding.message
    return f"{finding} [{finding.source}]" if is_news else str(finding)


def account(result: "RunResult") -> str:
    world, judge = result.world, result.world.judge
    ending = [row for subject in list(world.objects.values())[:4] for row in _object_rows(world, subject)]
    declared = judge.expected + judge.allowed
    findings = [
        f"{_placed(finding)}{' [declared]' if any(each.covers(finding) for each in declared) else ''}"
        for finding in sorted(world.findings, key=lambda finding: finding.severity)
        if not any(failure.startswith(str(finding)) for failure in result.failures)
    ]
    merged = one_for_each_cause(judge.undeclared_faults())
    placed = {str(finding): _placed(finding) for finding in (*world.findings, *merged)}
    parts = {
        f"{result.scenario.title} (seed {world.seed}, game {world.game})": _cast(world),
        "Warnings": world.warnings,
        "What happened": _story(result),
        "At the end": ending,
        "Findings": _capped(findings, _ROWS_MAX, "findings; --json lists them all"),
        "Failures": _capped([placed.get(text, text) for text in result.failures], _ROWS_MAX, "failures"),
    }
    blocks = [
        "\n".join([printable(title), *(f"  {printable(line)}" for line in lines)])
        for title, lines in parts.items()
        if lines
    ]
    return "\n\n".join(blocks)


def verdict(result: "RunResult") -> str:
    ending = (
        f"{result.verdict.upper()} after {result.world.now:.1f} simulated seconds; digest {result.digest}"
    )
    return "\n".join([*map(printable, result.assessment.lines()), ending])
