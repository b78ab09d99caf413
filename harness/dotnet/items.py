"""Between the game's C#, which refers to an item by its prefab, and the emulator, which uses its name."""

import functools
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from harness.dotnet.current import current_game, state
from harness.dotnet.unity.game_object import GameObject
from harness.dotnet.unity.scene import Scene
from peers.game import Component, CraftingStation, ItemDrop, Piece, Prefab, SharedData, stable_hash
from peers.game.buildings import Plant
from peers.game.netcode.prefab import the_games_own
from peers.game.scene.own_prefab import OwnPrefab, own_prefab, prefab_of
from peers.game.terrain.tools import TerrainTool

if TYPE_CHECKING:
    from harness.dotnet.runtime import Runtime

C = TypeVar("C", bound=Component)
_BUILDING_TOOLS = ("$item_hammer", "$item_hoe", "$item_cultivator")


class PieceTable:
    """What a tool offers to build. `build` does not look at it."""

    destroyed = False

    def __init__(self, offered: Iterable[Prefab] = ()) -> None:
        self._offered = offered

    @functools.cached_property
    def pieces(self) -> list[GameObject | None]:
        """Listed when first read, since each piece then gets a GameObject."""
        return [game_object(each) for each in self._offered]


class Known:
    """What one process's mods have named."""

    def __init__(self, runtime: "Runtime") -> None:
        self.prefabs: dict[str, Prefab] = {}
        """Those that no register has, or not yet."""
        self.tables: dict[SharedData, PieceTable | None] = {}


def game_object(prefab: Prefab | None) -> GameObject | None:
    return state(Scene).prefab_object(prefab)


def prefab_behind(thing: GameObject | None) -> Prefab | None:
    """The prefab that a GameObject is, or is an instance of."""
    return state(Scene).prefab_of(thing) if thing else None


def name_of(thing: GameObject | Component | None) -> str:
    """The prefab name of a GameObject or a component, or nothing for null."""
    prefab = prefab_of(thing) if isinstance(thing, Component) else prefab_behind(thing)
    if prefab is None:
        return ""
    state(Known).prefabs[prefab.name] = prefab
    return prefab.name


def _prefab_named(name: str) -> Prefab | None:
    game = current_game()
    found = game.znet_scene.get_prefab(name) if game.in_world else None
    found = found or game.object_db.find(name) or state(Known).prefabs.get(name)
    return found or the_games_own(game.prefabs.get(stable_hash(name)))


def is_a_prefab(name: str) -> bool:
    return _prefab_named(name) is not None


def item_prefab(name: str) -> Prefab | None:
    """A name that only the test has used gets a prefab that no register lists."""
    if not name:
        return None
    if found := _prefab_named(name):
        return found
    game = current_game()
    made = state(Known).prefabs[name] = OwnPrefab(game, Prefab(name))
    made.add(ItemDrop, {"template": game.object_db.template(name)})
    return made


def item_object(name: str) -> GameObject | None:
    return game_object(item_prefab(name))


def _template(prefab: Prefab | None, kind: type[C]) -> C | None:
    return own_prefab(current_game(), prefab).template(kind) if prefab else None


def item_drop(name: str) -> ItemDrop | None:
    return _template(item_prefab(name), ItemDrop)


def station(name: str) -> CraftingStation | None:
    return _template(_prefab_named(name), CraftingStation) if name else None


def _tool_for(piece: Prefab) -> str:
    if piece.has(TerrainTool):
        is_for_growing = piece.field(TerrainTool, "stroke").paint in ("cultivated", "none")
        return "$item_cultivator" if is_for_growing else "$item_hoe"
    if not piece.field(Piece, "resources"):
        return ""
    return "$item_cultivator" if piece.has(Plant) else "$item_hammer"


def piece_table(shared: SharedData) -> PieceTable | None:
    tables = state(Known).tables
    if shared not in tables and shared.token in _BUILDING_TOOLS:
        known = list(filter(the_games_own, current_game().prefabs.values()))
        tables[shared] = PieceTable(
            [each for each in known if each.has(Piece) and _tool_for(each) == shared.token]
        )
    return tables.get(shared)


def named(attribute: str) -> Callable[[object, Any], None]:
    """A setter that keeps the name of the prefab or component which it is given."""
    return lambda owner, thing: setattr(owner, attribute, name_of(thing))
