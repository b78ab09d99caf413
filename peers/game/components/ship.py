"""Ship: who is aboard, who has the helm, and who owns it. It does not move."""

import functools
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Long
from peers.game.netcode.prefab import Component
from peers.runtime.patching import patchable
from peers.runtime.scripts import idle_hook

if TYPE_CHECKING:
    from peers.game.components.player import Player


class Ship(Component):
    """The hull and the helm. The hold is a `Container` on the same record."""

    keys: ClassVar[Mapping[str, type]] = {"user": Long}

    deck_radius = 4.0
    answer: bool | None = None
    """The reply to this peer's latest request for the helm."""
    _aboard: tuple["Player", ...] = ()

    @patchable
    def awake(self) -> None:
        self.nview.register("RequestControl", self.rpc_request_control, Long)
        self.nview.register("ReleaseControl", self.rpc_release_control, Long)
        self.nview.register("RequestRespons", self.rpc_request_respons, bool)
        self.invoke_repeating(self.update_owner, 2, 2)
        self.on_enable()

    @patchable
    def on_enable(self) -> None:
        pass

    @idle_hook
    @patchable
    def start(self) -> None:
        pass

    @patchable
    def on_destroy(self) -> None:
        pass

    @functools.cached_property
    def controls(self) -> "ShipControlls":
        return ShipControlls(self)

    def players_aboard(self) -> list["Player"]:
        """The players whom this peer sees on deck, the longest there first."""
        near = [
            each
            for each in self.game.players()
            if each.position.distance_xz(self.position) <= self.deck_radius
        ]
        return [each for each in dict.fromkeys([*self._aboard, *near]) if each in near]

    def is_player_in_boat(self, player_id: int) -> bool:
        return any(each.get_player_id() == player_id for each in self.players_aboard())

    def get_user(self) -> Long:
        """The helmsman's player id, or 0."""
        return self.zdo.get_long("user")

    def have_valid_user(self) -> bool:
        return self.get_user() != 0 and self.is_player_in_boat(self.get_user())

    @patchable
    def update_owner(self) -> None:
        """An owner who is not aboard hands it to the first player who is, open hold or not."""
        self._aboard = aboard = tuple(self.players_aboard())
        player = self.game.player
        if self.nview.is_owner() and aboard and player not in aboard:
            self.zdo.set_owner(aboard[0].zdo.owner)

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        """Ask for the helm."""
        self.answer = None
        if not self.is_player_in_boat(user.get_player_id()):
            return False
        self.nview.invoke_rpc("RequestControl", user.get_player_id())
        return True

    @patchable
    def on_use_stop(self, user: "Player") -> None:
        self.nview.invoke_rpc("ReleaseControl", user.get_player_id())

    @patchable
    def rpc_request_control(self, sender: int, player_id: int) -> None:
        if self.nview.is_owner() and self.is_player_in_boat(player_id):
            if granted := self.get_user() == player_id or not self.have_valid_user():
                self.zdo.set_long("user", player_id)
            self.nview.invoke_rpc_on(sender, "RequestRespons", granted)

    @patchable
    def rpc_release_control(self, sender: int, player_id: int) -> None:
        if self.nview.is_owner() and self.get_user() == player_id:
            self.zdo.set_long("user", 0)

    @patchable
    def rpc_request_respons(self, sender: int, granted: bool) -> None:
        self.answer = granted
        self.game.machine.notify()


class ShipControlls(Component):
    """The helm, which the game keeps on a child of the ship. Its rules are in `Ship`."""

    def __init__(self, ship: Ship) -> None:
        super().__init__(ship.nview)
        self.ship = ship
