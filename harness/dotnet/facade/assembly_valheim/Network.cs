using System.Runtime.CompilerServices;
using UnityEngine;
using Zdolab;

public enum OnlineBackendType { Steamworks, PlayFab, EOS, CustomSocket, None }

public partial class ZNet
{
    public enum ConnectionStatus
    {
        None, Connecting, Connected, ErrorVersion, ErrorDisconnected, ErrorConnectFailed, ErrorPassword,
        ErrorAlreadyConnected, ErrorBanned, ErrorFull, ErrorPlatformExcluded, ErrorCrossplayPrivilege, ErrorKicked,
    }

    public struct PlayerInfo
    {
        public string m_name;
        public ZDOID m_characterID;
        public bool m_publicPosition;
        public Vector3 m_position;
    }

    public DateTime GetTime() => new(GetTimeTicks());
    [Inert] public bool InPasswordDialog() => false;
}

public interface ISocket
{
    void Send(ZPackage pkg);
    ZPackage Recv();
    bool IsConnected();
    int GetSendQueueSize();
    string GetHostName();
    void Close();
    bool Flush();

    // Few of these are emulated, but a mod's own socket implements them all.
    void Dispose() => Close();
    string GetEndPointString() => GetHostName();
    [Inert] void VersionMatch() { }
    [Missing("")] bool IsHost() => throw Gap.Reached("ISocket.IsHost");
    [Missing("")] bool GotNewData() => throw Gap.Reached("ISocket.GotNewData");
    [Missing("")] int GetCurrentSendRate() => throw Gap.Reached("ISocket.GetCurrentSendRate");
    [Missing("")] int GetHostPort() => throw Gap.Reached("ISocket.GetHostPort");
    [Missing("")] ISocket Accept() => throw Gap.Reached("ISocket.Accept");
    [Missing("")] void GetAndResetStats(out int totalSent, out int totalRecv) => throw Gap.Reached("ISocket.GetAndResetStats");
    [Missing("")] void GetConnectionQuality(out float localQuality, out float remoteQuality, out int ping, out float outByteSec, out float inByteSec) => throw Gap.Reached("ISocket.GetConnectionQuality");
}

/// Every connection has this type, with crossplay too.
public partial class ZSteamSocket : ISocket;

/// Only a base class for ServerSync's own socket.
public class ZPlayFabSocket
{
    public string m_remotePlayerId;
}

static class OwnObjects
{
    [ModuleInitializer]
    internal static void Register() => Adapters.All.AddRange([Rpc.Adapt, AdaptSocket]);

    static Tagged AdaptSocket(object value) => value is not ISocket socket ? null : new("socket", new Opaque(socket), (Callback)(arguments =>
    {
        var method = typeof(ISocket).GetMethod((string)arguments[0]);
        return Bridge.Invoke(method, socket, Bridge.Typed(method, arguments[1..]));
    }));
}
