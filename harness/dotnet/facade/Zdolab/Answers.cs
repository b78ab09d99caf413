namespace Zdolab;

/// The game's latest answers, so that asking again within one call from Python costs nothing.
/// Python says which answers may be kept. Any other call may change the game, and so outdates them all.
sealed class Answers
{
    const int Slots = 2048;

    /// Python must hear from a mod that loops without end, to be able to stop it.
    const int RepeatsMax = 10_000;

    record struct Answer(long Age, int Member, object[] Arguments, object Value);

    readonly Answer[] kept = new Answer[Slots];
    long age = 1;
    int repeats;

    public void Outdate() => (age, repeats) = (age + 1, 0);

    /// Also lets go of the objects in them.
    public void Clear() => Array.Clear(kept);

    public bool TryGet(int member, object[] arguments, out object value)
    {
        value = null;
        if (SlotOf(member, arguments) is not { } slot) return false;
        ref var answer = ref kept[slot];
        if (answer.Age != age || answer.Member != member || !Sameness.Of(answer.Arguments, arguments)) return false;
        value = answer.Value;
        if (++repeats > RepeatsMax) Outdate();
        return true;
    }

    public void Keep(int member, object[] arguments, object value)
    {
        // The mod gets a byte array itself, and may write to it.
        if (value is not byte[] && SlotOf(member, arguments) is { } slot) kept[slot] = new(age, member, arguments, value);
    }

    /// Null if an argument could be changed in place.
    static int? SlotOf(int member, object[] arguments)
    {
        var hash = member;
        foreach (var each in arguments)
        {
            if (each is not (null or Remote { RemoteHandle: not 0 } or string or int or long or bool or float)) return null;
            hash = HashCode.Combine(hash, each is Remote remote ? remote.RemoteHandle : each?.GetHashCode());
        }
        return hash & (Slots - 1);
    }
}
