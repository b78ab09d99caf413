// Asks MSBuild to evaluate one project, and writes the result as JSON. No target runs, and nothing is restored.
global using System;
global using System.Collections.Generic;
global using System.IO;
global using System.Linq;
using System.Runtime.Loader;
using System.Text.Json;

namespace Zdolab.Evaluator;

record Request(string Sdk, string Project, Dictionary<string, string> Properties);

record Problem(string Message, string File, int Line);

class Result
{
    public Problem Error { get; set; }
    public bool Merges { get; set; }
    public Dictionary<string, string> Properties { get; } = [];
    public Dictionary<string, List<Dictionary<string, string>>> Items { get; } = [];
    public List<string> Files { get; } = [];
    public SortedSet<string> Consulted { get; } = new(StringComparer.Ordinal);
    public List<string> Warnings { get; } = [];
    public Dictionary<string, string> Written { get; } = [];
}

static class Program
{
    static readonly JsonSerializerOptions Json = new() { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower };

    static void Main(string[] args)
    {
        var request = JsonSerializer.Deserialize<Request>(File.ReadAllText(args[0]), Json);
        AssemblyLoadContext.Default.Resolving += (context, name) =>
            Path.Combine(request.Sdk, name.Name + ".dll") is var path && File.Exists(path)
                ? context.LoadFromAssemblyPath(path)
                : null;
        Environment.SetEnvironmentVariable("MSBUILD_EXE_PATH", Path.Combine(request.Sdk, "MSBuild.dll"));
        Environment.SetEnvironmentVariable("MSBuildExtensionsPath", request.Sdk + Path.DirectorySeparatorChar);
        Environment.SetEnvironmentVariable("MSBuildSDKsPath", Path.Combine(request.Sdk, "Sdks"));
        // This resolver would download a project's SDK.
        Environment.SetEnvironmentVariable("MSBUILDDISABLENUGETSDKRESOLVER", "1");
        File.WriteAllText(args[1], JsonSerializer.Serialize(new Evaluation(request).Run(), Json));
    }
}
