using System.Runtime.InteropServices;

namespace Zdolab.Builder;

/// Points a mod's type references at the facade, whichever of the game's assemblies it expected them in.
/// A type that we lack becomes an empty one inside the mod, so that the code around it still loads.
class TypeLinks
{
    public readonly Rewriter Rewriter;
    public readonly HashSet<TypeReferenceHandle> Missing = [];

    readonly Image image;
    readonly Facade facade;
    readonly Signatures signatures;
    readonly HashSet<string> libraries;
    readonly Dictionary<string, EntityHandle> assemblies = [];
    readonly Dictionary<Type, EntityHandle> types = [];

    public TypeLinks(Image image, Facade facade, Signatures signatures, HashSet<string> libraries)
    {
        (this.image, this.facade, this.signatures, this.libraries) = (image, facade, signatures, libraries);
        Rewriter = new Rewriter(image) { AttributeValue = Relink, IsMissing = IsOnMissingType };
        var reader = image.Reader;
        var interfaces = image.Rows(TableIndex.InterfaceImpl)
            .Select(row => reader.GetInterfaceImplementation(MetadataTokens.InterfaceImplementationHandle(row)).Interface).ToHashSet();
        foreach (var handle in reader.TypeReferences)
        {
            var name = image.FullName(handle);
            if (facade.Find("Zdolab.Shims." + name) is { } shim) Move(handle, shim);
            else if (IsPresent(image.Home(handle))) continue;
            else if (facade.Find(name) is { } type) Move(handle, type);
            else
            {
                Missing.Add(handle);
                Rewriter.MovedTypes[handle] = (EntityHandle.ModuleDefinition, Stub(name, signatures.ValueTypes.Contains(handle), interfaces.Contains(handle)));
            }
        }
    }

    public byte[] Write() => Rewriter.Write(Reference(typeof(object)));

    public EntityHandle Reference(Type type) =>
        types.TryGetValue(type, out var known) ? known : types[type] = Rewriter.AddType(Home(type), type.Namespace, type.Name);

    bool IsOnMissingType(EntityHandle member) => member.Kind == HandleKind.MemberReference
        && image.Reader.GetMemberReference((MemberReferenceHandle)member).Parent is { Kind: HandleKind.TypeReference } parent
        && Missing.Contains((TypeReferenceHandle)parent);

    bool IsPresent(string assembly) => assembly == null || assembly == image.Name || libraries.Contains(assembly)
        || File.Exists(Path.Combine(RuntimeEnvironment.GetRuntimeDirectory(), assembly + ".dll"));

    EntityHandle Home(Type type)
    {
        var name = type.Assembly.GetName().Name;
        return assemblies.TryGetValue(name, out var known) ? known : assemblies[name] = Rewriter.AddAssembly(name);
    }

    void Move(TypeReferenceHandle handle, Type type)
    {
        if (!type.IsNested) Rewriter.MovedTypes[handle] = (Home(type), type.Namespace);
    }

    /// Adds an empty type, and gives its namespace. A value type is taken for an enum, as most are.
    string Stub(string fullName, bool isValue = false, bool isInterface = false)
    {
        var flat = fullName.Replace('+', '.');
        var dot = flat.LastIndexOf('.');
        var (space, name) = (dot < 0 ? "" : flat[..dot], flat[(dot + 1)..]);
        if (Rewriter.AddedTypes.Any(each => each.Namespace == space && each.Name == name)) return space;
        var arity = name.Split('`') is [_, var count] && int.TryParse(count, out var parsed) ? parsed : 0;
        var (attributes, parent) =
            isInterface ? (TypeAttributes.Interface | TypeAttributes.Abstract, default(EntityHandle))
            : isValue ? (TypeAttributes.Sealed, Reference(arity == 0 ? typeof(Enum) : typeof(ValueType)))
            : (0, Reference(facade.Find("UnityEngine.MonoBehaviour")));
        Rewriter.AddedTypes.Add(new(space, name, attributes | TypeAttributes.Public, parent, arity, isValue && arity == 0));
        return space;
    }

    readonly Dictionary<BlobHandle, byte[]> relinked = [];

    byte[] Relink(CustomAttribute attribute) => relinked.GetValueOrDefault(attribute.Value) ?? image.Reader.GetBlobBytes(attribute.Value);

    /// Attributes name types in text, as in `[HarmonyPatch(typeof(Ship))]`.
    public void RelinkAttributes()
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
                if (value.AsSpan().IndexOf(before) is >= 0 and var at) value = [.. value[..at], .. after, .. value[(at + before.Length)..]];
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
            return ($"{open.Name}[{string.Join(",", name.GetGenericArguments().Select(each => $"[{Relink(each)}]"))}]", open.Home);
        if (IsPresent(name.AssemblyName?.Name)) return (name.FullName, name.AssemblyName?.FullName);
        if (facade.Find(name.FullName) is { } type) return (type.FullName, type.Assembly.GetName().Name);
        Stub(name.FullName);
        return (name.FullName.Replace('+', '.'), image.Name);
    }

    static byte[] Serialized(string text)
    {
        var blob = new BlobBuilder();
        blob.WriteSerializedString(text);
        return blob.ToArray();
    }
}
