"""CharacterDrop: a creature's loot, which its owner rolls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from peers.game.basics.values import Vector3
from peers.game.characters.character import Character
from peers.game.components.item_drop import ItemDrop
from peers.game.netcode.prefab import Component
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.game import Game
    from peers.game.netcode.znet_view import ZNetView

_MOST_OF_ONE_ITEM = 100


@dataclass(eq=False)
class Drop:
    item: str
    amount_min: int = 1
    amount_max: int = 1
    """Never reached, unless it equals the least."""
    chance: float = 1.0
    one_per_player: bool = False
    level_multiplier: bool = True


class CharacterDrop(Component):
    drops: Sequence[Drop] = ()
    drops_enabled = True

    def __init__(self, nview: "ZNetView") -> None:
        super().__init__(nview)
        self._character: Character | None = None

    def own_drops(self) -> list[Drop]:
        """The table, safe to change: a prefab's tuple is shared with other peers."""
        if not isinstance(self.drops, list):
            self.drops = [replace(each) for each in self.drops]
        return self.drops

    @staticmethod
    def drop_items(game: "Game", loot: Sequence[tuple[str, int]], point: Vector3) -> None:
        for item, count in loot:
            game.declare_items("dropped by a creature", made={item: count})
            ItemDrop.drop_item(game, item, count, point)

    @patchable
    def start(self) -> None:
        self._character = self.nview.get_component(Character)
        if self._character:
            self._character.on_death_listeners.append(self.on_death)

    @patchable
    def on_death(self) -> None:
        if self.drops_enabled:
            self.drop_items(self.game, self.generate_drop_list(), self.position)

    @patchable
    def generate_drop_list(self) -> list[tuple[str, int]]:
        """Each star doubles the chance and the amount."""
        draw = self.game.machine.random_stream("loot")
        by_level = 2 ** (min(max(self._character.level, 1), 30) - 1) if self._character else 1
        loot = []
        for drop in self.drops:
            factor = by_level if drop.level_multiplier else 1
            if draw.random() > drop.chance * factor:
                continue
            count = draw.randrange(drop.amount_min, max(drop.amount_max, drop.amount_min + 1)) * factor
            if drop.one_per_player:
                count = self.game.znet.get_nr_of_players()
            if count > 0 and drop.item:
                loot.append((drop.item, min(count, _MOST_OF_ONE_ITEM)))
        return loot
