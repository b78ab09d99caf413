using System.Collections.Immutable;

namespace Zdolab.Builder;

/// A type as a signature encodes it.
record TypeBlob(byte[] Bytes, bool IsReference = false, bool IsUnstorable = false)
{
    public const byte Class = 0x12, ValueType = 0x11;

    public static readonly TypeBlob Object = new([(byte)SignatureTypeCode.Object], IsReference: true);

    public bool IsVoid => Bytes is [(byte)SignatureTypeCode.Void];

    /// What a `ref` refers to, or null.
    public TypeBlob Referent { get; init; }

    public static byte[] Encode(byte kind, EntityHandle type) => [kind, .. Compressed(CodedIndex.TypeDefOrRefOrSpec(type))];

    public static byte[] Compressed(int number)
    {
        var blob = new BlobBuilder();
        blob.WriteCompressedInteger(number);
        return blob.ToArray();
    }
}

/// The type arguments of a member's class, and its own.
record TypeArguments(ImmutableArray<TypeBlob> OfType = default, ImmutableArray<TypeBlob> OfMethod = default);

/// Reads a signature into its types, with the type arguments filled in, so that each can be written elsewhere.
class TypeBlobs(Image image) : ISignatureTypeProvider<TypeBlob, TypeArguments>
{
    /// For the type arguments of an instantiation that was just read.
    public ImmutableArray<TypeBlob> LastArguments;

    static TypeBlob Named(EntityHandle handle, byte kind, bool isUnstorable) =>
        new(TypeBlob.Encode(kind, handle), kind == TypeBlob.Class, isUnstorable);

    public TypeBlob GetTypeFromReference(MetadataReader reader, TypeReferenceHandle handle, byte kind) =>
        Named(handle, kind, image.FullName(handle) is "System.Span`1" or "System.ReadOnlySpan`1"
            || image.FullName(handle).EndsWith("StringHandler"));

    public TypeBlob GetTypeFromDefinition(MetadataReader reader, TypeDefinitionHandle handle, byte kind) =>
        Named(handle, kind, IsRefStruct(handle));

    public bool IsRefStruct(TypeDefinitionHandle handle) => image.Reader.GetTypeDefinition(handle).GetCustomAttributes()
        .Select(each => image.Reader.GetCustomAttribute(each).Constructor)
        .Any(each => image.OwnerName(each) == "IsByRefLikeAttribute");

    public TypeBlob GetTypeFromSpecification(MetadataReader reader, TypeArguments context, TypeSpecificationHandle handle,
        byte kind) =>
        reader.GetTypeSpecification(handle).DecodeSignature(this, context);

    public TypeBlob GetPrimitiveType(PrimitiveTypeCode code) =>
        new([(byte)code], code is PrimitiveTypeCode.Object or PrimitiveTypeCode.String, code == PrimitiveTypeCode.TypedReference);

    public TypeBlob GetGenericInstantiation(TypeBlob type, ImmutableArray<TypeBlob> arguments)
    {
        LastArguments = arguments;
        return type with
        {
            Bytes = [(byte)SignatureTypeCode.GenericTypeInstance, .. type.Bytes, (byte)arguments.Length,
                .. arguments.SelectMany(each => each.Bytes)],
        };
    }

    public TypeBlob GetGenericTypeParameter(TypeArguments context, int index) =>
        context is { OfType.IsDefault: false }
            ? context.OfType[index] : new([(byte)SignatureTypeCode.GenericTypeParameter, (byte)index]);

    public TypeBlob GetGenericMethodParameter(TypeArguments context, int index) =>
        context is { OfMethod.IsDefault: false }
            ? context.OfMethod[index] : new([(byte)SignatureTypeCode.GenericMethodParameter, (byte)index]);

    public TypeBlob GetSZArrayType(TypeBlob element) =>
        new([(byte)SignatureTypeCode.SZArray, .. element.Bytes], IsReference: true);

    public TypeBlob GetArrayType(TypeBlob element, ArrayShape shape) =>
        new([(byte)SignatureTypeCode.Array, .. element.Bytes, (byte)shape.Rank, 0, (byte)shape.Rank, .. new byte[shape.Rank]],
            IsReference: true);

    public TypeBlob GetByReferenceType(TypeBlob element) =>
        new([(byte)SignatureTypeCode.ByReference, .. element.Bytes], IsUnstorable: element.IsUnstorable) { Referent = element };

    public TypeBlob GetPointerType(TypeBlob element) => new([(byte)SignatureTypeCode.IntPtr], IsUnstorable: true);
    public TypeBlob GetFunctionPointerType(MethodSignature<TypeBlob> signature) => GetPointerType(null);
    public TypeBlob GetPinnedType(TypeBlob element) => element;
    public TypeBlob GetModifiedType(TypeBlob modifier, TypeBlob type, bool isRequired) => type;
}
