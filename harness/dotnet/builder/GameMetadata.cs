namespace Zdolab.Builder;

/// The author's copy of the game's assemblies, read as metadata only. It may be empty.
class GameMetadata
{
    readonly Dictionary<string, (MetadataReader Reader, TypeDefinition Type)> types = [];
    readonly List<PEReader> files = [];

    public GameMetadata(string[] paths, Report report)
    {
        foreach (var path in paths)
        {
            try
            {
                files.Add(new PEReader(File.OpenRead(path)));
                var reader = files[^1].GetMetadataReader();
                foreach (var handle in reader.TypeDefinitions)
                    types.TryAdd(FullName(reader, handle), (reader, reader.GetTypeDefinition(handle)));
            }
            catch (Exception error) when (error is BadImageFormatException or InvalidOperationException or IOException)
            {
                report.Errors.Add(new($"not a readable .NET assembly ({error.Message}); let Steam verify the game's files",
                    path));
            }
        }
    }

    static string FullName(MetadataReader reader, EntityHandle handle)
    {
        string Joined(StringHandle space, StringHandle name) =>
            $"{reader.GetString(space)}.{reader.GetString(name)}".TrimStart('.');
        if (handle.IsNil) return null;
        if (handle.Kind == HandleKind.TypeDefinition && reader.GetTypeDefinition((TypeDefinitionHandle)handle) is var type)
            return type.IsNested ? $"{FullName(reader, type.GetDeclaringType())}+{reader.GetString(type.Name)}" : Joined(type.Namespace, type.Name);
        if (handle.Kind == HandleKind.TypeReference && reader.GetTypeReference((TypeReferenceHandle)handle) is var reference)
            return Joined(reference.Namespace, reference.Name);
        // A generic base class: GENERICINST, CLASS, and then its definition.
        var signature = reader.GetBlobReader(reader.GetTypeSpecification((TypeSpecificationHandle)handle).Signature);
        signature.Offset = 2;
        return FullName(reader, signature.ReadTypeHandle());
    }

    public IEnumerable<string> Ancestors(string name)
    {
        while (types.TryGetValue(name, out var found) && (name = FullName(found.Reader, found.Type.BaseType)) != null)
            yield return name;
    }

    public string HomeOf(string name) =>
        types.TryGetValue(name, out var found) ? found.Reader.GetString(found.Reader.GetAssemblyDefinition().Name) : null;

    public string KindOf(string name) => !types.ContainsKey(name) ? null : Ancestors(name).FirstOrDefault() switch
    {
        null => "interface",
        "System.Enum" => "enum",
        "System.ValueType" => "struct",
        _ => "class",
    };

    /// Writes what `Open.GameHas` answers from: the names of the members of those types that the mod names.
    public void ListMembers(IEnumerable<string> named, string path, Facade facade)
    {
        if (types.Count == 0) return;
        File.WriteAllLines(path, named.Where(types.ContainsKey).SelectMany(name =>
            Ancestors(name).Prepend(name).Where(types.ContainsKey).SelectMany(MembersOf).Distinct()
                .Select(member => $"{name.Split('.')[^1].Replace('+', '.').Split('`')[0]} {member}")));
        facade.Method("Open.ReadGameMembers").Invoke(null, [path]);
    }

    IEnumerable<string> MembersOf(string name)
    {
        var (reader, type) = types[name];
        return type.GetFields().Select(each => reader.GetFieldDefinition(each).Name)
            .Concat(type.GetMethods().Select(each => reader.GetMethodDefinition(each).Name))
            .Concat(type.GetProperties().Select(each => reader.GetPropertyDefinition(each).Name))
            .Select(reader.GetString);
    }
}
