"""TombStone: a dead player's inventory, in a container that goes once it is empty."""

from collections.abc import Mapping
from typing import ClassVar

from peers.game.basics.values import Long
from peers.game.components.container import Container
from peers.game.netcode.prefab import Component, Prefab
from peers.runtime.patching import patchable

DESPAWN_CHECK_SECONDS = 2.0


class TombStone(Component):
    keys: ClassVar[Mapping[str, type]] = {"owner": Long, "ownerName": str}

    @patchable
    def awake(self) -> None:
        self.invoke_repeating(self.update_despawn, DESPAWN_CHECK_SECONDS, DESPAWN_CHECK_SECONDS)

    @patchable
    def setup(self, owner_name: str, owner_id: int) -> None:
        self.zdo.set_string("ownerName", owner_name)
        self.zdo.set_long("owner", owner_id)

    @patchable
    def update_despawn(self) -> None:
        chest = self.nview.get_component(Container)
        if chest and self.nview.is_owner() and not chest.is_in_use() and not Container.items_in(self.zdo):
            self.nview.destroy()


TOMB_STONE = Prefab(
    "Player_tombstone", Container.using(width=8, height=4, check_guard_stone=False), TombStone
)
