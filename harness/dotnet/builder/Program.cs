// The build tool. It runs in a process of its own, reads one JSON request, and never runs a mod's code.
global using System;
global using System.Collections.Generic;
global using System.IO;
global using System.Linq;
global using System.Reflection;
global using System.Reflection.Metadata;
global using System.Reflection.Metadata.Ecma335;
global using System.Reflection.PortableExecutable;
using System.Runtime.Loader;
using System.Text.Json;

namespace Zdolab.Builder;

record Unit(string Name, string[] Sources, string[] Defines, string Generated, Dictionary<string, string> Resources);

/// `References` are the mod's libraries, already linked. `Game` is the game's own assemblies, where the author has them.
/// `MergedInto` names the mod whose own build would merge this library into its DLL.
/// `UnsharedIfCalled` is from the libraries' reports.
record Request(string Output, string Framework, Unit[] Facades, string Facade, Unit Unit, string Dll, string[] References,
    string[] Game, string MergedInto, string[] UnsharedIfCalled)
{
    public HashSet<string> Libraries => [.. References.Select(path => AssemblyName.GetAssemblyName(path).Name)];
}

static class Program
{
    static readonly JsonSerializerOptions Json = new() { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower };

    static void Main(string[] args)
    {
        // Roslyn stays where the SDK keeps it.
        AssemblyLoadContext.Default.Resolving += (context, name) =>
            Path.Combine(args[0], name.Name + ".dll") is var path && File.Exists(path)
                ? context.LoadFromAssemblyPath(path)
                : null;
        var request = JsonSerializer.Deserialize<Request>(File.ReadAllText(args[1]), Json);
        var report = new Report();
        if (request.Facades != null) Compiler.BuildFacades(request, report);
        else BuildMod(request, report);
        File.WriteAllText(Path.Combine(request.Output, "report.json"), JsonSerializer.Serialize(report, Json));
    }

    static void BuildMod(Request request, Report report)
    {
        var facade = new Facade(request.Facade);
        var game = new GameMetadata(request.Game, report);
        if (report.Errors.Count > 0) return;
        var standIns = new StandIns(facade, game, request.References);
        var image = request.Dll != null ? File.ReadAllBytes(request.Dll) : Compiler.BuildMod(request, facade, standIns, report);
        if (image == null) return;
        if (request.Game.Length > 0) File.WriteAllBytes(Path.Combine(request.Output, Compiler.Unlinked), image);
        Image source;
        Linker linker;
        try
        {
            source = new Image(image, request.Dll);
            linker = new Linker(source, facade, standIns, request, report);
            linker.Read();
        }
        // A damaged file can fail anywhere in the reader or the loader. Once it has been read, a failure is ours.
        catch (Exception error) when (request.Dll != null)
        {
            report.Errors.Add(new($"not a readable .NET assembly ({error.Message}); build or download it again", request.Dll));
            return;
        }
        report.BuildId = source.Mvid.ToString("N")[..12];
        report.Name = linker.Name;
        var linked = linker.Link();
        var loaded = Facade.Inspect(linked, request.References);
        var instrumenter = new Instrumenter(linked, loaded, facade, request);
        instrumenter.NoteThreads([.. request.UnsharedIfCalled], isPlainLibrary: !linker.GameTypes.Any(), report);
        File.WriteAllBytes(Path.Combine(request.Output, "mod.dll"), instrumenter.Write());
        game.ListMembers(linker.GameTypes, Path.Combine(request.Output, "game.txt"), facade);
        new PluginSurvey(source, facade, report).NoteTypes(loaded);
    }
}
