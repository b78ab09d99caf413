using UnityEngine;
using Zdolab;

[Row("id")]
public struct ZDOID(long userID, uint id) : IEquatable<ZDOID>, IComparable<ZDOID>
{
    public static ZDOID None;

    public long UserID { get; } = userID;
    public uint ID { get; } = id;

    public bool IsNone() => this == default;
    public bool Equals(ZDOID other) => CompareTo(other) == 0;
    public int CompareTo(ZDOID other) => (UserID, ID).CompareTo((other.UserID, other.ID));
    public override bool Equals(object obj) => obj is ZDOID other && Equals(other);
    public override int GetHashCode() => UserID.GetHashCode() ^ (int)ID;
    public override string ToString() => $"{UserID}:{ID}";
    public static bool operator ==(ZDOID a, ZDOID b) => a.Equals(b);
    public static bool operator !=(ZDOID a, ZDOID b) => !a.Equals(b);
}

public partial class ZDO
{
    public enum ObjectType : byte { Default, Prioritized, Solid, Terrain }

    public Quaternion GetRotation() => Quaternion.Euler(get_m_rotation());
    public void SetRotation(Quaternion rot) => SetEulerAngles(rot.eulerAngles);
    public ZDOExtraData.ConnectionType GetConnectionType() => GetConnection()?.m_type ?? default;
    public bool GetBool(string name, out bool value) => GetBool(name.GetStableHashCode(), out value);
    public bool GetBool(int hash, out bool value) => ZDOExtraData.GetBool(get_m_uid(), hash, out value);
    public override string ToString() => get_m_uid().ToString();

    // An id is kept as two longs, under two keys.
    public static KeyValuePair<int, int> GetHashZDOID(string name) =>
        new($"{name}_u".GetStableHashCode(), $"{name}_i".GetStableHashCode());

    public ZDOID GetZDOID(KeyValuePair<int, int> hashPair) => new(GetLong(hashPair.Key), (uint)GetLong(hashPair.Value));
    public void RemoveZDOID(string name) => RemoveZDOID(GetHashZDOID(name));

    public void RemoveZDOID(KeyValuePair<int, int> hashes)
    {
        RemoveLong(hashes.Key);
        RemoveLong(hashes.Value);
    }

    public void Set(KeyValuePair<int, int> hashPair, ZDOID id)
    {
        Set(hashPair.Key, id.UserID);
        Set(hashPair.Value, (long)id.ID);
    }
}

public static partial class ZDOExtraData
{
    public enum Type { Float, Vec3, Quat, Int, Long, String, ByteArray }

    [Flags]
    public enum ConnectionType : byte { None, Portal, SyncTransform, Spawned, Target = 0x10 }

    public static bool GetBool(ZDOID zid, int hash, out bool value)
    {
        var isThere = GetInt(zid, hash, out int number);
        value = number != 0;
        return isThere;
    }
}

public class ZDOConnection(ZDOExtraData.ConnectionType type, ZDOID target)
{
    public readonly ZDOExtraData.ConnectionType m_type = type;
    public readonly ZDOID m_target = target;

    public ZDOConnection() : this(default, default) { }
}

public partial class ZDOMan
{
    const int Width = 512;
    const string SectorsName = "ZDOMan.m_objectsBySector";

    public partial class ZDOPeer
    {
        [Row("row")]
        public readonly struct PeerZDOInfo(uint dataRevision, ushort ownerRevision, float syncTime)
        {
            public readonly uint m_dataRevision = dataRevision;
            public readonly ushort m_ownerRevision = ownerRevision;
            public readonly float m_syncTime = syncTime;
        }
    }

    public readonly int m_width = Width, m_halfWidth = Width / 2;

    /// For mods that run the send rounds themselves. The emulator's own rounds count frames.
    public float m_sendTimer;
    public int m_nextSendPeer = -1;

    /// A scratch list, which mods borrow.
    public readonly List<ZDO> m_tempNearObjects = [];

    [Forwarded] public Action<ZDO> m_onZDODestroyed;
    [Forwarded] public List<ZDO>[] m_objectsBySector;
    [Forwarded] public Dictionary<Vector2i, List<ZDO>> m_objectsByOutsideSector;

    readonly Dictionary<Vector2i, ZDO[]> lentSectors = [];
    int copiedAt = -1;
    bool isListening;

    /// The scene is the first listener.
    public Action<ZDO> get_m_onZDODestroyed() => m_onZDODestroyed ??= DropInstance;

    public void set_m_onZDODestroyed(Action<ZDO> value)
    {
        if (!isListening) ListenForDestruction(Bridge.Wrap((ZDO zdo) => m_onZDODestroyed?.Invoke(zdo)));
        (m_onZDODestroyed, isListening) = (value, true);
    }

    public List<ZDO>[] get_m_objectsBySector() => WithFreshSectors().m_objectsBySector;
    public Dictionary<Vector2i, List<ZDO>> get_m_objectsByOutsideSector() => WithFreshSectors().m_objectsByOutsideSector;

    public bool IsInPeerActiveArea(Vector2i sector, long uid) => IsInPeerActiveArea(ZoneSystem.GetZonePos(sector), uid);

    public int SectorToIndex(Vector2i s)
    {
        var (column, row) = (s.x + m_halfWidth, s.y + m_halfWidth);
        return column is >= 0 and < Width && row is >= 0 and < Width ? row * Width + column : -1;
    }

    /// The game spreads this search over several calls; here the first finds all.
    public bool GetAllZDOsWithPrefabIterative(string prefab, List<ZDO> zdos, ref int index)
    {
        zdos.AddRange(WithPrefab(prefab));
        return true;
    }

    /// The copies are made again only once a record has come, gone or changed sector.
    ZDOMan WithFreshSectors()
    {
        Loans.Watch(SectorsName, HaveSectorsBeenChanged);
        if (copiedAt == (copiedAt = SectorChanges)) return this;
        if (m_objectsBySector == null) m_objectsBySector = new List<ZDO>[Width * Width];
        else if (HaveSectorsBeenChanged()) Emulator.NoteGap("changing " + SectorsName);
        foreach (var index in lentSectors.Keys.Select(SectorToIndex).Where(index => index >= 0)) m_objectsBySector[index] = null;
        m_objectsByOutsideSector = [];
        lentSectors.Clear();
        foreach (var (sector, records) in Sectors())
        {
            lentSectors[sector] = [.. records];
            if (SectorToIndex(sector) is >= 0 and var index) m_objectsBySector[index] = records;
            else m_objectsByOutsideSector[sector] = records;
        }
        return this;
    }

    bool HaveSectorsBeenChanged()
    {
        var filled = m_objectsByOutsideSector.Count;
        foreach (var records in m_objectsBySector) filled += records == null ? 0 : 1;
        return filled != lentSectors.Count || lentSectors.Any(each => CopyOf(each.Key)?.SequenceEqual(each.Value) != true);
    }

    List<ZDO> CopyOf(Vector2i sector) =>
        SectorToIndex(sector) is >= 0 and var index
            ? m_objectsBySector[index]
            : m_objectsByOutsideSector.GetValueOrDefault(sector);
}

public static partial class ZDOPool
{
    /// There is no pool. This is here for transpilers, which change the class of every ZDO.
    static ZDO Get() => throw Gap.Reached("ZDOPool.Get");
}
