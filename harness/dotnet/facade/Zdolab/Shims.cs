using System.ComponentModel;
using System.Threading;
using System.Threading.Tasks;

namespace Zdolab.Shims
{
    /// The linker sends a mod's call of `Type.Method` to `Type_Method` here.
    public static class Calls
    {
        const BindingFlags AnyAccess = BindingFlags.Public | BindingFlags.NonPublic;

        static MethodInfo Accessor(FieldInfo field, string prefix) => field.IsDefined(typeof(ForwardedAttribute))
            ? field.DeclaringType.GetMethod(prefix + field.Name) ?? throw Gap.Reached($"assigning {field.DeclaringType.Name}.{field.Name}")
            : null;

        public static object FieldInfo_GetValue(FieldInfo field, object target) =>
            Accessor(field, "get_") is { } getter ? Bridge.Invoke(getter, target, []) : field.GetValue(target);

        public static void FieldInfo_SetValue(FieldInfo field, object target, object value)
        {
            if (Accessor(field, "set_") is { } setter) Bridge.Invoke(setter, target, [value]);
            else field.SetValue(target, value);
        }

        // Every member of the facade is public, as in a publicized assembly, so a search for a private one must find it.
        static BindingFlags Open(Type type, BindingFlags flags) => Process.IsFacade(type) ? flags | AnyAccess : flags;

        public static FieldInfo Type_GetField(Type type, string name, BindingFlags flags) => type.GetField(name, Open(type, flags));

        public static PropertyInfo Type_GetProperty(Type type, string name, BindingFlags flags) => type.GetProperty(name, Open(type, flags));

        public static MethodInfo Type_GetMethod(Type type, string name, BindingFlags flags) => type.GetMethod(name, Open(type, flags));

        public static MethodInfo Type_GetMethod(Type type, string name, BindingFlags flags, Binder binder, Type[] types, ParameterModifier[] modifiers) =>
            type.GetMethod(name, Open(type, flags), binder, types, modifiers);

        public static string Assembly_get_Location(Assembly assembly) => Process.Current.OriginOf(assembly) ?? assembly.Location;

        /// Other peers' mods are in this .NET process too, and must stay unseen.
        public static Assembly[] AppDomain_GetAssemblies(AppDomain domain) =>
            [typeof(object).Assembly, .. Process.FacadeAssemblies, .. Process.Current.Assemblies];

        /// .NET seeds string hashes anew in each process; the game's Mono does not.
        public static int Object_GetHashCode(object value) => value is string text ? Emulator.StableHash(text) : value.GetHashCode();

        public static void Environment_Exit(int code) => throw Gap.Reached("Environment.Exit");

        public static bool File_Exists(string path) => File.Exists(path) || path != null && Process.IsRunning && Emulator.IsOnDisk(path);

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
