"""Container: an inventory that its owner saves whole, under one key."""

import base64
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from peers.game.basics.values import ZDOID, Long
from peers.game.basics.zpackage import EndOfStream
from peers.game.components.item_drop import ItemDrop
from peers.game.components.private_area import PrivateArea
from peers.game.items.inventory import Inventory, pack_stacks, split_into_stacks, unpack_items
from peers.game.scene.prefab import Component, Prefab
from peers.runtime.patching import patchable
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.components.player import Player
    from peers.game.game import Game
    from peers.game.netcode.zdo import ZDO
    from peers.game.scene.znet_view import ZNetView

TAKE_ALL_PAUSE_SECONDS = 2.0
_EARLY_NAMES = {
    "RPC_RequestOpen": "RequestOpen",
    "RPC_OpenResponse": "OpenRespons",
    "RPC_RequestTakeAll": "RequestTakeAll",
    "RPC_TakeAllResponse": "TakeAllRespons",
}


class ContainerAnswered(NamedTuple):
    """The owner's reply reached the player who asked."""

    uid: ZDOID
    request: str
    """`open`, `stack` or `take all`."""
    granted: bool

    def describe(self, names: Names) -> str:
        return f"was {'granted' if self.granted else 'refused'} `{self.request}` on {names.object(self.uid)}"


class Container(Component):
    keys: ClassVar[Mapping[str, type]] = {"InUse": bool, "creator": Long}
    holds_items = True

    width, height = 5, 2
    private = False
    """Only its builder may use it."""
    check_guard_stone = True

    def __init__(self, nview: "ZNetView") -> None:
        super().__init__(nview)
        self.inventory = Inventory(self.game, nview.prefab.name, zdo=self.zdo)
        self.inventory.on_changed.append(self.on_container_changed)
        self.in_use = False
        """The lock. Only this instance has it; the record's `InUse` mirrors it for the lid."""
        self.answers: list[bool] = []
        """The replies to this peer's requests since it last asked."""
        self._loaded_revision = -1
        self._last_take_all = -TAKE_ALL_PAUSE_SECONDS

    @staticmethod
    def read_items(zdo: "ZDO") -> bytes:
        """A record's saved inventory, for `Inventory.load`."""
        return zdo.get_bytes("items") or base64.b64decode(zdo.get_string("items"))

    @staticmethod
    def write_items(zdo: "ZDO", data: bytes) -> None:
        """Store what `Inventory.save` gave: as bytes, or before 1.0 as base64 text."""
        zdo.set("items", _as_stored(zdo.game, data))

    @classmethod
    def items_in(cls, zdo: "ZDO") -> dict[str, int]:
        try:
            return unpack_items(cls.read_items(zdo))
        except (EndOfStream, ValueError):  # a mod wrote something else there, and `load` will throw
            return {}

    @classmethod
    def values_for_items(cls, prefab: Prefab, items: Mapping[str, int], game: "Game") -> dict[str, Any]:
        stacks = split_into_stacks(items, game)
        slots = prefab.field(Container, "width") * prefab.field(Container, "height")
        if len(stacks) > slots:
            raise ValueError(f"these items take {len(stacks)} slots, and a {prefab.name} has {slots}")
        return {"items": _as_stored(game, pack_stacks(stacks))}

    def _rpc(self, name: str) -> str:
        return name if self.game.profile.released else _EARLY_NAMES.get(name, name)

    @patchable
    def awake(self) -> None:
        self.inventory.width, self.inventory.height = self.width, self.height
        for name, handler, argument in (
            ("RPC_RequestOpen", self.rpc_request_open, Long),
            ("RPC_OpenResponse", self.rpc_open_response, bool),
            ("RPC_RequestStack", self.rpc_request_stack, Long),
            ("RPC_StackResponse", self.rpc_stack_response, bool),
            ("RPC_RequestTakeAll", self.rpc_request_take_all, Long),
            ("RPC_TakeAllResponse", self.rpc_take_all_response, bool),
        ):
            self.nview.register(self._rpc(name), handler, argument)
        self.load()
        self.invoke_repeating(self.check_for_changes, 1, 1)

    @patchable
    def on_destroy(self) -> None:
        pass

    def on_broken(self) -> None:
        """Spill the contents as this peer has them."""
        for item in self.inventory.get_all_items():
            ItemDrop.drop_item(self.game, item.name, item.stack, self.position, item.quality)
        self.inventory.remove_all()

    def get_inventory(self) -> Inventory:
        return self.inventory

    def is_owner(self) -> bool:
        return self.nview.is_owner()

    @patchable
    def is_in_use(self) -> bool:
        """True only on the peer that opened it."""
        return self.in_use

    @patchable
    def set_in_use(self, in_use: bool) -> None:
        """Off the owner this does nothing, so losing ownership leaves the lock stuck on."""
        if self.is_owner():
            self.in_use = in_use
            self._show_use()

    def _show_use(self) -> None:
        if self.is_owner() and self.zdo.get_bool("InUse") != self.in_use:
            self.zdo.set_bool("InUse", self.in_use)

    @patchable
    def check_for_changes(self) -> None:
        if not (self.in_use and self.game.profile.released):
            self.load()
        self._show_use()

    @patchable
    def on_container_changed(self) -> None:
        if self.is_owner():
            self.save()

    @patchable
    def save(self) -> None:
        """Write this peer's whole inventory to the record, owner or not."""
        self.write_items(self.zdo, self.inventory.save())
        self._loaded_revision = self.zdo.data_revision

    @patchable
    def load(self) -> bool:
        """Take the record's inventory if the record has changed, and say whether it had."""
        if self._loaded_revision == self.zdo.data_revision:
            return False
        self._loaded_revision = self.zdo.data_revision
        self.inventory.load(self.read_items(self.zdo))
        return True

    @patchable
    def check_access(self, player_id: int) -> bool:
        return not self.private or self.zdo.get_long("creator") == player_id

    def _request(self, name: str, user: "Player") -> bool:
        self.answers.clear()
        warded = self.check_guard_stone and not PrivateArea.check_access(self.game, self.position)
        if warded or not self.check_access(user.get_player_id()):
            return False
        self.nview.invoke_rpc(self._rpc(name), user.get_player_id())
        return True

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        """Ask the owner to open it, and say whether the request went out."""
        return self._request("RPC_RequestOpen", user)

    @patchable
    def stack_all(self, user: "Player") -> bool:
        return self._request("RPC_RequestStack", user)

    @patchable
    def take_all(self, user: "Player") -> bool:
        return self._request("RPC_RequestTakeAll", user)

    def _may_use(self, sender: int, player_id: int) -> bool:
        locked = self.is_in_use() and sender != self.game.znet.uid
        return not locked and self.check_access(player_id)

    def _hand_over(self, sender: int, player_id: int, reply: str) -> None:
        if self.is_owner():
            if granted := self._may_use(sender, player_id):
                self.game.zdo_man.force_send_zdo(self.zdo.uid, sender)
                self.zdo.set_owner(sender)
            self.nview.invoke_rpc_on(sender, self._rpc(reply), granted)

    @patchable
    def rpc_request_open(self, sender: int, player_id: int) -> None:
        self._hand_over(sender, player_id, "RPC_OpenResponse")

    @patchable
    def rpc_request_stack(self, sender: int, player_id: int) -> None:
        self._hand_over(sender, player_id, "RPC_StackResponse")

    @patchable
    def rpc_request_take_all(self, sender: int, player_id: int) -> None:
        if not self.is_owner():
            return
        if granted := self._may_use(sender, player_id):
            if self.game.time - self._last_take_all < TAKE_ALL_PAUSE_SECONDS:
                return
            self._last_take_all = self.game.time
        self.nview.invoke_rpc_on(sender, self._rpc("RPC_TakeAllResponse"), granted)

    def _granted_to(self, request: str, granted: bool) -> "Player | None":
        self.answers.append(granted)
        self.game.emit(ContainerAnswered(self.zdo.uid, request, granted))
        self.game.machine.notify()
        return self.game.player if granted else None

    @patchable
    def rpc_open_response(self, sender: int, granted: bool) -> None:
        if player := self._granted_to("open", granted):
            player.gui.show(self)

    @patchable
    def rpc_stack_response(self, sender: int, granted: bool) -> None:
        if player := self._granted_to("stack", granted):
            self.inventory.stack_all(player.inventory)

    @patchable
    def rpc_take_all_response(self, sender: int, granted: bool) -> None:
        if player := self._granted_to("take all", granted):
            self.nview.claim_ownership()
            self.game.zdo_man.force_send_zdo(self.zdo.uid, sender)
            player.inventory.move_all(self.inventory)


def _as_stored(game: "Game", data: bytes) -> bytes | str:
    return data if game.profile.released else base64.b64encode(data).decode("ascii")
