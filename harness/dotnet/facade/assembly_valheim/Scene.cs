using System.Globalization;
using UnityEngine;
using Zdolab;

/// In an order from before 1.0. Later versions have put others among them.
public enum GlobalKeys
{
    PlayerDamage, EnemyDamage, WorldLevel, EventRate, ResourceRate, StaminaRate, MoveStaminaRate, StaminaRegenRate,
    SkillGainRate, SkillReductionRate, EnemySpeedSize, EnemyLevelUpRate, PlayerEvents, Fire, DeathKeepEquip,
    DeathDeleteItems, DeathDeleteUnequipped, DeathSkillsReset, NoBuildCost, NoCraftCost, AllPiecesUnlocked, NoWorkbench,
    AllRecipesUnlocked, WorldLevelLockedTools, PassiveMobs, NoMap, NoPortals, NoBossPortals, DungeonBuild, TeleportAll,
    Preset, NonServerOption, defeated_eikthyr, defeated_dragon, defeated_goblinking, defeated_gdking, defeated_bonemass,
    activeBosses, KilledTroll, killed_surtling, KilledBat, AshlandsOcean, Count,
}

public partial class ZoneSystem
{
    public const float c_ZoneSize = 64, c_ZoneHalfSize = 32, c_WaterLevel = 30;

    public enum SpawnMode { Full, Client, Ghost }

    public class ZoneData
    {
        [Unbound] public GameObject m_root;
        [Unbound] public float m_ttl;
    }

    public Dictionary<Vector3, string> tempIconList = [];

    /// For mods that run the ticks themselves. The emulator's own ticks count frames.
    public float m_updateTimer;

    [Forwarded] public Dictionary<Vector2i, ZoneData> m_zones;

    public Dictionary<Vector2i, ZoneData> get_m_zones()
    {
        var zones = LoadedZones().ToDictionary(zone => zone, _ => new ZoneData());
        var before = zones.ToArray();
        Loans.Watch("ZoneSystem.m_zones", () => !zones.SequenceEqual(before));
        return zones;
    }

    [Forwarded] public HashSet<GlobalKeys> m_globalKeysEnums;
    readonly HashSet<GlobalKeys> knownKeys = [];
    List<GlobalKeys> lastKeys = [];

    /// It follows the keys, and keeps what a mod has put there besides.
    public HashSet<GlobalKeys> get_m_globalKeysEnums()
    {
        var names = get_m_globalKeysValues().Keys;
        var now = Enum.GetValues<GlobalKeys>().IntersectBy(names, each => each.ToString().ToLower()).ToList();
        knownKeys.ExceptWith(lastKeys.Except(now));
        knownKeys.UnionWith(now.Except(lastKeys));
        lastKeys = now;
        return knownKeys;
    }

    public static string GetKeyValue(string key, out string value, out GlobalKeys gk)
    {
        var parts = key.Split(' ', 2);
        value = parts.Length > 1 ? parts[1] : "";
        if (!Enum.TryParse(parts[0], ignoreCase: true, out gk)) gk = GlobalKeys.NonServerOption;
        return parts[0];
    }

    public bool GetGlobalKey(GlobalKeys key) => get_m_globalKeysEnums().Contains(key);
    public bool GetGlobalKey(GlobalKeys key, out string value) => GetGlobalKey(key.ToString(), out value);
    public bool GetGlobalKey(string name, out string value) => get_m_globalKeysValues().TryGetValue(name.ToLower(), out value);
    public bool GetGlobalKeyExact(string fullLine) => get_m_globalKeys().Contains(fullLine);
    public void SetGlobalKey(GlobalKeys key) => SetGlobalKey(key.ToString());
    public void SetGlobalKey(GlobalKeys key, float value) => SetGlobalKey(FormattableString.Invariant($"{key} {value}"));
    public void RemoveGlobalKey(GlobalKeys key) => RemoveGlobalKey(key.ToString());

    public bool GetGlobalKey(GlobalKeys key, out float value)
    {
        value = 0;
        return GetGlobalKey(key, out string text) && float.TryParse(text, CultureInfo.InvariantCulture, out value);
    }

    public void GetLocationIcons(Dictionary<Vector3, string> icons)
    {
        foreach (var (name, position) in Icons) icons[position] = name;
    }

    public bool GetLocationIcon(string name, out Vector3 pos) => Icons.TryGetValue(name, out pos);
    public float GetSolidHeight(Vector3 p) => GetGroundHeight(p);

    public bool GetGroundHeight(Vector3 p, out float height)
    {
        height = GetGroundHeight(p);
        return IsZoneLoaded(p);
    }
}

public partial class ZNetScene
{
    public static bool InActiveArea(Vector2i zone, Vector3 refPoint) => InActiveArea(zone, ZoneSystem.GetZone(refPoint));
    public static bool InActiveArea(Vector3 position, Vector2s zone) => instance.InActiveArea(position, (Vector2i)zone);
    public static bool InActiveArea(Vector2i zone, Vector2i refCenterZone) =>
        instance.InActiveArea(ZoneSystem.GetZonePos(zone), refCenterZone);
    public static bool OutsideActiveArea(Vector3 point, Vector3 refPoint) =>
        !instance.InActiveArea(point, ZoneSystem.GetZone(refPoint));
    public bool OutsideActiveArea(Vector3 point) => OutsideActiveArea(point, ZNet.instance.GetReferencePosition());
    public int GetPrefabHash(GameObject go) => go.name.GetStableHashCode();
    public List<string> GetPrefabNames() => [.. get_m_namedPrefabs().Values.Select(each => each.name)];
}

public partial class ZNetView
{
    public const string CustomFieldsStr = "HasFields";

    [Forwarded] public static List<MonoBehaviour> m_tempComponents;
    public static List<MonoBehaviour> get_m_tempComponents() => Process.State<List<MonoBehaviour>>();

    /// Only an instance's size on this peer is kept.
    public bool m_syncInitialScale;
}
