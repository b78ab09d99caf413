using System.Text.RegularExpressions;

namespace Zdolab.Builder;

/// Finds, among the calls that do link, those that are inert, put replay at risk, or leave the machine.
class Survey(Image image, Facade facade, Module trial, Calls calls, Report report)
{
    const BindingFlags Everything = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static
        | BindingFlags.FlattenHierarchy;

    static readonly Regex Threads =
        new(@"^System\.(Threading\.(Thread\.(Start|Sleep)|ThreadPool\.|Timer\.\.ctor|Tasks\.(Task\.(Run|Start)$|"
        + @"TaskFactory.*\.StartNew|Parallel\.))|Timers\.Timer\.\.ctor|ComponentModel\.BackgroundWorker\.Run|Linq\.ParallelEnumerable\.AsParallel)");
    static readonly Regex Unseeded = new(@"^System\.Security\.Cryptography\.(RandomNumberGenerator|RNGCryptoServiceProvider)\.");

    /// By the names that the facade's `Offline.Check` knows.
    static readonly (string Way, Regex Members)[] WaysOut =
    [
        ("web", new(@"^System\.Net\.(WebClient\.(Download|Upload|Open)|(Http|Ftp)?WebRequest\.(Begin)?Get(Response|RequestStream)|Mail\.SmtpClient\.Send)")),
        ("http", new(@"^System\.Net\.(Http\.(HttpClient|HttpMessageInvoker|Json\.HttpClientJsonExtensions)\.(Get|Post|Put|Patch|Delete|Send)|"
            + @"WebSockets\.ClientWebSocket\.Connect)")),
        ("socket", new(@"^System\.Net\.(Sockets\.(Socket\w*|TcpClient|UdpClient|TcpListener)\.((Begin)?(Connect|Send(To)?)(Async)?|Bind|Start)$|"
            + @"Sockets\.(TcpClient|UdpClient)\.\.ctor$|HttpListener\.Start|Dns\.(Begin)?(GetHost(Entry|Addresses|By)|Resolve)|NetworkInformation\.Ping\.Send)")),
        ("process", new(@"^System\.Diagnostics\.Process\.Start")),
    ];

    public void NoteUse(Use use)
    {
        var (member, type) = (use.Member, use.Member.DeclaringType);
        var name = member.Name == ".ctor"
            ? $"new {facade.NameOf(type)}" : $"{facade.NameOf(type)}.{Regex.Replace(member.Name, "^(get|set|add|remove)_", "")}";
        Place Here() => image.Place(use.Body.Method, use.Instruction.Offset);
        if (facade.IsStandIn(type) && !facade.IsInert(type)) report.Add("missing", facade.NameOf(type), Here());
        if (facade.Owns(type))
        {
            // A mod's own socket passes on every method of the interface, used or not.
            if (type.IsInterface && Here().Method.EndsWith("." + member.Name)) return;
            if (Facade.Has(member, "Inert") || facade.IsInert(type)) report.Add("inert", name, Here());
            if (Facade.Has(member, "Invented")) report.Add("invented", name, Here());
            if (type.Namespace == "UnityEngine") NoteTypeArguments(use);
            return;
        }
        var key = $"{type.FullName}.{member.Name}"
            + (member is ConstructorInfo constructor && constructor.GetParameters().Length == 0 ? "()" : "");
        if (Threads.IsMatch(key.TrimEnd('(', ')'))) report.Add("risk", name, Here(), "threads");
        if (Unseeded.IsMatch(key)) report.Add("risk", name, Here(), "unseeded randomness");
        if (WaysOut.FirstOrDefault(each => each.Members.IsMatch(key)).Way is not { } way) return;
        report.Add("risk", name, Here(), way == "process" ? "a new process" : "the real network");
        use.Before.AddRange([new(ILOpCode.Ldstr, way), new(ILOpCode.Ldstr, name), new(ILOpCode.Ldstr, Here().Text),
            calls.To("Offline.Check")]);
    }

    /// A class that we lack as a type argument, as in `GetComponent<Vagon>()`: the answer may not be the game's.
    void NoteTypeArguments(Use use)
    {
        if (use.Instruction.Token.Kind != HandleKind.MethodSpecification || Called(use.Instruction) is not { } called) return;
        foreach (var type in called.GetGenericArguments().Where(each => facade.IsStandIn(each) && !facade.IsInert(each)))
        {
            report.Add("missing", facade.NameOf(type), image.Place(use.Body.Method, use.Instruction.Offset), "no object has one");
            use.Before.AddRange([new(ILOpCode.Ldstr, facade.NameOf(type)), calls.To("Open.NoteGap")]);
        }
    }

    /// Members named in text, as in `AccessTools.Method(typeof(ZNet), "GetPeer")`.
    public void NoteLookups(Body body)
    {
        var code = body.Instructions;
        for (var i = 0; i + 3 < code.Count; i++)
        {
            if (code[i] is not { Code: ILOpCode.Ldtoken, Token.Kind: HandleKind.TypeReference }
                || code[i + 2].Operand is not string name) continue;
            var lookup = code.Skip(i + 3).Select(Called).FirstOrDefault(each => each != null && each.Name != "GetTypeFromHandle");
            if (lookup is not { DeclaringType.Name: "AccessTools" or "Type" }) continue;
            if (Try(() => trial.ResolveType(MetadataTokens.GetToken(code[i].Token))) is not { } type) continue;
            if (!facade.Owns(type) && !facade.IsStandIn(type)) continue;
            var found = type.GetMember(name, Everything);
            var (title, place) = ($"{facade.NameOf(type)}.{name}", image.Place(body.Method, code[i].Offset));
            if (facade.IsInert(type)) report.Add("inert", title, place);
            else if (lookup.Name.EndsWith("Method")
                && code.Any(each => Called(each) is { Name: "Patch", DeclaringType.Name: "Harmony" }))
                report.Add(found.Any(each => Facade.Has(each, "PatchPoint")) ? "patch" : "unemulated", title, place,
                    "patched from code");
            else if (found.Length == 0) report.Add("missing", title, place, "looked up by name");
        }
    }

    MethodBase Called(Instruction instruction) =>
        instruction.Code is ILOpCode.Call or ILOpCode.Callvirt
            ? Try(() => trial.ResolveMethod(MetadataTokens.GetToken(instruction.Token))) : null;

    public static T Try<T>(Func<T> get) where T : class
    {
        try { return get(); }
        catch (Exception error) when (error is TypeLoadException or MissingMemberException or ArgumentException or IOException
            or BadImageFormatException
            or System.Security.VerificationException)
        {
            return null;
        }
    }
}
