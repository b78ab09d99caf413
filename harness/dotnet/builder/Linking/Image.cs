using System.Collections.Immutable;

namespace Zdolab.Builder;

/// A mod's assembly as it was built, with its debug symbols if it has portable ones.
class Image
{
    public readonly PEReader PE;
    public readonly MetadataReader Reader;
    public readonly MetadataReader Symbols;
    readonly MetadataReaderProvider symbolMemory;

    public Image(byte[] bytes, string path)
    {
        PE = new PEReader(ImmutableArray.Create(bytes));
        if (!PE.HasMetadata || !(Reader = PE.GetMetadataReader()).IsAssembly)
            throw new BadImageFormatException("it holds no managed code");
        var beside = path == null ? null : Path.ChangeExtension(path, ".pdb");
        if (!PE.TryOpenAssociatedPortablePdb(path ?? "mod.dll",
            _ => File.Exists(beside) && IsPortable(beside) ? File.OpenRead(beside) : null, out var provider, out _))
            return;
        Symbols = provider.GetMetadataReader();
        symbolMemory = provider;
    }

    static bool IsPortable(string path) => File.ReadAllBytes(path).AsSpan().StartsWith("BSJB"u8);

    public string Name => Reader.GetString(Reader.GetAssemblyDefinition().Name);

    public Guid Mvid => Reader.GetGuid(Reader.GetModuleDefinition().Mvid);

    /// Names a method or a line among those of all mods. The facade's `Detours.KeyOf` gives the same.
    public long KeyOf(int number) => (long)Mvid.GetHashCode() << 32 | (uint)number;

    public IEnumerable<int> Rows(TableIndex table) => Enumerable.Range(1, Reader.GetTableRowCount(table));

    public IEnumerable<MethodDefinitionHandle> MethodsWithBodies =>
        Reader.MethodDefinitions.Where(each => Reader.GetMethodDefinition(each).RelativeVirtualAddress != 0);

    public string FullName(TypeReferenceHandle handle)
    {
        var type = Reader.GetTypeReference(handle);
        var name = Reader.GetString(type.Name);
        if (type.ResolutionScope.Kind == HandleKind.TypeReference)
            return FullName((TypeReferenceHandle)type.ResolutionScope) + "+" + name;
        return Reader.GetString(type.Namespace) is { Length: > 0 } space ? space + "." + name : name;
    }

    /// The assembly that a type is expected in, or null for this one.
    public string Home(TypeReferenceHandle handle) => Reader.GetTypeReference(handle).ResolutionScope switch
    {
        { Kind: HandleKind.TypeReference } outer => Home((TypeReferenceHandle)outer),
        { Kind: HandleKind.AssemblyReference } home =>
            Reader.GetString(Reader.GetAssemblyReference((AssemblyReferenceHandle)home).Name),
        _ => null,
    };

    /// The short name of the class that declares a method.
    public string OwnerName(EntityHandle method) => method.Kind switch
    {
        HandleKind.MethodDefinition =>
            Reader.GetString(Reader.GetTypeDefinition(Reader.GetMethodDefinition((MethodDefinitionHandle)method)
                .GetDeclaringType()).Name),
        _ when Reader.GetMemberReference((MemberReferenceHandle)method).Parent is { Kind: HandleKind.TypeReference } parent =>
            Reader.GetString(Reader.GetTypeReference((TypeReferenceHandle)parent).Name),
        _ => null,
    };

    public List<SequencePoint> Points(MethodDefinitionHandle method) =>
        Symbols == null ? [] : [.. Symbols.GetMethodDebugInformation(method).GetSequencePoints()];

    public string FileOf(SequencePoint point) => Symbols.GetString(Symbols.GetDocument(point.Document).Name);

    /// `File.cs:12`, or null where there are no symbols.
    public string Source(List<SequencePoint> points, int offset)
    {
        var index = points.FindLastIndex(each => !each.IsHidden && each.Offset <= offset);
        if (index < 0) index = points.FindIndex(each => !each.IsHidden);
        return index < 0 ? null : $"{FileOf(points[index]).Split('/', '\\')[^1]}:{points[index].StartLine}";
    }

    /// File and line where there are symbols, else the method's name.
    public Place Place(MethodDefinitionHandle method, int offset = 0)
    {
        var definition = Reader.GetMethodDefinition(method);
        var name = $"{Reader.GetString(Reader.GetTypeDefinition(definition.GetDeclaringType()).Name)}.{Reader.GetString(definition.Name)}";
        return new(Source(Points(method), offset) ?? name, name);
    }
}
