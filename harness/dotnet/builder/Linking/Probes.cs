namespace Zdolab.Builder;

/// Adds to a mod's methods what lets them be patched, stops a runaway, and records which lines ran.
class Probes(Image image, TypeLinks links, Calls calls, Report report)
{
    readonly MetadataReader reader = image.Reader;
    readonly TypeBlobs blobs = new(image);
    readonly Dictionary<Line, int> lineNumbers = [];

    public void AddTo(Body body)
    {
        AddLines(body);
        foreach (var (index, each) in body.Instructions.Index())
            if (each.Operand is Instruction target && target.Offset <= each.Offset)
                body.StartOf(index).Before.Add(calls.To("Guard.Loop"));
        AddPrologue(body);
    }

    void AddLines(Body body)
    {
        report.ModuleKey = image.Mvid.GetHashCode();
        var targets = body.Instructions.SelectMany(each => each.Targets).ToHashSet();
        Line last = null;
        foreach (var point in image.Points(body.Method).Where(each => !each.IsHidden))
        {
            // A lone brace is no statement.
            if (point.StartLine == point.EndLine && point.EndColumn - point.StartColumn == 1) continue;
            var line = new Line(image.FileOf(point), point.StartLine);
            if (body.At(point.Offset) is not { } start || line == last && !targets.Contains(start)) continue;
            if (lineNumbers.TryAdd(last = line, report.Lines.Count)) report.Lines.Add(line);
            start.Before.AddRange([new(ILOpCode.Ldc_i8, image.KeyOf(lineNumbers[line])), calls.To("Lines.Hit")]);
        }
    }

    /// The facade's `Detours.CanPatch` says which methods get the whole of it.
    void AddPrologue(Body body)
    {
        var method = reader.GetMethodDefinition(body.Method);
        var owner = reader.GetTypeDefinition(method.GetDeclaringType());
        var signature = method.DecodeSignature(blobs, null);
        if (reader.StringComparer.Equals(method.Name, ".cctor")) return;
        if (signature.GenericParameterCount > 0 || owner.GetGenericParameters().Count > 0
            || blobs.IsRefStruct(method.GetDeclaringType())
            || signature.ReturnType.Referent != null
            || signature.ParameterTypes.Append(signature.ReturnType).Any(each => each.IsUnstorable))
        {
            body.Prologue.Add(calls.To("Guard.Stack"));
            return;
        }

        var key = new Instruction(ILOpCode.Ldc_i8, image.KeyOf(MetadataTokens.GetToken(body.Method)));
        var code = body.Prologue;
        Instruction Argument(int index) => new(ILOpCode.Ldarg, (short)(index + (signature.Header.IsInstance ? 1 : 0)));
        code.AddRange([key, calls.To("Detours.Enter"), new(ILOpCode.Brfalse, body.Instructions[0])]);
        foreach (var (index, type) in signature.ParameterTypes.Index().Reverse())
            code.AddRange([Argument(index), .. calls.Take(type)]);
        code.Add(signature.Header.IsInstance ? ILOpCode.Ldarg_0 : ILOpCode.Ldnull);
        if (signature.Header.IsInstance && IsStruct(owner))
            code.AddRange([new(ILOpCode.Ldobj, (EntityHandle)method.GetDeclaringType()),
                new(ILOpCode.Box, (EntityHandle)method.GetDeclaringType())]);
        code.AddRange([key, calls.To("Detours.Run")]);
        foreach (var (index, type) in signature.ParameterTypes.Index().Where(each => each.Item.Referent != null))
            code.AddRange([Argument(index), new(ILOpCode.Ldc_i4, index), calls.To("Detours.CopyBack", type.Referent)]);
        if (signature.ReturnType.IsVoid) code.Add(ILOpCode.Pop);
        else if (!signature.ReturnType.IsReference)
            code.Add(new(ILOpCode.Unbox_any, links.Rewriter.AddTypeSpecification(signature.ReturnType.Bytes)));
        code.Add(ILOpCode.Ret);
    }

    bool IsStruct(TypeDefinition type) =>
        type.BaseType is { IsNil: false, Kind: HandleKind.TypeReference } parent
            && image.FullName((TypeReferenceHandle)parent) == "System.ValueType";
}
