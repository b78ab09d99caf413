namespace Zdolab.Builder;

/// The second pass over a mod. It is linked by now, so .NET can say what each of its tokens means.
class Instrumenter
{
    readonly Image image;
    readonly Module module;
    readonly Rewriter rewriter;
    readonly StaticProbes statics;
    readonly AheadProbes ahead;

    public Instrumenter(byte[] linked, Assembly loaded, Facade facade, Request request)
    {
        (image, module) = (new Image(linked, null), loaded.ManifestModule);
        rewriter = new Rewriter(image);
        var calls = new Calls(facade, rewriter);
        statics = new(image, module, facade, calls, request.Libraries);
        ahead = new(image, new Quietness(facade), rewriter, calls);
        rewriter.IsWritable = statics.IsKeptApart;
        foreach (var method in image.MethodsWithBodies) rewriter.Bodies[method] = new Body(image, method);
    }

    public void NoteThreads(HashSet<string> ofLibraries, bool isPlainLibrary, Report report) =>
        new OtherThreads(image, ofLibraries).Report(rewriter.Bodies.Values, isPlainLibrary, report);

    public byte[] Write()
    {
        foreach (var (method, body) in rewriter.Bodies)
        {
            if (statics.IsCompilersConstructor(method)) continue;
            statics.AddTo(body);
            ahead.AddTo(body, Tokens.In(module, method));
        }
        return rewriter.Write();
    }
}

/// The members that one method's instructions name. Null stands for whatever cannot be loaded.
class Tokens(MethodBase method)
{
    readonly Type[] ofType = method?.DeclaringType?.GetGenericArguments();
    readonly Type[] ofMethod = method is MethodInfo ? method.GetGenericArguments() : null;

    public static Tokens In(Module module, MethodDefinitionHandle method) =>
        new(Survey.Try(() => module.ResolveMethod(MetadataTokens.GetToken(method))));

    public MemberInfo this[Instruction instruction] =>
        Survey.Try(() => method?.Module.ResolveMember(MetadataTokens.GetToken(instruction.Token), ofType, ofMethod));
}
