namespace Zdolab.Builder;

/// Makes the instructions that call the facade's own methods from a mod.
class Calls(Facade facade, Rewriter rewriter)
{
    const byte HasThis = 0x20, Generic = 0x10;

    readonly Dictionary<string, EntityHandle> byName = [];

    /// `name` is a method of our run-time support, as `Type.Method`.
    public Instruction To(string name, TypeBlob typeArgument = null)
    {
        if (!byName.TryGetValue(name, out var method)) byName[name] = method = Reference(facade.Method(name));
        return new(ILOpCode.Call, typeArgument == null ? method : rewriter.AddInstantiation(method, typeArgument.Bytes));
    }

    public EntityHandle Reference(MethodBase method)
    {
        var parameters = method.GetParameters();
        byte[] header = method.IsGenericMethod ? [Generic, 1] : [method.IsStatic ? (byte)0 : HasThis];
        var result = Encode((method as MethodInfo)?.ReturnType ?? typeof(void));
        byte[] signature = [.. header, (byte)parameters.Length, .. result,
            .. parameters.SelectMany(each => Encode(each.ParameterType))];
        return rewriter.AddMember(rewriter.Reference(method.DeclaringType), method.Name, signature);
    }

    public EntityHandle Reference(FieldInfo field) =>
        rewriter.AddMember(rewriter.Reference(field.DeclaringType), field.Name,
            [(byte)SignatureKind.Field, .. Encode(field.FieldType)]);

    /// Moves the argument on top of the stack to `OpenCalls`.
    public IEnumerable<Instruction> Take(TypeBlob type, bool isOut = false) =>
        type.IsUnstorable ? [ILOpCode.Pop, ILOpCode.Ldnull, To("OpenCalls.Take")]
        : type.Referent != null ? [To(isOut ? "OpenCalls.TakeOut" : "OpenCalls.TakeReference", type.Referent)]
        : type.IsReference ? [To("OpenCalls.Take")]
        : [To("OpenCalls.TakeValue", type)];

    byte[] Encode(Type type)
    {
        if (type.IsByRef) return [(byte)SignatureTypeCode.ByReference, .. Encode(type.GetElementType())];
        if (type.IsSZArray) return [(byte)SignatureTypeCode.SZArray, .. Encode(type.GetElementType())];
        if (type.IsGenericParameter) return [(byte)SignatureTypeCode.GenericMethodParameter, 0];
        if (type.IsConstructedGenericType)
            return [(byte)SignatureTypeCode.GenericTypeInstance, .. Encode(type.GetGenericTypeDefinition()),
                (byte)type.GenericTypeArguments.Length, .. type.GenericTypeArguments.SelectMany(Encode)];
        if (type.Namespace == "System" && Enum.TryParse<PrimitiveTypeCode>(type.Name, out var primitive))
            return [(byte)primitive];
        return TypeBlob.Encode(type.IsValueType ? TypeBlob.ValueType : TypeBlob.Class, rewriter.Reference(type));
    }
}
