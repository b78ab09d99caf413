namespace Zdolab.Builder;

/// Tells the types that may lack a member of the game's from those whose errors are the mod's own.
class OpenTypes(HashSet<string> facades, HashSet<string> realGame)
{
    /// The primitive type that has been assigned to each missing field, for its other uses.
    public readonly Dictionary<string, SpecialType> Assigned = [];

    public static bool IsStandIn(ITypeSymbol type) => type?.ContainingAssembly?.Name.StartsWith(StandIn.Prefix) == true;

    public bool IsOurs(ITypeSymbol type) =>
        type?.ContainingAssembly != null && (facades.Contains(type.ContainingAssembly.Name) || IsStandIn(type));

    /// The nearest of a type and its base classes that is ours, or null.
    public ITypeSymbol OurPartOf(ITypeSymbol type) =>
        Source.Ancestry(type).TakeWhile(each => !realGame.Contains(each.ContainingAssembly?.Name)).FirstOrDefault(IsOurs);

    /// Also as an element or a type argument.
    public bool Involves(ITypeSymbol type) => Source.PartsOf(type).Any(each => OurPartOf(each) != null);

    /// Whether the game's real type would be another.
    public static bool IsMadeUp(ITypeSymbol type) => Source.PartsOf(type).Any(each => Source.IsUnknown(each) || IsStandIn(each));

    static AttributeData Marker(ISymbol symbol, string name) =>
        symbol.GetAttributes().FirstOrDefault(each => each.AttributeClass?.Name == name);

    public static bool IsInert(ITypeSymbol type) =>
        type != null && (Source.Ancestry(type).Any(each => Marker(each, "InertAttribute") != null)
            || IsInert(type.ContainingType));

    public Reach ReachOf(ITypeSymbol type) => Source.IsUnknown(type) || IsInert(type) ? Reach.Inert
        : IsOurs(type) && !IsStandIn(type) ? Reach.OfKnownType
        : Reach.OfMissingType;

    /// As a modder would write it.
    public static string Title(ITypeSymbol type) => Marker(type, "MissingAttribute")?.ConstructorArguments[0].Value as string
        ?? (type.ContainingType is { } outer ? $"{Title(outer)}.{type.Name}" : type.Name);

    /// As a built DLL would name it.
    public static string FullName(ITypeSymbol type) => IsStandIn(type) ? StandIn.Parse(type.ContainingAssembly.Name).FullName
        : type.ContainingType is { } outer ? $"{FullName(outer)}+{type.MetadataName}"
        : type.ContainingNamespace.IsGlobalNamespace ? type.MetadataName
        : $"{type.ContainingNamespace}.{type.MetadataName}";
}
