using System.Collections;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Zdolab;

public static class Scripts
{
    const BindingFlags OfAnInstance = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;

    static readonly string[] Messages =
        ["Awake", "OnEnable", "Start", "FixedUpdate", "Update", "LateUpdate", "OnDisable", "OnDestroy", "OnApplicationQuit"];

    public static Opaque Find(string assembly, string type) =>
        new(Process.Current.Open(assembly).GetType(type, true));

    /// Adds a plugin, whose Python side has been made already.
    public static void Attach(GameObject owner, Type type, Raw script) => Build(owner, type, script).SetActive(true);

    /// Adds the scripts that a scenario names for a prefab in an asset bundle.
    public static void AttachByName(GameObject owner, string[] names)
    {
        var known = Process.Current.Assemblies.SelectMany(each => each.GetTypes()).Where(Kinds.IsScript).ToList();
        foreach (var name in names)
            if (known.Find(each => each.Name == name || each.FullName == name) is not { } type)
                Emulator.NoteGap($"the script {name}, which the scenario puts on {owner.name} and no mod has");
            else if (!owner.ComponentsOf(type).Any())
                Placeholders.Furnish(owner, type);
    }

    /// Builds a mod's MonoBehaviour as the face of a Python script, and tells that which messages it takes.
    internal static MonoBehaviour Build(GameObject owner, Type type, Raw script)
    {
        var face = (MonoBehaviour)RuntimeHelpers.GetUninitializedObject(type);
        Process.Current.Bind(face, script.Value);
        owner.Take(face);
        face.IsScript = true;
        if (type.GetConstructor(OfAnInstance, []) is { } constructor) Bridge.Invoke(constructor, face, []);
        var taken = new Dictionary<string, Callback>();
        foreach (var name in Messages)
            if (MethodOf(type, name) is { DeclaringType.IsCollectible: true } method) taken[name] = Sender(face, method);
        Engine.Introduce(face, type.Name, taken);
        return face;
    }

    static Callback Sender(MonoBehaviour face, MethodInfo method)
    {
        if (method.ReturnType != typeof(void) || method.IsGenericMethod)
            return _ =>
            {
                Ahead.Stop();
                return Bridge.Invoke(method, face, []) is IEnumerator routine && face.StartCoroutine(routine) != null;
            };
        var send = method.CreateDelegate<Action>(face);
        return _ =>
        {
            send();
            return null;
        };
    }

    /// Calls a component for the game. A mod's script runs as that mod, and counts as having run.
    public static T RunAs<T>(object component, string during, Func<T> call)
    {
        if (component is not MonoBehaviour { IsScript: true } script) return call();
        T result = default;
        Engine.Run(script, _ =>
        {
            result = call();
            return null;
        });
        return result;
    }

    /// For tests: a method's result, or a field's or property's value.
    public static object Reach(string assembly, string path, Remote plugin, Raw arguments)
    {
        const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
        var dot = path.LastIndexOf('.');
        var (owner, name, values) = (path[..Math.Max(0, dot)], path[(dot + 1)..], (object[])arguments.Value);
        var members = Process.Current.Open(assembly).GetTypes()
            .Where(each => each.Name == owner || each.FullName == owner).SelectMany(each => each.GetMember(name, Any));
        foreach (var member in members.Select(each => (each as PropertyInfo)?.GetMethod ?? each))
        {
            var target = member.DeclaringType.IsInstanceOfType(plugin) ? plugin : null;
            if (member is FieldInfo field && (field.IsStatic || target is not null)) return Statics.Ready(field).GetValue(target);
            if (member is MethodInfo method && (method.IsStatic || target is not null)
                && method.GetParameters().Length == values.Length)
                return Bridge.Invoke(method, target, Bridge.Typed(method, values));
        }
        throw new MissingMemberException(
            $"{assembly} has no {path} that is static or the plugin's own and takes {values.Length} arguments");
    }

    internal static MethodInfo MethodOf(Type type, string name, int parameters = 0)
    {
        bool Fits(MethodInfo method) => method.Name == name && method.GetParameters().Length == parameters;
        for (; type.Assembly != typeof(MonoBehaviour).Assembly; type = type.BaseType)
            if (type.GetMethods(OfAnInstance | BindingFlags.DeclaredOnly).FirstOrDefault(Fits) is { } method) return method;
        return null;
    }
}
