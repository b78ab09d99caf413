"""Camp Fires: Fulings tend their own fires."""

from weakref import WeakKeyDictionary

from zdolab.game import BaseArea, Character, CreatureSpawner, Fireplace, Game, ZNetView, zone_of

from .modules import Module

CAMP_FIRES = ("bonfire", "fire_pit")
TENDING_METRES = 20.0
BASE_PIECE_METRES, BASE_PIECE_SECONDS = 45.0, 2.0
SCAN_SECONDS = 0.5


class CampFires(Module):
    """Keep a Fuling camp's fires burning while the camp is lived in."""

    key = "CampFires"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._next_scan = 0.0
        self._not_ours: list[Fireplace] = []
        self._first_seen: WeakKeyDictionary[BaseArea, float] = WeakKeyDictionary()

    def run(self) -> None:
        for fire in self._not_ours:
            if fire.nview.is_owner() and self._is_tended(fire):
                # The game's next update would bill all the time since the zone was generated.
                fire.zdo.set_long("lastTime", self.game.znet.get_time_ticks())
        self._not_ours = [fire for fire in self._not_ours if not fire.nview.is_owner()]
        if self.game.time >= self._next_scan:
            self._next_scan = self.game.time + SCAN_SECONDS
            self._scan()
        # Ownership can arrive in any frame, and the game's update in that same one.
        self.seconds = 0.0 if self._not_ours else SCAN_SECONDS

    def _scan(self) -> None:
        scene = self.game.znet_scene
        for area in scene.components(BaseArea):
            self._first_seen.setdefault(area, self.game.time)
        fires = [fire for fire in scene.components(Fireplace) if self._belongs_to_a_camp(fire)]
        self._not_ours = [fire for fire in fires if not fire.nview.is_owner()]
        for fire in fires:
            low = fire.zdo.get_float("fuel") < fire.max_fuel - 0.5
            if low and fire.nview.is_owner() and self._is_tended(fire):
                fire.zdo.set_long("lastTime", self.game.znet.get_time_ticks())
                fire.nview.invoke_rpc("RPC_SetFuelAmount", fire.max_fuel)

    def _belongs_to_a_camp(self, fire: Fireplace) -> bool:
        """No player built it, and a Fuling or an unspent spawner of one is near."""
        if fire.nview.prefab.name not in CAMP_FIRES or fire.zdo.get_long("creator"):
            return False
        scene = self.game.znet_scene
        spawners = [each for each in scene.components(CreatureSpawner) if not each.has_spawned()]
        places = [each.position for each in spawners if each.creature_prefab.startswith("Goblin")]
        places += [
            each.position for each in scene.components(Character) if each.zdo.prefab_name.startswith("Goblin")
        ]
        return any(place.distance(fire.position) <= TENDING_METRES for place in places)

    def _is_tended(self, fire: Fireplace) -> bool:
        return not BaseArea.covers(self.game, fire.position) and not self._base_may_be_loading(fire)

    def _base_may_be_loading(self, fire: Fireplace) -> bool:
        """A base's area is unknown until its pieces are built and have worked out their range."""
        game, (x, z) = self.game, zone_of(fire.position)
        zones = [(x + dx, z + dz) for dz in (-1, 0, 1) for dx in (-1, 0, 1)]
        for zdo in (zdo for zone in zones for zdo in game.zdo_man.find_objects(zone)):
            prefab = game.znet_scene.get_prefab(zdo.prefab)
            near = zdo.position.distance_xz(fire.position) <= BASE_PIECE_METRES
            if near and prefab and prefab.has(BaseArea) and self._age(zdo.instance) < BASE_PIECE_SECONDS:
                return True
        return False

    def _age(self, piece: ZNetView | None) -> float:
        area = piece.get_component(BaseArea) if piece else None
        return self.game.time - self._first_seen.get(area, self.game.time) if area else 0.0
