using System.Collections.Immutable;

namespace Zdolab.Builder;

/// Reads signatures and attribute values as short type names, and notes which referenced types are value types.
class Signatures(Image image) : ISignatureTypeProvider<string, object>, ICustomAttributeTypeProvider<string>
{
    const string SystemType = "Type";

    public readonly HashSet<TypeReferenceHandle> ValueTypes = [];
    public readonly List<string> SerializedNames = [];

    public void ReadAll()
    {
        var reader = image.Reader;
        foreach (var each in reader.FieldDefinitions) reader.GetFieldDefinition(each).DecodeSignature(this, null);
        foreach (var each in reader.MethodDefinitions) reader.GetMethodDefinition(each).DecodeSignature(this, null);
        foreach (var each in reader.MemberReferences.Select(reader.GetMemberReference))
        {
            if (each.GetKind() == MemberReferenceKind.Field) each.DecodeFieldSignature(this, null);
            else each.DecodeMethodSignature(this, null);
        }
        foreach (var row in image.Rows(TableIndex.TypeSpec))
            GetTypeFromSpecification(reader, null, MetadataTokens.TypeSpecificationHandle(row), 0);
        foreach (var row in image.Rows(TableIndex.MethodSpec))
            reader.GetMethodSpecification(MetadataTokens.MethodSpecificationHandle(row)).DecodeSignature(this, null);
        foreach (var each in image.Rows(TableIndex.StandAloneSig)
            .Select(row => reader.GetStandaloneSignature(MetadataTokens.StandaloneSignatureHandle(row))))
            if (reader.GetBlobReader(each.Signature).ReadSignatureHeader().Kind == SignatureKind.LocalVariables)
                each.DecodeLocalSignature(this, null);
    }

    /// The generic type behind an instantiation, or else the handle itself.
    public EntityHandle DefinitionOf(EntityHandle type)
    {
        if (type.Kind != HandleKind.TypeSpecification) return type;
        var signature = image.Reader.GetBlobReader(image.Reader.GetTypeSpecification((TypeSpecificationHandle)type).Signature);
        if (signature.ReadSignatureTypeCode() != SignatureTypeCode.GenericTypeInstance) return type;
        signature.ReadByte();
        return signature.ReadTypeHandle();
    }

    public string GetTypeFromReference(MetadataReader reader, TypeReferenceHandle handle, byte kind)
    {
        if (kind == (byte)SignatureTypeKind.ValueType) ValueTypes.Add(handle);
        return image.FullName(handle).Split('.')[^1].Split('`')[0].Replace('+', '.');
    }

    public string GetTypeFromSerializedName(string name)
    {
        if (name != null) SerializedNames.Add(name);
        return name;
    }

    public string GetTypeFromDefinition(MetadataReader reader, TypeDefinitionHandle handle, byte kind) =>
        reader.GetString(reader.GetTypeDefinition(handle).Name);
    public string GetTypeFromSpecification(MetadataReader reader, object context, TypeSpecificationHandle handle, byte kind) =>
        reader.GetTypeSpecification(handle).DecodeSignature(this, null);
    public string GetPrimitiveType(PrimitiveTypeCode code) => code.ToString();
    public string GetSZArrayType(string element) => element + "[]";
    public string GetArrayType(string element, ArrayShape shape) => element + "[,]";
    public string GetByReferenceType(string element) => "ref " + element;
    public string GetPointerType(string element) => element + "*";
    public string GetPinnedType(string element) => element;
    public string GetModifiedType(string modifier, string type, bool isRequired) => type;
    public string GetGenericInstantiation(string type, ImmutableArray<string> arguments) =>
        $"{type}<{string.Join(", ", arguments)}>";
    public string GetGenericMethodParameter(object context, int index) => "T";
    public string GetGenericTypeParameter(object context, int index) => "T";
    public string GetFunctionPointerType(MethodSignature<string> signature) => "delegate*";
    public string GetSystemType() => SystemType;
    public bool IsSystemType(string type) => type == SystemType;
    public PrimitiveTypeCode GetUnderlyingEnumType(string type) => PrimitiveTypeCode.Int32;
}
