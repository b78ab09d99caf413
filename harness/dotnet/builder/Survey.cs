using System.Text.RegularExpressions;

namespace Zdolab.Builder;

/// Finds a mod's plugins, its patches, and the calls that are inert or put replay at risk.
class Survey(Image image, Facade facade, Module trial, Report report)
{
    const BindingFlags Everything = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.FlattenHierarchy;

    static readonly (Regex Members, string Risk)[] Risks =
    [
        (new(@"^System\.Threading\.(Thread\.(Start|Sleep)|ThreadPool\.|Timer\.\.ctor|Tasks\.(Task\.(Run|Start)$|TaskFactory.*\.StartNew|Parallel\.))"), "threads"),
        (new(@"^System\.(Timers\.Timer\.\.ctor|ComponentModel\.BackgroundWorker\.Run|Linq\.ParallelEnumerable\.AsParallel)"), "threads"),
        (new(@"^System\.(DateTime(Offset)?\.get_(Now|UtcNow|Today)|Environment\.get_TickCount|Diagnostics\.Stopwatch\.get_Elapsed|Diagnostics\.Stopwatch\.GetTimestamp)"), "wall clock"),
        (new(@"^System\.(Random\.(\.ctor\(\)|get_Shared)|Guid\.NewGuid|Security\.Cryptography\.(RandomNumberGenerator|RNGCryptoServiceProvider)\.)"), "unseeded randomness"),
        (new(@"^System\.Net\.(Sockets\.|Http\.HttpClient\.|WebClient\.|(Http)?WebRequest\.)"), "the real network"),
    ];

    public void NoteUse(MemberInfo member, MethodDefinitionHandle method, int offset)
    {
        var type = member.DeclaringType;
        if (type == null) return;
        var name = member.Name == ".ctor" ? $"new {type.Name}" : $"{type.Name}.{Regex.Replace(member.Name, "^(get|set|add|remove)_", "")}";
        if (facade.Owns(type))
        {
            // A mod's own socket passes on every method of the interface, used or not.
            if (image.Place(method).Method.EndsWith("." + member.Name) && type.IsInterface) return;
            if (Facade.Has(member, "Missing")) report.Add("missing", name, image.Place(method, offset));
            if (Facade.Has(member, "Inert") || Facade.Has(type, "Inert")) report.Add("inert", name, image.Place(method, offset));
            return;
        }
        var key = $"{type.FullName}.{member.Name}" + (member is ConstructorInfo constructor && constructor.GetParameters().Length == 0 ? "()" : "");
        foreach (var (members, risk) in Risks)
            if (members.IsMatch(key)) report.Add("risk", name, image.Place(method, offset), risk);
    }

    /// A type that we lack as a type argument, as in `GetComponent<Ship>()`.
    public void NoteTypeArguments(MethodDefinitionHandle method, TokenUse use)
    {
        if (Called(use) is not { IsGenericMethod: true } called || !facade.Owns(called.DeclaringType)) return;
        foreach (var type in called.GetGenericArguments().Where(each => each.Module == trial && !each.IsGenericParameter))
            if (Facade.Has(type, "Missing") || (type.MetadataToken & 0xFFFFFF) > image.Reader.TypeDefinitions.Count)
                report.Add("missing", type.Name, image.Place(method, use.Offset), "no object has one");
    }

    /// Members named in text, as in `AccessTools.Method(typeof(ZNet), "GetPeer")`.
    public void NoteLookups(MethodDefinitionHandle method, List<TokenUse> uses)
    {
        var patchesByHand = uses.Any(use => Called(use) is { Name: "Patch", DeclaringType.Name: "Harmony" });
        for (var i = 0; i + 3 < uses.Count; i++)
        {
            if (uses[i].Code != ILOpCode.Ldtoken || uses[i + 2].Code != ILOpCode.Ldstr || uses[i + 2].Offset != uses[i].Offset + 10) continue;
            var lookup = uses.Skip(i + 3).Select(Called).FirstOrDefault(each => each != null && each.Name != "GetTypeFromHandle");
            if (lookup is not { DeclaringType.Name: "AccessTools" or "Type" } || Try(() => trial.ResolveType(uses[i].Token)) is not { } type) continue;
            if (MetadataTokens.EntityHandle(uses[i].Token).Kind != HandleKind.TypeReference && !Facade.Has(type, "Missing")) continue;
            var name = image.Reader.GetUserString((UserStringHandle)MetadataTokens.Handle(uses[i + 2].Token));
            var found = type.GetMember(name, Everything);
            var (title, place) = ($"{type.Name}.{name}", image.Place(method, uses[i].Offset));
            if (patchesByHand && lookup.Name.EndsWith("Method"))
                report.Add(found.Any(each => Facade.Has(each, "PatchPoint")) ? "patch" : "unemulated", title, place, "patched from code");
            else if (found.Length == 0) report.Add("missing", title, place, "looked up by name, so the mod gets null");
        }
    }

    MethodBase Called(TokenUse use) => use.Code is ILOpCode.Call or ILOpCode.Callvirt ? Try(() => trial.ResolveMethod(use.Token)) : null;

    static T Try<T>(Func<T> get) where T : class
    {
        try { return get(); }
        catch (Exception error) when (error is TypeLoadException or MissingMemberException or ArgumentException or IOException or BadImageFormatException) { return null; }
    }

    public void NoteTypes(Assembly mod)
    {
        Type[] types;
        try { types = mod.GetTypes(); }
        catch (ReflectionTypeLoadException error)
        {
            types = [.. error.Types.Where(each => each != null)];
            foreach (var each in error.LoaderExceptions) report.Add("missing", (each as TypeLoadException)?.TypeName ?? "a type", new(""), each.Message);
        }
        // The same code that will apply the patches says what becomes of them.
        var describe = facade.Find("Zdolab.Patching.PatchClass").GetMethod("Describe");
        HashSet<string> running = [], idle = [];
        foreach (var type in types)
        {
            foreach (var (kind, target, patch, detail) in (IEnumerable<(string, string, MethodInfo, string)>)describe.Invoke(null, [type]))
            {
                var place = image.Place(MetadataTokens.MethodDefinitionHandle(patch.MetadataToken & 0xFFFFFF));
                report.Add(kind, target, new(place.Text), detail);
                (kind is "patch" or "dynamic" ? running : idle).Add(place.Method);
            }
            if (type.IsSubclassOf(facade.Find("BepInEx.BaseUnityPlugin")) && !type.IsAbstract) NotePlugin(type);
        }
        foreach (var method in idle.Except(running)) report.NoteNeverRuns(method);
    }

    void NotePlugin(Type type)
    {
        IEnumerable<object[]> Arguments(string name) => type.CustomAttributes.Where(each => each.AttributeType.Name == name)
            .Select(each => each.ConstructorArguments.Select(argument => argument.Value).ToArray());
        string[] Texts(string name) => [.. Arguments(name).Select(each => (string)each[0])];
        if (Arguments("BepInPlugin").FirstOrDefault() is not { } identity) return;
        report.Plugins.Add(new(type.FullName, (string)identity[0], (string)identity[1], (string)identity[2],
            [.. Arguments("BepInDependency").Select(each => new Dependency((string)each[0], each[1] is not int flags || (flags & 1) != 0, each[1] as string))],
            Texts("BepInIncompatibility"), Texts("BepInProcess"),
            Arguments("NetworkCompatibilityAttribute").FirstOrDefault()?.Cast<int>().ToArray(),
            (int?)Arguments("SynchronizationModeAttribute").FirstOrDefault()?[0]));
    }
}
