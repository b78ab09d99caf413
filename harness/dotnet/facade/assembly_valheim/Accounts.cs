using Zdolab;

namespace Splatform;

[Row("row")]
public readonly record struct Platform
{
    readonly string m_platform;

    public Platform(string platform) => m_platform = platform;

    public bool IsValid => !string.IsNullOrEmpty(m_platform);

    public static bool operator ==(Platform platform, string name) => platform.m_platform == name;
    public static bool operator !=(Platform platform, string name) => platform.m_platform != name;
    public override string ToString() => m_platform ?? "";
}

/// An account, written as `Steam_7656...`.
[Row("row")]
public readonly record struct PlatformUserID
{
    public readonly Platform m_platform;
    public readonly string m_userID;

    public PlatformUserID(Platform platform, string userID) => (m_platform, m_userID) = (platform, userID);
    public PlatformUserID(Platform platform, ulong userID) : this(platform, userID.ToString()) { }
    public PlatformUserID(string platform, string userID) : this(new Platform(platform), userID) { }
    public PlatformUserID(string platformUserID) => TryParse(platformUserID, out this);

    public static PlatformUserID None => default;
    public bool IsValid => m_platform.IsValid && !string.IsNullOrEmpty(m_userID);

    public static string GetPlatformPrefix(Platform platform) => $"{platform}_";

    public static bool TryParse(string platformUserIDString, out PlatformUserID platformUserID)
    {
        platformUserID = platformUserIDString?.Split('_', 2) is [var platform, var user] ? new(platform, user) : default;
        return platformUserID.IsValid;
    }

    public bool TryParseAsUInt64(out ulong id) => ulong.TryParse(m_userID, out id);
    public override string ToString() => IsValid ? GetPlatformPrefix(m_platform) + m_userID : "";
}
