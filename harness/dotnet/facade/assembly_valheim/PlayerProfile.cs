using System.Runtime.CompilerServices;
using Zdolab;

public enum PlayerStatType
{
    Deaths, CraftsOrUpgrades, Builds, Jumps, Cheats, EnemyHits, EnemyKills, EnemyKillsLastHits, PlayerHits, PlayerKills,
    HitsTakenEnemies, HitsTakenPlayers, ItemsPickedUp, Crafts, Upgrades, PortalsUsed, DistanceTraveled,
}

public partial class PlayerProfile
{
    /// A world's map and points are kept elsewhere: this only says that the character has been there.
    public class WorldPlayerData;

    /// The game counts only cheats here.
    public class PlayerStats
    {
        public Dictionary<PlayerStatType, float> m_stats = [];
    }

    [Forwarded] public Dictionary<long, WorldPlayerData> m_worldData;
    [Forwarded] public PlayerStats m_playerStats;

    public Dictionary<long, WorldPlayerData> get_m_worldData() => WorldIds.ToDictionary(id => id, _ => new WorldPlayerData());
    public PlayerStats get_m_playerStats() =>
        new() { m_stats = Enum.GetValues<PlayerStatType>().ToDictionary(each => each, Stat) };

    public ref PlayerStats ref_m_playerStats() => ref new StrongBox<PlayerStats>(get_m_playerStats()).Value;

    public ref Dictionary<long, WorldPlayerData> ref_m_worldData() =>
        ref new StrongBox<Dictionary<long, WorldPlayerData>>(get_m_worldData()).Value;
}
