using System.Text.RegularExpressions;

namespace Zdolab.Builder;

/// An empty type in place of one that the facade lacks. `Kind` is class, enum, struct or interface.
/// The facade's `StandIns` makes its assembly from `AssemblyName` alone.
record StandIn(string Kind, bool IsInert, string FullName, string Base)
{
    public const string Prefix = "StandIn~";

    public string AssemblyName => $"{Prefix}{Kind}~{(IsInert ? "inert" : "game")}~{FullName}~{Base}";

    public string Namespace => FullName[..Math.Max(0, FullName.LastIndexOf('.'))];

    /// A nested type stands alone, since its outer one may be the facade's.
    public string Name => FullName[(FullName.LastIndexOf('.') + 1)..].Replace('+', '_');

    public string FlatName => FullName.Replace('+', '_');

    public static StandIn Parse(string assemblyName)
    {
        var parts = assemblyName.Split('~');
        return new(parts[1], parts[2] == "inert", parts[3], parts[4]);
    }
}

/// The stand-ins of one mod. Those that its libraries already have are used again.
class StandIns
{
    const string UsualBase = "UnityEngine.MonoBehaviour";

    static readonly Regex InertNamespaces =
        new(@"^(TMPro|GUIFramework|UnityStandardAssets|MagicaCloth\w*|UnityEngine\.(UI|UIElements|"
        + @"EventSystems|Events|Audio|Video|Rendering|PostProcessing|Animations|Playables|InputSystem|U2D|TextCore|Experimental))\.");
    static readonly Regex InertAssemblies =
        new(@"^(gui_framework|assembly_(guiutils|postprocessing|sunshafts|lux|simplemeshcombine)|"
        + @"UnityEngine\.(UI|IMGUI|Audio|Animation|ParticleSystem|TextRendering|ImageConversion|Cloth|Video|InputLegacy|ScreenCapture)Module)");

    readonly Facade facade;
    readonly GameMetadata game;
    readonly Dictionary<string, StandIn> byFullName = [];

    public StandIns(Facade facade, GameMetadata game, string[] libraries)
    {
        (this.facade, this.game) = (facade, game);
        foreach (var reader in libraries.Select(path => new PEReader(File.OpenRead(path)).GetMetadataReader()))
            foreach (var name in reader.AssemblyReferences.Select(each =>
                reader.GetString(reader.GetAssemblyReference(each).Name)))
                if (name.StartsWith(StandIn.Prefix) && StandIn.Parse(name) is var standIn)
                    byFullName.TryAdd(standIn.FullName, standIn);
    }

    /// Where it has the game's own type, it must not see ours.
    public IEnumerable<StandIn> ForTheCompiler => byFullName.Values.Where(each => game.KindOf(each.FullName) == null);

    public StandIn Find(string fullName) => byFullName.GetValueOrDefault(fullName);

    /// `kind` is a guess, which the game's own assemblies overrule. `home` is the assembly that it was expected in, if known.
    public StandIn For(string fullName, string kind, string home = "")
    {
        if (Find(fullName) is { } known) return known;
        var ancestors = game.Ancestors(fullName).ToList();
        var parent = ancestors.Select(facade.Find).FirstOrDefault(each => each is { IsSealed: false, IsGenericType: false });
        var guessedBase = fullName.EndsWith("Exception") ? "System.Exception" : UsualBase;
        var isInert = IsInert(fullName) || InertAssemblies.IsMatch(game.HomeOf(fullName) ?? home) || ancestors.Any(IsInert);
        return byFullName[fullName] = new(game.KindOf(fullName) ?? kind, isInert, fullName,
            parent?.FullName ?? (ancestors.Contains("System.Object") && guessedBase == UsualBase
                ? "System.Object" : guessedBase));
    }

    bool IsInert(string fullName)
    {
        var outermost = fullName.Split('+')[0];
        return InertNamespaces.IsMatch(fullName) || facade.IsInert(facade.Find(outermost)) || Find(outermost)?.IsInert == true;
    }

    public byte[] Image(StandIn standIn) => (byte[])facade.Method("StandIns.Image").Invoke(null, [standIn.AssemblyName]);
}
