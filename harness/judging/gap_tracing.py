"""Telling a mod's fault from what follows from zdolab's own gaps."""

import re
from collections.abc import Container, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from harness.errors import BadInput
from harness.judging.assessment import Gap
from harness.run.events import StepStarted
from peers.frameworks import Mod
from peers.game.detector import Finding
from peers.game.events import SessionStarted
from peers.runtime.events import GapReached, HandlerFailed, ProcessStarted
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.run.stage import Stage

# Whatever passes between peers goes through these, so a patch on one can bear on any fault.
NETCODE = ("ZNet", "ZNetPeer", "ZRpc", "ZRoutedRpc", "ZDO", "ZDOMan", "ZNetView", "ZSteamSocket")
# These findings rest on one call, and only a patch on its way can bear on them.
_ON_THE_WAY = {
    "admin-rights": re.compile("Admin|ListContains|Command$|Command.(IsValid|RunAction)"),
    "unsaved-change": re.compile(r"(Container|Inventory)\.\w*(Save|Load|Change)|AddStatusEffect"),
}
# These hold items among much else, so only a patch that may move some bears on the item ledger.
_HOLDERS = ("Player", "Humanoid", "Character", "Inventory", "InventoryGui")
_MOVES_ITEMS = re.compile(
    "(Try|Do|On|Auto)?(Add|Remove|Move|Consume|Craft|Pickup|Drop|Place|Use|Eat|Death|Stack)"
)
# .NET throws these where the game's Mono goes on.
_RUNTIMES_OWN = {
    "OutOfMemoryException: Array dimensions": "Mono's largest arrays",
    "PlatformNotSupportedException": "a part of Mono's class library",
}
_SET_UP_METHODS = ("Awake", "Start", "OnEnable")
_SIGNS_OF_NO_SET_UP = ("NullReferenceException", "no handler")
_SOMETHING_ABSENT = ("NullReferenceException", "KeyNotFoundException")
_BREAKS_MAX = 10_000


def static_items(mod: type[Mod], *kinds: str) -> list[Any]:
    """What the survey of a compiled mod lists under these kinds. A Python model has none."""
    report = getattr(mod, "coverage", None)
    return [item for item in getattr(report, "items", ()) if item.kind in kinds]


class GapTracer:
    """Watches one run for gaps, and for the handlers that they broke."""

    def __init__(self, stage: "Stage") -> None:
        self.reached: dict[str, Gap] = {}
        self._stage, self._trace = stage, stage.trace
        self._starts: dict[str, int] = {}
        self._broken_starts: dict[str, str] = {}
        """By mod, the gap that cut its set-up short."""
        self._breaks: dict[tuple[str, str, int], str] = {}
        """By mod, peer and time, the gap that cut a handler short."""
        self._trace.subscribe(self._note_gap, GapReached)
        self._trace.subscribe(self._note_start, ProcessStarted, SessionStarted)
        self._trace.subscribe(self._note_failure, HandlerFailed)

    def _note_gap(self, entry: Entry) -> None:
        self.reached.setdefault(entry.event.name, Gap(entry.event.name, entry.event.source, True))

    def _note_start(self, entry: Entry) -> None:
        self._starts[entry.peer] = entry.time_us

    def _note_failure(self, entry: Entry) -> None:
        if gap := self._gap_at(entry):
            if self._starts.get(entry.peer) == entry.time_us:
                self._broken_starts.setdefault(entry.mod, gap)
            if len(self._breaks) < _BREAKS_MAX:
                self._breaks[entry.mod, entry.peer, entry.time_us] = gap

    def _gap_at(self, entry: Entry) -> str | None:
        error = entry.event.error if isinstance(entry.event, HandlerFailed) else ""
        lacked = (name for start, name in _RUNTIMES_OWN.items() if error.startswith(start))
        return self._trace.origin(entry).gap or next(lacked, None)

    def attribute(self, finding: Finding) -> Finding:
        """The finding with its source, and in other words if it traces to a gap."""
        acts = [entry for entry in finding.evidence if entry.mod]
        source = finding.source or next(filter(None, (self._trace.origin(act).source for act in acts)), None)
        gap = self._gap_behind(finding, acts) if finding.severity == "fault" else None
        if gap is None:
            return replace(finding, source=source)
        seen = [f" Seen on {e.peer}: {e.event.describe(self._trace.names)}." for e in finding.evidence[-1:]]
        message = f"This traces to {gap}, which zdolab lacks, so it may not happen in the game."
        return replace(finding, source=source, gap=gap, message="".join([message, *seen]))

    def _gap_behind(self, finding: Finding, acts: list[Entry]) -> str | None:
        for act in acts:
            if gap := self._gap_at(act):
                return gap
            # One exception is no consequence of another that came in the same frame.
            cut_short = self._breaks.get((act.mod, act.peer, act.time_us))
            if cut_short and not isinstance(act.event, HandlerFailed):
                return cut_short
            if hover := self._hover_before(act):
                return hover
        mods = list(dict.fromkeys(act.mod for act in acts)) or list(self._stage.mods_in_play)
        if broken := next((self._broken_starts[mod] for mod in mods if mod in self._broken_starts), None):
            return broken
        if on_the_way := _ON_THE_WAY.get(finding.kind):
            return next(
                (each.name for each in self.unattached(mods) if on_the_way.search(".".join(_target(each)))),
                None,
            )
        threw = any(isinstance(act.event, HandlerFailed) for act in acts)
        uids = [uid for entry in finding.evidence if (uid := getattr(entry.event, "uid", None))]
        classes = () if threw else (*NETCODE, *self._classes_on(uids))
        said = " ".join([finding.message, *(str(entry.event) for entry in finding.evidence)])
        lacks_set_up = any(sign in said for sign in _SIGNS_OF_NO_SET_UP)
        for patch in self.unattached(mods):
            owner, method = _target(patch)
            is_holder = finding.kind == "item-ledger" and owner in _HOLDERS
            bears = _MOVES_ITEMS.match(method) if is_holder else owner in classes
            if bears or (lacks_set_up and method in _SET_UP_METHODS):
                return patch.name
        return None

    def _hover_before(self, act: Entry) -> str | None:
        """A player looks at an object before using it, so a patch on its hover text may set things up."""
        if not (isinstance(act.event, HandlerFailed) and act.event.error.startswith(_SOMETHING_ABSENT)):
            return None
        step = next(iter(self._trace.since(act.cause - 1)), None) if act.cause else None
        label = step.event.arguments.get("object") if step and isinstance(step.event, StepStarted) else None
        classes = self._classes_on(uid for uid, each in self._trace.names.labels.items() if each == label)
        mod = self._stage.mods_in_play.get(act.mod)
        targets = {item.name for item in static_items(mod, "inert")} if mod else set()
        hovers = sorted(targets & {f"{each}.GetHoverText" for each in classes})
        return f"the patch on {hovers[0]}" if hovers else None

    def behind_failed_step(self) -> str | None:
        """A step's result may rest on anything before it, so any gap that the run met explains it."""
        return next((gap.name for gap in self.gaps() if gap.reached), None)

    def unattached(self, mods: Container[str]) -> list[Gap]:
        """The patches of these mods that zdolab could not apply."""
        parts = (part for part in self._trace.mod_parts.values() if part.unattached and part.mod in mods)
        return [Gap(f"the patch on {part.unattached}", part.source, False) for part in parts]

    def gaps(self) -> list[Gap]:
        """A patch that could not be applied counts as reached if its class was at work in the run."""
        mods = self._stage.mods_in_play
        patches = self.unattached(mods)
        at_work = {*NETCODE, *self._classes_on(self._trace.names.labels)} if patches else set()
        missing = [item for mod in mods.values() for item in static_items(mod, "missing")]
        return [
            *self.reached.values(),
            *(patch._replace(reached=_target(patch)[0] in at_work) for patch in patches),
            *(Gap(item.name, item.place or None, False) for item in missing),
        ]

    def _classes_on(self, uids: Iterable[Any]) -> set[str]:
        classes: set[str] = set()
        for name in {self._trace.names.prefabs.get(uid) for uid in uids} - {None}:
            try:
                parts = self._stage.prefab(name).parts
            except BadInput:  # no running peer has it
                continue
            classes.update(base.__name__ for part in parts for base in part.component.__mro__)
        return classes


def _target(patch: Gap) -> tuple[str, str]:
    owner, _, method = patch.name.removeprefix("the patch on ").partition("(")[0].rpartition(".")
    return owner, method
