global using Microsoft.CodeAnalysis;
global using Microsoft.CodeAnalysis.CSharp;
global using Microsoft.CodeAnalysis.CSharp.Syntax;
global using Microsoft.CodeAnalysis.Text;
using System.Text;
using Microsoft.CodeAnalysis.Emit;

namespace Zdolab.Builder;

static class Compiler
{
    /// A library as it was built, which names the game's types where the linked copy names ours.
    public const string Unlinked = "unlinked.dll";

    public static void BuildFacades(Request request, Report report)
    {
        var references = References(request.Framework).ToList();
        foreach (var unit in request.Facades)
        {
            var (image, errors) = Emit(Create(unit, references, OptimizationLevel.Release), unit);
            report.AddErrors(errors);
            if (image == null) return;
            File.WriteAllBytes(Path.Combine(request.Output, unit.Name + ".dll"), image);
            references.Add(MetadataReference.CreateFromImage(image));
        }
    }

    public static byte[] BuildMod(Request request, Facade facade, StandIns standIns, Report report)
    {
        var framework = References(request.Framework).ToList();
        var game = GameReferences.For(request, facade, framework);
        var libraries = request.References
            .Select(path => request.Game.Length > 0 && Path.Combine(Path.GetDirectoryName(path), Unlinked) is var built
            && File.Exists(built) ? built : path)
            .Select(path => MetadataReference.CreateFromFile(path));
        // Unoptimised code has exact line numbers, and is quicker to JIT.
        var compilation = Create(request.Unit, [.. framework, .. game.All, .. libraries], OptimizationLevel.Debug);
        if (request.Game.Length > 0) compilation = Publicized(compilation);
        return new LenientCompiler(request.Unit, new OpenTypes(game.Facades, game.Real), standIns, report).Compile(compilation);
    }

    public static IEnumerable<PortableExecutableReference> References(string folder) =>
        Directory.GetFiles(folder, "*.dll").Order().Select(path => MetadataReference.CreateFromFile(path));

    static CSharpCompilation Create(Unit unit, IEnumerable<MetadataReference> references, OptimizationLevel level)
    {
        var parsing = new CSharpParseOptions(LanguageVersion.Preview, DocumentationMode.None, preprocessorSymbols: unit.Defines);
        SyntaxTree Parse(string text, string path) =>
            CSharpSyntaxTree.ParseText(SourceText.From(text, Encoding.UTF8), parsing, path);
        var trees = unit.Sources.Select(path => Parse(Read(path), path))
            .Append(Parse(unit.Generated, "generated.cs"));
        var options = new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true,
            optimizationLevel: level, deterministic: true, warningLevel: 0);
        return CSharpCompilation.Create(unit.Name, trees, references, options);
    }

    /// Mods are built against publicized copies of the game. Roslyn has a switch for that, though not a public one.
    static CSharpCompilation Publicized(CSharpCompilation compilation)
    {
        var options = compilation.Options.WithMetadataImportOptions(MetadataImportOptions.All);
        var flags = typeof(CSharpCompilationOptions)
            .GetProperty("TopLevelBinderFlags", BindingFlags.Instance | BindingFlags.NonPublic);
        flags?.SetValue(options, Enum.Parse(flags.PropertyType, "IgnoreAccessibility"));
        return compilation.WithOptions(options);
    }

    static string Read(string path)
    {
        try { return File.ReadAllText(path, new UTF8Encoding(false, true)); }
        catch (DecoderFallbackException)
        {
            return File.ReadAllText(path, CodePagesEncodingProvider.Instance.GetEncoding(1252));
        }
    }

    public static List<Diagnostic> ErrorsAmong(IEnumerable<Diagnostic> diagnostics) =>
    [
        .. diagnostics.Where(each => each.Severity == DiagnosticSeverity.Error)
            .OrderBy(each => each.Location.SourceTree?.FilePath, StringComparer.Ordinal)
            .ThenBy(each => each.Location.SourceSpan.Start)
            .ThenBy(each => each.Id, StringComparer.Ordinal),
    ];

    public static (byte[] Image, List<Diagnostic> Errors) Emit(Compilation compilation, Unit unit)
    {
        var image = new MemoryStream();
        var resources = unit.Resources.Select(each => new ResourceDescription(each.Key, () => File.OpenRead(each.Value), true));
        var result = compilation.Emit(image, manifestResources: resources,
            options: new EmitOptions(debugInformationFormat: DebugInformationFormat.Embedded));
        return (result.Success ? image.ToArray() : null, ErrorsAmong(result.Diagnostics));
    }
}
