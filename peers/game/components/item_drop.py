"""ItemDrop: a stack on the ground, which only its owner picks up, merges or lets expire."""

import copy
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from peers.game.basics.values import Long, Vector3
from peers.game.components.base_area import BaseArea
from peers.game.items.catalogue import ITEMS
from peers.game.items.item_data import USUAL_STACK_SIZE, ItemData, ItemType
from peers.game.items.item_record import load_from_zdo, save_to_zdo
from peers.game.netcode.prefab import Component, Prefab
from peers.game.netcode.znet_clock import TICKS_PER_SECOND
from peers.game.scene.own_prefab import Template, prefab_of
from peers.runtime.patching import patchable, patchable_as
from peers.runtime.scripts import Timer

if TYPE_CHECKING:
    from peers.game.components.player import Player
    from peers.game.game import Game
    from peers.game.netcode.zdo import ZDO

PICKUP_DELAY_SECONDS = 0.5
MERGE_ABOVE_INSTANCES, MERGE_METRES = 200, 4.0
EXPIRY_SECONDS, KEPT_NEAR_PLAYER_METRES = 3600.0, 25.0
ANY_ITEM = "_Item"
"""The prefab of an item that has none of its own. Its record names the item."""


class ItemDrop(Component):
    keys: ClassVar[Mapping[str, type]] = {
        "stack": int,
        "quality": int,
        "spawntime": Long,
        "item": str,
        "inTar": bool,
    }
    clock_key = "spawntime"
    holds_items = True

    max_stack = USUAL_STACK_SIZE
    token = ""
    """With none, `$item_` and its name in lower case."""
    item_type = ItemType.MATERIAL
    weight = 1.0
    teleportable = True
    value = 0
    food = food_stamina = food_burn_time = food_regen = 0.0
    consume_effect = ""
    skill = 1
    max_quality = 1
    use_durability = False
    template: ItemData | None = None
    """The item on its prefab, once a mod has had it in hand."""
    is_fish = False
    auto_pickup = True
    auto_stack = True
    auto_destroy = True
    have_auto_stacked = False
    _woke_at = 0.0
    _next_request = 0.0
    _request_pause = 0.2
    _pickup: Timer | None = None
    _data: ItemData | None = None
    _as_recorded: ItemData | None = None
    _read_revision = -1
    _edited_by = ""
    _taken = False

    @classmethod
    def fields_for_copy(cls, game: "Game", prefab: Prefab, fields: Mapping[str, Any]) -> dict[str, Any]:
        item = game.object_db.template_of(prefab).clone()
        item.shared = copy.copy(item.shared)
        return {**fields, "template": item}

    @classmethod
    def items_in(cls, zdo: "ZDO") -> dict[str, int]:
        return {zdo.get_string("item", zdo.prefab_name): zdo.get_int("stack", 1)}

    @classmethod
    def values_for_items(cls, prefab: Prefab, items: Mapping[str, int], game: "Game") -> dict[str, Any]:
        most = game.object_db.shared_of(game.object_db.template_of(prefab)).max_stack
        if list(items) != [prefab.name] or not 1 <= items[prefab.name] <= most:
            raise ValueError(f"a dropped {prefab.name} is one stack of 1 to {most} {prefab.name}")
        return {"stack": items[prefab.name]}

    @staticmethod
    def drop_item(
        game: "Game", name: str, amount: int, position: Vector3, quality: int = 1
    ) -> list["ItemDrop"]:
        """Put items on the ground, in as few stacks as hold them."""
        size = game.object_db.max_stack(name)
        item = game.object_db.new_item(name, 1, quality)
        return [Drops(game).spawn(item.clone(min(left, size)), position) for left in range(amount, 0, -size)]

    @property
    def item_data(self) -> ItemData:
        """Its item in memory, which `save` writes to the record and a changed record replaces."""
        if isinstance(self, Template):
            self.template = self.game.object_db.template_of(prefab_of(self))
            return self.template
        self._edited_by = self.game.acting or self._edited_by
        self.load()
        assert self._data
        return self._data

    @item_data.setter
    def item_data(self, item: ItemData) -> None:
        if isinstance(self, Template):
            self.template = item
        elif item is not self.item_data:
            self._data = item

    def load(self) -> None:
        if self._data and (self.destroyed or self._read_revision == self.zdo.data_revision):
            return
        self._read_revision = self.zdo.data_revision
        items, prefab = self.game.object_db, self.nview.prefab
        kind = items.template_of(prefab) if self.item == prefab.name else items.template(self.item)
        load_from_zdo(recorded := kind.clone(), self.zdo)
        if self._data is None:
            self._data = recorded.clone()
        elif recorded != self._as_recorded:
            load_from_zdo(self._data, self.zdo)
        self._as_recorded = recorded

    @patchable
    def save(self) -> None:
        if self.nview.is_owner():
            save_to_zdo(self.item_data, self.zdo)
            self.load()

    @property
    def item(self) -> str:
        return self.zdo.get_string("item", self.nview.prefab.name)

    @property
    def stack(self) -> int:
        return self.zdo.get_int("stack", 1)

    @property
    def quality(self) -> int:
        return self.zdo.get_int("quality", 1)

    def set_stack(self, stack: int) -> None:
        if self.nview.is_owner():
            self.zdo.set_int("stack", stack)
            self.item_data.stack = stack

    def remove_one(self) -> bool:
        if not self.can_pickup():
            self.request_own()
            return False
        if self.item_data.stack <= 1:
            self.nview.destroy()
        else:
            self.set_stack(self.item_data.stack - 1)
        return True

    @patchable
    def awake(self) -> None:
        self.game.item_drops[self] = None
        self._woke_at = self.game.time
        self._stamp()
        self.nview.register("RPC_RequestOwn", self.rpc_request_own)
        self.invoke_repeating(self.slow_update, 1 + self.game.machine.random_stream("drops").random(), 10)

    @patchable
    def start(self) -> None:
        """Save what was set on it since it was made."""
        if self._data and self.item_data != self._as_recorded:
            self.game.call_as(self._edited_by, self.save)

    @patchable
    def on_destroy(self) -> None:
        self.game.item_drops.pop(self, None)

    def _stamp(self) -> None:
        if self.nview.is_owner() and self.zdo.get("spawntime") is None:
            self.zdo.set_long("spawntime", self.game.znet.get_time_ticks())

    @patchable
    def slow_update(self) -> None:
        if not self.nview.is_owner():
            return
        self._stamp()
        if self.auto_destroy:
            self.timed_destruction()
        if not self.destroyed and len(self.game.item_drops) > MERGE_ABOVE_INSTANCES:
            self.auto_stack_items()

    @patchable
    def timed_destruction(self) -> None:
        game, position = self.game, self.position
        age = (game.znet.get_time_ticks() - self.zdo.get_long("spawntime")) / TICKS_PER_SECOND
        if age < EXPIRY_SECONDS or self.in_tar() or BaseArea.covers(game, position):
            return
        if not any(each.position.distance(position) < KEPT_NEAR_PLAYER_METRES for each in game.players()):
            game.declare_items("expired", used=self.items_in(self.zdo))
            self.nview.destroy()

    @patchable
    def in_tar(self) -> bool:
        return self.zdo.get_bool("inTar")

    @patchable
    def auto_stack_items(self) -> None:
        """Take in the like stacks nearby that fit whole. An instance tries this only once."""
        size = self.game.object_db.max_stack(self.item)
        if not self.auto_stack or self.have_auto_stacked or self.stack >= size:
            return
        self.have_auto_stacked = True
        position, kind, stack = self.position, (self.item, self.quality), self.stack
        for other in [
            each for each in self.game.item_drops if each.position.distance(position) <= MERGE_METRES
        ]:
            alike = other is not self and other.auto_stack and (other.item, other.quality) == kind
            if alike and other.nview.is_owner() and stack + other.stack <= size:
                stack += other.stack
                other.nview.destroy()
        if stack != self.stack:
            self.set_stack(stack)

    @patchable
    def can_pickup(self, after_delay: bool = True) -> bool:
        too_soon = after_delay and self.game.time - self._woke_at < PICKUP_DELAY_SECONDS
        return self.nview.is_owner() and not too_soon

    @patchable
    def request_own(self) -> None:
        if not self.nview.is_owner() and self.game.time >= self._next_request:
            self._next_request = self.game.time + self._request_pause
            self._request_pause = min(2 * self._request_pause, 30.0)
            self.nview.invoke_rpc("RPC_RequestOwn")

    @patchable
    def rpc_request_own(self, sender: int) -> None:
        if self.nview.is_owner():
            self.zdo.set_owner(sender)

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        self._taken = True
        self.pickup(user)
        return self._taken

    @patchable
    def pickup(self, user: "Player") -> None:
        """Pick it up now, or ask for it and keep trying."""
        self.cancel_pickup()
        if self.can_pickup():
            self._taken = user.pickup(self)
            return

        def try_again() -> None:
            if self.can_pickup():
                self.cancel_pickup()
                user.pickup(self)

        self.request_own()
        self._pickup = self.invoke_repeating(try_again, 0.05, 0.05)

    @property
    def awaits_pickup(self) -> bool:
        return self._pickup is not None and not self.destroyed

    def cancel_pickup(self) -> None:
        if self._pickup:
            self._pickup.cancel()
            self._pickup = None


class Drops:
    """ItemDrop's static methods."""

    def __init__(self, game: "Game") -> None:
        self.game = game

    @patchable_as("ItemDrop")
    def drop_stack(self, item: ItemData, amount: int, position: Vector3) -> ItemDrop:
        """Drop a copy of `item`: `amount` of it, or with 0 the whole stack."""
        return self.spawn(item.clone(amount if amount > 0 else item.stack), position)

    def spawn(self, item: ItemData, position: Vector3) -> ItemDrop:
        prefab = self.game.object_db.find(item.name)
        drop = self.game.znet_scene.instantiate(prefab or ANY_ITEM, position).get_component(ItemDrop)
        assert drop
        if not prefab:
            drop.zdo.set_string("item", item.name)
        item.equipped = False
        drop.item_data = item
        drop.save()
        return drop


ITEM_DROPS = [
    Prefab(ANY_ITEM, ItemDrop),
    *(Prefab(name, ItemDrop.using(**fields)) for name, fields in ITEMS.items()),
]
