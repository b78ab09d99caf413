"""The game's netcode and components, as mods see them."""

from peers.game import buildings, characters, components, terminal, terrain
from peers.game.basics.hashing import stable_hash
from peers.game.basics.status import ConnectionStatus
from peers.game.basics.values import NO_ID, ZDOID, Double, Long, Quaternion, UInt, Vector3, float32
from peers.game.basics.zones import Zone, area_around, zone_centre, zone_of
from peers.game.basics.zpackage import EndOfStream, ZPackage
from peers.game.buildings import *  # noqa: F403
from peers.game.characters import *  # noqa: F403
from peers.game.components import *  # noqa: F403
from peers.game.game import Game
from peers.game.items.inventory import Inventory
from peers.game.netcode.prefab import Component, Prefab
from peers.game.netcode.zdo import ZDO
from peers.game.netcode.zdo_body import ObjectType
from peers.game.netcode.zdo_man import ZDOMan
from peers.game.netcode.zdo_peer import ZDOPeer
from peers.game.netcode.znet import ZNet
from peers.game.netcode.znet_clock import TICKS_PER_SECOND
from peers.game.netcode.znet_peer import ZNetPeer
from peers.game.netcode.znet_view import ZNetView
from peers.game.netcode.zrouted_rpc import EVERYBODY, RoutedRPCData, ZRoutedRpc
from peers.game.netcode.zrpc import ZRpc
from peers.game.netcode.zsocket import Socket, SocketWrapper, ZSocket
from peers.game.scene.znet_scene import ZNetScene
from peers.game.scene.zone_system import ZoneSystem
from peers.game.terminal import *  # noqa: F403
from peers.game.terrain import *  # noqa: F403
from peers.runtime.patching import Call, patchable
from peers.runtime.scripts import Coroutine, Timer

__all__ = [
    "EVERYBODY",
    "NO_ID",
    "TICKS_PER_SECOND",
    "ZDO",
    "ZDOID",
    "Call",
    "Component",
    "ConnectionStatus",
    "Coroutine",
    "Double",
    "EndOfStream",
    "Game",
    "Inventory",
    "Long",
    "ObjectType",
    "Prefab",
    "Quaternion",
    "RoutedRPCData",
    "Socket",
    "SocketWrapper",
    "Timer",
    "UInt",
    "Vector3",
    "ZDOMan",
    "ZDOPeer",
    "ZNet",
    "ZNetPeer",
    "ZNetScene",
    "ZNetView",
    "ZPackage",
    "ZRoutedRpc",
    "ZRpc",
    "ZSocket",
    "Zone",
    "ZoneSystem",
    "area_around",
    "float32",
    "patchable",
    "stable_hash",
    "zone_centre",
    "zone_of",
]
__all__ += buildings.__all__
__all__ += characters.__all__
__all__ += components.__all__
__all__ += terminal.__all__
__all__ += terrain.__all__
