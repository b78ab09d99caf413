using System.Runtime.Loader;

namespace Zdolab.Builder;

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
    }

    public Type Find(string fullName) => types.GetValueOrDefault(fullName);

    public bool Owns(Type type) => type != null && assemblies.Contains(type.Assembly);

    public static bool Has(MemberInfo member, string attribute) =>
        member.CustomAttributes.Any(each => each.AttributeType.Name == attribute + "Attribute");

    /// A context in which a linked mod can be looked at. Loading runs none of its code.
    public static Assembly Inspect(byte[] image, string[] references)
    {
        var context = new AssemblyLoadContext("inspection");
        foreach (var path in references) context.LoadFromStream(new MemoryStream(File.ReadAllBytes(path)));
        return context.LoadFromStream(new MemoryStream(image));
    }
}
