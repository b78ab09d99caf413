"""The world-wide facts that ZoneSystem sends each newcomer: global keys and location icons."""

from typing import TYPE_CHECKING

from peers.game.basics.values import ORIGIN, Vector3
from peers.game.basics.zpackage import ZPackage
from peers.game.netcode.zrouted_rpc import EVERYBODY
from peers.runtime.patching import patchable_as

if TYPE_CHECKING:
    from peers.game.game import Game

START_TEMPLE = "StartTemple"
zone_system_method = patchable_as("ZoneSystem")


def _ignore(sender: int, keys: list[str]) -> None:
    pass


class GlobalKeys:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self.global_keys: dict[str, str] = {}
        """Each key's value; empty for a plain key."""
        self.location_icons: dict[str, Vector3] = {}
        routed = game.routed_rpc
        if game.is_server:
            self.location_icons[START_TEMPLE] = ORIGIN
            routed.register("SetGlobalKey", self.rpc_set_global_key, str)
            routed.register("RemoveGlobalKey", self.rpc_remove_global_key, str)
            routed.on_new_peer.append(self.on_new_peer)
        else:
            routed.register("LocationIcons", self.rpc_location_icons, ZPackage)
        # The server hears its own broadcast, and does nothing with it.
        routed.register("GlobalKeys", _ignore if game.is_server else self.rpc_global_keys, list)

    @zone_system_method
    def on_new_peer(self, peer_id: int) -> None:
        self.game.log.info("Server: New peer connected,sending global keys")
        self.send_global_keys(peer_id)
        icons = ZPackage()
        icons.write_int(len(self.location_icons))
        for name, position in self.location_icons.items():
            icons.write_vector3(position)
            icons.write_string(name)
        self.game.routed_rpc.invoke_routed_rpc(peer_id, "LocationIcons", icons)

    @zone_system_method
    def rpc_location_icons(self, sender: int, pkg: ZPackage) -> None:
        icons = [(pkg.read_vector3(), pkg.read_string()) for _ in range(pkg.read_int())]
        self.location_icons = {name: position for position, name in icons}

    @property
    def key_lines(self) -> list[str]:
        return [f"{name} {value}" if value else name for name, value in self.global_keys.items()]

    @zone_system_method
    def get_global_keys(self) -> list[str]:
        return self.key_lines

    @zone_system_method
    def get_global_key(self, name: str) -> bool:
        return name.lower() in self.global_keys or name.lower() in self.key_lines

    @zone_system_method
    def global_key_add(self, key_str: str) -> None:
        """Set a key on this peer alone."""
        key, _, value = key_str.lower().partition(" ")
        self.global_keys[key] = value

    @zone_system_method
    def global_key_remove(self, key_str: str) -> bool:
        return self.global_keys.pop(key_str.lower().partition(" ")[0], None) is not None

    @zone_system_method
    def clear_global_keys(self) -> None:
        self.global_keys = {}

    @zone_system_method
    def reset_global_keys(self) -> None:
        self.clear_global_keys()
        self.send_global_keys(EVERYBODY)

    @zone_system_method
    def set_global_key(self, name: str) -> None:
        """Ask the server to set `name` or `name value`. This peer sees it when the list comes back."""
        self.game.routed_rpc.invoke_on_server("SetGlobalKey", name)

    @zone_system_method
    def remove_global_key(self, name: str) -> None:
        self.game.routed_rpc.invoke_on_server("RemoveGlobalKey", name)

    @zone_system_method
    def rpc_set_global_key(self, sender: int, name: str) -> None:
        key, _, value = name.lower().partition(" ")
        if self.global_keys.get(key) != value:
            self.global_key_add(name)
            self.send_global_keys(EVERYBODY)

    @zone_system_method
    def rpc_remove_global_key(self, sender: int, name: str) -> None:
        if self.global_key_remove(name):
            self.send_global_keys(EVERYBODY)

    @zone_system_method
    def send_global_keys(self, peer: int) -> None:
        self.game.routed_rpc.invoke_routed_rpc(peer, "GlobalKeys", self.key_lines)

    @zone_system_method
    def rpc_global_keys(self, sender: int, keys: list[str]) -> None:
        self.clear_global_keys()
        for key in keys:
            self.global_key_add(key)
