using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace Zdolab.Builder;

/// As the facade's `Reach`.
enum Reach { Inert, OfMissingType, OfKnownType }

/// The built facade assemblies, by reflection.
class Facade
{
    readonly Dictionary<string, Type> types = [];
    readonly HashSet<Assembly> assemblies = [];

    public Facade(string folder)
    {
        foreach (var path in Directory.GetFiles(folder, "*.dll").Order())
            assemblies.Add(AssemblyLoadContext.Default.LoadFromAssemblyPath(path));
        foreach (var type in assemblies.SelectMany(assembly => assembly.GetExportedTypes()))
            types[type.FullName] = type;
        RuntimeHelpers.RunModuleConstructor(Find("Zdolab.Open").Module.ModuleHandle);
        IsInert = Method("Open.IsInert").CreateDelegate<Func<Type, bool>>();
        IsStandIn = Method("Open.IsStandIn").CreateDelegate<Func<Type, bool>>();
        IsUnbound = Method("Open.IsUnbound").CreateDelegate<Func<MemberInfo, bool>>();
        NameOf = Method("Open.NameOf").CreateDelegate<Func<Type, string>>();
    }

    public readonly Func<Type, bool> IsInert, IsStandIn;
    public readonly Func<MemberInfo, bool> IsUnbound;
    public readonly Func<Type, string> NameOf;

    public IEnumerable<string> AssemblyNames => assemblies.Select(each => each.GetName().Name);

    public IEnumerable<string> TypesIn(string assembly) =>
        types.Where(each => each.Value.Assembly.GetName().Name == assembly).Select(each => each.Key);

    public Type Find(string fullName) => types.GetValueOrDefault(fullName);

    /// A method of our own run-time support, as `Type.Method`.
    public MethodInfo Method(string name) =>
        Find("Zdolab." + name[..name.LastIndexOf('.')]).GetMethod(name[(name.LastIndexOf('.') + 1)..]);

    /// Each of our methods that a call of this one may reach, and perhaps others of its name.
    public IEnumerable<MethodBase> Overrides(MethodBase method) => method is not { IsVirtual: true, IsFinal: false } ? [method]
        : VirtualMethods[method.Name].Where(each => method.DeclaringType.IsGenericType || method.DeclaringType.IsInterface
            || each.DeclaringType.IsAssignableTo(method.DeclaringType));

    ILookup<string, MethodBase> VirtualMethods => field ??= assemblies.SelectMany(each => each.GetTypes())
        .SelectMany(each => each.GetTypeInfo().DeclaredMethods).Where(each => each.IsVirtual)
        .ToLookup(each => each.Name.Split('.')[^1], each => (MethodBase)each);

    public bool Owns(Type type) => type != null && assemblies.Contains(type.Assembly);

    public static bool Has(MemberInfo member, string attribute) =>
        member.CustomAttributes.Any(each => each.AttributeType.Name == attribute + "Attribute");

    /// A context in which a linked mod can be looked at. Loading runs none of its code.
    public static Assembly Inspect(byte[] image, string[] references)
    {
        var context = new AssemblyLoadContext("inspection", isCollectible: true);
        Contexts.Add(context);
        foreach (var path in references) context.LoadFromStream(new MemoryStream(File.ReadAllBytes(path)));
        return context.LoadFromStream(new MemoryStream(image));
    }

    // Collectible, as a peer's is, and so kept from being collected.
    static readonly List<AssemblyLoadContext> Contexts = [];
}
