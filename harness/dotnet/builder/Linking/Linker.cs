using System.Security;

namespace Zdolab.Builder;

/// One instruction's use of a member of another assembly. `Member` is null where there is no such member.
record Use(Body Body, int Index, MemberReferenceHandle Handle, Type Owner, MemberInfo Member)
{
    public Instruction Instruction => Body.Instructions[Index];
    public ILOpCode Code => Instruction.Code;
    public bool IsStore => Code is ILOpCode.Stfld or ILOpCode.Stsfld;
    public bool IsAddress => Code is ILOpCode.Ldflda or ILOpCode.Ldsflda;
    public bool IsStaticField => Code is ILOpCode.Ldsfld or ILOpCode.Stsfld or ILOpCode.Ldsflda;
    public List<Instruction> Before => Body.StartOf(Index).Before;

    public void Replace(IEnumerable<Instruction> code) => Body.Replace(Index, code);
}

/// Links a built mod to the facade. Game fields live in Python, so each access becomes a call; a few framework calls
/// go to shims; and a member that we lack becomes storage or a placeholder.
class Linker(Image image, Facade facade, StandIns standIns, Request request, Report report)
{
    static readonly Type[] AnyArguments = [.. Enumerable.Repeat(typeof(object), 16)];

    readonly MetadataReader reader = image.Reader;
    readonly Signatures signatures = new(image);
    readonly HashSet<string> libraries = request.Libraries;
    readonly Dictionary<MemberReferenceHandle, (Type Owner, MemberInfo Member)> resolved = [];
    Module trial;
    TypeLinks links;
    Calls calls;

    /// Each mod has its own copy of a merged library, with its own statics. The shim `AsMerged` reads this name.
    public string Name => request.MergedInto == null || HasPlugin ? image.Name : $"{image.Name}@{request.MergedInto}";

    /// Another plugin is installed beside a mod, never inside it.
    bool HasPlugin => reader.CustomAttributes.Any(each =>
        image.OwnerName(reader.GetCustomAttribute(each).Constructor) == "BepInPlugin");

    public IEnumerable<string> GameTypes => links.GameTypes;

    /// The runtime itself says which members resolve, from a first copy that has only its types linked.
    public void Read()
    {
        signatures.ReadAll();
        trial = Facade.Inspect(LinkTypes().Rewriter.Write(), request.References).ManifestModule;
        foreach (var handle in reader.MemberReferences) Resolve(handle);
    }

    public byte[] Link()
    {
        links = LinkTypes();
        links.Rewriter.IsMissing = handle =>
            handle.Kind == HandleKind.MemberReference && IsMissing((MemberReferenceHandle)handle);
        calls = new Calls(facade, links.Rewriter);

        var survey = new Survey(image, facade, trial, calls, report);
        var open = new OpenMembers(image, facade, links, calls, report);
        // A library that never names the game, such as a parser, is no part of the mod's own logic.
        var probes = links.GameTypes.Count > 0 ? new Probes(image, links, calls, report) : null;
        foreach (var body in links.Rewriter.Bodies.Values)
        {
            probes?.AddTo(body);
            var points = image.Points(body.Method);
            foreach (var use in UsesIn(body))
            {
                if (IsSeenByTheGame(use))
                {
                    var source = image.Source(points, use.Instruction.Offset);
                    use.Before.AddRange([new(source == null ? ILOpCode.Ldnull : ILOpCode.Ldstr, source), calls.To("Site.At")]);
                }
                if (IsOpen(use)) open.Link(use);
                else if (!Redirect(use)) survey.NoteUse(use);
            }
            survey.NoteLookups(body);
        }
        AllowPrivateAccess();
        return links.Rewriter.Write();
    }

    TypeLinks LinkTypes()
    {
        var fresh = new TypeLinks(image, facade, standIns, signatures, libraries, Name);
        foreach (var method in image.MethodsWithBodies) fresh.Rewriter.Bodies[method] = new Body(image, method);
        return fresh;
    }

    void Resolve(MemberReferenceHandle handle)
    {
        var parent = signatures.DefinitionOf(reader.GetMemberReference(handle).Parent);
        if (parent.Kind != HandleKind.TypeReference) return;
        if (Survey.Try(() => trial.ResolveType(MetadataTokens.GetToken(parent))) is not { } owner) return;
        try { resolved[handle] = (owner, trial.ResolveMember(MetadataTokens.GetToken(handle), AnyArguments, AnyArguments)); }
        catch (Exception error)
        {
            // Inside a generic type the made-up arguments can fail where the real ones will not.
            if (!owner.IsGenericType || error is MissingMemberException || facade.IsStandIn(owner))
                resolved[handle] = (owner, null);
        }
    }

    bool IsMissing(MemberReferenceHandle handle) => resolved.TryGetValue(handle, out var found) && found.Member == null;

    IEnumerable<Use> UsesIn(Body body)
    {
        foreach (var (index, instruction) in body.Instructions.Index())
        {
            var token = instruction.Token;
            if (token.Kind == HandleKind.MethodSpecification)
                token = reader.GetMethodSpecification((MethodSpecificationHandle)token).Method;
            if (token.Kind != HandleKind.MemberReference || instruction.Code == ILOpCode.Ldtoken) continue;
            if (!resolved.TryGetValue((MemberReferenceHandle)token, out var found)) continue;
            var isUsable = token == instruction.Token || !facade.Owns(found.Owner) || MeetsConstraints(instruction.Token);
            yield return new(body, index, (MemberReferenceHandle)token, found.Owner, isUsable ? found.Member : null);
        }
    }

    /// A stand-in may lack the base class that a generic method asks of it.
    bool MeetsConstraints(EntityHandle instantiation)
    {
        try { return trial.ResolveMethod(MetadataTokens.GetToken(instantiation)) != null; }
        catch (Exception error) { return error is not VerificationException; }
    }

    bool IsOpen(Use use) => use.Member == null || facade.Owns(use.Owner) && (facade.IsUnbound(use.Member)
        || use.IsStore && IsForwarded(use.Member) && use.Member.DeclaringType.GetMethod("set_" + use.Member.Name) == null);

    static bool IsForwarded(MemberInfo member) => member is FieldInfo && Facade.Has(member, "Forwarded");

    /// Arithmetic leaves no trace, so it needs no line.
    bool IsSeenByTheGame(Use use) => use.Code is not (ILOpCode.Ldftn or ILOpCode.Ldvirtftn) && (IsOpen(use)
        || use.Owner.Namespace == "System.Reflection" && use.Member.Name is "Invoke" or "GetValue" or "SetValue"
        || use.Member.Name == "Invoke" && use.Owner.IsSubclassOf(typeof(Delegate)) && facade.Owns(use.Owner)
        || facade.Owns(use.Owner) && !use.Owner.IsValueType && use.Owner.Name != "Mathf"
        && (use.Member is MethodBase || IsForwarded(use.Member)));

    bool Redirect(Use use)
    {
        if (IsForwarded(use.Member))
        {
            var prefix = use.IsStore ? "set_" : use.IsAddress ? "ref_" : "get_";
            var accessor = calls.Reference(use.Member.DeclaringType.GetMethod(prefix + use.Member.Name));
            use.Replace([new(use.IsStaticField ? ILOpCode.Call : ILOpCode.Callvirt, accessor)]);
            return false;
        }
        if (use.Owner == typeof(Assembly) && use.Member.Name is "GetExecutingAssembly" or "GetCallingAssembly"
            && use.Instruction.IsCall)
            use.Replace([new(use.Code, use.Instruction.Token), calls.To("Shims.Calls.AsMerged")]);
        if (use.Member is MethodInfo { Name: "Compile" } compile && compile.GetParameters().Length == 0
            && use.Owner.IsAssignableTo(typeof(System.Linq.Expressions.LambdaExpression)) && use.Instruction.IsCall)
            use.Replace([calls.To("Shims.Calls.ThroughAccessors"),
                new(ILOpCode.Castclass, image.Reader.GetMemberReference(use.Handle).Parent), new(use.Code, use.Instruction.Token)]);
        if (ShimFor(use) is not { } shim) return false;
        use.Replace([new(ILOpCode.Call, calls.Reference(shim))]);
        FitResult(use);
        return true;
    }

    MethodInfo ShimFor(Use use)
    {
        if (use.Member is not MethodBase { IsGenericMethod: false } method || !use.Instruction.IsCall || use.Owner.IsGenericType)
            return null;
        // `base.Method()`: the shim would call the override again. A prefix means that the object is there by its address.
        if (use.Code == ILOpCode.Call && (method is { IsVirtual: true, IsFinal: false } || method.IsConstructor)
            || use.Body.StartOf(use.Index) != use.Instruction) return null;
        var parameters = method.GetParameters().Select(each => each.ParameterType);
        return facade.Find("Zdolab.Shims.Calls")
            .GetMethod($"{method.DeclaringType.Name}_{(method.IsConstructor ? "New" : method.Name)}",
            BindingFlags.Public | BindingFlags.Static | BindingFlags.ExactBinding,
            [.. method.IsStatic || method.IsConstructor ? parameters : parameters.Prepend(method.DeclaringType)]);
    }

    /// Reflection on a member that we lack learns its type from the cast that follows.
    void FitResult(Use use)
    {
        if (use.Member is not MethodInfo method || method.ReturnType != typeof(object)) return;
        if (use.Body.Instructions[use.Index + 1] is { Code: ILOpCode.Castclass or ILOpCode.Unbox_any or ILOpCode.Isinst } cast)
            use.Instruction.Instead.AddRange([new(ILOpCode.Ldtoken, cast.Token), calls.To("OpenCalls.Fit")]);
    }

    /// Mods are built against publicized copies of one another, which Mono lets pass.
    void AllowPrivateAccess()
    {
        var attribute = facade.Find("Zdolab.Open").Assembly.GetType("System.Runtime.CompilerServices.IgnoresAccessChecksToAttribute");
        foreach (var name in libraries.Concat(facade.AssemblyNames).Order())
        {
            var value = new BlobBuilder();
            value.WriteUInt16(1);
            value.WriteSerializedString(name);
            value.WriteUInt16(0);
            links.Rewriter.AssemblyAttributes.Add((calls.Reference(attribute.GetConstructors()[0]), value.ToArray()));
        }
    }
}
