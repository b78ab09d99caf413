namespace Zdolab;

/// What a bound member does on a face that has no Python object. The mod goes on, and the use is a gap.
public static class Unbacked
{
    public static void Call(Remote face, string member)
    {
        if (!Open.IsInert(face.GetType())) Emulator.NoteGap($"{member} on a {face.GetType().Name} that the game did not make");
    }

    public static T Call<T>(Remote face, string member)
    {
        Call(face, member);
        return Placeholder<T>();
    }

    /// A field is storage, so what the mod has put there is no gap.
    public static T Field<T>(Remote face, string member, ref T stored) =>
        EqualityComparer<T>.Default.Equals(stored, default) ? stored = Call<T>(face, member) : stored;

    public static T Placeholder<T>() => (T)Open.Placeholder(typeof(T));
}
