using System.Text.RegularExpressions;

namespace Zdolab.Builder;

/// Finds what could run a mod's code while another peer's values are in its static fields, or reach those fields
/// past the shims, or is code that was never linked.
class OtherThreads(Image image, HashSet<string> ofLibraries)
{
    static readonly Regex Doubtful = new(
        @"^System\.(Threading\.|Timers\.|Net\.(Sockets|Http|Web|Mail)|IO\.(Pipes|Ports)\.|Runtime\.Loader\.|"
        + @"Diagnostics\.(Process\.(add_|Begin)|Trace\.get_Listeners)|ComponentModel\.BackgroundWorker|"
        + @"Linq\.Parallel|AppDomain\.(add_|Load)|Console\.(add_|Set)|Reflection\.Assembly\.(Unsafe)?Load(From|File)|"
        + @"Runtime\.InteropServices\.Marshal\.GetFunctionPointer|.*\.(\w+Async|Begin(Read|Write))$)|"
        + @"^System\.(Type|Reflection\.\w+)\.InvokeMember$|^System\.Reflection\.FieldInfo\.[GS]etValue|"
        + @"^Zdolab\.Shims\.Calls\.Assembly_Load");

    static readonly Regex Harmless = new(@"^System\.Threading\.((Monitor|Lock|Interlocked|Volatile|Spin\w+|ReaderWriterLock\w*|"
        + @"LazyInitializer|ThreadLocal`1|CancellationToken)[.+]|Thread\.(get_|MemoryBarrier)|"
        + @"Tasks\.(TaskCompletionSource|Task(`1)?\.(get_|From|GetAwaiter|Yield|Wait|When)))");

    readonly MetadataReader reader = image.Reader;
    readonly Signatures signatures = new(image);

    /// Says in the report why the assembly cannot be shared. For a library that nothing enters by reflection, as it does
    /// a plugin, it may instead list the methods that its users must not call.
    public void Report(IEnumerable<Body> bodies, bool isPlainLibrary, Report report)
    {
        report.Unshared = reader.CustomAttributes.Select(each => NameOf(reader.GetCustomAttribute(each).Constructor))
            .FirstOrDefault(each => each == "System.ThreadStaticAttribute..ctor");
        var named = bodies.ToDictionary(each => each.Method,
            each => each.Instructions.Select(one => NameOf(one.Token)).ToHashSet());
        var causes = named.Values.SelectMany(each => each).Distinct().Where(IsDoubtful).ToDictionary(each => each);
        for (var known = -1; known < causes.Count;)
        {
            known = causes.Count;
            foreach (var (handle, uses) in named)
            {
                var (method, name) = (reader.GetMethodDefinition(handle), NameOf(handle));
                var isVirtual = method.Attributes.HasFlag(MethodAttributes.Virtual);
                if (isVirtual && name.EndsWith(".Finalize") || name.StartsWith("<Module>.")) report.Unshared ??= name;
                if (uses.FirstOrDefault(causes.ContainsKey) is not { } use) continue;
                if (!isPlainLibrary || isVirtual || name.EndsWith("..cctor")) report.Unshared ??= causes[use];
                if (causes.TryAdd(name, causes[use])) report.UnsharedIfCalled.Add(name);
            }
        }
    }

    bool IsDoubtful(string name) => Doubtful.IsMatch(name) && !Harmless.IsMatch(name) || ofLibraries.Contains(name);

    /// `Namespace.Type.Member`, or nothing for any other token.
    string NameOf(EntityHandle token)
    {
        if (token.Kind == HandleKind.MethodSpecification)
            return NameOf(reader.GetMethodSpecification((MethodSpecificationHandle)token).Method);
        if (token.Kind == HandleKind.MethodDefinition && reader.GetMethodDefinition((MethodDefinitionHandle)token) is var method)
            return $"{TypeName(method.GetDeclaringType())}.{reader.GetString(method.Name)}";
        if (token.Kind != HandleKind.MemberReference) return "";
        var member = reader.GetMemberReference((MemberReferenceHandle)token);
        return $"{TypeName(signatures.DefinitionOf(member.Parent))}.{reader.GetString(member.Name)}";
    }

    string TypeName(EntityHandle handle)
    {
        if (handle.Kind == HandleKind.TypeReference) return image.FullName((TypeReferenceHandle)handle);
        if (handle.Kind != HandleKind.TypeDefinition) return "";
        var type = reader.GetTypeDefinition((TypeDefinitionHandle)handle);
        return type.IsNested ? $"{TypeName(type.GetDeclaringType())}+{reader.GetString(type.Name)}"
            : $"{reader.GetString(type.Namespace)}.{reader.GetString(type.Name)}".TrimStart('.');
    }
}
