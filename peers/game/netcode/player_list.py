"""The list of players that the server sends every two seconds."""

from functools import lru_cache
from typing import NamedTuple

from peers.game.basics.values import ZDOID, Vector3
from peers.game.basics.zpackage import ZPackage

_STEAM = "Steam_"


class PlayerInfo(NamedTuple):
    name: str
    character_id: ZDOID
    host: str
    """The platform id, as its socket gives it."""
    position: Vector3 | None
    """Only for a player who shares it."""
    display_name: str = ""
    """The account's name, which is empty unless a mod supplies one."""
    assigned_name: str = ""

    @property
    def account_id(self) -> str:
        """`Steam_7656...`: the id with its platform."""
        return _STEAM + self.host if self.host.isdigit() else self.host


def host_of(account_id: str) -> str:
    return account_id.removeprefix(_STEAM)


def pack_players(players: list[PlayerInfo]) -> bytes:
    package = ZPackage()
    package.write_int(len(players))
    for player in players:
        package.write_string(player.name)
        package.write_zdoid(player.character_id)
        for text in (player.account_id, player.display_name, player.assigned_name):
            package.write_string(text)
        package.write_bool(player.position is not None)
        if player.position is not None:
            package.write_vector3(player.position)
    return package.get_array()


def read_players(package: ZPackage) -> list[PlayerInfo]:
    players, size = _unpack_players(package.get_array()[package.position :])
    package.position += size
    return list(players)


@lru_cache(maxsize=8)
def _unpack_players(data: bytes) -> tuple[tuple[PlayerInfo, ...], int]:
    """Every client gets the same bytes, so they share the work."""
    package = ZPackage(data)
    return tuple(_read_player(package) for _ in range(package.read_int())), package.position


def _read_player(package: ZPackage) -> PlayerInfo:
    name, character_id = package.read_string(), package.read_zdoid()
    account_id, display_name, assigned_name = (package.read_string() for _ in range(3))
    position = package.read_vector3() if package.read_bool() else None
    return PlayerInfo(name, character_id, host_of(account_id), position, display_name, assigned_name)
