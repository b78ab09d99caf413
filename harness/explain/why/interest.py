"""How much each kind of event says to a reader. It knows no mod and no scenario."""

from collections.abc import Hashable

from harness.run.stage import SERVER
from peers.runtime.trace import Entry, Names

SILENT, MINOR, PLAIN, NOTABLE, MAJOR, TROUBLE = 0, 2, 3, 4, 5, 6

_BY_KIND = {
    **dict.fromkeys(
        ("HandlerFailed", "RpcDropped", "MessageIgnored", "MessageStuck", "DataDiscarded", "JoinRefused"),
        TROUBLE,
    ),
    **dict.fromkeys(("UnknownPrefab", "ArgumentSkipped", "SendSkipped"), TROUBLE),
    **dict.fromkeys(("PatchActed", "ConfigChanged", "PeerDropped", "ProcessEnded"), NOTABLE),
    **dict.fromkeys(("SessionEnded", "SocketWrapped", "RecordParked", "StepSkipped"), PLAIN),
    **dict.fromkeys(("InstanceCreated", "PeerAdmitted", "RecordDropped"), MINOR),
    **dict.fromkeys(("MessageReceived", "Resent", "RecordReceived", "ZdoMoved", "AreaMoved"), SILENT),
    **dict.fromkeys(("ZoneLoaded", "ZoneUnloaded", "SessionStarted", "PlayerSpawned", "Settled"), SILENT),
}
_HOUSEKEEPING_CALLS = ("DestroyZDO", "RequestZDO", "GlobalKeys", "LocationIcons")
_REPEATED_ANYWAY = ("NetTime", "PlayerList", "HistoricalPlayerList", "AdminList")


def interest(entry: Entry, names: Names) -> int:
    """A kind that is not named here is a component's or a mod's own, made to be told."""
    event = entry.event
    match entry.kind:
        case "StepStarted":
            return (
                SILENT
                if event.verb in ("settle", "wait")
                else MINOR
                if event.verb in ("join", "save")
                else NOTABLE
            )
        case "OwnerChanged":
            return MINOR if event.how == "received" else MAJOR
        case "ZdoWritten":
            is_upkeep = event.key.lower().endswith("time") or names.prefabs.get(event.uid) == "Player"
            if not entry.time_us or (is_upkeep and not entry.mod and not entry.cause):
                return SILENT
            return MAJOR if not event.as_owner else NOTABLE if entry.mod or entry.cause else PLAIN
        case "ZdoCreated":
            return MAJOR if entry.mod else SILENT if not entry.time_us or event.prefab == "Player" else PLAIN
        case "ZdoDestroyed":
            return TROUBLE if event.persistent else SILENT
        case "InstanceRemoved":
            return MINOR if event.reason == "destroyed" else NOTABLE
        case "ClockSet":
            return MAJOR if entry.peer == SERVER and entry.time_us else SILENT
        case "RpcInvoked" | "RpcHandled":
            if event.method in _HOUSEKEEPING_CALLS and not entry.mod:
                return SILENT
            return MAJOR if entry.kind == "RpcHandled" and event.uid and not event.as_owner else PLAIN
        case "MessageSent":
            return (
                MINOR if entry.mod and not event.routed and event.name not in ("ping", "ZDOData") else SILENT
            )
        case "MessageIgnored" if event.name in _REPEATED_ANYWAY:
            return MINOR
        case "MessageHeld":
            return MAJOR if event.name == "PeerInfo" else MINOR
        case "StatusChanged":
            return NOTABLE if event.status.startswith("Error") else SILENT
        case "ConfigChanged" if not entry.time_us:
            return PLAIN
        case "ProcessStarted":
            return PLAIN if entry.time_us else SILENT
        case "Logged":
            if "\n  at " in event.text:  # an exception, which has an event of its own
                return SILENT
            return NOTABLE if event.level in ("Warning", "Error", "Fatal") else SILENT
    return _BY_KIND.get(entry.kind, MAJOR)


def likeness(entry: Entry, names: Names) -> Hashable:
    """Equal for events that a reader would take as repeats of one another."""
    event = entry.event
    match entry.kind:
        case "ZdoWritten":
            what: Hashable = event.uid, event.key, event.as_owner
        case "ZdoCreated" if event.uid not in names.labels:
            what = event.prefab
        case "MessageIgnored" | "MessageHeld" if event.name in _REPEATED_ANYWAY:
            what = event[0]
        case "SendSkipped" | "MessageStuck":
            what = event.to
        case "DataDiscarded":
            what = event.uid, event.sender, event.kept
        case _:
            what = event.describe(names)
    return entry.peer, entry.mod, entry.kind, what
