using System.Collections.Concurrent;
using System.Runtime.Loader;

namespace Zdolab;

/// One run of the game on one peer. Its mods' statics are its alone: see `LoadedMods`.
/// The facade is shared, and keeps whatever belongs to a process in `State`.
public sealed class Process
{
    static readonly string[] Facades =
        ["Zdolab", "UnityEngine", "0Harmony", "BepInEx", "assembly_utils", "assembly_valheim", "Jotunn"];
    static readonly Dictionary<string, Assembly> Shared =
        Facades.ToDictionary(name => name,
            name => AssemblyLoadContext.GetLoadContext(typeof(Process).Assembly).LoadFromAssemblyName(new AssemblyName(name)));
    static readonly ConcurrentDictionary<string, Type> Classes = [];

    [ThreadStatic] internal static Process Running;

    internal readonly int Id;
    internal readonly Dictionary<int, object> Kept = [];
    internal readonly MainThread MainThread = new();
    internal readonly Faces Faces = new();
    internal readonly Answers Answers = new();
    internal readonly LoadedMods Mods;
    internal readonly StaticValues Statics = [];
    readonly Dictionary<Type, object> states = [];
    readonly Dictionary<string, string> origins = [];
    readonly List<Assembly> opened = [];
    int lastKept;

    /// `files` has the name, the path and the origin of each assembly that is installed. The first of a name counts.
    internal Process(int id, string[][] files, bool mayShare)
    {
        var paths = new SortedDictionary<string, string>(StringComparer.Ordinal);
        foreach (var file in files.DistinctBy(each => each[0])) (paths[file[0]], origins[file[0]]) = (file[1], file[2]);
        (Id, Mods) = (id, LoadedMods.Take(paths, mayShare));
    }

    public static Process Current => Running
        ?? throw new InvalidOperationException("the game can be used only from its main thread, and only while the peer runs");

    public static bool IsRunning => Running != null;

    [Quiet]
    public static T State<T>() where T : new()
    {
        var states = Current.states;
        if (states.TryGetValue(typeof(T), out var state)) return (T)state;
        Ahead.Stop();
        return (T)(states[typeof(T)] = new T());
    }

    public static Type FindType(string name) =>
        Classes.GetOrAdd(name, _ => Shared.Values.Select(each => each.GetType(name)).FirstOrDefault(each => each != null));

    public static bool IsFacade(Type type) => type != null && Shared.ContainsValue(type.Assembly);

    public static IEnumerable<Assembly> FacadeAssemblies => Shared.Values;

    internal static Assembly Facade(string name) => Shared.GetValueOrDefault(name);

    /// The mods that the loader has come to, and their libraries.
    public IEnumerable<Assembly> Assemblies => opened.ToArray();

    public Assembly Open(string name) => Opened(Mods.LoadFromAssemblyName(new AssemblyName(name)));

    public Assembly Open(byte[] image) => Opened(Mods.LoadFromStream(new MemoryStream(image)));

    Assembly Opened(Assembly assembly)
    {
        if (!opened.Contains(assembly)) opened.Add(assembly);
        return assembly;
    }

    /// Where the user keeps an assembly, as opposed to our linked copy.
    public string OriginOf(Assembly assembly) => origins.GetValueOrDefault(assembly.GetName().Name);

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

    /// True if code was unloaded.
    internal bool Close()
    {
        MainThread.Close();
        Kept.Clear();
        Faces.Clear();
        Answers.Clear();
        states.Clear();
        return Mods.Release();
    }
}
