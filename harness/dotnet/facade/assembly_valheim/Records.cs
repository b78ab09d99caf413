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

    public Quaternion GetRotation() => Quaternion.Euler(Euler);
    public void SetRotation(Quaternion rot) => Euler = rot.eulerAngles;
    public void SetType(ObjectType type) => Type = type;
    public void SetDistant(bool distant) => Distant = distant;
    public override string ToString() => get_m_uid().ToString();
}

public partial class ZDOMan
{
    public void FindObjects(Vector2i sector, List<ZDO> objects) => objects.AddRange(InZone(sector));

    /// The game spreads this search over several calls; here the first finds all.
    public bool GetAllZDOsWithPrefabIterative(string prefab, List<ZDO> zdos, ref int index)
    {
        zdos.AddRange(WithPrefab(prefab));
        return true;
    }
}

public static class ZDOVars
{
    public static readonly int
        s_fuel = Key("fuel"), s_lastTime = Key("lastTime"), s_state = Key("state"), s_items = Key("items"), s_inUse = Key("InUse"),
        s_creator = Key("creator"), s_playerID = Key("playerID"), s_playerName = Key("playerName"), s_inBed = Key("inBed"),
        s_health = Key("health"), s_queued = Key("queued"), s_bakeTimer = Key("bakeTimer"), s_startTime = Key("StartTime"),
        s_picked = Key("picked"), s_pickedTime = Key("picked_time"), s_spawnTime = Key("spawntime"), s_stack = Key("stack"),
        s_TCData = Key("TCData"), s_tamed = Key("tamed"), s_level = Key("level"), s_tag = Key("tag"), s_text = Key("text"),
        s_user = Key("user"), s_enabled = Key("enabled");

    static int Key(string name) => name.GetStableHashCode();
}

public partial class ZPackage
{
    [Forwarded] public MemoryStream m_stream;
    [Forwarded] public BinaryReader m_reader;
    [Forwarded] public BinaryWriter m_writer;

    public MemoryStream get_m_stream() => m_stream ??= new PackageStream(this);
    public BinaryReader get_m_reader() => m_reader ??= new BinaryReader(get_m_stream());
    public BinaryWriter get_m_writer() => m_writer ??= new BinaryWriter(get_m_stream());

    public string GetBase64() => Convert.ToBase64String(GetArray());
    public void Write(ulong data) => Write((long)data);
    public ulong ReadULong() => (ulong)ReadLong();
    public sbyte ReadSByte() => (sbyte)ReadByte();
    public void Write(char data) => get_m_writer().Write(data);
    public char ReadChar() => get_m_reader().ReadChar();
    public Vector2i ReadVector2i() => new(ReadInt(), ReadInt());
    public void ReadPackage(ref ZPackage pkg) => pkg.Load(ReadByteArray());

    public void Write(Vector2i v2)
    {
        Write(v2.x);
        Write(v2.y);
    }

    sealed class PackageStream(ZPackage package) : MemoryStream
    {
        public override long Length => package.Size();

        public override long Position
        {
            get => package.GetPos();
            set => package.SetPos((int)value);
        }

        public override long Seek(long offset, SeekOrigin origin) => Position = offset + origin switch { SeekOrigin.Begin => 0, SeekOrigin.Current => Position, _ => Length };
        public override byte[] GetBuffer() => package.Buffer;
        public override byte[] ToArray() => package.GetArray();
        public override void WriteTo(Stream stream) => stream.Write(ToArray());
        public override void Write(byte[] buffer, int offset, int count) => package.WriteRaw(buffer[offset..(offset + count)]);
        public override void WriteByte(byte value) => package.Write(value);
        public override int ReadByte() => Position < Length ? package.ReadByte() : -1;

        public override void SetLength(long value)
        {
            var bytes = ToArray();
            Array.Resize(ref bytes, (int)value);
            package.Buffer = bytes;
            Position = Math.Min(Position, value);
        }

        public override int Read(byte[] buffer, int offset, int count)
        {
            var bytes = package.ReadByteArray((int)Math.Clamp(Length - Position, 0, count));
            bytes.CopyTo(buffer, offset);
            return bytes.Length;
        }
    }
}
