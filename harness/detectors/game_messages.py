"""Telling a mod's direct messages from the game's."""

from peers.runtime.trace import Entry

# A mod's socket wrapper passes these on as its own, and the game repeats or can do without them.
_GAME_MESSAGES = frozenset(
    {
        "AdminList",
        "CharacterID",
        "Disconnect",
        "Error",
        "HistoricalPlayerList",
        "Kicked",
        "NetTime",
        "PlayerList",
        "RemotePrint",
        "ServerSyncedPlayerData",
    }
)


def is_mods_own(sent: Entry) -> bool:
    return bool(sent.mod) and sent.event.name not in _GAME_MESSAGES
