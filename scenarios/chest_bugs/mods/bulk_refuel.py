"""F04: a bulk refuel reads a level that has not caught up."""

import math

from zdolab.game import ZDOID, Container, Fireplace
from zdolab.mods import Mod, verb

REACH_METRES = 20
MEMORY_SECONDS = 30


class BulkRefuel(Mod):
    """Reads the fuel again for each chest. Only on the fire's owner has it risen by then."""

    name = "BulkRefuel"
    variant = "buggy"

    @verb
    def fill(self, fire: Fireplace) -> None:
        """Fill a fire from the chests nearby that this peer owns."""
        if not fire.nview.has_owner():
            fire.nview.claim_ownership()
        for chest in self.game.znet_scene.components(Container):
            if not chest.is_owner() or chest.position.distance(fire.position) > REACH_METRES:
                continue
            chest.load()
            level = self.level(fire)
            count = min(math.floor(fire.max_fuel - level), chest.inventory.count_items(fire.fuel_item))
            if count > 0:
                chest.inventory.remove_item(fire.fuel_item, count)
                self.note_level(fire, level + count)
                for _ in range(count):
                    fire.nview.invoke_rpc("RPC_AddFuel")

    def level(self, fire: Fireplace) -> float:
        return fire.zdo.get_float("fuel")

    def note_level(self, fire: Fireplace, level: float) -> None:
        pass


class BulkRefuelFixed(BulkRefuel):
    """Counts what it has sent, from one press to the next too."""

    variant = "fixed"

    def on_world_start(self) -> None:
        self.expected: dict[ZDOID, tuple[float, float]] = {}

    def level(self, fire: Fireplace) -> float:
        level, until = self.expected.get(fire.zdo.uid, (0.0, 0.0))
        return max(super().level(fire), level if self.game.time < until else 0.0)

    def note_level(self, fire: Fireplace, level: float) -> None:
        self.expected[fire.zdo.uid] = level, self.game.time + MEMORY_SECONDS
