using System.Runtime.InteropServices;

namespace Zdolab.Builder;

/// Points a mod's type references at the facade, whichever of the game's assemblies it expected them in,
/// and at a stand-in where the facade lacks the type.
class TypeLinks
{
    public readonly Rewriter Rewriter;

    /// The full names of the types that were moved.
    public readonly HashSet<string> GameTypes = [];

    readonly Image image;
    readonly Facade facade;
    readonly StandIns standIns;
    readonly Signatures signatures;
    readonly HashSet<string> libraries;
    readonly string ownName;

    public TypeLinks(Image image, Facade facade, StandIns standIns, Signatures signatures, HashSet<string> libraries,
        string ownName)
    {
        (this.image, this.facade, this.standIns, this.signatures, this.libraries) =
            (image, facade, standIns, signatures, libraries);
        this.ownName = ownName;
        Rewriter = new Rewriter(image) { AttributeValue = Relink, AssemblyName = Renamed };
        var interfaces = image.Rows(TableIndex.InterfaceImpl)
            .Select(row => image.Reader.GetInterfaceImplementation(MetadataTokens.InterfaceImplementationHandle(row)).Interface)
            .Select(signatures.DefinitionOf).ToHashSet();
        foreach (var handle in image.Reader.TypeReferences)
        {
            var (name, home) = (image.FullName(handle), image.Home(handle));
            if (facade.Find("Zdolab.Shims." + name) is { } shim) Move(handle, shim);
            else if (IsPresent(home, name)) continue;
            else if (Ours(name) is { } type) Move(handle, type);
            else
            {
                // Nothing but the game's own assemblies tells a struct from an enum, and an enum serves for both.
                var kind = interfaces.Contains(handle) ? "interface"
                    : !signatures.ValueTypes.Contains(handle) ? "class"
                    : name.Contains('`') ? "struct" : "enum";
                var standIn = standIns.For(name, kind, home);
                Rewriter.MovedTypes[handle] = (Rewriter.AddAssembly(standIn.AssemblyName), standIn.Namespace, standIn.Name);
            }
        }
        RelinkAttributes();
    }

    Type Ours(string fullName)
    {
        GameTypes.Add(fullName);
        return facade.Find(fullName);
    }

    void Move(TypeReferenceHandle handle, Type type) =>
        Rewriter.MovedTypes[handle] = (Rewriter.Scope(type), type.IsNested ? "" : type.Namespace, type.Name);

    string Renamed(string assembly) =>
        assembly == image.Name ? ownName : libraries.FirstOrDefault(each => each.StartsWith(assembly + "@")) ?? assembly;

    /// The game's Mono has some types that .NET has dropped.
    bool IsPresent(string assembly, string type) =>
        assembly == null || assembly == image.Name || libraries.Contains(Renamed(assembly)) || assembly.StartsWith(StandIn.Prefix)
        || File.Exists(Path.Combine(RuntimeEnvironment.GetRuntimeDirectory(), assembly + ".dll")) && Loads($"{type}, {assembly}");

    static bool Loads(string type)
    {
        try { return Type.GetType(type) != null; }
        catch (Exception error) when (error is IOException or TypeLoadException or ArgumentException) { return false; }
    }

    readonly Dictionary<BlobHandle, byte[]> relinked = [];

    byte[] Relink(CustomAttribute attribute) =>
        relinked.GetValueOrDefault(attribute.Value) ?? image.Reader.GetBlobBytes(attribute.Value);

    /// Attributes name types in text, as in `[HarmonyPatch(typeof(Ship))]`.
    void RelinkAttributes()
    {
        foreach (var attribute in image.Reader.CustomAttributes.Select(image.Reader.GetCustomAttribute))
        {
            signatures.SerializedNames.Clear();
            try { attribute.DecodeValue(signatures); }
            catch (BadImageFormatException) { continue; }  // An enum that is no int32: not one of Harmony's.
            var value = image.Reader.GetBlobBytes(attribute.Value);
            foreach (var text in signatures.SerializedNames.ToList())
            {
                if (!TypeName.TryParse(text, out var name)) continue;
                var (before, after) = (Serialized(text), Serialized(Relink(name)));
                if (value.AsSpan().IndexOf(before) is >= 0 and var at)
                    value = [.. value[..at], .. after, .. value[(at + before.Length)..]];
            }
            relinked[attribute.Value] = value;
        }
    }

    string Relink(TypeName name)
    {
        var (text, home) = Resolve(name);
        return home == null ? text : $"{text}, {home}";
    }

    (string Name, string Home) Resolve(TypeName name)
    {
        if (name.IsSZArray && Resolve(name.GetElementType()) is var element) return (element.Name + "[]", element.Home);
        if (name.IsConstructedGenericType && Resolve(name.GetGenericTypeDefinition()) is var open)
            return ($"{open.Name}[{string.Join(",", name.GetGenericArguments().Select(each => $"[{Relink(each)}]"))}]",
                open.Home);
        if (IsPresent(name.AssemblyName?.Name, name.FullName))
            return (name.FullName, name.AssemblyName is { } home ? Renamed(home.Name) : null);
        if (Ours(name.FullName) is { } type) return (type.FullName, type.Assembly.GetName().Name);
        var standIn = standIns.For(name.FullName, "class", name.AssemblyName.Name);
        return (standIn.FlatName, standIn.AssemblyName);
    }

    static byte[] Serialized(string text)
    {
        var blob = new BlobBuilder();
        blob.WriteSerializedString(text);
        return blob.ToArray();
    }
}
