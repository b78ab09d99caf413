"""Game: one process of the game on one machine, in the menu or in a world."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

from peers.game import buildings, characters, components, terrain
from peers.game.basics.status import ConnectionStatus
from peers.game.basics.values import ORIGIN
from peers.game.characters.player import Player as Player
from peers.game.characters.players import Players
from peers.game.characters.spawning import Spawning
from peers.game.characters.status_effects import StatusEffect, game_effects
from peers.game.components.player_items import place_tool
from peers.game.components.spawner import SPAWNERS
from peers.game.events import SessionEnded, SessionStarted, StatusChanged
from peers.game.items.inventory import ItemsDeclared
from peers.game.items.object_db import ObjectDB
from peers.game.machine import Machine
from peers.game.netcode.prefab import Prefab, by_hash
from peers.game.netcode.zdo_body import ObjectType
from peers.game.netcode.zdo_man import ZDOMan
from peers.game.netcode.znet import ZNet
from peers.game.netcode.zrouted_rpc import ZRoutedRpc
from peers.game.saves import world_save
from peers.game.scene.fejd_startup import FejdStartup
from peers.game.scene.znet_scene import ZNetScene
from peers.game.scene.zone_system import ZoneSystem
from peers.game.terminal import Chat, Console, Input, MessageHud, Talker
from peers.game.terminal.message_hud import Popups
from peers.game.terminal.registry import CommandRegistry
from peers.runtime.events import ProcessEnded
from peers.runtime.patching import Patch, patchable, point_of
from peers.runtime.process import Process
from peers.runtime.scripts import Behaviour

PLAYER = Prefab("Player", Player, characters.Skills, Talker, type=ObjectType.PRIORITIZED, persistent=False)
PREFABS = by_hash(
    [
        PLAYER,
        Prefab("_ZoneCtrl"),
        *components.PREFABS,
        *characters.PREFABS,
        *terrain.PREFABS,
        *SPAWNERS,
        *buildings.PREFABS,
    ]
)


class Session(Behaviour):
    """Owns the timers that stop when the peer leaves the world."""

    def __init__(self, game: "Game") -> None:
        self._process = game


class Game(Spawning, Process):
    """The game's singletons are attributes here. Those of the world exist only while `in_world`."""

    session: Session
    znet: ZNet
    routed_rpc: ZRoutedRpc
    zdo_man: ZDOMan
    zone_system: ZoneSystem
    znet_scene: ZNetScene
    env_man: components.EnvMan
    portals: buildings.Portals
    minimap: buildings.Minimap
    text_input: buildings.TextInput
    chat: Chat
    message_hud: MessageHud
    item_drops: dict[components.ItemDrop, None]
    """The loaded items and fish, oldest first."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine.name, machine.loop, machine.trace, machine.every_frame)
        machine.game = self.game = self
        self.machine = machine
        self.role = machine.role
        self.is_server = machine.role != "client"
        self.profile = machine.profile
        self.settings = machine.settings
        self.prefabs = dict(PREFABS)
        self.prefab_mods: dict[int, str] = {}
        self.mods: dict[str, Any] = {}
        """The loaded mods by id, in load order."""
        self.load_order: list[Any] = []
        """The classes of the mods that have been loaded, or are about to be."""
        self.assets = terrain.AssetLoader(self)
        self.menu = FejdStartup(self)
        self.object_db = ObjectDB(self)
        self.menu.on_setup_object_db.append(self.object_db.load_menu)
        self.terminal = CommandRegistry(self)
        self.console = Console(self)
        self.input = Input(self)
        self.use_script: Callable[..., bool | None] = lambda *press: None
        """Offers a press to the scripts that C# mods have put on an object. The harness sets it."""
        self.place_tool = place_tool
        """Where there is C#, the harness has Unity do it, so that the tool has what mods put on it."""
        self.popups = Popups(self)
        self.all_players = Players(self)
        self.player_profile = characters.PlayerProfile(self)
        self.on_quit: list[Callable[[], object]] = []
        self.in_world = False
        self.leaving = False
        self._load_failed = False
        self._status = ConnectionStatus.NONE

    @cached_property
    def status_effects(self) -> list[StatusEffect]:
        """The effects that can be added by name."""
        return game_effects()

    def add_patch(self, method: Callable[..., Any], patch: Patch) -> None:
        was_idle = hasattr(method, "idle") and not self.is_patched(method)
        super().add_patch(method, patch)
        if was_idle and self.in_world:
            outer, self.acting = self.acting, ""
            for view in self.znet_scene.instances.values():
                view.start_updates(point_of(method))
            self.acting = outer

    @patchable
    def get_version_string(self) -> str:
        return self.profile.version

    @property
    def connection_status(self) -> ConnectionStatus:
        """Setting an error makes a client leave the world on its next frame."""
        return self._status

    @connection_status.setter
    def connection_status(self, status: ConnectionStatus) -> None:
        if status == self._status:
            return
        self._status = status = ConnectionStatus(status)
        self.emit(StatusChanged(str(status)))
        if status > ConnectionStatus.CONNECTED and self.in_world and not self.is_server and not self.leaving:
            self.log.info(f"Lost connection to server:{status}")
            self.logout()
        self.machine.notify()

    def enter_world(self) -> None:
        """Load the world scene: a server opens its world, and a client is ready to connect."""
        self.menu.close()
        machine = self.machine
        session_id = machine.take_session_id()
        self.emit(SessionStarted(session_id))
        self.session = Session(self)
        self.routed_rpc = ZRoutedRpc(self, session_id)
        self.znet = ZNet(self, session_id)
        self.zdo_man = ZDOMan(self, session_id)
        self.zone_system = ZoneSystem(self)
        self.znet_scene = ZNetScene(self)
        self.chat, self.message_hud = Chat(self), MessageHud(self)
        self.in_world = self.first_spawn = True
        self.respawn_after_death = False
        self.connection_status = ConnectionStatus.CONNECTED if self.is_server else ConnectionStatus.CONNECTING
        self.assets.start()
        components.attach(self)
        buildings.attach(self)
        dedicated = self.role == "dedicated"
        position = machine.pinned_position if dedicated else machine.character.position or ORIGIN
        self.guarded("", "ZNet.set_reference_position", self.znet.set_reference_position, position)
        stages = [
            self.awake,
            self.znet.awake,
            self.znet_scene.awake,
            self.object_db.load_scene,
            self.env_man.awake,
            self.chat.awake,
            self.minimap.awake,
        ]
        if self.is_server:
            stages.append(self.load_world)
            self.session.invoke_repeating(
                self.save_world, world_save.AUTOSAVE_SECONDS, world_save.AUTOSAVE_SECONDS
            )
        for stage in (*stages, self.zone_system.start, self.start):
            self.guarded("", stage.__qualname__, stage)
        if not dedicated:
            self.session.start_coroutine(self._spawn_when_ready())

    @patchable
    def awake(self) -> None:
        """The first stage of loading the world scene."""

    @patchable
    def start(self) -> None:
        """The last stage of loading the world scene, and the usual place to register routed RPCs."""

    def players(self) -> Iterator[Player]:
        """The players of whom this peer has an instance, its own among them."""
        return self.znet_scene.components(Player)

    def declare_items(
        self, why: str, used: Mapping[str, int] | None = None, made: Mapping[str, int] | None = None
    ) -> None:
        """Tell the item ledger of a recipe, source or sink. It moves no item, and sends nothing."""
        if used or made:
            self.emit(ItemsDeclared(why, dict(used or {}), dict(made or {})))

    @patchable
    def save_world(self) -> None:
        """On the server: write the world to its disk."""
        if self._load_failed:
            self.log.error("Skipping world save: the last save could not be read, and would be overwritten")
        else:
            world_save.save(self)

    @patchable
    def load_world(self) -> None:
        """On the server, as the world scene loads: read the last save, if there is one."""
        self._load_failed = True
        world_save.load(self)
        self._load_failed = False

    @patchable
    def logout(self) -> None:
        """Go back to the menu at the start of the next frame."""
        if self.in_world and not self.leaving:
            self.leaving = True
            session = self.session
            self.machine.on_next_frame(lambda: None if session.destroyed else self.leave_world())

    @patchable
    def shutdown(self) -> None:
        """The first stage of leaving a world. The connection is still open."""
        self.save_player_profile(True)

    def leave_world(self, to_menu: bool = True) -> None:
        """Shut down cleanly, now. Call it only between systems; mods use `logout`."""
        self.leaving = True
        self.guarded("", "Game.shutdown", self.shutdown)
        if self.is_server:
            self.guarded("", "Game.save_world", self.save_world)
        self.guarded("", "ZNet.shutdown", self.znet.shutdown)
        for socket in self.znet.open_sockets():
            socket.close()
        self.znet_scene.shutdown()
        self._end_session()
        self.guarded("", "Game.show_menu", self.show_menu)
        terrain.detach(self)
        self.emit(SessionEnded(self.routed_rpc.id))
        for name in Game.__annotations__:
            delattr(self, name)
        if to_menu:
            self.menu.open()
        self.machine.notify()

    @patchable
    def show_menu(self) -> None:
        """The main menu has loaded after leaving a world."""

    @patchable
    def close_config_window(self) -> None:
        """The player has closed the configuration manager, after editing a mod's settings."""

    def _store_character(self) -> None:
        """Keep the character through a crash, in which no mod's code runs."""
        patches, self.patches = self.patches, {}
        self.save_player_profile(True)
        self.patches = patches

    def _end_session(self) -> None:
        self.detach(keep=["scripts"])
        self.session.destroyed = True
        self.player, self.in_world, self.leaving = None, False, False
        if self._status <= ConnectionStatus.CONNECTED:
            self.connection_status = ConnectionStatus.NONE

    def quit(self, crash: bool = False) -> None:
        """End the process. A crash sends nothing and saves no world."""
        if self.in_world and not crash:
            self.leave_world(to_menu=False)
        elif self.in_world:
            self._store_character()
            for socket in self.znet.open_sockets():
                socket.endpoint.abandon()
            self._end_session()
        if not crash:
            for listener in self.on_quit:
                listener()
        self.detach()
        self.emit(ProcessEnded(crash))
        self.machine.game = None
        self.machine.notify()
