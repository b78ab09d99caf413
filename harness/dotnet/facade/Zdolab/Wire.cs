using System.Buffers.Binary;
using System.Runtime.InteropServices;
using System.Text;

namespace Zdolab;

/// A Python object as it arrives, before anyone has asked for it as a type.
sealed record RawReference(int Handle, string Class, Remote Face = null);

/// Messages are in version 2 of Python's `marshal` format, which Python reads and writes at C speed.
/// Lists are lists; a tuple is an object's handle, or a tag and its fields.
unsafe sealed class Wire
{
    [ThreadStatic] static Wire mine;

    byte* buffer;
    int size, capacity;

    /// Valid until this thread next writes.
    public static byte* Write(Process process, object message)
    {
        // Converting a value can itself call Python, so that is done before the buffer is touched.
        var plain = Values.From(process, message, strict: false);
        Bridge.RunDeferred();
        var wire = mine ??= new Wire();
        wire.size = 0;
        wire.Put(plain);
        process.Faces.Count(wire.size);
        return wire.buffer;
    }

    Span<byte> Take(int count)
    {
        if (size + count > capacity) buffer = (byte*)NativeMemory.Realloc(buffer, (nuint)(capacity = 2 * (size + count) + 1024));
        size += count;
        return new Span<byte>(buffer + size - count, count);
    }

    void Put(char code, int number)
    {
        var span = Take(5);
        span[0] = (byte)code;
        BinaryPrimitives.WriteInt32LittleEndian(span[1..], number);
    }

    void Put(object value)
    {
        switch (value)
        {
            case null: Take(1)[0] = (byte)'N'; break;
            case bool flag: Take(1)[0] = (byte)(flag ? 'T' : 'F'); break;
            case int number: Put('i', number); break;
            // Python misreads a zero of no digits, which its own writer never makes.
            case 0UL: Put('i', 0); break;
            case long number when number == (int)number: Put('i', (int)number); break;
            case long number: PutLong(number < 0, number < 0 ? (ulong)-(number + 1) + 1 : (ulong)number); break;
            case ulong number: PutLong(false, number); break;
            case double number:
                Take(1)[0] = (byte)'g';
                BinaryPrimitives.WriteDoubleLittleEndian(Take(8), number);
                break;
            case string text:
                var length = Encoding.UTF8.GetByteCount(text);
                Put('u', length);
                Encoding.UTF8.GetBytes(text, Take(length));
                break;
            case byte[] bytes:
                Put('s', bytes.Length);
                bytes.CopyTo(Take(bytes.Length));
                break;
            case Remote remote:
                Put('(', 1);
                Put('i', remote.RemoteHandle);
                break;
            case Tagged tagged:
                Put('(', tagged.Fields.Length + 1);
                Put(tagged.Tag);
                foreach (var field in tagged.Fields) Put(field);
                break;
            default:
                var items = (object[])value;
                Put('[', items.Length);
                foreach (var item in items) Put(item);
                break;
        }
    }

    void PutLong(bool isNegative, ulong magnitude)
    {
        var digits = (64 - (int)ulong.LeadingZeroCount(magnitude) + 14) / 15;
        Put('l', isNegative ? -digits : digits);
        for (; magnitude != 0; magnitude >>= 15) BinaryPrimitives.WriteUInt16LittleEndian(Take(2), (ushort)(magnitude & 0x7FFF));
    }

    /// Gives null, bool, long, double, string, byte[], object[], a RawReference, or the object behind an Opaque.
    public static object Read(Process process, ref byte* at)
    {
        var code = (char)*at++;
        switch (code)
        {
            case 'N': return null;
            case 'T': return true;
            case 'F': return false;
            case 'g':
                at += 8;
                return BinaryPrimitives.ReadDoubleLittleEndian(new ReadOnlySpan<byte>(at - 8, 8));
        }
        var count = BinaryPrimitives.ReadInt32LittleEndian(new ReadOnlySpan<byte>(at, 4));
        at += 4;
        switch (code)
        {
            case 'i': return (long)count;
            case 'l':
                ulong magnitude = 0;
                for (var i = 0; i < Math.Abs(count); i++, at += 2) magnitude |= (ulong)(at[0] | at[1] << 8) << 15 * i;
                return count < 0 ? -(long)magnitude : (long)magnitude;
            case 'u' or 's':
                at += count;
                var bytes = new ReadOnlySpan<byte>(at - count, count);
                return code == 'u' ? Encoding.UTF8.GetString(bytes) : bytes.ToArray();
        }
        var items = new object[count];
        for (var i = 0; i < count; i++) items[i] = Read(process, ref at);
        if (code == '[') return items;
        var handle = (int)(long)items[0];
        return count == 1 ? process.Kept[handle] : process.Faces.Receive(handle, (string)items[1]);
    }
}
