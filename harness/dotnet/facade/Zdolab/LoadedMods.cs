using System.Runtime.Loader;
using System.Threading;

namespace Zdolab;

/// A set of mods and libraries as .NET has loaded and compiled them. Every process that has the same set uses one copy,
/// and its own values are put in the static fields whenever it runs. Code that may run on other threads is loaded for
/// each process alone.
sealed class LoadedMods : AssemblyLoadContext
{
    const int UnusedMax = 4;

    /// The one that was used last comes last.
    static readonly List<LoadedMods> SharedCopies = [];

    public readonly bool IsShared;
    readonly SortedDictionary<string, string> paths;
    readonly List<StaticFields> statics = [];
    readonly HashSet<Type> typesWithStatics = [];
    readonly Lock turn = new();
    int users;

    /// Whose values the static fields hold.
    StaticValues inPlace = [];
    StaticValues running;

    LoadedMods(SortedDictionary<string, string> paths, bool isShared) : base("mods", isCollectible: true) =>
        (this.paths, IsShared) = (paths, isShared);

    public static LoadedMods Take(SortedDictionary<string, string> paths, bool mayShare)
    {
        if (!mayShare) return new(paths, isShared: false);
        lock (SharedCopies)
        {
            var mods = SharedCopies.Find(each => each.paths.SequenceEqual(paths)) ?? new(paths, isShared: true);
            SharedCopies.Remove(mods);
            SharedCopies.Add(mods);
            mods.users++;
            return mods;
        }
    }

    /// Called within the process's last call. True if anything was unloaded.
    public bool Release()
    {
        if (!IsShared)
        {
            Unload();
            return true;
        }
        PutInPlace([]);
        lock (SharedCopies)
        {
            users--;
            if (SharedCopies.FindAll(each => each.users == 0) is not { Count: > UnusedMax } unused) return false;
            SharedCopies.Remove(unused[0]);
            unused[0].Unload();
            return true;
        }
    }

    protected override Assembly Load(AssemblyName name) =>
        Process.Facade(name.Name) ?? (paths.TryGetValue(name.Name, out var path) ? LoadFromAssemblyPath(path) : null);

    /// Begins a process's call. The result is for `Leave`, since one peer's call can lead to another's.
    public StaticValues Enter(StaticValues values)
    {
        if (!IsShared) return null;
        turn.Enter();
        PutInPlace(values);
        (var outer, running) = (running, values);
        return outer;
    }

    public void Leave(StaticValues outer)
    {
        if (!IsShared) return;
        if ((running = outer) != null) PutInPlace(outer);
        turn.Exit();
    }

    /// Called before any process first touches the type's static fields.
    public void KeepApart(Type type)
    {
        if (!turn.IsHeldByCurrentThread) throw Gap.Reached("running this mod's code on another thread");
        if (typesWithStatics.Contains(type)) return;
        statics.Add(new(type));
        typesWithStatics.Add(type);
    }

    void PutInPlace(StaticValues values)
    {
        if (values == inPlace) return;
        for (var index = 0; index < statics.Count; index++)
        {
            var fields = statics[index];
            if (inPlace.Count == index) inPlace.Add(fields.NewCells());
            if (values.Count == index) values.Add(fields.NewCells());
            fields.Exchange(inPlace[index], values[index]);
        }
        inPlace = values;
    }
}
