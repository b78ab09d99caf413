"""ItemDrop: a stack on the ground, which only its owner picks up, merges or lets expire."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from peers.game.basics.values import Long, Vector3
from peers.game.components.base_area import BaseArea
from peers.game.items.inventory import STACK_SIZES, USUAL_STACK_SIZE, stack_size
from peers.game.netcode.znet_clock import TICKS_PER_SECOND
from peers.game.scene.prefab import Component, Prefab
from peers.runtime.patching import patchable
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
    is_fish = False
    auto_stack = True
    auto_destroy = True
    have_auto_stacked = False
    _woke_at = 0.0
    _next_request = 0.0
    _request_pause = 0.2
    _pickup: Timer | None = None

    @classmethod
    def items_in(cls, zdo: "ZDO") -> dict[str, int]:
        return {zdo.get_string("item", zdo.prefab_name): zdo.get_int("stack", 1)}

    @classmethod
    def values_for_items(cls, prefab: Prefab, items: Mapping[str, int], game: "Game") -> dict[str, Any]:
        most = prefab.field(ItemDrop, "max_stack")
        if list(items) != [prefab.name] or not 1 <= items[prefab.name] <= most:
            raise ValueError(f"a dropped {prefab.name} is one stack of 1 to {most} {prefab.name}")
        return {"stack": items[prefab.name]}

    @staticmethod
    def drop_item(
        game: "Game", name: str, amount: int, position: Vector3, quality: int = 1
    ) -> list["ItemDrop"]:
        """Put items on the ground, in as few stacks as hold them."""
        prefab, size = game.znet_scene.get_prefab(name), stack_size(name, game)
        known = prefab is not None and prefab.has(ItemDrop)
        drops = []
        for left in range(amount, 0, -size):
            drop = game.znet_scene.instantiate(name if known else ANY_ITEM, position).get_component(ItemDrop)
            assert drop
            if not known:
                drop.zdo.set_string("item", name)
            drop.set_stack(min(left, size))
            drop.zdo.set_int("quality", quality)
            drops.append(drop)
        return drops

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

    @patchable
    def awake(self) -> None:
        self.game.item_drops[self] = None
        self._woke_at = self.game.time
        self._stamp()
        self.nview.register("RPC_RequestOwn", self.rpc_request_own)
        self.invoke_repeating(self.slow_update, 1 + self.game.machine.random_stream("drops").random(), 10)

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
        if age < EXPIRY_SECONDS or self.zdo.get_bool("inTar") or BaseArea.covers(game, position):
            return
        if not any(each.position.distance(position) < KEPT_NEAR_PLAYER_METRES for each in game.players()):
            game.declare_items("expired", used=self.items_in(self.zdo))
            self.nview.destroy()

    @patchable
    def auto_stack_items(self) -> None:
        """Take in the like stacks nearby that fit whole. An instance tries this only once."""
        size = stack_size(self.item, self.game)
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
    def can_pickup(self) -> bool:
        return self.nview.is_owner() and self.game.time - self._woke_at >= PICKUP_DELAY_SECONDS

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
        """Pick it up now, or ask for it and keep trying."""
        self.cancel_pickup()
        if self.can_pickup():
            return user.pickup(self)

        def try_again() -> None:
            if self.can_pickup():
                self.cancel_pickup()
                user.pickup(self)

        self.request_own()
        self._pickup = self.invoke_repeating(try_again, 0.05, 0.05)
        return True

    @property
    def awaits_pickup(self) -> bool:
        return self._pickup is not None and not self.destroyed

    def cancel_pickup(self) -> None:
        if self._pickup:
            self._pickup.cancel()
            self._pickup = None


ITEM_DROPS = [
    Prefab(ANY_ITEM, ItemDrop),
    *(
        Prefab(name, ItemDrop.using(max_stack=size, is_fish=True, auto_stack=False, auto_destroy=False))
        if name.startswith("Fish")
        else Prefab(name, ItemDrop.using(max_stack=size))
        for name, size in STACK_SIZES.items()
    ),
]
