"""Items' names. Any will do, but one that no peer's game has is most likely a slip."""

import difflib

from harness.arguments.scope import Scope
from harness.errors import BadInput
from peers.game.items.catalogue import ITEMS
from peers.game.items.item_data import USUAL_STACK_SIZE
from peers.game.items.object_db import item_part

_BY_CASE = {name.lower(): name for name in ITEMS}


def _is_a_mods_item(name: str, scope: Scope) -> bool:
    try:
        return item_part(scope.prefab(name)) is not None
    except BadInput:
        return False


def check_item_name(name: str, scope: Scope) -> str:
    """Warn of an unknown name, with the nearest known one. The run goes on with the name as written."""
    if name not in ITEMS and not _is_a_mods_item(name, scope):
        near = difflib.get_close_matches(name[:80].lower(), _BY_CASE, n=1)
        hint = f"; did you mean {_BY_CASE[near[0]]!r}?" if near else "."
        warning = f"unknown item {name[:80]!r}{hint} Here it is an item that stacks to {USUAL_STACK_SIZE}"
        if warning not in scope.warnings:
            scope.warnings.append(warning)
    return name
