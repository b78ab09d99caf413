namespace Zdolab.Builder;

/// Copies an assembly row for row, so that every token stays valid. New references are added at the end of their tables.
class Rewriter(Image image)
{
    public readonly MetadataBuilder Builder = new();
    public readonly Dictionary<TypeReferenceHandle, (EntityHandle Scope, string Namespace, string Name)> MovedTypes = [];
    public readonly Dictionary<MethodDefinitionHandle, Body> Bodies = [];
    public readonly List<(EntityHandle Constructor, byte[] Value)> AssemblyAttributes = [];
    public Func<EntityHandle, bool> IsMissing = _ => false;
    public Func<string, string> AssemblyName = name => name;
    public Func<CustomAttribute, byte[]> AttributeValue = attribute => image.Reader.GetBlobBytes(attribute.Value);

    /// Whether a type's static fields lose `readonly`, which would let the JIT take their values for constants.
    public Func<TypeDefinitionHandle, bool> IsWritable = _ => false;

    readonly MetadataReader reader = image.Reader;
    readonly List<Action> addedRows = [];
    readonly Dictionary<string, EntityHandle> added = [];
    readonly Dictionary<TableIndex, int> addedCounts = [];
    readonly BlobBuilder code = new(), fieldData = new(), resources = new();

    EntityHandle Append(TableIndex table, EntityHandle parent, string name, byte[] signature, Action add)
    {
        var key = $"{table} {MetadataTokens.GetToken(parent)} {name} {Convert.ToHexString(signature)}";
        if (added.TryGetValue(key, out var known)) return known;
        addedRows.Add(add);
        addedCounts[table] = addedCounts.GetValueOrDefault(table) + 1;
        return added[key] = MetadataTokens.EntityHandle(table, reader.GetTableRowCount(table) + addedCounts[table]);
    }

    public EntityHandle AddAssembly(string name) => Append(TableIndex.AssemblyRef, default, name, [],
        () => Builder.AddAssemblyReference(Text(name), new Version(0, 0, 0, 0), default, default, 0, default));

    public EntityHandle AddType(EntityHandle scope, string space, string name) =>
        Append(TableIndex.TypeRef, scope, $"{space}.{name}", [], () => Builder.AddTypeReference(scope, Text(space), Text(name)));

    public EntityHandle Reference(Type type) => AddType(Scope(type), type.IsNested ? "" : type.Namespace, type.Name);

    public EntityHandle Scope(Type type) =>
        type.IsNested ? Reference(type.DeclaringType) : AddAssembly(type.Assembly.GetName().Name);

    public StandaloneSignatureHandle AddSignature(byte[] signature) => (StandaloneSignatureHandle)Append(
        TableIndex.StandAloneSig, default, "", signature, () => Builder.AddStandaloneSignature(Builder.GetOrAddBlob(signature)));

    public EntityHandle AddMember(EntityHandle parent, string name, byte[] signature) =>
        Append(TableIndex.MemberRef, parent, name, signature,
            () => Builder.AddMemberReference(parent, Text(name), Builder.GetOrAddBlob(signature)));

    public EntityHandle AddTypeSpecification(byte[] type) =>
        Append(TableIndex.TypeSpec, default, "", type, () => Builder.AddTypeSpecification(Builder.GetOrAddBlob(type)));

    public EntityHandle AddInstantiation(EntityHandle method, byte[] typeArgument) =>
        Append(TableIndex.MethodSpec, method, "", typeArgument,
        () => Builder.AddMethodSpecification(method,
            Builder.GetOrAddBlob((byte[])[(byte)SignatureKind.MethodSpecification, 1, .. typeArgument])));

    StringHandle Text(string text) => string.IsNullOrEmpty(text) ? default : Builder.GetOrAddString(text);

    StringHandle Copy(StringHandle text) => Text(reader.GetString(text));

    BlobHandle Copy(BlobHandle blob) => Builder.GetOrAddBlob(reader.GetBlobBytes(blob));

    FieldDefinitionHandle NextField => MetadataTokens.FieldDefinitionHandle(Builder.GetRowCount(TableIndex.Field) + 1);

    MethodDefinitionHandle NextMethod => MetadataTokens.MethodDefinitionHandle(Builder.GetRowCount(TableIndex.MethodDef) + 1);

    ParameterHandle NextParameter => MetadataTokens.ParameterHandle(Builder.GetRowCount(TableIndex.Param) + 1);

    public byte[] Write()
    {
        var module = reader.GetModuleDefinition();
        Builder.AddModule(0, Copy(module.Name), Builder.GetOrAddGuid(reader.GetGuid(module.Mvid)), default, default);
        var assembly = reader.GetAssemblyDefinition();
        Builder.AddAssembly(Text(AssemblyName(image.Name)), assembly.Version, Copy(assembly.Culture), Copy(assembly.PublicKey),
            assembly.Flags, assembly.HashAlgorithm);
        CopyReferences();
        foreach (var add in addedRows) add();
        foreach (var type in reader.TypeDefinitions) CopyType(type);
        CopyEventsAndProperties();
        CopyGenericParameters();
        CopyAttributesAndResources();

        var output = new BlobBuilder();
        new ManagedPEBuilder(PEHeaderBuilder.CreateLibraryHeader(), new MetadataRootBuilder(Builder), code, fieldData, resources,
            debugDirectoryBuilder: Symbols.Write(image, Bodies, Builder), strongNameSignatureSize: 0,
            deterministicIdProvider: _ => new BlobContentId(reader.GetGuid(module.Mvid), 1)).Serialize(output);
        return output.ToArray();
    }

    void CopyReferences()
    {
        foreach (var each in reader.AssemblyReferences.Select(reader.GetAssemblyReference))
            Builder.AddAssemblyReference(Text(AssemblyName(reader.GetString(each.Name))), each.Version,
                Copy(each.Culture), Copy(each.PublicKeyOrToken), each.Flags, default);
        foreach (var row in image.Rows(TableIndex.ModuleRef))
            Builder.AddModuleReference(Copy(reader.GetModuleReference(MetadataTokens.ModuleReferenceHandle(row)).Name));
        foreach (var handle in reader.TypeReferences)
        {
            var type = reader.GetTypeReference(handle);
            var unmoved = (type.ResolutionScope, reader.GetString(type.Namespace), reader.GetString(type.Name));
            var (scope, space, name) = MovedTypes.GetValueOrDefault(handle, unmoved);
            Builder.AddTypeReference(scope, Text(space), Text(name));
        }
        foreach (var each in reader.MemberReferences.Select(reader.GetMemberReference))
            Builder.AddMemberReference(each.Parent, Copy(each.Name), Copy(each.Signature));
        foreach (var row in image.Rows(TableIndex.TypeSpec))
            Builder.AddTypeSpecification(Copy(reader.GetTypeSpecification(MetadataTokens.TypeSpecificationHandle(row)).Signature));
        foreach (var each in image.Rows(TableIndex.MethodSpec)
            .Select(row => reader.GetMethodSpecification(MetadataTokens.MethodSpecificationHandle(row))))
            Builder.AddMethodSpecification(each.Method, Copy(each.Signature));
        foreach (var row in image.Rows(TableIndex.StandAloneSig))
            Builder.AddStandaloneSignature(Copy(reader.GetStandaloneSignature(MetadataTokens.StandaloneSignatureHandle(row)).Signature));
    }

    void CopyType(TypeDefinitionHandle handle)
    {
        var type = reader.GetTypeDefinition(handle);
        Builder.AddTypeDefinition(type.Attributes, Copy(type.Namespace), Copy(type.Name), type.BaseType, NextField, NextMethod);
        if (type.IsNested) Builder.AddNestedType(handle, type.GetDeclaringType());
        if (type.GetLayout() is { IsDefault: false } layout)
            Builder.AddTypeLayout(handle, (ushort)layout.PackingSize, (uint)layout.Size);
        foreach (var each in type.GetInterfaceImplementations())
            Builder.AddInterfaceImplementation(handle, reader.GetInterfaceImplementation(each).Interface);
        foreach (var each in type.GetMethodImplementations().Select(reader.GetMethodImplementation))
            if (!IsMissing(each.MethodDeclaration))
                Builder.AddMethodImplementation(handle, each.MethodBody, each.MethodDeclaration);
        foreach (var each in type.GetFields()) CopyField(each);
        foreach (var each in type.GetMethods()) CopyMethod(each);
    }

    void CopyField(FieldDefinitionHandle handle)
    {
        var field = reader.GetFieldDefinition(handle);
        var isWritable = field.Attributes.HasFlag(FieldAttributes.Static) && IsWritable(field.GetDeclaringType());
        var attributes = isWritable ? field.Attributes & ~FieldAttributes.InitOnly : field.Attributes;
        Builder.AddFieldDefinition(attributes, Copy(field.Name), Copy(field.Signature));
        CopyConstant(handle, field.GetDefaultValue());
        if (!field.GetMarshallingDescriptor().IsNil)
            Builder.AddMarshallingDescriptor(handle, Copy(field.GetMarshallingDescriptor()));
        if (field.GetOffset() >= 0) Builder.AddFieldLayout(handle, field.GetOffset());
        if (field.GetRelativeVirtualAddress() == 0) return;
        var signature = reader.GetBlobReader(field.Signature);
        signature.ReadSignatureHeader();
        var size = signature.ReadSignatureTypeCode() == SignatureTypeCode.TypeHandle
            ? reader.GetTypeDefinition((TypeDefinitionHandle)signature.ReadTypeHandle()).GetLayout().Size
            : sizeof(long);
        var data = image.PE.GetSectionData(field.GetRelativeVirtualAddress());
        fieldData.Align(8);
        Builder.AddFieldRelativeVirtualAddress(handle, fieldData.Count);
        fieldData.WriteBytes(data.GetContent(0, Math.Min(size, data.Length)));
    }

    void CopyConstant(EntityHandle owner, ConstantHandle handle)
    {
        if (handle.IsNil) return;
        var constant = reader.GetConstant(handle);
        Builder.AddConstant(owner, reader.GetBlobReader(constant.Value).ReadConstant(constant.TypeCode));
    }

    void CopyMethod(MethodDefinitionHandle handle)
    {
        var method = reader.GetMethodDefinition(handle);
        Builder.AddMethodDefinition(method.Attributes & ~MethodAttributes.HasSecurity, method.ImplAttributes, Copy(method.Name),
            Copy(method.Signature), CopyBody(handle), NextParameter);
        if (method.GetImport() is { Module.IsNil: false } import)
            Builder.AddMethodImport(handle, import.Attributes, Copy(import.Name), import.Module);
        foreach (var parameter in method.GetParameters().Select(reader.GetParameter))
        {
            var added = Builder.AddParameter(parameter.Attributes, Copy(parameter.Name), parameter.SequenceNumber);
            CopyConstant(added, parameter.GetDefaultValue());
            if (!parameter.GetMarshallingDescriptor().IsNil)
                Builder.AddMarshallingDescriptor(added, Copy(parameter.GetMarshallingDescriptor()));
        }
    }

    int CopyBody(MethodDefinitionHandle method)
    {
        if (!Bodies.TryGetValue(method, out var body)) return -1;
        code.Align(4);
        return body.Write(new MethodBodyStreamEncoder(code), Builder);
    }

    void CopyEventsAndProperties()
    {
        var types = reader.TypeDefinitions.Select(handle => (handle, Type: reader.GetTypeDefinition(handle))).ToList();
        foreach (var (handle, type) in types.Where(each => each.Type.GetEvents().Count > 0)
            .OrderBy(each => MetadataTokens.GetRowNumber(each.Type.GetEvents().First())))
            Builder.AddEventMap(handle, type.GetEvents().First());
        foreach (var (handle, type) in types.Where(each => each.Type.GetProperties().Count > 0)
            .OrderBy(each => MetadataTokens.GetRowNumber(each.Type.GetProperties().First())))
            Builder.AddPropertyMap(handle, type.GetProperties().First());
        void Accessor(EntityHandle owner, MethodSemanticsAttributes role, MethodDefinitionHandle method)
        {
            if (!method.IsNil) Builder.AddMethodSemantics(owner, role, method);
        }
        foreach (var each in reader.EventDefinitions.Select(reader.GetEventDefinition))
        {
            var added = Builder.AddEvent(each.Attributes, Copy(each.Name), each.Type);
            Accessor(added, MethodSemanticsAttributes.Adder, each.GetAccessors().Adder);
            Accessor(added, MethodSemanticsAttributes.Remover, each.GetAccessors().Remover);
        }
        foreach (var each in reader.PropertyDefinitions.Select(reader.GetPropertyDefinition))
        {
            var added = Builder.AddProperty(each.Attributes, Copy(each.Name), Copy(each.Signature));
            Accessor(added, MethodSemanticsAttributes.Getter, each.GetAccessors().Getter);
            Accessor(added, MethodSemanticsAttributes.Setter, each.GetAccessors().Setter);
        }
    }

    void CopyGenericParameters()
    {
        foreach (var row in image.Rows(TableIndex.GenericParam))
        {
            var parameter = reader.GetGenericParameter(MetadataTokens.GenericParameterHandle(row));
            var handle = Builder.AddGenericParameter(parameter.Parent, parameter.Attributes, Copy(parameter.Name),
                parameter.Index);
            foreach (var constraint in parameter.GetConstraints())
                Builder.AddGenericParameterConstraint(handle, reader.GetGenericParameterConstraint(constraint).Type);
        }
    }

    void CopyAttributesAndResources()
    {
        foreach (var each in reader.CustomAttributes.Select(reader.GetCustomAttribute))
        {
            // These rows may have moved or gone, and their attributes matter only to a compiler.
            if (each.Parent.Kind is HandleKind.GenericParameter or HandleKind.GenericParameterConstraint
                or HandleKind.DeclarativeSecurityAttribute) continue;
            if (!IsMissing(each.Constructor))
                Builder.AddCustomAttribute(each.Parent, each.Constructor, Builder.GetOrAddBlob(AttributeValue(each)));
        }
        foreach (var (constructor, value) in AssemblyAttributes)
            Builder.AddCustomAttribute(EntityHandle.AssemblyDefinition, constructor, Builder.GetOrAddBlob(value));
        foreach (var each in reader.ManifestResources.Select(reader.GetManifestResource).Where(each => each.Implementation.IsNil))
        {
            var data = image.PE.GetSectionData(image.PE.PEHeaders.CorHeader.ResourcesDirectory.RelativeVirtualAddress
                + (int)each.Offset);
            resources.Align(8);
            Builder.AddManifestResource(each.Attributes, Copy(each.Name), default, (uint)resources.Count);
            resources.WriteBytes(data.GetContent(0, sizeof(int) + data.GetReader().ReadInt32()));
        }
    }
}
