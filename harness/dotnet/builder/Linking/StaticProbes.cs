namespace Zdolab.Builder;

/// Hands a mod's static constructors over to the facade's `Statics`, which runs them for each peer.
class StaticProbes(Image image, Module module, Facade facade, Calls calls, HashSet<string> libraries)
{
    readonly MetadataReader reader = image.Reader;
    readonly Signatures signatures = new(image);
    readonly Func<string, bool> isCompilers = facade.Method("Statics.IsCompilers").CreateDelegate<Func<string, bool>>();

    /// Row 1 is the module itself.
    public bool IsKeptApart(TypeDefinitionHandle type) =>
        MetadataTokens.GetRowNumber(type) > 1 && !isCompilers(reader.GetString(reader.GetTypeDefinition(type).Name));

    public bool IsCompilersConstructor(MethodDefinitionHandle method) =>
        IsConstructor(method) && !IsKeptApart(reader.GetMethodDefinition(method).GetDeclaringType());

    bool IsConstructor(MethodDefinitionHandle method) =>
        reader.StringComparer.Equals(reader.GetMethodDefinition(method).Name, ".cctor");

    public void AddTo(Body body)
    {
        var owner = reader.GetMethodDefinition(body.Method).GetDeclaringType();
        var type = reader.GetTypeDefinition(owner);
        var isConstructor = IsConstructor(body.Method);
        var isExact = !type.Attributes.HasFlag(TypeAttributes.BeforeFieldInit) && IsKeptApart(owner)
            && type.GetMethods().Any(IsConstructor);
        if (isConstructor)
            body.Prologue.AddRange([calls.To("Statics.IsWanted", Itself(owner)), new(ILOpCode.Brtrue, body.Instructions[0]),
                ILOpCode.Ret]);
        else if (isExact) body.Prologue.Add(calls.To("Statics.Ensure", Itself(owner)));

        var ready = new HashSet<EntityHandle>();
        foreach (var (index, each) in body.Instructions.Index())
        {
            if (body.BeginsBlock(each)) ready.Clear();
            if (each.Code is not (ILOpCode.Ldsfld or ILOpCode.Ldsflda or ILOpCode.Stsfld)) continue;
            var holder = each.Token.Kind == HandleKind.FieldDefinition
                ? reader.GetFieldDefinition((FieldDefinitionHandle)each.Token).GetDeclaringType()
                : reader.GetMemberReference((MemberReferenceHandle)each.Token).Parent;
            if (holder == owner && (isConstructor || isExact) || !ready.Add(holder) || !IsAMods(holder)) continue;
            body.StartOf(index).Before.Add(calls.To("Statics.Ensure", Blob(holder)));
        }
    }

    bool IsAMods(EntityHandle type) => signatures.DefinitionOf(type) switch
    {
        { Kind: HandleKind.TypeDefinition } own => IsKeptApart((TypeDefinitionHandle)own),
        { Kind: HandleKind.TypeReference } other => image.Home((TypeReferenceHandle)other) is var home
            && (home == null || home == image.Name || libraries.Contains(home)),
        _ => false,
    };

    TypeBlob Blob(EntityHandle type)
    {
        if (type.Kind == HandleKind.TypeSpecification)
            return new(reader.GetBlobBytes(reader.GetTypeSpecification((TypeSpecificationHandle)type).Signature));
        var isStruct = Survey.Try(() => module.ResolveType(MetadataTokens.GetToken(type)))?.IsValueType == true;
        return new(TypeBlob.Encode(isStruct ? TypeBlob.ValueType : TypeBlob.Class, type));
    }

    /// A type as its own methods name it: `Cache<T>`.
    TypeBlob Itself(TypeDefinitionHandle type) => reader.GetTypeDefinition(type).GetGenericParameters().Count is > 0 and var count
        ? new([(byte)SignatureTypeCode.GenericTypeInstance, .. Blob(type).Bytes, (byte)count,
            .. Enumerable.Range(0, count).SelectMany(each => new[] { (byte)SignatureTypeCode.GenericTypeParameter, (byte)each })])
        : Blob(type);
}
