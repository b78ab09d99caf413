"""ZDOMan, and what it remembers of each peer."""

from harness.dotnet.faces import ASSIGN, declare
from peers.game import ZDO, ZDOID, Game, ObjectType, Vector3, ZDOMan, ZNet
from peers.game.basics.zones import Zone
from peers.game.netcode.zdo_body import Traits
from peers.game.netcode.zdo_peer import ZDOPeer


def _instance(game: Game) -> ZDOMan | None:
    return vars(game).get("zdo_man")


def _create(manager: ZDOMan, position: Vector3, prefab: int) -> ZDO:
    return manager.create_new_zdo(position, Traits(prefab, False, False, ObjectType.DEFAULT))


def _in_square(
    manager: ZDOMan, zone: Zone, radius: int, beyond: int, apart: list[ZDO] | None
) -> tuple[list[ZDO], list[ZDO]]:
    near, distant = manager.find_in_square(zone, max(radius, 0), max(beyond, 0))
    return (near + distant, []) if apart is None else (near, distant)


def _set_forced(peer: ZDOPeer, ids: list[ZDOID]) -> None:
    peer.force_send = {}
    for uid in ids:
        peer.peer.game.zdo_man.force_send_zdo(uid, peer.peer.uid)


def _keep_records(manager: ZDOMan, kept: dict[ZDOID, ZDO]) -> None:
    if any(manager.objects.get(uid) is not zdo for uid, zdo in kept.items()):
        manager.game.note_gap("adding to ZDOMan.m_objectsByID")
    for zdo in [zdo for uid, zdo in manager.objects.items() if uid not in kept]:
        manager.drop_record(zdo)


def _set_known(peer: ZDOPeer, known: dict[ZDOID, tuple[int, int, float]]) -> None:
    manager, before, peer.known = peer.peer.game.zdo_man, peer.known, known
    for zdo in peer.due_among(filter(None, map(manager.get_zdo, before))):
        manager.note_change(zdo)


def _release(game: Game, zdo: ZDO) -> None:
    if zdo.is_valid():
        game.note_gap("ZDOPool.Release of a ZDO that is still in use")
    else:
        zdo.reset()


declare("static class ZDOPool").static.method("void Release(ZDO zdo)", _release)

manager = declare("class ZDOMan : Remote", ZDOMan)
manager.static.property("ZDOMan instance", _instance)
manager.static.field("ZDOMan s_instance", _instance)
manager.static.field("ZDOMan m_instance", _instance)  # its earlier name
manager.static.method("long GetSessionID()", lambda game: game.zdo_man.session_id)
manager.field("long m_sessionID", lambda manager: manager.session_id)
manager.field("Dictionary<ZDOID, ZDO> m_objectsByID", lambda manager: manager.objects, _keep_records)
manager.field(
    "uint m_nextUid",
    lambda manager: manager.last_id + 1,
    lambda manager, number: setattr(manager, "last_id", number - 1),
)
manager.field("Dictionary<ZDOID, long> m_deadZDOs", lambda manager: manager.dead, ASSIGN)
manager.field("List<ZDOMan.ZDOPeer> m_peers", lambda manager: manager.peers)
manager.property("internal int SectorChanges", lambda manager: manager.sector_changes)
manager.method(
    "internal Dictionary<Vector2i, List<ZDO>> Sectors()",
    lambda manager: {zone: list(records.values()) for zone, records in manager.sectors.items() if records},
)
manager.method(
    "internal void ListenForDestruction(Callback listener)",
    lambda manager, listener: manager.on_zdo_destroyed.append(listener),
)
manager.method("internal void DropInstance(ZDO zdo)", ZDOMan.drop_instance)
manager.method("void AddToSector(ZDO zdo, Vector2i sector)", ZDOMan.add_to_sector)
manager.method("void RemoveFromSector(ZDO zdo, Vector2i sector)", ZDOMan.remove_from_sector)
manager.method("int NrOfObjects()", lambda manager: len(manager.objects))
manager.method("ZDO GetZDO(ZDOID id)", ZDOMan.get_zdo)
manager.method(
    "ZDO CreateNewZDO(Vector3 position, int prefabHash)",
    _create,
    point=ZDOMan.create_new_zdo,
    point_takes="position _",
)
manager.method("void DestroyZDO(ZDO zdo)", ZDOMan.destroy_zdo)
manager.method("void HandleDestroyedZDO(ZDOID uid)", ZDOMan.handle_destroyed_zdo)
manager.method("void RPC_DestroyZDO(long sender, ZPackage pkg)", ZDOMan.rpc_destroy_zdo)
manager.method("void FindObjects(Vector2i sector, List<ZDO> objects)", ZDOMan.find_objects, fills="objects")
manager.method(
    "void FindDistantObjects(Vector2i sector, List<ZDO> objects)",
    lambda manager, zone: [zdo for zdo in manager.find_objects(zone) if zdo.distant],
    fills="objects",
)
manager.method(
    "void FindSectorObjects(Vector2i sector, int area, int distantArea, List<ZDO> sectorObjects, "
    "List<ZDO> distantSectorObjects = null)",
    _in_square,
    takes="sector, area, distantArea, distantSectorObjects",
    fills="sectorObjects, distantSectorObjects",
    point=ZDOMan.find_sector_objects,
    point_takes="_ sectorObjects distantSectorObjects",
)
manager.method("internal List<ZDO> WithPrefab(string prefab)", ZDOMan.get_all_zdos_with_prefab)

manager.method("void AddPeer(ZNetPeer netPeer)", ZDOMan.add_peer)
manager.method("void RemovePeer(ZNetPeer netPeer)", ZDOMan.remove_peer)
manager.method("ZDOMan.ZDOPeer GetPeer(long uid)", ZDOMan.find_peer)
manager.method("ZDOMan.ZDOPeer FindPeer(ZNetPeer netPeer)", lambda manager, peer: peer.zdo_peer)
manager.method("ZDOMan.ZDOPeer FindPeer(ZRpc rpc)", lambda manager, rpc: rpc.peer.zdo_peer)
manager.method("void RemoveOrphanNonPersistentZDOS()", ZDOMan.remove_orphan_non_persistent_zdos)
manager.method("void ForceSendZDO(ZDOID id)", ZDOMan.force_send_zdo)
manager.method("void ForceSendZDO(long peerID, ZDOID id)", ZDOMan.force_send_zdo, takes="id, peerID")
manager.method("void RequestZDO(ZDOID id)", ZDOMan.request_zdo)
manager.method("void FlushClientObjects()", ZDOMan.flush)
manager.method("void SendZDOToPeers2(float dt)", ZDOMan.send_zdo_to_peers, harmless="dt")
manager.method("bool SendZDOs(ZDOMan.ZDOPeer peer, bool flush)", ZDOMan.send_zdos)
manager.method("void RPC_ZDOData(ZRpc rpc, ZPackage pkg)", ZDOMan.rpc_zdo_data)
manager.method("void ReleaseZDOS(float dt)", ZDOMan.release_zdos, harmless="dt")
manager.method("void ReleaseNearbyZDOS(Vector3 refPosition, long uid)", ZDOMan.release_nearby_zdos)
manager.method("bool IsInPeerActiveArea(Vector3 position, long uid)", ZDOMan.is_in_peer_active_area)
manager.method(
    "void CreateSyncList(ZDOMan.ZDOPeer peer, List<ZDO> toSync)", ZDOMan.create_sync_list, fills="toSync"
)
manager.method("List<ZDO> CreateSyncList(ZDOMan.ZDOPeer peer)", ZDOMan.create_sync_list, invented=True)
manager.hook("void Update(float dt)", ZNet.update, instance=lambda net: net.game.zdo_man)
manager.hook("void Load(BinaryReader reader, int version)", Game.load_world, instance=_instance)
manager.hook("void ShutDown()", ZNet.shutdown, instance=lambda net: net.game.zdo_man)

peer = declare("class ZDOMan.ZDOPeer : Remote", ZDOPeer)
peer.field("ZNetPeer m_peer", lambda peer: peer.peer)
peer.field("Dictionary<ZDOID, ZDOMan.ZDOPeer.PeerZDOInfo> m_zdos", lambda peer: peer.known, _set_known)
peer.field("HashSet<ZDOID> m_forceSend", lambda peer: list(peer.force_send), _set_forced)
peer.field("HashSet<ZDOID> m_invalidSector", lambda peer: list(peer.invalid_sector))
peer.method("bool ShouldSend(ZDO zdo)", ZDOPeer.should_send)
peer.method(
    "void ForceSendZDO(ZDOID id)", lambda peer, uid: peer.peer.game.zdo_man.force_send_zdo(uid, peer.peer.uid)
)
