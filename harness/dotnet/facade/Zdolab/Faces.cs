using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace Zdolab;

/// A face with no state of its own. Once C# has dropped it, Python may free the object behind it.
[AttributeUsage(AttributeTargets.Class)]
public sealed class TransientAttribute : Attribute;

/// One process's faces, by handle. A transient one that is needed again is made again with the same handle,
/// so nothing that a mod can see depends on when a collection ran.
sealed class Faces
{
    // The collector cannot see Python's memory, so we collect after so much may have piled up there.
    const int BytesPerCollection = 8 << 20, BytesPerFace = 2 << 10;

    sealed record Kind(Type Type, bool IsTransient, ConstructorInfo Initialiser);

    static readonly ConcurrentDictionary<string, Kind> Kinds = [];

    readonly Dictionary<int, Remote> lasting = [];
    readonly Dictionary<int, WeakReference<Remote>> transient = [];
    long bytes;

    public Dictionary<Type, Func<Remote>> Makers { get; } = [];

    static Kind KindOf(string name) => Kinds.GetOrAdd(name, _ =>
    {
        var type = name == "" ? null : Process.FindType(name);
        var initialiser = type?.GetConstructor(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic, []);
        return new(type, type?.IsDefined(typeof(TransientAttribute)) == true, initialiser);
    });

    /// A transient face is made as its reference arrives, so that no sweep can come between the two.
    public RawReference Receive(int handle, string name)
    {
        var reference = new RawReference(handle, name);
        return KindOf(name).IsTransient ? reference with { Face = Find(reference) } : reference;
    }

    public void Bind(Remote face, RawReference reference)
    {
        face.RemoteHandle = reference.Handle;
        if (KindOf(reference.Class).IsTransient && !face.GetType().IsCollectible)
        {
            transient[reference.Handle] = new(face);
            bytes += BytesPerFace;
            return;
        }
        transient.Remove(reference.Handle);
        lasting[reference.Handle] = face;
    }

    /// Null if the Python object has no C# class.
    public Remote Find(RawReference reference)
    {
        if (lasting.TryGetValue(reference.Handle, out var face)) return face;
        if (transient.TryGetValue(reference.Handle, out var weak) && weak.TryGetTarget(out face)) return face;
        if (KindOf(reference.Class) is not { Type.IsAbstract: false } kind) return null;
        if (Makers.TryGetValue(kind.Type, out var make) && make() is { } made)
        {
            Bind(made, reference);
            return made;
        }
        face = (Remote)RuntimeHelpers.GetUninitializedObject(kind.Type);
        Bind(face, reference);
        // This gives plain fields their first values. A constructor that finds a handle makes no second object.
        if (!kind.IsTransient) kind.Initialiser?.Invoke(face, BindingFlags.DoNotWrapExceptions, null, null, null);
        return face;
    }

    public void Count(int size) => bytes += size;

    public bool IsSweepDue => bytes >= BytesPerCollection;

    /// The handles whose faces have gone.
    public int[] Sweep()
    {
        bytes = 0;
        if (transient.Count == 0) return [];
        GC.Collect(1);
        int[] gone = [.. transient.Where(each => !each.Value.TryGetTarget(out _)).Select(each => each.Key)];
        foreach (var handle in gone) transient.Remove(handle);
        return gone;
    }

    public void Clear()
    {
        Makers.Clear();
        lasting.Clear();
        transient.Clear();
    }
}
