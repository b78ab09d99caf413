"""How a connection stands, by the game's names and codes."""

from enum import IntEnum


class ConnectionStatus(IntEnum):
    NONE = 0
    CONNECTING = 1
    CONNECTED = 2
    ERROR_VERSION = 3
    ERROR_DISCONNECTED = 4
    ERROR_CONNECT_FAILED = 5
    ERROR_PASSWORD = 6
    ERROR_ALREADY_CONNECTED = 7
    ERROR_BANNED = 8
    ERROR_FULL = 9
    ERROR_PLATFORM_EXCLUDED = 10
    ERROR_CROSSPLAY_PRIVILEGE = 11
    ERROR_KICKED = 12

    def __str__(self) -> str:
        """As the game logs it: `ErrorVersion`."""
        return self.name.title().replace("_", "")


def status_name(code: int) -> str:
    return str(ConnectionStatus(code)) if 0 <= code < len(ConnectionStatus) else str(code)
