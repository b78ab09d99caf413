using System.Text.RegularExpressions;

namespace Zdolab.Builder;

/// Replaces each use of a member that the facade lacks with a call of the facade's `OpenCalls`.
class OpenMembers(Image image, Facade facade, TypeLinks links, Calls calls, Report report)
{
    readonly MetadataReader reader = image.Reader;
    readonly TypeBlobs blobs = new(image);

    public void Link(Use use)
    {
        var reference = reader.GetMemberReference(use.Handle);
        var member = reader.GetString(reference.Name);
        var owner = facade.NameOf(use.Owner);
        var name = member == ".ctor" ? $"new {owner}" : $"{owner}.{Regex.Replace(member, "^(add|remove)_", "")}";
        var (type, arguments) = TypesOf(use, reference);
        var signature = reference.GetKind() == MemberReferenceKind.Field ? default : reference.DecodeMethodSignature(blobs, arguments);
        var accessor = member.Split('_', 2) is [var verb and ("get" or "set"), _] && signature.ParameterTypes is { IsDefault: false } taken
            && taken.Length == (verb == "get" ? 0 : 1) ? verb : null;
        if (accessor != null) name = $"{owner}.{member[4..]}";
        var reach = facade.IsInert(use.Owner) ? Reach.Inert : facade.IsStandIn(use.Owner) ? Reach.OfMissingType : Reach.OfKnownType;
        report.Add(reach, name, image.Place(use.Body.Method, use.Instruction.Offset), use.IsStore && use.Member is FieldInfo field && !facade.IsUnbound(field) ? "assigning it has no effect" : "");

        Instruction[] naming = [new(ILOpCode.Ldstr, name), new(ILOpCode.Ldc_i4, (int)reach)];
        Instruction[] typeAsOwner = [new(ILOpCode.Ldtoken, reference.Parent), calls.To("OpenCalls.TypeOf")];
        Instruction[] self = use.Owner.IsValueType ? [ILOpCode.Pop, .. typeAsOwner] : [];
        if (reference.GetKind() == MemberReferenceKind.Field)
        {
            var value = Storable(reference.DecodeFieldSignature(blobs, arguments));
            var method = use.IsStore ? "Set" : use.IsAddress ? "Address" : "Get";
            use.Replace([.. use.IsStore ? calls.Take(value) : [], .. use.IsStaticField ? typeAsOwner : self, .. naming, calls.To("OpenCalls." + method, value)]);
            return;
        }
        if (use.Code is ILOpCode.Ldftn or ILOpCode.Ldvirtftn)
        {
            // The delegate that is made of it next becomes null.
            use.Replace(use.Code == ILOpCode.Ldftn ? [] : [ILOpCode.Pop]);
            use.Body.Replace(use.Index + 1, [ILOpCode.Pop, .. naming, calls.To("Open.Fenced", TypeBlob.Object), ILOpCode.Pop, ILOpCode.Ldnull]);
            return;
        }

        var code = signature.ParameterTypes.Reverse().SelectMany(each => calls.Take(each, isOut: true)).ToList();
        var result = signature.ReturnType;
        if (use.Code == ILOpCode.Newobj) code.AddRange([.. naming, calls.To("OpenCalls.New", type)]);
        else if (member == ".ctor") code.AddRange([.. naming, calls.To("OpenCalls.Skip"), .. BaseConstructor(use)]);
        else
        {
            code.AddRange([.. !signature.Header.IsInstance ? typeAsOwner : use.Owner.IsValueType ? self : Boxed(use), .. naming]);
            if (result.Referent != null) code.Add(calls.To("OpenCalls.Address", result.Referent));
            else if (accessor == "set") code.Add(calls.To("OpenCalls.Set", Storable(signature.ParameterTypes[0])));
            else if (result.IsVoid) code.AddRange([calls.To("OpenCalls.Call", TypeBlob.Object), ILOpCode.Pop]);
            else code.Add(calls.To(accessor == "get" ? "OpenCalls.Get" : "OpenCalls.Call", result));
        }
        use.Replace(code);
    }

    static TypeBlob Storable(TypeBlob type) => type.IsUnstorable || type.Referent != null ? TypeBlob.Object : type;

    (TypeBlob Owner, TypeArguments Arguments) TypesOf(Use use, MemberReference reference)
    {
        var token = use.Instruction.Token;
        var ofMethod = token.Kind != HandleKind.MethodSpecification ? default
            : reader.GetMethodSpecification((MethodSpecificationHandle)token).DecodeSignature(blobs, null);
        if (reference.Parent.Kind != HandleKind.TypeSpecification)
            return (new(TypeBlob.Encode(use.Owner.IsValueType ? TypeBlob.ValueType : TypeBlob.Class, reference.Parent)), new(default, ofMethod));
        var owner = reader.GetTypeSpecification((TypeSpecificationHandle)reference.Parent).DecodeSignature(blobs, null);
        return (owner, new(blobs.LastArguments, ofMethod));
    }

    /// After `constrained.` the object is on the stack by its address.
    static Instruction[] Boxed(Use use) => use.Body.StartOf(use.Index) is { Code: ILOpCode.Constrained } prefix
        ? [new(ILOpCode.Ldobj, prefix.Token), new(ILOpCode.Box, prefix.Token)]
        : [];

    Instruction[] BaseConstructor(Use use) => use.Owner.IsValueType || use.Owner.GetConstructor(Type.EmptyTypes) == null
        ? [ILOpCode.Pop]
        : [new(ILOpCode.Call, links.Rewriter.AddMember(reader.GetMemberReference(use.Handle).Parent, ".ctor", [0x20, 0, (byte)SignatureTypeCode.Void]))];
}
