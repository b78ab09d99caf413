"""ObjectDB: the items and recipes that one process knows."""

import dataclasses
from typing import TYPE_CHECKING

from peers.game.basics.hashing import HASHES
from peers.game.items.catalogue import ITEMS
from peers.game.items.item_data import USUAL_STACK_SIZE, ItemData, SharedData
from peers.game.items.recipes import Recipe, the_games_recipes
from peers.game.netcode.prefab import Part, Prefab, the_games_own
from peers.game.terrain.tools import ToolRegister
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.game import Game

_SHARED_FIELDS = [each.name for each in dataclasses.fields(SharedData)]
_TOKENS = {fields["token"] for fields in ITEMS.values()}


def item_part(prefab: Prefab) -> Part | None:
    """Its `ItemDrop`, if it is an item."""
    return next((part for part in prefab.parts if hasattr(part.component, "max_stack")), None)


def _made_up_token(name: str) -> str:
    token = f"$item_{name.lower()}"
    return name if token in _TOKENS else token  # `wood` must not count as `Wood`


class ObjectDB:
    """Its lists are made when first read, since most runs never read them."""

    destroyed = False

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.has_woken = False
        self.terrain_tools = ToolRegister(game)
        self._items: list[Prefab] | None = None
        self._recipes: list[Recipe] | None = None
        self._by_hash: dict[int, Prefab] | None = None
        self._templates: dict[str, tuple[object, ItemData]] = {}

    @property
    def items(self) -> list[Prefab]:
        if self._items is None:
            prefabs = filter(the_games_own, self.game.prefabs.values())
            self._items = [each for each in prefabs if item_part(each) and not each.name.startswith("_")]
        return self._items

    @items.setter
    def items(self, items: list[Prefab]) -> None:
        _ = self.by_hash  # the registers lag behind the list until they are updated
        self._items = items

    @property
    def recipes(self) -> list[Recipe]:
        if self._recipes is None:
            self._recipes = the_games_recipes()
        return self._recipes

    @recipes.setter
    def recipes(self, recipes: list[Recipe]) -> None:
        self._recipes = recipes

    @property
    def by_hash(self) -> dict[int, Prefab]:
        if self._by_hash is None:
            self._by_hash = {each.hash: each for each in self.items}
        return self._by_hash

    @by_hash.setter
    def by_hash(self, by_hash: dict[int, Prefab]) -> None:
        self._by_hash = by_hash

    def load_menu(self) -> None:
        """The menu's database wakes empty, and then copies the game's."""
        self._items, self._recipes, self._by_hash = [], [], {}
        self.forget_terrain_tools()
        self.game.guarded("", "ObjectDB.awake", self.awake)
        self.game.guarded("", "ObjectDB.copy_other_db", self.copy_other_db, ObjectDB(self.game))

    def forget_terrain_tools(self) -> None:
        """Before any stage of a scene, since Jotunn adds tools as it fills ZNetScene."""
        self.terrain_tools = ToolRegister(self.game)

    def load_scene(self) -> None:
        """Each world scene starts from the game's own lists. Changes to the items themselves last."""
        self._items = self._recipes = self._by_hash = None
        self.game.guarded("", "ObjectDB.awake", self.awake)

    @patchable
    def awake(self) -> None:
        """The usual place for a mod to add items and recipes."""
        self.has_woken = True
        self.update_registers()

    @patchable
    def copy_other_db(self, other: "ObjectDB") -> None:
        self._items, self._recipes = other._items, other._recipes
        self.update_registers()

    @patchable
    def update_registers(self) -> None:
        """Let `get_item_prefab` find what has been added to `items`."""
        self.terrain_tools.update()
        self._by_hash = None
        if self._items is None:
            return
        found: dict[int, Prefab] = {}
        self._by_hash = found
        for each in self._items:
            if each.hash in found:
                raise ValueError(f"An item with the same key has already been added. Key: {each.hash}")
            found[each.hash] = each

    def register_item(self, prefab: Prefab) -> None:
        """Add or replace an item until this peer leaves the world."""
        self.items = [*(each for each in self.items if each.hash != prefab.hash), prefab]
        self.by_hash[prefab.hash] = prefab

    def get_item_prefab(self, name: str | int) -> Prefab | None:
        return self.by_hash.get(HASHES[name])

    @patchable
    def get_recipe(self, item: ItemData) -> Recipe | None:
        token = self.shared_of(item).token
        return next((each for each in self.recipes if each.item and self.token(each.item) == token), None)

    def find(self, name: str) -> Prefab | None:
        """An item's prefab, wherever it was registered."""
        game, key = self.game, HASHES[name]
        prefab = game.znet_scene.prefabs.get(key) if game.in_world else the_games_own(game.prefabs.get(key))
        prefab = prefab or (self._by_hash or {}).get(key)
        return prefab if prefab and item_part(prefab) else None

    def template_of(self, prefab: Prefab) -> ItemData:
        """The item on a prefab, which new stacks are copied from."""
        part = item_part(prefab)
        assert part
        if own := part.fields.get("template"):  # a mod's copy of a prefab, which it may have renamed since
            assert isinstance(own, ItemData)
            own.name = prefab.name
            return own
        look = [part.fields.get(each, getattr(part.component, each, None)) for each in _SHARED_FIELDS]
        known = self._templates.get(prefab.name)
        if known is None or known[0] != look:
            shared = SharedData(**{k: v for k, v in zip(_SHARED_FIELDS, look, strict=True) if v is not None})
            shared.token = shared.token or _made_up_token(prefab.name)
            known = self._templates[prefab.name] = look, ItemData(prefab.name, shared=shared)
        return known[1]

    def template(self, name: str) -> ItemData:
        """Any name will do. One that has no prefab is a material that stacks to 50."""
        if prefab := self.find(name):
            return self.template_of(prefab)
        if name not in self._templates:
            shared = SharedData(_made_up_token(name), max_stack=USUAL_STACK_SIZE)
            self._templates[name] = None, ItemData(name, shared=shared)
        return self._templates[name][1]

    def new_item(self, name: str, stack: int = 1, quality: int = 1) -> ItemData:
        item = self.template(name).clone(stack)
        item.quality = quality
        item.durability = self.max_durability(item, quality)
        return item

    def shared_of(self, item: ItemData) -> SharedData:
        if item.shared is None:
            item.shared = self.template(item.name).shared or SharedData()
        return item.shared

    def token(self, name: str) -> str:
        return self.shared_of(self.template(name)).token

    def max_stack(self, name: str) -> int:
        return max(1, self.shared_of(self.template(name)).max_stack)

    def max_durability(self, item: ItemData, quality: int) -> float:
        shared = self.shared_of(item)
        return shared.max_durability + max(0, quality - 1) * shared.durability_per_level

    def is_from_a_mod(self, name: str) -> bool:
        return name not in ITEMS and self.find(name) is not None
