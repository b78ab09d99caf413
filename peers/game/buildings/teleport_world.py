"""TeleportWorld: a portal. Its owner sets its tag, the server pairs it, and a traveller moves itself."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import NO_ID, ZDOID
from peers.game.buildings.facing import forward_of
from peers.game.buildings.portals import PORTAL, target_of
from peers.game.buildings.text_input import local_account
from peers.game.characters.character import CENTER
from peers.game.components.private_area import Wards
from peers.game.items.item_data import ItemData
from peers.game.netcode.prefab import Component
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.characters.player import Player

UPDATE_SECONDS = 0.5
TAG_LENGTH_MAX = 10


class TeleportWorldTrigger(Component):
    """A portal's doorway. It is not listed among the instance's components."""

    @patchable
    def on_trigger_enter(self, player: "Player") -> None:
        if player is self.game.player and (portal := self.nview.get_component(TeleportWorld)):
            portal.teleport(player)


class TeleportWorld(Component):
    keys: ClassVar[Mapping[str, type]] = {"tag": str, "tagauthor": str}

    activation_range = 5.0
    exit_distance = 1.0
    allow_all_items = False
    had_target = False

    @patchable
    def awake(self) -> None:
        self.trigger = TeleportWorldTrigger(self.nview)
        self.nview.register("RPC_SetTag", self.rpc_set_tag, str, str)
        self.nview.register("RPC_SetConnected", self.rpc_set_connected, ZDOID)
        self.had_target = self.have_target()
        self.invoke_repeating(self.update_portal, UPDATE_SECONDS, UPDATE_SECONDS)

    @patchable
    def update_portal(self) -> None:
        """A portal lights up for a player nearby, which is what fetches the record of its far end."""
        player = self.game.all_players.get_closest_player(self.position, self.activation_range)
        self.had_target = self.have_target()
        if player and (player.is_teleportable() or self.allow_all_items):
            self.target_found()

    @patchable
    def have_target(self) -> bool:
        return bool(target_of(self.zdo))

    @patchable
    def target_found(self) -> bool:
        target = target_of(self.zdo)
        if target and self.game.zdo_man.get_zdo(target) is None:
            self.game.zdo_man.request_zdo(target)
            return False
        return bool(target)

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        if hold:
            return False
        if Wards(self.game).check_access(self.position):
            self.game.text_input.request_text(self.set_text, TAG_LENGTH_MAX)
        else:
            user.message(CENTER, "$piece_noaccess")
        return True

    @patchable
    def use_item(self, user: "Player", item: ItemData) -> bool:
        return False

    @patchable
    def get_text(self) -> str:
        return self.zdo.get_string("tag")

    @patchable
    def set_text(self, text: str) -> None:
        if self.nview.is_valid():
            self.nview.invoke_rpc("RPC_SetTag", text, local_account(self.game))

    @patchable
    def rpc_set_tag(self, sender: int, tag: str, author_id: str) -> None:
        """The far end keeps its link until the server's next round."""
        zdo = self.zdo
        if self.nview.is_owner() and (tag, author_id) != (zdo.get_string("tag"), zdo.get_string("tagauthor")):
            zdo.update_connection(PORTAL, NO_ID)
            zdo.set_string("tag", tag)
            zdo.set_string("tagauthor", author_id)

    @patchable
    def rpc_set_connected(self, sender: int, portal_id: ZDOID) -> None:
        portal = self.game.zdo_man.get_zdo(portal_id)
        if portal and portal.is_owner():
            portal.update_connection(PORTAL, NO_ID)

    @patchable
    def teleport(self, player: "Player") -> None:
        if not self.target_found():
            return
        if self.game.zone_system.get_global_key("noportals"):
            player.message(CENTER, "$msg_blocked")
        elif not self.allow_all_items and not player.is_teleportable():
            player.message(CENTER, "$msg_noteleport")
        elif target := self.game.zdo_man.get_zdo(target_of(self.zdo)):
            player.teleport_to((target.position + forward_of(target) * self.exit_distance).moved(y=1), True)
