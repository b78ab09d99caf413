"""PrivateArea, CraftingStation, StationExtension and Pickable."""

from harness.dotnet import items
from harness.dotnet.faces import ASSIGN, View, declare
from peers.game import CraftingStation, Game, Pickable, Piece, PrivateArea, StationExtension, Vector3
from peers.game.components.base_area import BuildStations
from peers.game.components.private_area import Wards

_PLAYERS_FACTION = 0


def _wards(game: Game) -> list[PrivateArea]:
    return list(game.znet_scene.components(PrivateArea)) if game.in_world else []


def _stations(game: Game) -> list[CraftingStation]:
    return list(game.znet_scene.components(CraftingStation)) if game.in_world else []


def _stations_near(game: Game, name: str, point: Vector3, reach: float) -> list[CraftingStation]:
    return [each for each in _stations(game) if each.token == name and each.position.distance(point) < reach]


ward = declare("class PrivateArea : MonoBehaviour", PrivateArea)
ward.static.field("List<PrivateArea> m_allAreas", _wards)
ward.static.method(
    "bool CheckAccess(Vector3 point, float radius = 0f, bool flash = true, bool wardCheck = false)",
    lambda game, point, radius, flash, ward_check: Wards(game).check_access(point, radius, flash, ward_check),
    point=Wards.check_access,
)
ward.static.method(
    "bool InsideFactionArea(Vector3 point, Character.Faction faction)",
    lambda game, point, faction: (
        faction == _PLAYERS_FACTION and any(each.is_inside(point) for each in _wards(game))
    ),
)
ward.field("ZNetView m_nview", lambda ward: ward.nview)
ward.field("Piece m_piece", lambda ward: ward.nview and ward.nview.get_component(Piece))
ward.field("string m_name", lambda ward: ward.token, ASSIGN)
ward.field("float m_radius", lambda ward: ward.radius, ASSIGN)
ward.field("Character.Faction m_ownerFaction", lambda ward: _PLAYERS_FACTION)
ward.method("void Awake()", PrivateArea.awake)
ward.method("void OnDestroy()", PrivateArea.on_destroy)
ward.method("void UpdateStatus()", PrivateArea.update_status)
ward.method("void Setup(string name)", PrivateArea.setup)
ward.method("string GetCreatorName()", lambda ward: ward.zdo.get_string("creatorName"))
ward.method("bool IsEnabled()", PrivateArea.is_enabled)
ward.method("void SetEnabled(bool enabled)", PrivateArea.set_enabled)
ward.method("bool IsInside(Vector3 point, float radius = 0f)", PrivateArea.is_inside)
ward.method(
    "List<PrivateArea> GetConnectedAreas(bool forceUpdate = false)",
    PrivateArea.get_connected_areas,
    harmless="forceUpdate",
)
ward.method("bool HaveLocalAccess()", PrivateArea.have_local_access)
ward.method("bool IsPermitted(long playerID)", PrivateArea.is_permitted)
ward.method("void AddPermitted(long playerID, string playerName)", PrivateArea.add_permitted)
ward.method("void RemovePermitted(long playerID)", PrivateArea.remove_permitted)
ward.method("internal Dictionary<long, string> Permitted()", PrivateArea.get_permitted_players)
ward.method("internal void Permit(Dictionary<long, string> players)", PrivateArea.set_permitted_players)
ward.method("void FlashShield(bool flashConnected)", PrivateArea.flash_shield, harmless="flashConnected")
ward.method("bool Interact(Humanoid human, bool hold, bool alt)", PrivateArea.interact)
ward.method("bool UseItem(Humanoid user, ItemDrop.ItemData item)", PrivateArea.use_item)
ward.method("void RPC_FlashShield(long uid)", PrivateArea.rpc_flash_shield)
ward.method("void RPC_ToggleEnabled(long uid, long playerID)", PrivateArea.rpc_toggle_enabled)
ward.method(
    "void RPC_TogglePermitted(long uid, long playerID, string name)", PrivateArea.rpc_toggle_permitted
)

bench = declare("class CraftingStation : MonoBehaviour", CraftingStation)
bench.static.field("List<CraftingStation> m_allStations", _stations)
bench.static.method(
    "CraftingStation HaveBuildStationInRange(string name, Vector3 point)",
    lambda game, name, point: BuildStations(game).in_range(name, point),
    point=BuildStations.in_range,
)
bench.static.method(
    "void FindStationsInRange(string name, Vector3 point, float range, List<CraftingStation> stations)",
    _stations_near,
    fills="stations",
)
bench.field("ZNetView m_nview", lambda bench: bench.nview)
bench.field("string m_name", lambda bench: bench.token, ASSIGN)
bench.field("float m_rangeBuild", lambda bench: bench.range_build, ASSIGN)
bench.field("float m_extraRangePerLevel", lambda bench: bench.extra_range_per_level, ASSIGN)
bench.method("void Awake()", CraftingStation.awake, invented=True)
bench.method("void Start()", CraftingStation.start)
bench.method("void OnDestroy()", CraftingStation.on_destroy)
bench.method("int GetExtensionCount()", CraftingStation.get_extension_count, invented=True)
bench.method(
    "int GetExtentionCount(bool checkExtensions = true)",
    CraftingStation.get_extension_count,
    harmless="checkExtensions",
)
bench.method(
    "int GetLevel(bool checkExtensions = true)", CraftingStation.get_level, harmless="checkExtensions"
)
bench.method("float GetStationBuildRange()", CraftingStation.get_station_build_range)
bench.method(
    "bool CheckUsable(Player player, bool showMessage)", CraftingStation.check_usable, harmless="showMessage"
)
bench.method("bool Interact(Humanoid user, bool repeat, bool alt)", CraftingStation.interact)

extension = declare("class StationExtension : MonoBehaviour", StationExtension)
extension.field(
    "CraftingStation m_craftingStation", lambda each: items.station(each.station), items.named("station")
)
extension.field("float m_maxStationDistance", lambda each: each.max_station_distance, ASSIGN)
extension.method("void Awake()", StationExtension.awake)

bush = declare("class Pickable : MonoBehaviour", Pickable)
bush.field("ZNetView m_nview", lambda bush: bush.nview)
bush.field("GameObject m_itemPrefab", lambda bush: items.item_object(bush.item), items.named("item"))
bush.field("int m_amount", lambda bush: bush.amount, ASSIGN)
bush.field("bool m_picked", lambda bush: bush.picked, ASSIGN)
bush.field("float m_respawnTimeMinutes", lambda bush: bush.respawn_time_minutes, ASSIGN)
bush.method("void Awake()", Pickable.awake)
bush.method("bool GetPicked()", lambda bush: bush.picked)
bush.method("bool CanBePicked()", lambda bush: not bush.picked)
bush.method("void SetPicked(bool picked)", Pickable.set_picked)
bush.method("bool Interact(Humanoid character, bool repeat, bool alt)", Pickable.interact)
bush.method("void RPC_Pick(long sender, int bonus)", Pickable.rpc_pick)
bush.method("void RPC_SetPicked(long sender, bool picked)", Pickable.rpc_set_picked)
bush.method("void UpdateRespawn()", Pickable.update_respawn)
bush.method("void Drop(int amount)", Pickable.drop, invented=True)
bush.method(
    "void Drop(GameObject prefab, int offset, int stack)",
    lambda bush, prefab, stack: bush.drop_stack(items.name_of(prefab), stack),
    takes="prefab, stack",
    harmless="offset",
    point=Pickable.drop_stack,
    views={"prefab": View(items.item_object, items.name_of)},
)
