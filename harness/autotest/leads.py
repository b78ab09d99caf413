"""What a mod shows of itself once it has started, from which a test is worked out."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from harness.fuzz.mentions import Mentions, mentions, plain_name
from harness.fuzz.plans import Plan
from harness.fuzz.trial import try_plan
from harness.scenario.fuzz_section import Bounds
from harness.world.world import World
from peers.frameworks import Mod
from peers.game import Prefab
from peers.game.game import PREFABS
from peers.game.items.recipes import Recipe, the_games_recipes

_CRAFTING = ("docrafting", "haverequirements", "haverequirementitems", "consumeresources", "countitems")


class Leads(NamedTuple):
    mentioned: Mentions
    patched: list[tuple[str, str]]
    """The class and the method of each patch. Methods are spelt as in `Mentions.members`."""
    prefabs: list[Prefab]
    recipes: list[Recipe]
    """Those worth crafting: the mod's own, and one of the game's if it has a hand in crafting."""


def find_leads(cast: Plan, mods: Sequence[type[Mod]]) -> Leads:
    worlds: list[World] = []
    try_plan(cast | {"steps": [{"do": "wait", "seconds": 1}]}, mods, Bounds.patience, observer=worlds.append)
    parts = (part for part in worlds[0].trace.mod_parts.values() if part.kind == "patch")
    targets = (re.search(r"(\w+)\.(\w*)", part.name) for part in parts if not part.unattached)
    patched = [(target[1], plain_name(target[2])) for target in targets if target]
    server, stock = worlds[0].games.get("server"), the_games_recipes()
    if server is None or not server.in_world:
        return Leads(mentions(list(mods)), patched, list(PREFABS.values()), [])
    items = {each.item for each in stock}
    recipes = [each for each in server.object_db.recipes if each.enabled and each.item not in ("", *items)][
        :1
    ]
    if any(method in _CRAFTING for _, method in patched):
        recipes.append(next(each for each in stock if each.station and len(each.resources) == 1))
    return Leads(mentions(list(mods)), patched, list(server.znet_scene.prefabs.values()), recipes)
