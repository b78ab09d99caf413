"""PrivateArea: a ward. Each player's own game enforces it, from the instances that it has."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Long, Vector3
from peers.game.items.item_data import ItemData
from peers.game.netcode.prefab import Component
from peers.game.netcode.zrouted_rpc import EVERYBODY
from peers.runtime.patching import patchable, patchable_as

if TYPE_CHECKING:
    from peers.game.components.player import Player
    from peers.game.game import Game


class PrivateArea(Component):
    keys: ClassVar[Mapping[str, type]] = {"enabled": bool, "creator": Long, "permitted": int}

    token = "$piece_guardstone"
    radius = 32.0

    @staticmethod
    def covering(game: "Game", point: Vector3, radius: float = 0.0) -> list["PrivateArea"]:
        """This peer's enabled ward instances that reach `point`."""
        wards = game.znet_scene.components(PrivateArea)
        return [ward for ward in wards if ward.is_enabled() and ward.is_inside(point, radius)]

    @staticmethod
    def inside_any(game: "Game", point: Vector3) -> bool:
        return bool(PrivateArea.covering(game, point))

    @staticmethod
    def check_access(game: "Game", point: Vector3) -> bool:
        """Whether the local player may act at `point`. One ward that names the player is enough."""
        return Wards(game).check_access(point, 0.0, False)

    @patchable
    def awake(self) -> None:
        self.nview.register("ToggleEnabled", self.rpc_toggle_enabled, Long)
        self.nview.register("TogglePermitted", self.rpc_toggle_permitted, Long, str)
        self.nview.register("FlashShield", self.rpc_flash_shield)
        if self.game.is_patched(PrivateArea.update_status):
            self.invoke_repeating(self.update_status, 0, 1)

    @patchable
    def on_destroy(self) -> None:
        pass

    @patchable
    def update_status(self) -> None:
        """The game updates the ward's look."""

    @patchable
    def setup(self, name: str) -> None:
        self.zdo.set_string("creatorName", name)

    @patchable
    def set_enabled(self, enabled: bool) -> None:
        self.zdo.set_bool("enabled", enabled)

    @patchable
    def flash_shield(self) -> None:
        self.nview.invoke_rpc_on(EVERYBODY, "FlashShield")

    @patchable
    def rpc_flash_shield(self, sender: int) -> None:
        """The game shows the ward's dome."""

    @patchable
    def use_item(self, user: "Player", item: ItemData) -> bool:
        return False

    @patchable
    def is_enabled(self) -> bool:
        return self.zdo.get_bool("enabled")

    @patchable
    def is_inside(self, point: Vector3, radius: float = 0.0) -> bool:
        return self.position.distance_xz(point) < self.radius + radius

    def get_connected_areas(self) -> list["PrivateArea"]:
        """The other enabled wards that reach this one, directly or through each other."""
        found = [self]
        for ward in found:
            found += (each for each in self.covering(self.game, ward.position) if each not in found)
        return found[1:]

    @patchable
    def have_local_access(self) -> bool:
        player_id = self.game.machine.character.player_id
        return player_id == self.zdo.get_long("creator") or self.is_permitted(player_id)

    @patchable
    def is_permitted(self, player_id: int) -> bool:
        return player_id in self.get_permitted_players()

    def get_permitted_players(self) -> dict[int, str]:
        """Names by player id."""
        zdo = self.zdo
        return {
            zdo.get_long(f"pu_id{i}"): zdo.get_string(f"pu_name{i}") for i in range(zdo.get_int("permitted"))
        }

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        """Its creator switches it. Anyone else joins or leaves its list, while it is off."""
        if user.get_player_id() == self.zdo.get_long("creator"):
            self.nview.invoke_rpc("ToggleEnabled", user.get_player_id())
        elif self.is_enabled():
            return False
        else:
            self.nview.invoke_rpc("TogglePermitted", user.get_player_id(), user.get_player_name())
        return True

    @patchable
    def rpc_toggle_enabled(self, sender: int, player_id: int) -> None:
        if self.nview.is_owner() and player_id == self.zdo.get_long("creator"):
            self.set_enabled(not self.is_enabled())

    @patchable
    def rpc_toggle_permitted(self, sender: int, player_id: int, name: str) -> None:
        if not self.nview.is_owner() or self.is_enabled():
            return
        if self.is_permitted(player_id):
            self.remove_permitted(player_id)
        else:
            self.add_permitted(player_id, name)

    @patchable
    def add_permitted(self, player_id: int, name: str) -> None:
        if player_id not in (players := self.get_permitted_players()):
            self.set_permitted_players(players | {player_id: name})

    @patchable
    def remove_permitted(self, player_id: int) -> None:
        players = self.get_permitted_players()
        if players.pop(player_id, None) is not None:
            self.set_permitted_players(players)

    def set_permitted_players(self, players: Mapping[int, str]) -> None:
        self.zdo.set_int("permitted", len(players))
        for index, (each_id, each_name) in enumerate(players.items()):
            self.zdo.set_long(f"pu_id{index}", each_id)
            self.zdo.set_string(f"pu_name{index}", each_name)


class Wards:
    """PrivateArea's static methods."""

    def __init__(self, game: "Game") -> None:
        self.game = game

    @patchable_as("PrivateArea")
    def check_access(
        self, point: Vector3, radius: float = 0.0, flash: bool = True, ward_check: bool = False
    ) -> bool:
        """One ward that names the player is enough, but for placing a ward, which needs them all."""
        wards = PrivateArea.covering(self.game, point, radius)
        against = [ward for ward in wards if not ward.have_local_access()]
        if not against or (len(against) < len(wards) and not ward_check):
            return True
        for ward in against if flash else ():
            ward.flash_shield()
        return False
