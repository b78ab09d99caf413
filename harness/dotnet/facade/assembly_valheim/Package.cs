using Zdolab;

[Transient]
public partial class ZPackage
{
    [Forwarded] public MemoryStream m_stream;
    [Forwarded] public BinaryReader m_reader;
    [Forwarded] public BinaryWriter m_writer;

    public MemoryStream get_m_stream() => m_stream ??= new PackageStream(this);
    public BinaryReader get_m_reader() => m_reader ??= new BinaryReader(get_m_stream());
    public BinaryWriter get_m_writer() => m_writer ??= new BinaryWriter(get_m_stream());

    public string GetBase64() => Convert.ToBase64String(GetArray());
    public void Write(char data) => get_m_writer().Write(data);
    public char ReadChar() => get_m_reader().ReadChar();
    public Vector2i ReadVector2i() => new(ReadInt(), ReadInt());
    public Vector2s ReadVector2s() => new(ReadShort(), ReadShort());
    public void WriteCompressed(ZPackage pkg) => Write(Utils.Compress(pkg.GetArray()));
    public ZPackage ReadCompressedPackage() => new(Utils.Decompress(ReadByteArray()));
    public byte[] GenerateHash() => System.Security.Cryptography.SHA512.HashData(GetArray());
    public void ReadPackage(ref ZPackage pkg) => pkg.Load(ReadByteArray());

    public void Write(Vector2i v2)
    {
        Write(v2.x);
        Write(v2.y);
    }

    public void Write(Vector2s v2)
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

        public override long Seek(long offset, SeekOrigin origin) =>
            Position = offset + origin switch { SeekOrigin.Begin => 0, SeekOrigin.Current => Position, _ => Length };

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
