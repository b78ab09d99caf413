"""Inventory: countable items."""

from typing import TYPE_CHECKING

from peers.game.zpackage import ZPackage

if TYPE_CHECKING:
    from peers.game.game import Game


def pack_items(counts: dict[str, int]) -> bytes:
    package = ZPackage()
    package.write_int(len(counts))
    for name, count in counts.items():
        package.write_string(name)
        package.write_int(count)
    return package.get_array()


def unpack_items(data: bytes) -> dict[str, int]:
    package = ZPackage(data)
    return {package.read_string(): package.read_int() for _ in range(package.read_int() if data else 0)}


class Inventory:
    def __init__(self, game: "Game", name: str) -> None:
        self.game = game
        self.name = name
        self._counts: dict[str, int] = {}

    def counts(self) -> dict[str, int]:
        return dict(self._counts)

    def count_items(self, name: str) -> int:
        return self._counts.get(name, 0)

    def remove_item(self, name: str, amount: int = 1) -> None:
        self._counts[name] -= amount
        if not self._counts[name]:
            del self._counts[name]

    def save(self) -> bytes:
        return pack_items(self._counts)

    def load(self, data: bytes) -> None:
        self._counts = unpack_items(data)
