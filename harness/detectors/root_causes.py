"""One root cause is one failure, however many objects or players it hits."""

import re
from collections.abc import Iterable
from dataclasses import replace

from harness.detectors.looking import listing
from peers.game.detector import Finding

_TELLING_FIELDS = ("key", "method", "name", "routed", "place", "item", "prefab", "how")
_NUMBER = re.compile(r"\d[\d,.]*")


def root_of(finding: Finding) -> str:
    """Equal for findings of one cause, also in different runs. Empty if the evidence does not tell."""
    if not finding.evidence or "." in finding.kind:  # a mod's invariant chooses its own subjects
        return ""
    first = finding.evidence[0]
    if first.mod:
        details = [getattr(first.event, field, "") for field in _TELLING_FIELDS]
        parts = [first.mod, first.kind, *details]
    else:
        parts = [first.kind, _NUMBER.sub("N", finding.message.replace(finding.subject, "", 1))]
    return "|".join(map(str, [finding.kind, finding.source, finding.gap, *parts]))


def one_for_each_cause(faults: Iterable[Finding]) -> list[Finding]:
    """The first fault of each cause, whose message names the other subjects."""
    groups: dict[object, list[Finding]] = {}
    for index, fault in enumerate(faults):
        groups.setdefault(root_of(fault) or index, []).append(fault)
    return [
        replace(
            first, message=f"{first.message} The same cause hit {listing(each.subject for each in rest)}."
        )
        if rest
        else first
        for first, *rest in groups.values()
    ]
