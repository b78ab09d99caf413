"""ZNetScene, ZNetView, ZoneSystem and FejdStartup."""

import copy
from collections.abc import Callable
from typing import Any

from harness.dotnet.current import state
from harness.dotnet.faces import declare
from harness.dotnet.members import View
from harness.dotnet.unity import GameObject, Scene
from harness.dotnet.unity.prefab_table import PrefabTable
from harness.dotnet.wire import CSharpError
from peers.game import (
    ZDO,
    Game,
    Heightmap,
    ObjectType,
    Vector3,
    ZNet,
    ZNetScene,
    ZNetView,
    ZoneSystem,
    zone_centre,
    zone_of,
)
from peers.game.basics.zones import ZONE_SIZE
from peers.game.netcode.custom_fields import HAS_FIELDS, load_fields
from peers.game.scene.fejd_startup import FejdStartup


def _object_of(view: ZNetView | None) -> GameObject | None:
    return state(Scene).object_of(view) if view else None


_AS_OBJECT = View(_object_of, lambda go: go and go.view)


def _scene_of(game: Game) -> ZNetScene | None:
    return vars(game).get("znet_scene")


def _zones_of(game: Game) -> ZoneSystem | None:
    return vars(game).get("zone_system")


def _open_menu(game: Game) -> FejdStartup | None:
    return game.menu if game.menu.is_open else None


menu = declare("class FejdStartup : MonoBehaviour", FejdStartup)
menu.static.property("FejdStartup instance", _open_menu)
menu.static.field("FejdStartup m_instance", _open_menu)
menu.method("void Awake()", FejdStartup.awake)
menu.hook("void Start()", FejdStartup.start)
menu.method("void SetupGui()", FejdStartup.setup_gui)
menu.hook("void SetupObjectDB()", FejdStartup.setup_object_db)
menu.method(
    "void ShowConnectError(ZNet.ConnectionStatus statusOverride = ZNet.ConnectionStatus.None)",
    FejdStartup.show_connect_error,
    harmless="statusOverride",
)
menu.hook("void LoadMainScene()", FejdStartup.load_main_scene)
menu.hook("void OnDestroy()", FejdStartup.on_destroy)


def _destroy(scene: ZNetScene, go: GameObject) -> None:
    if go.view:
        scene.destroy(go.view)
    elif go.tear_down:
        state(Scene).destroy_later(go.tear_down, 0)


def _forget_record(scene: ZNetScene, zdo: ZDO) -> None:
    if zdo.instance:
        scene.remove_instance(zdo.instance, "destroyed")


scene = declare("class ZNetScene : MonoBehaviour", ZNetScene)
scene.static.property("ZNetScene instance", _scene_of)
scene.static.field("ZNetScene s_instance", _scene_of)
scene.field(
    "List<GameObject> m_prefabs",
    lambda scene: state(PrefabTable).listed(scene),
    lambda scene, objects: state(PrefabTable).set_listed(scene, objects),
)
scene.field(
    "Dictionary<int, GameObject> m_namedPrefabs",
    lambda scene: state(PrefabTable).named(scene),
    lambda scene, objects: state(PrefabTable).set_named(scene, objects),
)
scene.field(
    "List<GameObject> m_nonNetViewPrefabs",
    lambda scene: state(PrefabTable).unnetworked,
    lambda scene, objects: setattr(state(PrefabTable), "unnetworked", objects),
)
scene.field(
    "Dictionary<ZDO, ZNetView> m_instances",
    lambda scene: {view.zdo: view for view in scene.instances.values()},
)
scene.method("void Awake()", ZNetScene.awake)
scene.method("void Shutdown()", ZNetScene.on_shutdown)
scene.hook("void OnDestroy()", Game.show_menu, instance=_scene_of)
scene.method("int NrOfInstances()", lambda scene: len(scene.instances))
scene.method(
    "GameObject GetPrefab(string name)", lambda scene, name: state(PrefabTable).find_or_stand_in(name)
)
scene.method("GameObject GetPrefab(int hash)", lambda scene, key: state(PrefabTable).find_hash(scene, key))
scene.method("bool HasPrefab(int hash)", lambda scene, key: key in scene.prefabs)
scene.method("ZNetView FindInstance(ZDO zdo)", lambda scene, zdo: scene.find_instance(zdo.uid))
scene.method("GameObject FindInstance(ZDOID id)", lambda scene, uid: _object_of(scene.find_instance(uid)))
scene.method("bool HaveInstance(ZDO zdo)", lambda scene, zdo: zdo.uid in scene.instances)
scene.method("bool IsAreaReady(Vector3 point)", ZNetScene.is_area_ready)
scene.method("bool InActiveArea(Vector3 position, Vector2i zone)", ZNetScene.in_active_area)
scene.method("void OnZDODestroyed(ZDO zdo)", _forget_record)
scene.method("void Destroy(GameObject go)", _destroy, point=ZNetScene.destroy, views={"go": _AS_OBJECT})
scene.method("void CreateDestroyObjects()", ZNetScene.create_destroy_objects)
scene.method(
    "void CreateObjects(List<ZDO> currentNearObjects, List<ZDO> currentDistantObjects)",
    ZNetScene.create_objects,
)
scene.method(
    "void RemoveObjects(List<ZDO> currentNearObjects, List<ZDO> currentDistantObjects)",
    ZNetScene.remove_objects,
)
scene.method(
    "GameObject CreateObject(ZDO zdo)",
    lambda scene, zdo: _object_of(scene.create_object(zdo)),
    point=ZNetScene.create_object,
    views={"result": _AS_OBJECT},
)


def _record(view: ZNetView) -> ZDO | None:
    return view.zdo if view.is_valid() else None


def _needs_record(method: Callable[..., None]) -> Callable[..., None]:
    def call(view: ZNetView, *arguments: object) -> None:
        if not view.is_valid():
            raise CSharpError("NullReferenceException", "the ZNetView has no ZDO")
        method(view, *arguments)

    return call


def _trait_setter(name: str, convert: Callable[[Any], object]) -> Callable[[ZNetView, Any], None]:
    def assign(view: ZNetView, value: object) -> None:
        if state(Scene).object_of(view).view:  # its record has been made, and its prefab is not its alone
            view.prefab = copy.copy(view.prefab)
        changes: dict[str, Any] = {name: convert(value)}
        view.prefab.traits = view.prefab.traits._replace(**changes)

    return assign


def _set_ghost_init(game: Game, is_on: bool) -> None:
    if game.in_world:
        game.znet_scene.ghost_init = is_on


def _load_fields(view: ZNetView) -> None:
    if view.is_valid() and view.zdo.get_bool(HAS_FIELDS):
        load_fields(view.zdo, view.get_components())


def _destroy_view(view: ZNetView) -> None:
    _destroy(view.game.znet_scene, state(Scene).object_of(view))


view = declare("class ZNetView : MonoBehaviour", ZNetView)
view.static.field(
    "bool m_forceDisableInit",
    lambda game: state(Scene).force_disable_init,
    lambda game, value: setattr(state(Scene), "force_disable_init", value),
)
view.static.field(
    "bool m_ghostInit", lambda game: game.in_world and game.znet_scene.ghost_init, _set_ghost_init
)
view.static.method("void StartGhostInit()", lambda game: _set_ghost_init(game, True))
view.static.method("void FinishGhostInit()", lambda game: _set_ghost_init(game, False))
view.method("void LoadFields()", _load_fields)
view.field("ZDO m_zdo", _record)
view.field("bool m_persistent", lambda view: view.prefab.traits.persistent, _trait_setter("persistent", bool))
view.field("bool m_distant", lambda view: view.prefab.traits.distant, _trait_setter("distant", bool))
view.field("ZDO.ObjectType m_type", lambda view: view.prefab.traits.type, _trait_setter("type", ObjectType))
view.method("void Awake()", ZNetView.awake)
view.method("ZDO GetZDO()", _record)
view.method("string GetPrefabName()", lambda view: view.prefab.name)
view.method("bool IsValid()", ZNetView.is_valid)
view.method("bool IsOwner()", ZNetView.is_owner)
view.method("bool HasOwner()", ZNetView.has_owner)
view.method("void ClaimOwnership()", _needs_record(ZNetView.claim_ownership), point=ZNetView.claim_ownership)
view.method("void Destroy()", _destroy_view)
view.method("void Unregister(string name)", ZNetView.unregister)
view.method("void HandleRoutedRPC(ZRoutedRpc.RoutedRPCData rpcData)", ZNetView.handle_routed_rpc)
view.method("void InvokeRPC(string method, params object[] parameters)", _needs_record(ZNetView.invoke_rpc))
view.method(
    "void InvokeRPC(long targetID, string method, params object[] parameters)",
    _needs_record(ZNetView.invoke_rpc_on),
    point=ZNetView.invoke_rpc_on,
)


def _set_key_lines(zones: ZoneSystem, lines: list[str]) -> None:
    zones.global_keys = {key: value for key, _, value in (each.partition(" ") for each in lines)}


def _ground_height(zones: ZoneSystem, point: Vector3) -> float:
    ground = Heightmap.find_heightmap(zones.game, point)
    return ground.get_height(*ground.world_to_vertex(point)) if ground else point.y


def _reach(zones: ZoneSystem, distant: bool) -> int:
    area = zones.game.znet.area
    return max(zone[0] - area.centre[0] for zone in (*area.near, *(area.distant if distant else ())))


zones = declare("class ZoneSystem : MonoBehaviour", ZoneSystem)
zones.static.property("ZoneSystem instance", _zones_of)
zones.static.field("ZoneSystem m_instance", _zones_of)
zones.static.method("Vector2i GetZone(Vector3 point)", lambda game, point: zone_of(point))
zones.static.method("Vector3 GetZonePos(Vector2i id)", lambda game, zone: zone_centre(zone))
zones.field("float m_zoneSize", lambda zones: ZONE_SIZE)
zones.field("float m_waterLevel", lambda zones: 30.0)
zones.field("int m_activeArea", lambda zones: _reach(zones, distant=False))
zones.field("int m_activeDistantArea", lambda zones: _reach(zones, True) - _reach(zones, False))
zones.method("internal List<Vector2i> LoadedZones()", lambda zones: list(zones.zones))
zones.field("HashSet<Vector2i> m_generatedZones", lambda zones: sorted(zones.generated))
zones.field("HashSet<string> m_globalKeys", lambda zones: zones.key_lines, _set_key_lines)
zones.field(
    "Dictionary<string, string> m_globalKeysValues",
    lambda zones: zones.global_keys,
    lambda zones, values: setattr(zones, "global_keys", values),
)
zones.property("internal Dictionary<string, Vector3> Icons", lambda zones: zones.location_icons)
zones.hook("void Awake()", ZNet.awake, instance=lambda znet: znet.game.zone_system)
zones.hook("void OnDestroy()", Game.show_menu, instance=_zones_of)
zones.hook("void Load(BinaryReader reader, int version)", Game.load_world, takes="", instance=_zones_of)
zones.method("void Start()", ZoneSystem.start)
zones.method("void Update()", ZoneSystem.run_frame)
zones.method("void UpdateTTL(float dt)", ZoneSystem.update_ttl, harmless="dt")
zones.method("bool IsZoneLoaded(Vector2i zoneID)", ZoneSystem.is_zone_loaded)
zones.method("bool IsZoneLoaded(Vector3 point)", lambda zones, point: zones.is_zone_loaded(zone_of(point)))
zones.method("bool IsZoneGenerated(Vector2i zoneID)", lambda zones, zone: zone in zones.generated)
zones.method("bool IsActiveAreaLoaded()", ZoneSystem.is_active_area_loaded)
zones.method(
    "bool IsZoneReadyForType(Vector2i zoneID, ZDO.ObjectType objectType)", ZoneSystem.is_zone_ready_for_type
)
zones.method("bool CreateLocalZones(Vector3 refPoint)", ZoneSystem.create_local_zones)
zones.method("bool PokeLocalZone(Vector2i zoneID)", ZoneSystem.poke_local_zone)
zones.method("bool CreateGhostZones(Vector3 refPoint)", ZoneSystem.generate_around)
zones.method("bool CreateGhostZones(long session)", ZoneSystem.create_ghost_zones, invented=True)
zones.method("void GenerateZone(Vector2i zone, bool ghost)", ZoneSystem.generate_zone, invented=True)
zones.method("float GetGroundHeight(Vector3 p)", _ground_height)
zones.method("List<string> GetGlobalKeys()", ZoneSystem.get_global_keys)
zones.method("bool GetGlobalKey(string name)", ZoneSystem.get_global_key)
zones.method("void SetGlobalKey(string name)", ZoneSystem.set_global_key)
zones.method("void RemoveGlobalKey(string name)", ZoneSystem.remove_global_key)
zones.method(
    "void GlobalKeyAdd(string keyStr, bool canSaveToServerOptionKeys = true)",
    ZoneSystem.global_key_add,
    harmless="canSaveToServerOptionKeys",
)
zones.method(
    "bool GlobalKeyRemove(string keyStr, bool canSaveToServerOptionKeys = true)",
    ZoneSystem.global_key_remove,
    harmless="canSaveToServerOptionKeys",
)
zones.method("void ClearGlobalKeys()", ZoneSystem.clear_global_keys)
zones.method("void ResetGlobalKeys()", ZoneSystem.reset_global_keys)
zones.method("void SendGlobalKeys(long peer)", ZoneSystem.send_global_keys)
zones.method("void OnNewPeer(long peerID)", ZoneSystem.on_new_peer)
zones.method("void RPC_GlobalKeys(long sender, List<string> keys)", ZoneSystem.rpc_global_keys)
zones.method("void RPC_SetGlobalKey(long sender, string name)", ZoneSystem.rpc_set_global_key)
zones.method("void RPC_RemoveGlobalKey(long sender, string name)", ZoneSystem.rpc_remove_global_key)
zones.method("void RPC_LocationIcons(long sender, ZPackage pkg)", ZoneSystem.rpc_location_icons)
