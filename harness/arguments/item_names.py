"""Items' names. Any will do, but one that no peer's game has is most likely a slip."""

import difflib
from typing import TYPE_CHECKING

from peers.game.items.catalogue import ITEMS
from peers.game.items.item_data import USUAL_STACK_SIZE
from peers.game.items.object_db import item_part

if TYPE_CHECKING:
    from harness.run.stage import Stage


def check_item_name(name: str, stage: "Stage") -> str:
    """Warn of an unknown name, with the nearest known one. The run goes on with the name as written."""
    if name in ITEMS or any(game.object_db.find(name) for game in stage.games.values()):
        return name
    prefabs = [
        *stage.extra_prefabs.values(),
        *(p for mod in stage.mods_in_play.values() for p in mod.prefabs),
    ]
    prefabs += [each for game in stage.games.values() for each in game.object_db.registered()]
    known = [*ITEMS, *(each.name for each in prefabs if item_part(each))]
    if name not in known:
        by_case = {each.lower(): each for each in known}
        near = difflib.get_close_matches(name.lower(), by_case, n=1)
        hint = f"; did you mean {by_case[near[0]]!r}?" if near else "."
        warning = f"unknown item {name[:80]!r}{hint} Here it is an item that stacks to {USUAL_STACK_SIZE}"
        if warning not in stage.warnings:
            stage.warnings.append(warning)
    return name
