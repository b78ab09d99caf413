using System.Runtime.CompilerServices;
using Splatform;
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

    [Row("row")]
    public record struct CrossNetworkUserInfo
    {
        public PlatformUserID m_id;
        public string m_displayName;
    }

    [Row("row")]
    public struct PlayerInfo
    {
        public string m_name;
        public ZDOID m_characterID;
        public CrossNetworkUserInfo m_userInfo;
        public string m_serverAssignedDisplayName;
        public bool m_publicPosition;
        public Vector3 m_position;
    }

    public const int ServerPlayerLimit = 10;

    public readonly Platform m_steamPlatform = new("Steam");

    public List<PlayerInfo> GetPlayerList() => get_m_players();
    public bool PlayerIsAdmin(PlatformUserID networkUserId) => ListsAsAdmin(networkUserId.ToString());
    public float GetServerPing() => GetServerRPC()?.GetTimeSinceLastPing() ?? 0;

    public static bool TryGetPlayerByPlatformUserID(PlatformUserID platformUserID, out PlayerInfo playerInfo)
    {
        playerInfo = instance?.GetPlayerList().Find(each => each.m_userInfo.m_id == platformUserID) ?? default;
        return playerInfo.m_userInfo.m_id.IsValid;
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
    void VersionMatch() { }
    bool IsHost() => false;
    ISocket Accept() => null;
    int GetHostPort() => -1;
    bool GotNewData() => Unemulated<bool>("GotNewData");
    int GetCurrentSendRate() => Unemulated<int>("GetCurrentSendRate");
    void GetAndResetStats(out int totalSent, out int totalRecv) => totalSent = totalRecv = Unemulated<int>("GetAndResetStats");

    void GetConnectionQuality(
        out float localQuality, out float remoteQuality, out int ping, out float outByteSec, out float inByteSec)
    {
        localQuality = remoteQuality = outByteSec = inByteSec = Unemulated<float>("GetConnectionQuality, but for the ping");
        ping = (this as ZSteamSocket)?.PingMilliseconds() ?? 0;
    }

    private static T Unemulated<T>(string member)
    {
        Emulator.NoteGap($"ISocket.{member}");
        return default;
    }
}

/// Every connection has this type, with crossplay too.
public partial class ZSteamSocket : ISocket, IDisposable
{
    public void Dispose() => Close();
    public string GetEndPointString() => GetHostName();
}

/// Only a base class for ServerSync's own socket.
public class ZPlayFabSocket
{
    public string m_remotePlayerId;
}

static class OwnObjects
{
    [ModuleInitializer]
    internal static void Register() => Adapters.All.AddRange([Rpc.Adapt, AdaptSocket]);

    static Tagged AdaptSocket(object value) => value is ISocket socket ? new("socket", new Opaque(socket), Calls(socket)) : null;

    static Callback Calls(ISocket socket) => arguments =>
    {
        var method = typeof(ISocket).GetMethod((string)arguments[0]);
        return Bridge.Invoke(method, socket, Bridge.Typed(method, arguments[1..]));
    };
}
