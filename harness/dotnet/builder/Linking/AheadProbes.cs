namespace Zdolab.Builder;

/// Lets the facade's `Ahead` try out a mod's frames: it hears of each write to a field, and is stopped before all other effects.
class AheadProbes(Image image, Quietness quietness, Rewriter rewriter, Calls calls)
{
    public void AddTo(Body body, Tokens tokens)
    {
        var isStopped = false;
        foreach (var (index, each) in body.Instructions.Index())
        {
            if (body.BeginsBlock(each)) isStopped = false;
            if (isStopped) continue;
            var effect = quietness.EffectOf(body, index, tokens);
            isStopped = effect == Effect.Lasting;
            if (effect != Effect.None)
                body.StartOf(index).Before.AddRange(isStopped ? [calls.To("Ahead.Stop")] : Keep(body, each));
        }
    }

    Instruction[] Keep(Body body, Instruction write)
    {
        Instruction[] keep = [new(ILOpCode.Ldc_i8, image.KeyOf(MetadataTokens.GetToken(write.Token))), calls.To("Ahead.Keep")];
        if (write.Code is ILOpCode.Stsfld or ILOpCode.Ldsflda) return [ILOpCode.Ldnull, .. keep];
        if (write.Code is ILOpCode.Ldflda) return [ILOpCode.Dup, .. keep];
        var value = body.AddLocal(TypeOf(write.Token), rewriter);
        return [new(ILOpCode.Stloc, value), ILOpCode.Dup, .. keep, new(ILOpCode.Ldloc, value)];
    }

    byte[] TypeOf(EntityHandle field) => image.Reader.GetBlobBytes(field.Kind == HandleKind.FieldDefinition
        ? image.Reader.GetFieldDefinition((FieldDefinitionHandle)field).Signature
        : image.Reader.GetMemberReference((MemberReferenceHandle)field).Signature)[1..];
}
