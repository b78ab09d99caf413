"""Door: its state is 0 when shut, and 1 or -1 for the side to which it stands open."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Vector3
from peers.game.buildings.facing import forward_of
from peers.game.characters.character import CENTER
from peers.game.components.private_area import Wards
from peers.game.items.item_data import ItemData
from peers.game.netcode.prefab import Component
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.characters.player import Player

UPDATE_SECONDS = 0.2


class Door(Component):
    keys: ClassVar[Mapping[str, type]] = {"state": int}

    token = ""
    key_item = ""
    can_not_be_closed = False
    check_guard_stone = True

    @patchable
    def awake(self) -> None:
        self.nview.register("UseDoor", self.rpc_use_door, bool)
        if self.game.is_patched(Door.update_state):
            self.invoke_repeating(self.update_state, 0, UPDATE_SECONDS)

    @patchable
    def update_state(self) -> None:
        """The game swings the door to match its record."""

    @patchable
    def can_interact(self) -> bool:
        return not (self.zdo.get_int("state") and (self.key_item or self.can_not_be_closed))

    @patchable
    def have_key(self, player: "Player") -> bool:
        return not self.key_item or player.inventory.have_item(self.key_item)

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        if hold or not self.can_interact():
            return False
        if self._is_warded():
            return True
        if self.key_item and not self.have_key(user):
            user.message(CENTER, "$msg_door_needkey")
        else:
            self.open(user.position - self.position)
        return True

    @patchable
    def use_item(self, user: "Player", item: ItemData) -> bool:
        if item.name != self.key_item or not self.can_interact():
            return False
        if not self._is_warded():
            self.open(user.position - self.position)
        return True

    def _is_warded(self) -> bool:
        return self.check_guard_stone and not Wards(self.game).check_access(self.position)

    @patchable
    def open(self, user_dir: Vector3) -> None:
        """Open it away from the user, or shut it."""
        is_behind = sum(a * b for a, b in zip(forward_of(self.zdo), user_dir, strict=True)) < 0
        self.nview.invoke_rpc("UseDoor", is_behind)

    @patchable
    def rpc_use_door(self, sender: int, forward: bool) -> None:
        """Whoever gets the call writes, owner or not."""
        if self.can_interact():
            self.zdo.set_int("state", 0 if self.zdo.get_int("state") else 1 if forward else -1)
            self.update_state()
