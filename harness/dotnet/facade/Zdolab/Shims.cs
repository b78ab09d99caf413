using System.Collections.Concurrent;
using System.ComponentModel;
using System.Runtime.Loader;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;

namespace Zdolab.Shims
{
    /// The linker sends a mod's call of `Type.Method` to `Type_Method` here, and `new Type` to `Type_New`.
    public static partial class Calls
    {
        const int PatternsMax = 1000;

        static readonly ConcurrentDictionary<(string, RegexOptions), Regex> Patterns = [];

        public static string Assembly_get_Location(Assembly assembly) => Process.Current.OriginOf(assembly) ?? assembly.Location;

        /// For a library that the mod's own build would have merged into it, that is the mod.
        public static Assembly AsMerged(Assembly assembly) => assembly.GetName().Name.Split('@') is [_, var mod]
            ? AssemblyLoadContext.GetLoadContext(assembly).LoadFromAssemblyName(new AssemblyName(mod))
            : assembly;

        /// A library that a mod carries as a resource belongs to its peer too.
        public static Assembly Assembly_Load(byte[] image) => Process.Current.Open(image);

        /// Other peers' mods are in this .NET process too, and must stay unseen.
        public static Assembly[] AppDomain_GetAssemblies(AppDomain domain) =>
            [typeof(object).Assembly, .. Process.FacadeAssemblies, .. Process.Current.Assemblies];

        /// .NET seeds string hashes anew in each process; the game's Mono does not.
        public static int Object_GetHashCode(object value) =>
            value is string text ? Emulator.StableHash(text) : value.GetHashCode();

        /// Each peer of each run builds its static patterns again, and compiling one is slow. A `Regex` never changes.
        public static Regex Regex_New(string pattern, RegexOptions options)
        {
            if (Patterns.Count > PatternsMax) Patterns.Clear();
            return Patterns.GetOrAdd((pattern, options), _ => new(pattern, options));
        }

        public static void Environment_Exit(int code) => throw Gap.Reached("Environment.Exit");

        public static bool File_Exists(string path) =>
            File.Exists(path) || path != null && Process.IsRunning && Emulator.IsOnDisk(path);

        public static Task Task_Delay(int milliseconds) => Task_Delay(milliseconds, default);

        public static Task Task_Delay(TimeSpan delay) => Task_Delay(delay, default);

        public static Task Task_Delay(TimeSpan delay, CancellationToken token) => Task_Delay((int)delay.TotalMilliseconds, token);

        public static Task Task_Delay(int milliseconds, CancellationToken token)
        {
            if (milliseconds <= 0 || Process.Running == null) return Task.Delay(milliseconds, token);
            var done = new TaskCompletionSource();
            token.Register(() => done.TrySetCanceled(token));
            Emulator.Later(milliseconds / 1000.0, _ => done.TrySetResult());
            return done.Task;
        }
    }
}

namespace Zdolab.Shims.System.IO
{
    /// The config files are on an emulated disk, and `set_config(via="file")` reloads them itself.
    [Inert]
    public class FileSystemWatcher(string path, string filter) : Component
    {
        public FileSystemWatcher() : this("") { }
        public FileSystemWatcher(string path) : this(path, "*") { }

        public event FileSystemEventHandler Changed, Created, Deleted;
        public event RenamedEventHandler Renamed;
        public event ErrorEventHandler Error;

        public string Path { get; set; } = path;
        public string Filter { get; set; } = filter;
        public bool IncludeSubdirectories { get; set; }
        public bool EnableRaisingEvents { get; set; }
        public NotifyFilters NotifyFilter { get; set; }
        public ISynchronizeInvoke SynchronizingObject { get; set; }
    }
}
