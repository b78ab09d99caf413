using System.Runtime.CompilerServices;

namespace Zdolab;

/// What it means for a mod to use a member that zdolab does not emulate. The builder has the same three.
public enum Reach
{
    /// Display, sound or input, or a member of a placeholder.
    Inert,
    /// A gap. The object may be null only because we lack its class, so that is let pass.
    OfMissingType,
    /// A gap, on a class that we emulate: a null object is the mod's own mistake.
    OfKnownType,
}

/// Every member of the game that the facade lacks. A field is storage, a method gives a placeholder, and the mod goes on.
/// A member is named as `Type.Member`, and the owner of a static one is its `Type`.
public static partial class Open
{
    sealed class Storage
    {
        public readonly Dictionary<object, Dictionary<string, IStrongBox>> Fields = new(ReferenceEqualityComparer.Instance);
        public readonly Dictionary<string, Func<object, object[], object>> Fills = [];
        public readonly HashSet<(string Name, string Site)> Gaps = [];
    }

    static Storage Mine => PerPeer<Storage>.Value;

    [Quiet]
    public static ref T Field<T>(object owner, string name, Reach reach)
    {
        var storage = Mine;
        var isFilled = storage.Fills.TryGetValue(name, out var fill);
        Use(owner, name, reach, isFilled);
        lock (storage)
        {
            // A struct is copied on its way here, so all of one type share their fields.
            var holder = owner is ValueType ? owner.GetType() : owner ?? typeof(void);
            var member = MemberOf(name);
            if (storage.Fields.TryGetValue(holder, out var fields) && fields.GetValueOrDefault(member) is StrongBox<T> same)
            {
                Ahead.KeepCell(same);
                return ref same.Value;
            }
            Ahead.Stop();
            if (fields == null) storage.Fields[holder] = fields = [];
            // Without the game's assemblies, two uses of one field may have been given different types.
            var cell = new StrongBox<T>(fields.TryGetValue(member, out var other) ? As<T>(other.Value)
                : isFilled ? As<T>(fill(owner, []))
                : (T)PlaceholderFrom(owner, typeof(T)));
            fields[member] = cell;
            return ref cell.Value;
        }
    }

    [Quiet]
    public static T Call<T>(object owner, string name, Reach reach, object[] arguments)
    {
        if (Mine.Fills.TryGetValue(name, out var fill))
        {
            Ahead.Stop();
            return As<T>(fill(owner, arguments));
        }
        if (owner != null && LateBinding.TryCall(owner, name, arguments, out var result)) return As<T>(result);
        Use(owner, name, reach, isFilled: false);
        return (T)PlaceholderFrom(owner, typeof(T));
    }

    public static T New<T>(string name, Reach reach, params object[] arguments)
    {
        if (LateBinding.TryConstruct(typeof(T), name, arguments ?? [null], out var made)) return (T)made;
        Use(typeof(T), name, reach, isFilled: false);
        return (T)Placeholder(typeof(T));
    }

    /// In place of code that could not be compiled.
    public static T Fenced<T>(string name, Reach reach)
    {
        Use(typeof(T), name, reach, isFilled: false);
        return (T)Placeholder(typeof(T));
    }

    /// For an `out` argument.
    public static object Out<T>(out T value) => value = (T)Placeholder(typeof(T));

    /// Lets a test's own C# stand in for a member. It is given the object, or the `Type`, and the arguments.
    public static void Fill(string name, Func<object, object[], object> standIn) => Mine.Fills[name] = standIn;

    [Quiet]
    public static void NoteGap(string name)
    {
        var storage = Mine;
        lock (storage)
        {
            if (storage.Gaps.Contains((name, Site.Current))) return;
            Ahead.Stop();
            storage.Gaps.Add((name, Site.Current));
        }
        Emulator.NoteGap(name);
    }

    static void Use(object owner, string name, Reach reach, bool isFilled)
    {
        if (owner is null && reach == Reach.OfKnownType) throw new NullReferenceException();
        if (reach != Reach.Inert && !isFilled) NoteGap(name);
    }

    internal static string MemberOf(string name) => name[(name.LastIndexOf('.') + 1)..];
}
