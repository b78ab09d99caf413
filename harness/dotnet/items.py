"""Items in the game's C# shape. The emulator knows an item only by its prefab's name."""

from typing import TYPE_CHECKING

from peers.game import Inventory, ItemData, ItemDrop, Prefab, stable_hash

if TYPE_CHECKING:
    from harness.dotnet.unity import GameObject, Scene
    from peers.game import Game


class SharedData:
    def __init__(self, item: str) -> None:
        self.item = item


def shared_name(item: str) -> str:
    """The game's token for an item. Most follow this pattern; the few that do not are not known here."""
    return f"$item_{item.lower()}"


def held_as(inventory: Inventory, token: str) -> str:
    """The item in an inventory with this token. As in the game, a prefab's name matches nothing."""
    return next((name for name in inventory.counts() if shared_name(name) == token), "")


def add_stack(inventory: Inventory, item: ItemData) -> bool:
    if not item.custom_data:
        return inventory.add_item(item.name, item.stack, item.quality)
    added = inventory._add(item)
    inventory.changed()
    return added == item.stack


def remove_from_stack(inventory: Inventory, item: ItemData, amount: int) -> bool:
    if not any(each is item for each in inventory.get_all_items()):
        return False
    inventory._remove(item, min(amount, item.stack))
    inventory.changed()
    return True


class Items:
    def __init__(self, game: "Game", scene: "Scene") -> None:
        self._game = game
        self._scene = scene
        self._shared: dict[str, SharedData] = {}
        self._data: dict[ItemDrop, tuple[int, ItemData]] = {}

    def shared(self, item: str) -> SharedData:
        return self._shared.setdefault(item, SharedData(item))

    def prefab(self, item: str) -> "GameObject | None":
        """Any name is an item, as in an inventory."""
        known = self._game.prefabs.get(stable_hash(item))
        if not item or (known and not known.has(ItemDrop)):
            return None
        return self._scene.prefab_object(known or Prefab(item, ItemDrop))

    def drop(self, item: str) -> ItemDrop | None:
        prefab = self.prefab(item)
        return next((each for each in prefab.own if isinstance(each, ItemDrop)), None) if prefab else None

    def data_of(self, drop: ItemDrop) -> ItemData:
        """A drop's item in memory, which `Save` writes to the record and a newer record replaces."""
        prefab = self._scene.object_of(drop).prefab
        revision = 0 if prefab else drop.zdo.data_revision
        if drop not in self._data or self._data[drop][0] != revision:
            data = ItemData(prefab.name) if prefab else ItemData(drop.item, drop.stack, drop.quality)
            self._data[drop] = revision, data
        return self._data[drop][1]
