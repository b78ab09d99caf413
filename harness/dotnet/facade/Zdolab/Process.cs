using System.Collections.Concurrent;
using System.Runtime.Loader;

namespace Zdolab;

/// One run of the game on one peer. Its mods are loaded afresh into it, so their statics are its alone.
/// The facade is shared, and keeps whatever belongs to a process in `State`.
public sealed class Process : AssemblyLoadContext
{
    static readonly string[] Facades =
        ["Zdolab", "UnityEngine", "0Harmony", "BepInEx", "assembly_utils", "assembly_valheim", "Jotunn"];
    static readonly Dictionary<string, Assembly> Shared =
        Facades.ToDictionary(
            name => name, name => GetLoadContext(typeof(Process).Assembly).LoadFromAssemblyName(new AssemblyName(name)));
    static readonly ConcurrentDictionary<string, Type> Classes = [];

    [ThreadStatic] internal static Process Running;

    internal readonly int Id;
    internal readonly Dictionary<int, object> Kept = [];
    internal readonly MainThread MainThread = new();
    internal readonly Faces Faces = new();
    readonly Dictionary<Type, object> states = [];
    readonly Dictionary<string, (string Path, string Origin)> files = [];
    int lastKept;

    internal Process(int id) : base("peer", isCollectible: true) => Id = id;

    public static Process Current => Running
        ?? throw new InvalidOperationException("the game can be used only from its main thread, and only while the peer runs");

    public static bool IsRunning => Running != null;

    public static T State<T>() where T : new()
    {
        var states = Current.states;
        return (T)(states.TryGetValue(typeof(T), out var state) ? state : states[typeof(T)] = new T());
    }

    public static Type FindType(string name) =>
        Classes.GetOrAdd(name, _ => Shared.Values.Select(each => each.GetType(name)).FirstOrDefault(each => each != null));

    public static bool IsFacade(Type type) => type != null && Shared.ContainsValue(type.Assembly);

    public static IEnumerable<Assembly> FacadeAssemblies => Shared.Values;

    public void AddAssembly(string name, string path, string origin) => files.TryAdd(name, (path, origin));

    /// Where the user keeps an assembly, as opposed to our linked copy.
    public string OriginOf(Assembly assembly) => files.GetValueOrDefault(assembly.GetName().Name).Origin;

    protected override Assembly Load(AssemblyName name) =>
        Shared.GetValueOrDefault(name.Name)
        ?? (files.TryGetValue(name.Name, out var file) ? LoadFromAssemblyPath(file.Path) : null);

    internal int Keep(object value)
    {
        Kept[++lastKept] = value;
        return lastKept;
    }

    /// Make `face` the C# side of the Python object that `raw` refers to.
    public void Bind(Remote face, object raw) => Faces.Bind(face, (RawReference)raw);

    /// From now on `make` gives the faces of this class, unless it gives null.
    public void MakeFacesWith(Type type, Func<Remote> make) => Faces.Makers[type] = make;

    internal Remote FaceOf(RawReference reference, Type wanted) =>
        Faces.Find(reference) ?? throw Gap.Reached($"a C# form of the Python object behind this {wanted.Name}");

    internal void Close()
    {
        MainThread.Close();
        Kept.Clear();
        Faces.Clear();
        states.Clear();
        Unload();
    }
}
