public partial class World
{
    public FileHelpers.FileSource m_fileSource = FileHelpers.FileSource.Local;

    /// Earlier versions of the game had this.
    public string m_worldSavePath = GetWorldSavePath(FileHelpers.FileSource.Local);

    /// The game has made this folder by the time that it has a world, and mods keep their own files there.
    public static string GetWorldSavePath(FileHelpers.FileSource fileSource = FileHelpers.FileSource.Auto)
    {
        var path = Utils.GetSaveDataPath(fileSource) + (fileSource == FileHelpers.FileSource.Local ? "/worlds_local" : "/worlds");
        Directory.CreateDirectory(path);
        return path;
    }

    public string GetRootPath(FileHelpers.FileSource fileSource) => $"{GetWorldSavePath(fileSource)}/{get_m_fileName()}";
    public string GetDBPath() => GetDBPath(m_fileSource);
    public string GetDBPath(FileHelpers.FileSource fileSource) => GetRootPath(fileSource) + ".db";
    public string GetMetaPath() => GetMetaPath(m_fileSource);
    public string GetMetaPath(FileHelpers.FileSource fileSource) => GetRootPath(fileSource) + ".fwl";
}

public partial class Game
{
    /// The game only shows this in its menu.
    [Zdolab.Inert] public static bool isModded;

    protected override bool ComesBack => true;
}

public record struct GameVersion
{
    public int m_major, m_minor, m_patch;

    public GameVersion(int major, int minor, int patch) => (m_major, m_minor, m_patch) = (major, minor, patch);

    public static GameVersion None => default;

    public static GameVersion ParseGameVersion(string versionString) =>
        TryParseGameVersion(versionString, out var version) ? version : None;

    public static bool TryParseGameVersion(string versionString, out GameVersion version)
    {
        var isValid = System.Version.TryParse(versionString, out var parsed);
        version = isValid ? new(parsed.Major, parsed.Minor, Math.Max(parsed.Build, 0)) : None;
        return isValid;
    }

    public bool IsValid() => this != None;
    public static bool operator >(GameVersion lhs, GameVersion rhs) => Compare(lhs, rhs) > 0;
    public static bool operator <(GameVersion lhs, GameVersion rhs) => Compare(lhs, rhs) < 0;
    public static bool operator >=(GameVersion lhs, GameVersion rhs) => Compare(lhs, rhs) >= 0;
    public static bool operator <=(GameVersion lhs, GameVersion rhs) => Compare(lhs, rhs) <= 0;
    public override string ToString() => m_patch == 0 ? $"{m_major}.{m_minor}" : $"{m_major}.{m_minor}.{m_patch}";

    static int Compare(GameVersion a, GameVersion b) =>
        (a.m_major, a.m_minor, a.m_patch).CompareTo((b.m_major, b.m_minor, b.m_patch));
}

public enum WorldPresets { Default, Custom, Normal, Casual, Easy, Hard, Hardcore, Immersive, Hammer }

public enum WorldModifiers { Default, Combat, DeathPenalty, Resources, Raids, Portals }

public enum WorldModifierOption
{
    Default, None, Less, MuchLess, More, MuchMore, Casual, VeryEasy, Easy, Hard, VeryHard, Hardcore, Most,
}
