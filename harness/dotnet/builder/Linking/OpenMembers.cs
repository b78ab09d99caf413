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
        var (owner, arguments) = TypesOf(use, reference);
        if (reference.GetKind() == MemberReferenceKind.Field)
            use.Replace(FieldAccess(use, reference, Storable(reference.DecodeFieldSignature(blobs, arguments))));
        else if (use.Code is ILOpCode.Ldftn or ILOpCode.Ldvirtftn)
        {
            // The delegate that is made of it next becomes null.
            var naming = Naming(use, reader.GetString(reference.Name));
            use.Replace(use.Code == ILOpCode.Ldftn ? [] : [ILOpCode.Pop]);
            use.Body.Replace(use.Index + 1, [ILOpCode.Pop, .. naming, calls.To("OpenCalls.Skip"), ILOpCode.Ldnull]);
        }
        else use.Replace(Call(use, reference, owner, reference.DecodeMethodSignature(blobs, arguments)));
    }

    /// Lists the member in the report, and gives the last two arguments of each of `OpenCalls`' methods.
    Instruction[] Naming(Use use, string member)
    {
        var owner = facade.NameOf(use.Owner);
        var name = member == ".ctor" ? $"new {owner}" : $"{owner}.{Regex.Replace(member, "^(add|remove)_", "")}";
        var reach = facade.IsInert(use.Owner) ? Reach.Inert : facade.IsStandIn(use.Owner)
            ? Reach.OfMissingType : Reach.OfKnownType;
        var isReadOnly = use.IsStore && use.Member != null && !facade.IsUnbound(use.Member);
        report.Add(reach, name, image.Place(use.Body.Method, use.Instruction.Offset),
            isReadOnly ? "assigning it has no effect" : "");
        return [new(ILOpCode.Ldstr, name), new(ILOpCode.Ldc_i4, (int)reach)];
    }

    /// Leaves what `Open` takes for the member's owner on the stack: the object, or else its `Type`.
    Instruction[] Owner(Use use, MemberReference reference, bool isStatic)
    {
        Instruction[] type = [new(ILOpCode.Ldtoken, reference.Parent), calls.To("OpenCalls.TypeOf")];
        return isStatic ? type : use.Owner.IsValueType ? [ILOpCode.Pop, .. type] : Boxed(use);
    }

    Instruction[] FieldAccess(Use use, MemberReference reference, TypeBlob type) =>
    [
        .. use.IsStore ? calls.Take(type) : [],
        .. Owner(use, reference, use.IsStaticField),
        .. Naming(use, reader.GetString(reference.Name)),
        calls.To(use.IsStore ? "OpenCalls.Set" : use.IsAddress ? "OpenCalls.Address" : "OpenCalls.Get", type),
    ];

    Instruction[] Call(Use use, MemberReference reference, TypeBlob owner, MethodSignature<TypeBlob> signature)
    {
        var (member, parameters, result) = (reader.GetString(reference.Name), signature.ParameterTypes, signature.ReturnType);
        var isGetter = member.StartsWith("get_") && parameters.Length == 0;
        var isSetter = member.StartsWith("set_") && parameters.Length == 1;
        var naming = Naming(use, isGetter || isSetter ? member[4..] : member);
        var taking = parameters.Reverse().SelectMany(each => calls.Take(each, isOut: true));
        if (use.Code == ILOpCode.Newobj) return [.. taking, .. naming, calls.To("OpenCalls.New", owner)];
        if (member == ".ctor") return [.. taking, .. naming, calls.To("OpenCalls.Skip"), .. BaseConstructor(use)];

        Instruction[] call = result.Referent != null ? [calls.To("OpenCalls.Address", result.Referent)]
            : isSetter ? [calls.To("OpenCalls.Set", Storable(parameters[0]))]
            : result.IsVoid ? [calls.To("OpenCalls.Call", TypeBlob.Object), ILOpCode.Pop]
            : [calls.To(isGetter ? "OpenCalls.Get" : "OpenCalls.Call", result)];
        return [.. taking, .. Owner(use, reference, !signature.Header.IsInstance), .. naming, .. call];
    }

    static TypeBlob Storable(TypeBlob type) => type.IsUnstorable || type.Referent != null ? TypeBlob.Object : type;

    (TypeBlob Owner, TypeArguments Arguments) TypesOf(Use use, MemberReference reference)
    {
        var token = use.Instruction.Token;
        var ofMethod = token.Kind != HandleKind.MethodSpecification ? default
            : reader.GetMethodSpecification((MethodSpecificationHandle)token).DecodeSignature(blobs, null);
        if (reference.Parent.Kind != HandleKind.TypeSpecification)
            return (new(TypeBlob.Encode(use.Owner.IsValueType ? TypeBlob.ValueType : TypeBlob.Class, reference.Parent)),
                new(default, ofMethod));
        var owner = reader.GetTypeSpecification((TypeSpecificationHandle)reference.Parent).DecodeSignature(blobs, null);
        return (owner, new(blobs.LastArguments, ofMethod));
    }

    /// After `constrained.` the object is on the stack by its address.
    static Instruction[] Boxed(Use use) => use.Body.StartOf(use.Index) is { Code: ILOpCode.Constrained } prefix
        ? [new(ILOpCode.Ldobj, prefix.Token), new(ILOpCode.Box, prefix.Token)]
        : [];

    Instruction[] BaseConstructor(Use use) => use.Owner.IsValueType || use.Owner.GetConstructor(Type.EmptyTypes) == null
        ? [ILOpCode.Pop]
        : [new(ILOpCode.Call, links.Rewriter.AddMember(reader.GetMemberReference(use.Handle).Parent, ".ctor",
            [0x20, 0, (byte)SignatureTypeCode.Void]))];
}
