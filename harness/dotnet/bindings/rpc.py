"""Sockets, and the calls that travel over them. `Rpc.cs` has the generic `Register` methods."""

from collections import deque
from dataclasses import dataclass, fields
from typing import Any

from harness.dotnet.current import current_game, current_runtime
from harness.dotnet.faces import ASSIGN, View, declare, extend
from harness.dotnet.rpc_types import register, wire_type
from peers.game import NO_ID, Game, ZNetView, ZPackage, ZRoutedRpc, ZRpc
from peers.game.netcode.rpc_arguments import Handler, pack_arguments, reader_of
from peers.game.netcode.zrouted_rpc import RoutedRPCData
from peers.game.netcode.zsocket import Socket, SocketWrapper, ZSocket

_ADD = "internal void Add(string name, Callback handler, object[] types)"
_AS_PACKAGE = View(ZPackage, ZPackage.get_array)


def _receive(socket: ZSocket) -> ZPackage | None:
    message = socket.recv()
    return None if message is None else ZPackage(message)


def _flush(socket: ZSocket) -> bool:
    socket.flush()
    return True


def _wire(socket: Socket) -> ZSocket:
    while isinstance(socket, SocketWrapper):
        socket = socket.original
    if not isinstance(socket, ZSocket):
        current_runtime().lacks("the connection beneath a mod's own socket")
    return socket


def _set_queue(socket: Socket, messages: list[bytes]) -> None:
    wire = _wire(socket)
    wire.stuck = deque(messages)
    wire.wake()


def _ping(socket: Socket) -> int:
    return (_wire(socket).endpoint.statistics().round_trip_us or 0) // 1000


socket = declare("class ZSteamSocket : Remote", ZSocket, SocketWrapper)
socket.method(
    "void Send(ZPackage pkg)",
    lambda socket, pkg: socket.send(pkg.get_array()),
    point=ZSocket.send,
    views={"pkg": _AS_PACKAGE},
)
socket.field("Queue<byte[]> m_sendQueue", lambda socket: list(_wire(socket).stuck), _set_queue)
socket.method(
    "void SendQueuedPackages()",
    lambda socket: _wire(socket).send_queued_packages(),
    point=ZSocket.send_queued_packages,
)
socket.method("ZPackage Recv()", _receive, point=ZSocket.recv, views={"result": _AS_PACKAGE})
socket.method("bool IsConnected()", lambda socket: socket.is_connected())
socket.method(
    "int GetSendQueueSize()", lambda socket: socket.get_send_queue_size(), point=ZSocket.get_send_queue_size
)
socket.method("string GetHostName()", lambda socket: socket.get_host_name())
socket.method("void Close()", lambda socket: socket.close(), point=ZSocket.close)
socket.method("bool Flush()", _flush)
socket.method("internal int PingMilliseconds()", _ping)


def _serialize(game: Game, package: ZPackage, values: tuple[Any, ...]) -> None:
    package.write_here(pack_arguments(game, "ZRpc.Serialize", values))


rpc = declare("class ZRpc : Remote", ZRpc)
rpc.field("ISocket m_socket", lambda rpc: rpc.socket, ASSIGN)
rpc.field("Dictionary<int, ZRpc.RpcMethodBase> m_functions", lambda rpc: rpc.handlers, ASSIGN)
rpc.method("ISocket GetSocket()", lambda rpc: rpc.socket)
rpc.method("bool IsConnected()", ZRpc.is_connected)
rpc.method("float GetTimeSinceLastPing()", ZRpc.get_time_since_last_ping)
rpc.method(_ADD, register)
rpc.method("void Unregister(string name)", ZRpc.unregister)
rpc.method("void Invoke(string method, params object[] parameters)", ZRpc.invoke)
rpc.method("void SendPackage(ZPackage pkg)", lambda rpc, pkg: rpc.socket.send(pkg.get_array()))
rpc.method("void HandlePackage(ZPackage package)", ZRpc.handle_package)
rpc.hook("ZRpc.ErrorCode Update(float dt)", ZRpc.update, takes="")
rpc.method("void Update(int frame)", ZRpc.update, invented=True)
rpc.static.method("internal void WriteAll(ZPackage pkg, params object[] parameters)", _serialize)
rpc.static.method(
    "internal Raw ReadOne(ZPackage pkg, object type)",
    lambda game, pkg, kind: reader_of("ZRpc.Deserialize", wire_type(kind))(pkg),
)

handler = declare("class ZRpc.RpcMethodBase : Remote", Handler)
handler.method(
    "internal void Run(ZRpc rpc, ZPackage pkg)",
    lambda handler, rpc, pkg: current_game().call_as(handler.mod_id, handler.function, rpc, pkg),
)
handler.method("void Invoke(ZRpc rpc, ZPackage pkg)", lambda handler, rpc, pkg: rpc.run(handler, pkg))


@dataclass
class RoutedMethod:
    """A routed handler has another C# class than a connection's."""

    handler: Handler


def _routed(game: Game) -> ZRoutedRpc | None:
    return vars(game).get("routed_rpc")


def _set_routed_methods(routed: ZRoutedRpc, methods: dict[int, RoutedMethod]) -> None:
    routed.handlers = {key: each.handler for key, each in methods.items()}


def _run_routed(method: RoutedMethod, sender: int, pkg: ZPackage) -> None:
    handler = method.handler
    current_game().call_as(handler.mod_id, handler.function, sender, *handler.read_arguments(pkg))


declare("class RoutedMethodBase : Remote", RoutedMethod).method(
    "void Invoke(long rpc, ZPackage pkg)", _run_routed
)

routed = declare("class ZRoutedRpc : Remote", ZRoutedRpc)
routed.static.property("ZRoutedRpc instance", _routed)
routed.static.field("ZRoutedRpc s_instance", _routed)
routed.field("long m_id", lambda routed: routed.id)
routed.field("bool m_server", lambda routed: routed.game.is_server)
routed.field("List<ZNetPeer> m_peers", lambda routed: list(routed.peers.values()))
routed.field(
    "Dictionary<int, RoutedMethodBase> m_functions",
    lambda routed: {key: RoutedMethod(each) for key, each in routed.handlers.items()},
    _set_routed_methods,
)
routed.method(_ADD, register)
routed.method(
    "internal void ListenForPeers(Callback listener)",
    lambda routed, listener: routed.on_new_peer.append(listener),
)
routed.method("long GetServerPeerID()", ZRoutedRpc.get_server_peer_id)
routed.method("ZNetPeer GetPeer(long uid)", lambda routed, uid: routed.peers.get(uid))
routed.method("void AddPeer(ZNetPeer peer)", ZRoutedRpc.add_peer)
routed.method("void RemovePeer(ZNetPeer peer)", ZRoutedRpc.remove_peer)
routed.method("void RouteRPC(ZRoutedRpc.RoutedRPCData rpcData)", ZRoutedRpc.route_rpc)
routed.method("void HandleRoutedRPC(ZRoutedRpc.RoutedRPCData data)", ZRoutedRpc.handle_routed_rpc)
routed.method("void RPC_RoutedRPC(ZRpc rpc, ZPackage pkg)", ZRoutedRpc.rpc_routed_rpc)
routed.method(
    "void InvokeRoutedRPC(string methodName, params object[] parameters)", ZRoutedRpc.invoke_on_server
)
routed.method(
    "void InvokeRoutedRPC(long targetPeerID, string methodName, params object[] parameters)",
    ZRoutedRpc.invoke_routed_rpc,
)
routed.method(
    "void InvokeRoutedRPC(long targetPeerID, ZDOID targetZDO, string methodName, params object[] parameters)",
    ZRoutedRpc.invoke_on,
)

extend("ZNetView", ZNetView).method(_ADD, register)


def _write_call(call: RoutedRPCData, pkg: ZPackage) -> None:
    call.serialize(written := ZPackage())
    pkg.write_here(written.get_array())


def _read_call(call: RoutedRPCData, pkg: ZPackage) -> None:
    read = RoutedRPCData.deserialize(pkg)
    for each in fields(read):
        setattr(call, each.name, getattr(read, each.name))


call = declare("class ZRoutedRpc.RoutedRPCData : Remote", RoutedRPCData)
call.constructor("RoutedRPCData()", lambda game: RoutedRPCData(0, 0, 0, NO_ID, 0, ZPackage()))
call.field("long m_msgID", lambda call: call.msg_id, ASSIGN)
call.field("long m_senderPeerID", lambda call: call.sender_peer_id, ASSIGN)
call.field("long m_targetPeerID", lambda call: call.target_peer_id, ASSIGN)
call.field("ZDOID m_targetZDO", lambda call: call.target_zdo, ASSIGN)
call.field("int m_methodHash", lambda call: call.method_hash, ASSIGN)
call.field("ZPackage m_parameters", lambda call: call.parameters, ASSIGN)
call.method("void Serialize(ZPackage pkg)", _write_call)
call.method("void Deserialize(ZPackage pkg)", _read_call)
