using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Zdolab;

/// A mod gets a copy of a game collection, or a cell in place of a field's address.
/// What it changes there is written back, or refused aloud where the emulator cannot take it.
public static class Loans
{
    /// A longer table is compared before a call only if its size has changed, or a loop over it would crawl.
    const int AlwaysComparedMax = 256;

    sealed record Loan(int Member, Remote Owner, object Value, long Call, Func<bool> IsUrgent, Action Settle);

    [ThreadStatic] static List<Loan> open;
    [ThreadStatic] static long calls;

    internal static object Begin()
    {
        var outer = open;
        open = null;
        return outer;
    }

    internal static void End(object outer) => open = (List<Loan>)outer;

    internal static void BeforeCall()
    {
        calls++;
        if (open == null) return;
        foreach (var loan in open.ToArray())
            if (loan.IsUrgent()) loan.Settle();
    }

    internal static void Settle()
    {
        foreach (var loan in open ?? []) loan.Settle();
    }

    static Loan Find(int member, Remote owner) => open?.FindLast(each => each.Member == member && each.Owner == (object)owner);

    static void Lend(int member, Remote owner, object value, Func<bool> isUrgent, Action settle)
    {
        // Only the newest copy of each is watched, or a loop would pile them up.
        if (Find(member, owner) is { } older)
        {
            open.Remove(older);
            older.Settle();
        }
        (open ??= []).Add(new(member, owner, value, calls, isUrgent, settle));
    }

    static void WriteBack(string name, Remote owner, int setter, object value)
    {
        if (setter < 0) throw Gap.Reached("changing " + name);
        Bridge.Read(setter, owner, value);
    }

    public static T Collection<T, TItem>(string name, Remote owner, int getter, int setter) where T : IEnumerable<TItem>
    {
        if (Find(getter, owner) is { Value: T lent } loan && loan.Call == calls) return lent;
        var copy = Values.To<T>(Bridge.Read(getter, owner));
        var before = copy?.ToArray();
        bool IsUrgent() => setter >= 0
            && (copy is IList<TItem> || before.Length <= AlwaysComparedMax || copy.Count() != before.Length);
        if (copy != null)
            Lend(getter, owner, copy, IsUrgent, () =>
            {
                if (IsUntouched(copy, before) || copy.SequenceEqual(before)) return;
                before = [.. copy];
                WriteBack(name, owner, setter, copy);
            });
        return copy;
    }

    /// This runs before each call that a loop over the copy makes, so it compares bits, and asks no item what it equals.
    static bool IsUntouched<T>(IEnumerable<T> copy, T[] before)
    {
        static ReadOnlySpan<byte> Bits(ReadOnlySpan<T> items) => MemoryMarshal.CreateReadOnlySpan(
            ref Unsafe.As<T, byte>(ref MemoryMarshal.GetReference(items)), items.Length * Unsafe.SizeOf<T>());
        return Bits(copy is List<T> list ? CollectionsMarshal.AsSpan(list) : copy as T[] ?? [.. copy]).SequenceEqual(Bits(before));
    }

    /// For a copy that the facade makes itself, and cannot take back. A change to it during this call is a gap.
    public static void Watch(string name, Func<bool> hasChanged)
    {
        if (open?.Exists(each => name.Equals(each.Value)) == true) return;
        (open ??= []).Add(new(int.MinValue, null, name, calls, () => false, () =>
        {
            if (hasChanged()) Emulator.NoteGap("changing " + name);
        }));
    }

    public static ref T Cell<T>(string name, Remote owner, T value, int getter, int setter)
    {
        var cell = new StrongBox<T>(value);
        Lend(~getter, owner, cell, () => setter >= 0, () =>
        {
            if (!EqualityComparer<T>.Default.Equals(cell.Value, value)) WriteBack(name, owner, setter, value = cell.Value);
        });
        return ref cell.Value;
    }

    /// A plain read must see what was written through the field's address.
    public static object Read(int getter, Remote owner)
    {
        Find(~getter, owner)?.Settle();
        return Bridge.Read(getter, owner);
    }
}
