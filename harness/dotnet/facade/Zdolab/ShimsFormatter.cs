#pragma warning disable SYSLIB0011 // the game's Mono still has it
using System.Runtime.Serialization;
using System.Runtime.Serialization.Formatters.Binary;

namespace Zdolab.Shims;

/// .NET has dropped BinaryFormatter. A mod can still find that it has saved nothing yet; any more is a gap.
public static partial class Calls
{
    public static void BinaryFormatter_Serialize(BinaryFormatter formatter, Stream stream, object graph) =>
        Emulator.NoteGap("BinaryFormatter.Serialize");

    public static object BinaryFormatter_Deserialize(BinaryFormatter formatter, Stream stream)
    {
        if (stream.ReadByte() >= 0) Emulator.NoteGap("BinaryFormatter.Deserialize");
        throw new SerializationException("Attempting to deserialize an empty stream.");
    }
}
