"""Log lines that point to a known fault, and the shipped scenario that shows it."""

from typing import NamedTuple


class KnownLine(NamedTuple):
    start: str
    meaning: str
    scenario: str | None


KNOWN_LINES = (
    KnownLine(
        "Found another terrain compiler in this area",
        "a mod made a second terrain compiler before the zone's own had its instance; edits can be lost",
        "compiler-race-erases-zone",
    ),
    KnownLine(
        "Destroyed invalid predab ZDO",
        "the host lacks the prefab of a saved object, and deleted the object",
        "f11-switch-deletes-pieces-buggy",
    ),
    KnownLine(
        "Failed to find rpc method",
        "an RPC reached an object that has no handler for it, as when a mod is missing on its owner",
        None,
    ),
    KnownLine(
        "Failed to send data k_EResultLimitExceeded",
        "the send queue is full: something sends more than the link carries",
        "f10-heavy-player-record-buggy",
    ),
    KnownLine(
        "Config value of setting",
        "a .cfg value is invalid and was ignored; `zdolab inspect` on the file names it",
        None,
    ),
)
