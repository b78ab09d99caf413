namespace Zdolab.Builder;

/// Links a built mod to the facade. Game fields live in Python, so each access becomes a call;
/// a few framework calls go to shims; and a member that we lack throws where it is reached.
class Linker(Image image, Facade facade, string[] references, Report report)
{
    const byte HasThis = 0x20, Generic = 0x10, Void = 0x01, String = 0x0E, ByRef = 0x10, ValueType = 0x11, Class = 0x12, NativeInt = 0x18, Object = 0x1C;
    static readonly Type[] AnyArguments = [.. Enumerable.Repeat(typeof(object), 16)];

    readonly MetadataReader reader = image.Reader;
    readonly Signatures signatures = new(image);
    readonly Dictionary<MemberReferenceHandle, MemberInfo> resolved = [];
    readonly HashSet<EntityHandle> missing = [];
    readonly Dictionary<(MemberReferenceHandle, ILOpCode), (ILOpCode, EntityHandle)?> changes = [];
    TypeLinks links;
    EntityHandle reached;

    public byte[] Link()
    {
        signatures.ReadAll();
        // The runtime itself says which members resolve, from a first copy that has only its types linked.
        var trial = Facade.Inspect(LinkTypes().Write(), references).ManifestModule;
        links = LinkTypes();
        foreach (var handle in reader.MemberReferences) Resolve(trial, handle);
        links.Rewriter.IsMissing = missing.Contains;

        var survey = new Survey(image, facade, trial, report);
        foreach (var method in reader.MethodDefinitions)
        {
            var uses = image.Uses(method);
            foreach (var use in uses.Where(each => each.Code != ILOpCode.Ldstr)) LinkUse(method, use, survey);
            survey.NoteLookups(method, uses);
        }
        var woven = links.Write();
        survey.NoteTypes(Facade.Inspect(woven, references));
        return woven;
    }

    TypeLinks LinkTypes()
    {
        var libraries = references.Select(path => AssemblyName.GetAssemblyName(path).Name).ToHashSet();
        var fresh = new TypeLinks(image, facade, signatures, libraries);
        fresh.RelinkAttributes();
        return fresh;
    }

    void Resolve(Module trial, MemberReferenceHandle handle)
    {
        var parent = reader.GetMemberReference(handle).Parent;
        try { resolved[handle] = trial.ResolveMember(MetadataTokens.GetToken(handle), AnyArguments, AnyArguments); }
        catch (Exception error)
        {
            // Inside a generic type the stand-in arguments can fail where the real ones will not.
            if (parent.Kind == HandleKind.TypeReference || error is MissingMemberException) missing.Add(handle);
        }
    }

    void LinkUse(MethodDefinitionHandle method, TokenUse use, Survey survey)
    {
        var target = MetadataTokens.EntityHandle(use.Token);
        var isGeneric = target.Kind == HandleKind.MethodSpecification;
        if (isGeneric) survey.NoteTypeArguments(method, use);
        if (isGeneric) target = reader.GetMethodSpecification((MethodSpecificationHandle)target).Method;
        if (target.Kind != HandleKind.MemberReference) return;
        var handle = (MemberReferenceHandle)target;
        var member = resolved.GetValueOrDefault(handle);
        var isLacking = missing.Contains(handle);
        var name = signatures.Describe(handle);
        if (IsStore(use.Code) && member is FieldInfo field && Facade.Has(field, "Forwarded") && field.DeclaringType.GetMethod("set_" + field.Name) == null)
            (isLacking, name) = (true, "assigning " + name);

        if (isLacking) report.Add("missing", name, image.Place(method, use.Offset));
        else if (member != null) survey.NoteUse(member, method, use.Offset);

        var isFiveBytes = use.OperandOffset == use.Offset + 1;
        if (isGeneric || !isFiveBytes || use.Code == ILOpCode.Ldtoken || use.Previous == ILOpCode.Constrained) return;
        if (!changes.TryGetValue((handle, use.Code), out var change))
            changes[(handle, use.Code)] = change = isLacking ? Thrower(handle, use.Code, name) : Redirect(handle, use.Code, member);
        if (change is { } instruction) links.Rewriter.Instructions[(method, use.Offset)] = instruction;
    }

    static bool IsStore(ILOpCode code) => code is ILOpCode.Stfld or ILOpCode.Stsfld;

    static bool IsAddress(ILOpCode code) => code is ILOpCode.Ldflda or ILOpCode.Ldsflda;

    static bool IsStatic(ILOpCode code) => code is ILOpCode.Ldsfld or ILOpCode.Stsfld or ILOpCode.Ldsflda;

    (ILOpCode, EntityHandle)? Redirect(MemberReferenceHandle handle, ILOpCode code, MemberInfo member)
    {
        var reference = reader.GetMemberReference(handle);
        if (member is FieldInfo && Facade.Has(member, "Forwarded"))
        {
            var prefix = IsStore(code) ? "set_" : IsAddress(code) ? "ref_" : "get_";
            var accessor = links.Rewriter.AddMember(reference.Parent, prefix + member.Name, Accessor(reference, code));
            return (IsStatic(code) ? ILOpCode.Call : ILOpCode.Callvirt, accessor);
        }
        if (member is not MethodInfo method || reference.Parent.Kind != HandleKind.TypeReference) return null;
        if (code == ILOpCode.Call && method.IsVirtual) return null;  // `base.Method()`: the shim would call the override again
        var shims = facade.Find("Zdolab.Shims.Calls");
        var parameters = method.GetParameters().Select(each => each.ParameterType);
        var shim = shims.GetMethod($"{method.DeclaringType.Name}_{method.Name}", BindingFlags.Public | BindingFlags.Static | BindingFlags.ExactBinding,
            [.. method.IsStatic ? parameters : parameters.Prepend(method.DeclaringType)]);
        if (shim == null) return null;
        var signature = MakeStatic(reader.GetBlobBytes(reference.Signature), method.DeclaringType == typeof(object) ? [Object] : Encode(Class, reference.Parent));
        return (ILOpCode.Call, links.Rewriter.AddMember(links.Reference(shims), shim.Name, signature));
    }

    /// Null where no method of this module can stand in: the runtime then throws as the calling method is entered.
    (ILOpCode, EntityHandle)? Thrower(MemberReferenceHandle handle, ILOpCode code, string name)
    {
        var reference = reader.GetMemberReference(handle);
        if (reference.Parent.Kind != HandleKind.TypeReference) return null;
        var isValue = signatures.ValueTypes.Contains((TypeReferenceHandle)reference.Parent);
        var signature = reader.GetBlobBytes(reference.Signature);
        if (reference.GetKind() == MemberReferenceKind.Field)
        {
            if (isValue && !IsStatic(code)) return null;
            signature = Accessor(reference, code);
        }
        if ((signature[0] & Generic) != 0) return null;
        signature = code == ILOpCode.Newobj
            ? [0, signature[1], .. Encode(isValue ? ValueType : Class, reference.Parent), .. signature[3..]]
            : MakeStatic(signature, [isValue ? NativeInt : Object]);
        if (reached.IsNil)
            reached = links.Rewriter.AddMember(links.Reference(facade.Find("Zdolab.Gap")), "Reached",
                [0, 1, .. Encode(Class, links.Reference(typeof(Exception))), String]);
        return (ILOpCode.Call, links.Rewriter.AddThrower(signature, name, reached));
    }

    /// The signature of a method that does to the stack what this instruction does.
    byte[] Accessor(MemberReference field, ILOpCode code)
    {
        var type = reader.GetBlobBytes(field.Signature)[1..];
        var header = IsStatic(code) ? (byte)0 : HasThis;
        return IsStore(code) ? [header, 1, Void, .. type] : IsAddress(code) ? [header, 0, ByRef, .. type] : [header, 0, .. type];
    }

    unsafe byte[] MakeStatic(byte[] signature, byte[] self)
    {
        if ((signature[0] & HasThis) == 0) return signature;
        fixed (byte* start = signature)
        {
            var blob = new BlobReader(start, signature.Length) { Offset = 2 };
            new SignatureDecoder<string, object>(signatures, reader, null).DecodeType(ref blob);
            return [0, (byte)(signature[1] + 1), .. signature[2..blob.Offset], .. self, .. signature[blob.Offset..]];
        }
    }

    static byte[] Encode(byte kind, EntityHandle type)
    {
        var blob = new BlobBuilder();
        blob.WriteByte(kind);
        blob.WriteCompressedInteger(CodedIndex.TypeDefOrRefOrSpec(type));
        return blob.ToArray();
    }
}
