"""PrivateArea: a ward. Each player's own game enforces it, from the instances that it has."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Long, Vector3
from peers.game.scene.prefab import Component
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.components.player import Player
    from peers.game.game import Game


class PrivateArea(Component):
    keys: ClassVar[Mapping[str, type]] = {"enabled": bool, "creator": Long, "permitted": int}

    radius = 32.0

    @staticmethod
    def covering(game: "Game", point: Vector3) -> list["PrivateArea"]:
        """This peer's enabled ward instances that reach `point`."""
        wards = game.znet_scene.components(PrivateArea)
        return [ward for ward in wards if ward.is_enabled() and ward.is_inside(point)]

    @staticmethod
    def inside_any(game: "Game", point: Vector3) -> bool:
        return bool(PrivateArea.covering(game, point))

    @staticmethod
    def check_access(game: "Game", point: Vector3) -> bool:
        """Whether the local player may act at `point`. One ward that names the player is enough."""
        wards = PrivateArea.covering(game, point)
        return not wards or any(ward.have_local_access() for ward in wards)

    @patchable
    def awake(self) -> None:
        self.nview.register("ToggleEnabled", self.rpc_toggle_enabled, Long)
        self.nview.register("TogglePermitted", self.rpc_toggle_permitted, Long, str)

    @patchable
    def is_enabled(self) -> bool:
        return self.zdo.get_bool("enabled")

    @patchable
    def is_inside(self, point: Vector3) -> bool:
        return self.position.distance_xz(point) < self.radius

    @patchable
    def have_local_access(self) -> bool:
        player_id = self.game.machine.character.player_id
        return player_id == self.zdo.get_long("creator") or player_id in self.get_permitted_players()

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
            self.zdo.set_bool("enabled", not self.is_enabled())

    @patchable
    def rpc_toggle_permitted(self, sender: int, player_id: int, name: str) -> None:
        if not self.nview.is_owner() or self.is_enabled():
            return
        players = self.get_permitted_players()
        if players.pop(player_id, None) is None:
            players[player_id] = name
        self.zdo.set_int("permitted", len(players))
        for index, (each_id, each_name) in enumerate(players.items()):
            self.zdo.set_long(f"pu_id{index}", each_id)
            self.zdo.set_string(f"pu_name{index}", each_name)
