"""ZNet, its peers and its lists."""

from typing import Any

from harness.dotnet.faces import ASSIGN, View, declare
from peers.game import ConnectionStatus, Game, ZNet, ZNetPeer, ZRpc
from peers.game.netcode.id_list import IdList
from peers.game.netcode.player_list import PlayerInfo, host_of
from peers.game.netcode.znet import WorldInfo


def _instance(game: Game) -> ZNet | None:
    return vars(game).get("znet")


def _world(game: Game) -> WorldInfo | None:
    return game.znet.world if game.in_world else None


def _is_dedicated(net: ZNet | Game) -> bool:
    """It is a constant in the game, so mods ask `new ZNet()` before there is a world."""
    return net.is_dedicated() if isinstance(net, ZNet) else net.role == "dedicated"


def _set_status(game: Game, status: int) -> None:
    game.connection_status = ConnectionStatus(status)


def _rows(players: list[PlayerInfo]) -> list[Any]:
    """The fields of the struct `ZNet.PlayerInfo`, in its order."""
    return [
        [
            each.name,
            each.character_id,
            [[[each.account_id.partition("_")[0]], each.account_id.partition("_")[2]], each.display_name],
            each.assigned_name,
            each.position is not None,
            each.position,
        ]
        for each in players
    ]


def _players(rows: list[Any]) -> list[PlayerInfo]:
    return [
        PlayerInfo(
            name or "",
            character,
            host_of(f"{platform}_{user}" if platform else user or ""),
            position if is_public else None,
            shown or "",
            assigned or "",
        )
        for name, character, (((platform,), user), shown), assigned, is_public, position in rows
    ]


def _set_players(net: ZNet, rows: list[Any]) -> None:
    net.players = _players(rows)


def _peer_of(net: ZNet, rpc: ZRpc | None) -> ZNetPeer | None:
    return rpc.peer if rpc and rpc.peer in net.peers else None


def _peer_named(net: ZNet, name: str) -> ZNetPeer | None:
    return next((each for each in net.get_connected_peers() if each.player_name == name), None)


def _peer_at(net: ZNet, host: str) -> ZNetPeer | None:
    return next((each for each in net.get_connected_peers() if each.socket.get_host_name() == host), None)


net = declare("class ZNet : MonoBehaviour", ZNet)
net.static.property("ZNet instance", _instance)
net.static.field("ZNet m_instance", _instance)
net.static.field("bool m_isServer", lambda game: game.is_server)
net.static.field("bool m_openServer", lambda game: game.is_server)  # every server here takes players
net.static.field("bool m_publicServer", lambda game: False)  # and none is in the public list
net.static.property("bool IsSinglePlayer", lambda game: False)
net.static.field("ZNet.ConnectionStatus m_connectionStatus", lambda game: game.connection_status, _set_status)
net.static.method("ZNet.ConnectionStatus GetConnectionStatus()", lambda game: game.connection_status)
net.static.field("OnlineBackendType m_onlineBackend", lambda game: int(game.machine.crossplay))
net.static.field("string m_serverPassword", lambda game: game.machine.password if game.is_server else "")
net.static.method("long GetUID()", lambda game: game.znet.uid)
net.field("ZRoutedRpc m_routedRpc", lambda net: net.game.routed_rpc)
net.field("ZDOMan m_zdoMan", lambda net: net.game.zdo_man)
net.field("bool m_haveStoped", lambda net: net.have_stopped)
net.property("bool HaveStopped", lambda net: net.have_stopped)
net.method("bool IsServer()", ZNet.is_server)
net.method("bool IsDedicated()", _is_dedicated, point=ZNet.is_dedicated, on_any_object=True)
net.method("void Awake()", ZNet.awake)
net.method("void Update()", ZNet.update)
net.method("void Shutdown(bool save = true)", ZNet.shutdown)
net.hook("void Start()", Game.start, instance=_instance)
net.hook("void OnDestroy()", Game.show_menu, instance=_instance)

# The world, its saves and its clock
net.static.field("World m_world", _world)
net.static.property("World World", _world)
net.static.method("World GetWorldIfIsHost()", lambda game: _world(game) if game.is_server else None)
net.method("string GetWorldName()", lambda net: net.world and net.world.name)
net.method("long GetWorldUID()", lambda net: net.world and net.world.uid)
net.hook("void LoadWorld()", Game.load_world, instance=_instance)
net.hook("void SaveWorld(bool sync)", Game.save_world, instance=_instance)
net.hook("void SaveWorldThread()", Game.save_world, instance=_instance)
net.method(
    "void Save(bool sync, bool saveOtherPlayerProfiles = false, bool waitForNextFrame = false)",
    lambda net: net.game.is_server and net.game.save_world(),
    harmless="sync",
)
net.method("bool IsSaving()", lambda net: False)  # a save here takes no time
net.field("double m_netTime", ZNet.get_time_seconds, ZNet.set_net_time)
net.method("double GetTimeSeconds()", ZNet.get_time_seconds)
net.method("internal long GetTimeTicks()", ZNet.get_time_ticks)
net.method("void SetNetTime(double time)", ZNet.set_net_time)
net.method("void SendNetTime()", ZNet.send_net_time)
net.method("void RPC_NetTime(ZRpc rpc, double time)", ZNet.rpc_net_time)

# Connections
net.field("List<ZNetPeer> m_peers", lambda net: net.peers)
net.method("List<ZNetPeer> GetPeers()", lambda net: net.peers)
net.method("List<ZNetPeer> GetConnectedPeers()", lambda net: net.peers)  # those in mid-handshake too
net.method("int GetPeerConnections()", lambda net: len(net.get_connected_peers()))
net.method("ZNetPeer GetPeer(long uid)", ZNet.get_peer)
net.method("ZNetPeer GetPeer(ZRpc rpc)", _peer_of)
net.method("ZNetPeer GetPeerByPlayerName(string name)", _peer_named)
net.method("ZNetPeer GetPeerByHostName(string endpoint)", _peer_at)
net.method("bool IsConnected(long uid)", lambda net, uid: uid == net.uid or net.get_peer(uid) is not None)
net.method("ZNetPeer GetServerPeer()", ZNet.get_server_peer)
net.method("ZRpc GetServerRPC()", ZNet.get_server_rpc)
net.method("void OnNewConnection(ZNetPeer peer)", ZNet.on_new_connection)
net.method("void RPC_ServerHandshake(ZRpc rpc, string inviteKey)", ZNet.rpc_server_handshake)
net.method(
    "void RPC_ClientHandshake(ZRpc rpc, bool needPassword, string serverPasswordSalt)",
    ZNet.rpc_client_handshake,
)
net.method('void SendPeerInfo(ZRpc rpc, string password = "")', ZNet.send_peer_info)
net.method("void RPC_PeerInfo(ZRpc rpc, ZPackage pkg)", ZNet.rpc_peer_info)
net.method("void RPC_Error(ZRpc rpc, int error)", ZNet.rpc_error)
net.method("void Disconnect(ZNetPeer peer)", ZNet.disconnect, takes="peer")
net.method("void SendDisconnect(ZNetPeer peer)", lambda net, peer: ZRpc.invoke(peer.rpc, "Disconnect"))
net.method("void RPC_Disconnect(ZRpc rpc)", ZNet.rpc_disconnect)

# Players
net.field("ZDOID m_characterID", lambda net: net.character_id, ASSIGN)
net.property("ZDOID LocalPlayerCharacterID", lambda net: net.character_id)
net.method("void SetCharacterID(ZDOID id)", ZNet.set_character_id)
net.method("void RPC_CharacterID(ZRpc rpc, ZDOID characterID)", ZNet.rpc_character_id)
net.method("List<ZDO> GetAllCharacterZDOS()", ZNet.get_all_character_zdos)
net.field("Vector3 m_referencePosition", lambda net: net.reference_position, ZNet.set_reference_position)
net.method("Vector3 GetReferencePosition()", lambda net: net.reference_position)
net.method("void SetReferencePosition(Vector3 pos)", ZNet.set_reference_position)
net.field("bool m_publicReferencePosition", lambda net: net.public_reference_position, ASSIGN)
net.method("bool IsReferencePositionPublic()", lambda net: net.public_reference_position)
net.method("void SetPublicReferencePosition(bool pub)", ZNet.set_public_reference_position)
net.field(
    "Dictionary<string, string> m_serverSyncedPlayerData", lambda net: net.server_synced_player_data, ASSIGN
)
net.method("void SendPeriodicData(float dt)", ZNet.send_periodic_data, harmless="dt")
net.method("void RPC_ServerSyncedPlayerData(ZRpc rpc, ZPackage data)", ZNet.rpc_server_synced_player_data)
net.field("List<ZNet.PlayerInfo> m_players", lambda net: _rows(net.players), _set_players)
net.method("int GetNrOfPlayers()", ZNet.get_nr_of_players)
net.method("void UpdatePlayerList()", ZNet.update_player_list)
net.method("void SendPlayerList()", ZNet.send_player_list)
net.method("void RPC_PlayerList(ZRpc rpc, ZPackage pkg)", ZNet.rpc_player_list)
net.method(
    "void GetOtherPublicPlayers(List<ZNet.PlayerInfo> playerList)",
    lambda net: _rows(net.get_other_public_players()),
    fills="playerList",
    point=ZNet.get_other_public_players,
    views={"playerList": View(_rows, _players)},
)

# Admins
net.field("SyncedList m_adminList", lambda net: net.admin_list)
net.field("SyncedList m_bannedList", lambda net: net.banned_list)
net.field("SyncedList m_permittedList", lambda net: net.permitted_list)
net.method("List<string> GetAdminList()", ZNet.get_admin_list)
net.method("bool ListContainsId(SyncedList list, string idString)", ZNet.list_contains_id)
net.method("bool IsAdmin(string hostName)", ZNet.is_admin)
net.method("bool IsAllowed(string hostName, string playerName)", ZNet.is_allowed)
net.method("bool LocalPlayerIsAdminOrHost()", ZNet.local_player_is_admin_or_host)
net.method("internal bool ListsAsAdmin(string id)", ZNet.player_is_admin)
net.method("void SendAdminList()", ZNet.send_admin_list)
net.method("void RPC_AdminList(ZRpc rpc, ZPackage pkg)", ZNet.rpc_admin_list)
net.method("void Kick(string user)", lambda net, user: net.command("Kick", user))
net.method("void Ban(string user)", lambda net, user: net.command("Ban", user))
net.method("void Unban(string user)", lambda net, user: net.command("Unban", user))
net.method("void RemoteCommand(string command)", lambda net, line: net.command("RPC_RemoteCommand", line))
net.method("void InternalKick(ZNetPeer peer)", ZNet.internal_kick)
net.method("void InternalCommand(ZRpc rpc, string command)", ZNet.internal_command)
net.method("void RPC_Kick(ZRpc rpc, string user)", ZNet.rpc_kick)
net.method("void RPC_Ban(ZRpc rpc, string user)", ZNet.rpc_ban)
net.method("void RPC_Unban(ZRpc rpc, string user)", ZNet.rpc_unban)
net.method("void RPC_Save(ZRpc rpc)", ZNet.rpc_save)
net.method("void RPC_RemoteCommand(ZRpc rpc, string command)", ZNet.rpc_remote_command)
net.method("void RPC_Kicked(ZRpc rpc)", ZNet.rpc_kicked)
net.method("void RemotePrint(ZRpc rpc, string text)", ZNet.remote_print)
net.method("void RPC_RemotePrint(ZRpc rpc, string text)", ZNet.rpc_remote_print)

ids = declare("class SyncedList : Remote", IdList)
ids.method("List<string> GetList()", IdList.get_list)
ids.method("int Count()", lambda ids: len(ids.get_list()))
ids.method("bool Contains(string s)", lambda ids, entry: entry in ids.get_list())
ids.method("void Add(string s)", IdList.add)
ids.method("void Remove(string s)", IdList.remove)

peer = declare("class ZNetPeer : Remote", ZNetPeer)
peer.field("ZRpc m_rpc", lambda peer: peer.rpc)
peer.field("ISocket m_socket", lambda peer: peer.socket, ASSIGN)
peer.field("long m_uid", lambda peer: peer.uid)
peer.field("bool m_server", lambda peer: peer.server)
peer.field("string m_playerName", lambda peer: peer.player_name, ASSIGN)
peer.field("ZDOID m_characterID", lambda peer: peer.character_id, ASSIGN)
peer.field("Vector3 m_refPos", lambda peer: peer.ref_pos, ASSIGN)
peer.field("bool m_publicRefPos", lambda peer: peer.public_ref_pos, ASSIGN)
peer.field(
    "Dictionary<string, string> m_serverSyncedPlayerData", lambda peer: peer.server_synced_player_data, ASSIGN
)
peer.method("bool IsReady()", ZNetPeer.is_ready)
peer.method("Vector3 GetRefPos()", lambda peer: peer.ref_pos)
peer.method("void Dispose()", lambda peer: peer.socket.close())

world = declare("class World : Remote", WorldInfo)
world.field("string m_name", lambda world: world.name)
world.field("string m_fileName", lambda world: world.name)
world.field("int m_seed", lambda world: world.seed)
world.field("string m_seedName", lambda world: world.seed_name)
world.field("long m_uid", lambda world: world.uid)
world.field("int m_worldGenVersion", lambda world: world.generator_version)
