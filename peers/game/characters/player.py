"""Player: a character that a person plays. Other peers have only its record."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Long, Quaternion, Vector3
from peers.game.basics.zpackage import ZPackage
from peers.game.characters.character import CENTER, Died, Faction, Humanoid
from peers.game.characters.consuming import Consuming
from peers.game.characters.profile import read_belongings, write_belongings
from peers.game.characters.skills import Skills
from peers.game.characters.using import Using
from peers.game.characters.walking import Walking
from peers.game.components.hit_data import HitData
from peers.game.components.player_items import PlayerItems
from peers.game.netcode.zrouted_rpc import EVERYBODY
from peers.game.terrain.biomes import Biome, WorldGenerator
from peers.runtime.patching import patchable
from peers.runtime.scripts import idle_hook

if TYPE_CHECKING:
    from peers.game.netcode.znet_view import ZNetView

RESPAWN_SECONDS = 10.0
_COMBAT_SECONDS = 10.0


class Player(PlayerItems, Walking, Using, Consuming, Humanoid):
    keys: ClassVar[Mapping[str, type]] = {
        "playerID": Long,
        "playerName": str,
        "inBed": bool,
        "health": float,
        "max_health": float,
        "dead": bool,
        "pvp": bool,
    }

    name = "Human"
    faction = Faction.PLAYERS
    max_health = 25.0
    """With no food."""
    hard_death_cooldown = 600.0
    god_mode = ghost_mode = pvp = is_loading = False
    guardian_power = ""

    def __init__(self, nview: "ZNetView") -> None:
        super().__init__(nview)
        self.custom_data: dict[str, str] = {}
        """Saved with the character and never sent, so it is empty on another player's."""
        self.uniques: list[str] = []
        self._died_at = self._hurt_at = self.game.time - 999_999

    @patchable
    def awake(self) -> None:
        super().awake()
        register = self.nview.register
        register("OnDeath", self.rpc_on_death)
        register("Message", self.rpc_message, int, str, int)
        register("RPC_TeleportTo", self.rpc_teleport_to, Vector3, Quaternion, bool)
        self.step_if_patched()

    @idle_hook
    @patchable
    def start(self) -> None:
        pass

    @idle_hook
    @patchable
    def update(self) -> None:
        pass

    @patchable
    def on_destroy(self) -> None:
        super().on_destroy()

    @patchable
    def on_spawned(self) -> None:
        """The local player has entered the world, or come back from a death."""

    @property
    def skills(self) -> Skills:
        skills = self.nview.get_component(Skills)
        assert skills, "a Player needs Skills"
        return skills

    def is_player(self) -> bool:
        return True

    def get_current_biome(self) -> int:
        """Only its own machine keeps track of it."""
        return WorldGenerator(self.game).find_biome(self.position) if self.nview.is_owner() else Biome.NONE

    def get_player_id(self) -> Long:
        return self.zdo.get_long("playerID")

    def get_player_name(self) -> str:
        return self.zdo.get_string("playerName")

    @patchable
    def set_player_id(self, player_id: int, name: str) -> None:
        if self.get_player_id() == 0:
            self.zdo.set_long("playerID", player_id)
            self.zdo.set_string("playerName", name)

    @patchable
    def set_local_player(self) -> None:
        """It comes before the profile is loaded, so the player has no name or id yet."""
        self.game.player = self

    def save(self) -> None:
        """Store the character and where it stands."""
        self.game.save_player_profile(True)

    @patchable
    def save_to(self, pkg: ZPackage) -> None:
        """The game's `Save`."""
        write_belongings(pkg, self.inventory.save(), self.custom_data)
        self.write_state(pkg)
        pkg.position = len(pkg)  # a C# patch writes from here

    def write_state(self, pkg: ZPackage) -> None:
        pkg.write_float(self.get_max_health())
        pkg.write_float(self.get_health())
        pkg.write_float(self.time_since_death)
        pkg.write_string(self.guardian_power)
        pkg.write_string_list(self.uniques)
        self.save_foods(pkg)
        self.skills.save(pkg)

    @patchable
    def load_from(self, pkg: ZPackage) -> None:
        """The game's `Load`."""
        self.is_loading = True
        inventory, self.custom_data = read_belongings(pkg)
        self.inventory.load(inventory)
        most, health = pkg.read_float(), pkg.read_float()
        self.set_max_health(most)
        self.set_health(health if 0 < health <= most else most)
        self.time_since_death = pkg.read_float()
        self.guardian_power, self.uniques = pkg.read_string(), pkg.read_string_list()
        self.load_foods(pkg)
        self.skills.load(pkg)
        self.is_loading = False
        self.equip_inventory_items()
        queue = self.game.all_players.unique_key_queue
        while queue:
            self.add_unique_key(queue.pop(0))

    @patchable
    def equip_inventory_items(self) -> None:
        """The last stage of loading. What was worn is still marked so in the inventory."""

    @patchable
    def have_unique_key(self, name: str) -> bool:
        return name in self.uniques

    @patchable
    def add_unique_key(self, name: str) -> None:
        if name not in self.uniques:
            self.uniques = [*self.uniques, name]

    @patchable
    def remove_unique_key(self, name: str) -> bool:
        before, self.uniques = self.uniques, [each for each in self.uniques if each != name]
        return name in before

    @patchable
    def raise_skill(self, skill: int, value: float = 1.0) -> None:
        self.skills.raise_skill(skill, value)

    @patchable
    def is_pvp_enabled(self) -> bool:
        return self.pvp if self.nview.is_owner() else self.zdo.get_bool("pvp")

    @patchable
    def can_switch_pvp(self) -> bool:
        return self.game.time - self._hurt_at > _COMBAT_SECONDS

    @patchable
    def set_pvp(self, enabled: bool) -> None:
        if enabled != self.pvp:
            self.pvp = enabled
            self.zdo.set_bool("pvp", enabled)

    @patchable
    def in_god_mode(self) -> bool:
        return self.god_mode

    @patchable
    def set_god_mode(self, god_mode: bool) -> None:
        self.god_mode = god_mode

    @patchable
    def in_ghost_mode(self) -> bool:
        return self.ghost_mode

    @patchable
    def set_ghost_mode(self, ghost_mode: bool) -> None:
        self.ghost_mode = ghost_mode

    @patchable
    def message(self, type: int, msg: str, amount: int = 0) -> None:
        """Show a line on this player's screen, from any peer."""
        if self.nview.is_owner():
            self.game.message_hud.show_message(type, msg, amount)
        elif self.nview.is_valid():
            self.nview.invoke_rpc("Message", int(type), msg, amount)

    @patchable
    def rpc_message(self, sender: int, type: int, msg: str, amount: int) -> None:
        if self.nview.is_owner():
            self.game.message_hud.show_message(type, msg, amount)

    @patchable
    def on_damaged(self, hit: HitData) -> None:
        super().on_damaged(hit)
        self._hurt_at = self.game.time

    def is_dead(self) -> bool:
        return self.zdo.get_bool("dead")

    @property
    def time_since_death(self) -> float:
        return self.game.time - self._died_at

    @time_since_death.setter
    def time_since_death(self, seconds: float) -> None:
        self._died_at = self.game.time - seconds

    @patchable
    def hard_death(self) -> bool:
        """Whether a death now would cost skills."""
        return self.time_since_death > self.hard_death_cooldown

    @patchable
    def on_death(self) -> None:
        if not self.nview.is_owner():
            return
        game, is_hard = self.game, self.hard_death()
        self.stop()
        self.zdo.set_bool("dead", True)
        game.emit(Died(self.zdo.uid))
        self.nview.invoke_rpc_on(EVERYBODY, "OnDeath")
        game.get_player_profile().set_death_point(self.position)
        self.create_tomb_stone()
        self.lose_meals()
        if is_hard:
            self.skills.on_death()
        self.seman.remove_all_status_effects()
        game.request_respawn(RESPAWN_SECONDS, True)
        self.time_since_death = 0.0
        self.message(CENTER, "$msg_youdied")
        for listener in self.on_death_listeners:
            listener()

    @patchable
    def rpc_on_death(self, sender: int) -> None:
        """Every peer with an instance hears of the death, and the game hides the body."""
