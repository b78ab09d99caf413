"""Container: an inventory that its owner saves whole, under one key."""

import base64
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from peers.game.basics.values import ZDOID, Long
from peers.game.basics.zpackage import EndOfStream, ZPackage
from peers.game.components.item_drop import Drops
from peers.game.components.private_area import Wards
from peers.game.items.inventory import Inventory
from peers.game.items.packing import pack_stacks, split_into_stacks, unpack_items
from peers.game.netcode.prefab import Component, Prefab
from peers.runtime.patching import patchable
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.components.player import Player
    from peers.game.game import Game
    from peers.game.netcode.zdo import ZDO
    from peers.game.netcode.znet_view import ZNetView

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

    token = ""
    width, height = 5, 2
    private = False
    """Only its builder may use it."""
    check_guard_stone = True
    child_name = ""
    """The child object on which a C# mod finds it, if the game does not have it on the root."""

    def __init__(self, nview: "ZNetView") -> None:
        super().__init__(nview)
        self.inventory = Inventory(self.game, nview.prefab.name, zdo=self.zdo)
        self.inventory.on_changed.append(self.on_container_changed)
        self.in_use = False
        """The lock. Only this instance has it; the record's `InUse` mirrors it for the lid."""
        self.answers: list[bool] = []
        """The replies to this peer's requests since it last asked."""
        self.loaded_revision = -1
        self.loading = False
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
        width = prefab.field(Container, "width")
        slots = width * prefab.field(Container, "height")
        if len(stacks) > slots:
            raise ValueError(f"these items take {len(stacks)} slots, and a {prefab.name} has {slots}")
        for index, item in enumerate(stacks):
            item.grid_pos = index % width, index // width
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
        self.invoke_repeating(self.check_for_changes, 0, 1)

    @patchable
    def on_destroy(self) -> None:
        pass

    def on_broken(self) -> None:
        self.on_destroyed()

    @patchable
    def on_destroyed(self) -> None:
        if self.is_owner():
            self.drop_all_items()

    @patchable
    def drop_all_items(self) -> None:
        """Spill the contents as this peer has them."""
        for item in self.inventory.get_all_items():
            Drops(self.game).drop_stack(item, 0, self.position)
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
            self.update_use_visual()

    def update_use_visual(self) -> None:
        if self.is_owner() and self.zdo.get_bool("InUse") != self.in_use:
            self.zdo.set_bool("InUse", self.in_use)

    @patchable
    def check_for_changes(self) -> None:
        if not (self.in_use and self.game.profile.released):
            self.load()
        self.update_use_visual()

    @patchable
    def on_container_changed(self) -> None:
        if not self.loading and self.is_owner():
            self.save()

    @patchable
    def save(self) -> None:
        """Write this peer's whole inventory to the record, owner or not."""
        self.write_items(self.zdo, self.inventory.save())
        self.loaded_revision = self.zdo.data_revision

    @patchable
    def load(self) -> bool:
        """Take the record's inventory if the record has changed, and say whether it had."""
        if self.loaded_revision == self.zdo.data_revision:
            return False
        self.loaded_revision, self.loading = self.zdo.data_revision, True
        try:
            self.inventory.load_from(ZPackage(self.read_items(self.zdo) or pack_stacks([])))
        finally:
            self.loading = False
        return True

    @patchable
    def check_access(self, player_id: int) -> bool:
        return not self.private or self.zdo.get_long("creator") == player_id

    def _request(self, name: str, user: "Player") -> bool:
        self.answers.clear()
        warded = self.check_guard_stone and not Wards(self.game).check_access(self.position)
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
