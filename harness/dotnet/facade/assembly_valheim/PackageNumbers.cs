using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Zdolab;

/// Some mods write a map as millions of numbers, so a run of them crosses the bridge in one piece.
public partial class ZPackage
{
    const int ReadAhead = 4096, MostUnwritten = 65536;

    [ThreadStatic] static ZPackage reading, writing;
    [ThreadStatic] static byte[] ahead, unwritten;
    [ThreadStatic] static int used;

    public void Write(bool data) => Put(data);
    public void Write(byte data) => Put(data);
    public void Write(sbyte data) => Put(data);
    public void Write(short data) => Put(data);
    public void Write(ushort data) => Put(data);
    public void Write(int data) => Put(data);
    public void Write(uint data) => Put(data);
    public void Write(long data) => Put(data);
    public void Write(ulong data) => Put(data);
    public void Write(float data) => Put(data);
    public void Write(double data) => Put(data);

    public bool ReadBool() => Take<byte>() != 0;
    public byte ReadByte() => Take<byte>();
    public sbyte ReadSByte() => Take<sbyte>();
    public short ReadShort() => Take<short>();
    public ushort ReadUShort() => Take<ushort>();
    public int ReadInt() => Take<int>();
    public uint ReadUInt() => Take<uint>();
    public long ReadLong() => Take<long>();
    public ulong ReadULong() => Take<ulong>();
    public float ReadSingle() => Take<float>();
    public double ReadDouble() => Take<double>();

    void Put<T>(T value) where T : unmanaged
    {
        if (writing != this || used > MostUnwritten - sizeof(long))
        {
            Bridge.Defer(CatchUp);
            (writing, used) = (this, 0);
        }
        MemoryMarshal.Write((unwritten ??= new byte[MostUnwritten]).AsSpan(used), in value);
        used += Unsafe.SizeOf<T>();
    }

    T Take<T>() where T : unmanaged
    {
        var size = Unsafe.SizeOf<T>();
        if (reading != this || used + size > ahead.Length)
        {
            var bytes = Peek(size, ReadAhead);
            if (bytes.Length < size) return default;  // A placeholder has no bytes.
            Bridge.Defer(CatchUp);
            (reading, ahead, used) = (this, bytes, 0);
        }
        used += size;
        return MemoryMarshal.Read<T>(ahead.AsSpan(used - size));
    }

    static void CatchUp()
    {
        var (read, written) = (reading, writing);
        reading = writing = null;
        read?.Skip(used);
        written?.WriteRaw(unwritten[..used]);
    }
}
