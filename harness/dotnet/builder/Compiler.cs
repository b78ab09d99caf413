using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.Text;

namespace Zdolab.Builder;

static class Compiler
{
    public static void BuildFacades(Request request, Report report)
    {
        var references = References(request.Framework).ToList();
        foreach (var unit in request.Facades)
        {
            var image = Emit(Create(unit, references, OptimizationLevel.Release), unit, report);
            if (image == null) return;
            File.WriteAllBytes(Path.Combine(request.Output, unit.Name + ".dll"), image);
            references.Add(MetadataReference.CreateFromImage(image));
        }
    }

    public static byte[] BuildMod(Request request, Report report)
    {
        var facades = References(request.Facade).ToList();
        var others = request.References.Select(path => MetadataReference.CreateFromFile(path));
        // Unoptimised code has exact line numbers, and is quicker to JIT anew for each peer.
        var compilation = Create(request.Unit, [.. References(request.Framework), .. facades, .. others], OptimizationLevel.Debug);
        var names = facades.Select(each => Path.GetFileNameWithoutExtension(each.Display)).ToHashSet();
        return Emit(new Gaps(names, report).Fence(compilation), request.Unit, report);
    }

    static IEnumerable<MetadataReference> References(string folder) =>
        Directory.GetFiles(folder, "*.dll").Order().Select(path => MetadataReference.CreateFromFile(path));

    static CSharpCompilation Create(Unit unit, IEnumerable<MetadataReference> references, OptimizationLevel level)
    {
        var parsing = new CSharpParseOptions(LanguageVersion.Preview, DocumentationMode.None, preprocessorSymbols: unit.Defines);
        SyntaxTree Parse(string text, string path) => CSharpSyntaxTree.ParseText(SourceText.From(text, Encoding.UTF8), parsing, path);
        var trees = unit.Sources.Select(path => Parse(Read(path), path))
            .Append(Parse(unit.Generated, "generated.cs"));
        var options = new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true,
            optimizationLevel: level, deterministic: true, warningLevel: 0);
        return CSharpCompilation.Create(unit.Name, trees, references, options);
    }

    static string Read(string path)
    {
        try { return File.ReadAllText(path, new UTF8Encoding(false, true)); }
        catch (DecoderFallbackException)
        {
            return File.ReadAllText(path, CodePagesEncodingProvider.Instance.GetEncoding(1252));
        }
    }

    static byte[] Emit(Compilation compilation, Unit unit, Report report)
    {
        var image = new MemoryStream();
        var resources = unit.Resources.Select(each => new ResourceDescription(each.Key, () => File.OpenRead(each.Value), true));
        var result = compilation.Emit(image, manifestResources: resources,
            options: new EmitOptions(debugInformationFormat: DebugInformationFormat.Embedded));
        foreach (var error in result.Diagnostics.Where(each => each.Severity == DiagnosticSeverity.Error))
        {
            var span = error.Location.GetLineSpan();
            report.Errors.Add(new($"error {error.Id}: {error.GetMessage()}", span.Path, span.StartLinePosition.Line + 1));
        }
        return result.Success ? image.ToArray() : null;
    }
}
