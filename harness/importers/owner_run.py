"""Which of a mod's patches count only on the machine that owns an object."""

from typing import cast

from harness.readers.dll import DllReport
from peers.frameworks import Mod
from peers.frameworks.harmony import marked_methods

# The game's components that update, and answer RPCs, only for their record's owner.
_OWNER_RUN = frozenset(
    """
    AnimalAI BaseAI Beehive Character CharacterDrop Container CookingStation CreatureSpawner Destructible
    DropOnDestroyed EggGrow Fermenter Fireplace Growup ItemDrop MineRock MineRock5 MonsterAI Pickable Plant
    Procreation SapCollector ShieldGenerator Ship Smelter SpawnArea SpawnSystem Tameable TerrainComp TreeBase
    TreeLog Turret Vagon WearNTear
    """.split()  # noqa: SIM905
)
# These run on the machine of whoever looks at the object or uses it.
_RUN_BY_THE_USER = ("GetHover", "Interact", "UseItem")


def owner_run_patches(dll: DllReport | None, model: type[Mod] | None) -> list[str] | None:
    """As `Class.Method`. None if no patch shows at all: such a mod works by timers, or patches from code."""
    targets = set(dll.patches if dll else ())
    for marks in marked_methods(cast(type, model), "patches").values() if model else ():
        for target, _ in marks:
            owner, _, method = target.__qualname__.rpartition(".")
            targets.add(
                f"{owner}.{method.title().replace('Rpc_', 'RPC@').replace('_', '').replace('@', '_')}"
            )
    if not targets:
        return None
    parts = (each.partition(".") for each in sorted(targets))
    return [
        f"{owner}.{method}"
        for owner, _, method in parts
        if owner in _OWNER_RUN and not method.startswith(_RUN_BY_THE_USER)
    ]
