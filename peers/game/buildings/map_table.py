"""MapTable: a writer merges the table's map with its own, and sends the whole to the owner."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.zpackage import ZPackage
from peers.game.buildings.map_data import compress, decompress
from peers.game.characters.character import CENTER
from peers.game.components.private_area import Wards
from peers.game.components.switch import Switch
from peers.game.items.item_data import ItemData
from peers.game.netcode.prefab import Component
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.characters.player import Player
    from peers.game.netcode.znet_view import ZNetView


class MapTable(Component):
    keys: ClassVar[Mapping[str, type]] = {"data": bytes}

    token = ""

    def __init__(self, nview: "ZNetView") -> None:
        super().__init__(nview)
        self.read_switch = Switch.of(nview, self.on_read)
        self.write_switch = Switch.of(nview, self.on_write)

    @patchable
    def start(self) -> None:
        self.nview.register("MapData", self.rpc_map_data, ZPackage)

    def _held_map(self) -> bytes | None:
        blob = self.zdo.get_bytes("data")
        return None if blob is None else decompress(blob)

    @patchable
    def on_read(self, caller: Switch, user: "Player", item: ItemData | None) -> bool:
        return self.read(caller, user, item, True)

    @patchable
    def read(self, caller: Switch, user: "Player", item: ItemData | None, show_message: bool) -> bool:
        """No ward prevents it, and it always gives False."""
        if item is None:
            held, outcome = self._held_map(), "$msg_mapnodata"
            if held is not None:
                outcome = (
                    "$msg_mapsynced" if self.game.minimap.add_shared_map_data(held) else "$msg_alreadysynced"
                )
            if show_message:
                user.message(CENTER, outcome)
        return False

    @patchable
    def on_write(self, caller: Switch, user: "Player", item: ItemData | None) -> bool:
        self.read(caller, user, item, False)
        if item is not None or not self.nview.is_valid():
            return False
        if Wards(self.game).check_access(self.position):
            self.nview.invoke_rpc("MapData", self.get_map_data(self._held_map()))
            user.message(CENTER, "$msg_mapsaved")
        return True

    @patchable
    def get_map_data(self, current_map_data: bytes | None) -> ZPackage:
        return ZPackage(compress(self.game.minimap.get_shared_map_data(current_map_data)))

    @patchable
    def rpc_map_data(self, sender: int, pkg: ZPackage) -> None:
        if self.nview.is_owner():
            self.zdo.set_bytes("data", pkg.get_array())
