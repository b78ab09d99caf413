"""ObjectDB, recipes and pieces."""

from typing import Any

from harness.dotnet import items
from harness.dotnet.current import current_game
from harness.dotnet.faces import ASSIGN, declare
from peers.game import Game, ItemDrop, ObjectDB, Piece, Recipe, Requirement, Vector3


def _item_named(db: ObjectDB, name: str) -> Any:
    prefab = db.get_item_prefab(name or "")
    if name and prefab is None and db.by_hash and not items.is_a_prefab(name):
        db.game.note_gap(f"an item named {name}, if the game has one")
    return items.game_object(prefab)


def _all_items(db: ObjectDB, item_type: int, start: str) -> list[ItemDrop | None]:
    like = [each for each in db.items if db.shared_of(db.template_of(each)).item_type == item_type]
    return [items.item_drop(each.name) for each in like if each.name.startswith(start)]


def _set_items(db: ObjectDB, objects: list[Any]) -> None:
    db.items = [prefab for prefab in map(items.prefab_behind, objects) if prefab]


def _set_register(db: ObjectDB, objects: dict[int, Any]) -> None:
    db.by_hash = {key: prefab for key, each in objects.items() if (prefab := items.prefab_behind(each))}


def _require_only_one(recipe: Recipe, only_one: bool) -> None:
    if only_one:
        current_game().note_gap("Recipe.m_requireOnlyOneIngredient")


def _pieces(game: Game) -> list[Piece]:
    return list(game.znet_scene.components(Piece)) if game.in_world else []


def _pieces_near(game: Game, point: Vector3, radius: float) -> list[Piece]:
    return [each for each in _pieces(game) if each.position.distance(point) < radius]


db = declare("class ObjectDB : MonoBehaviour", ObjectDB)
db.static.property("ObjectDB instance", lambda game: game.object_db if game.object_db.has_woken else None)
db.static.field("ObjectDB m_instance", lambda game: game.object_db if game.object_db.has_woken else None)
db.field("List<GameObject> m_items", lambda db: [items.game_object(each) for each in db.items], _set_items)
db.field("List<Recipe> m_recipes", lambda db: db.recipes, ASSIGN)
db.field(
    "Dictionary<int, GameObject> m_itemByHash",
    lambda db: {key: items.game_object(each) for key, each in db.by_hash.items()},
    _set_register,
)
db.method("void Awake()", ObjectDB.awake)
db.method("void CopyOtherDB(ObjectDB other)", ObjectDB.copy_other_db)
db.method("void UpdateRegisters()", ObjectDB.update_registers)
db.method("void UpdateItemHashes()", lambda db: db.update_registers())  # its name before 0.218
db.method("GameObject GetItemPrefab(string name)", _item_named)
db.method("GameObject GetItemPrefab(int hash)", lambda db, key: items.game_object(db.get_item_prefab(key)))
db.method("List<ItemDrop> GetAllItems(ItemDrop.ItemData.ItemType type, string startWith)", _all_items)
db.method("Recipe GetRecipe(ItemDrop.ItemData item)", ObjectDB.get_recipe)

need = declare("class Piece.Requirement : Remote", Requirement)
need.constructor("Requirement()", lambda game: Requirement())
need.field("ItemDrop m_resItem", lambda need: items.item_drop(need.item), items.named("item"))
need.field("int m_amount", lambda need: need.amount, ASSIGN)
need.field("int m_amountPerLevel", lambda need: need.per_level, ASSIGN)
need.field("bool m_recover", lambda need: need.recover, ASSIGN)
need.field("int m_extraAmountOnlyOneIngredient", lambda need: 0)
need.method("int GetAmount(int qualityLevel)", Requirement.get_amount)

recipe = declare("class Recipe : ScriptableObject", Recipe)
recipe.constructor("Recipe()", lambda game: Recipe())
recipe.field("ItemDrop m_item", lambda recipe: items.item_drop(recipe.item), items.named("item"))
recipe.field("int m_amount", lambda recipe: recipe.amount, ASSIGN)
recipe.field("bool m_enabled", lambda recipe: recipe.enabled, ASSIGN)
recipe.field("int m_minStationLevel", lambda recipe: recipe.min_station_level, ASSIGN)
recipe.field("Piece.Requirement[] m_resources", lambda recipe: recipe.resources, ASSIGN)
recipe.field(
    "CraftingStation m_craftingStation", lambda recipe: items.station(recipe.station), items.named("station")
)
recipe.field(
    "CraftingStation m_repairStation",
    lambda recipe: items.station(recipe.repair_station),
    items.named("repair_station"),
)
recipe.field(
    "bool m_requireOnlyOneIngredient",
    lambda recipe: False,
    _require_only_one,
)
recipe.method("int GetRequiredStationLevel(int quality)", Recipe.get_required_station_level)
recipe.method(
    "CraftingStation GetRequiredStation(int quality)",
    lambda recipe, quality: items.station(recipe.station or (recipe.repair_station if quality > 1 else "")),
)

piece = declare("class Piece : MonoBehaviour", Piece)
piece.static.field("List<Piece> s_allPieces", _pieces)
piece.static.method(
    "void GetAllPiecesInRadius(Vector3 p, float radius, List<Piece> pieces)", _pieces_near, fills="pieces"
)
piece.field("ZNetView m_nview", lambda piece: piece.nview)
piece.field("string m_name", lambda piece: piece.token, ASSIGN)
piece.field("bool m_enabled", lambda piece: piece.enabled, ASSIGN)
piece.field("bool m_canBeRemoved", lambda piece: piece.can_be_removed, ASSIGN)
piece.field("long m_creator", lambda piece: piece.get_creator())
piece.field("Requirement[] m_resources", lambda piece: piece.requirements, ASSIGN)
piece.field(
    "CraftingStation m_craftingStation", lambda piece: items.station(piece.station), items.named("station")
)
piece.method("void Awake()", Piece.awake)
piece.method("void OnDestroy()", Piece.on_destroy)
piece.method("long GetCreator()", Piece.get_creator)
piece.method("void SetCreator(long uid)", Piece.set_creator)
piece.method("bool IsCreator()", Piece.is_creator)
piece.method("bool IsPlacedByPlayer()", lambda piece: piece.get_creator() != 0)
piece.method("void DropResources(HitData hitData = null)", Piece.drop_resources, harmless="hitData")

table = declare("class PieceTable : MonoBehaviour", items.PieceTable)
table.field("List<GameObject> m_pieces", lambda table: table.pieces, ASSIGN)
