namespace Zdolab.Builder;

record Error(string Message, string File, int Line);

/// One line of the coverage report. The kinds are listed in coverage.py.
record Item(string Kind, string Name, string Place, string Detail);

/// `Method` is the method that it lies in, as `Type.Method`.
record Place(string Text, string Method = null);

record Dependency(string Guid, bool Hard, string Minimum);

record Plugin(string Type, string Guid, string Name, string Version, Dependency[] Dependencies,
    string[] Incompatibilities, string[] Processes, int[] Compatibility, int? Synchronization);

class Report
{
    // A transpiler is reported as a whole, so the tools that it is written with would only be noise.
    static readonly string[] TranspilerTools = ["CodeMatch", "CodeInstruction", "Transpilers"];

    readonly List<(Item Item, string Method)> found = [];
    readonly HashSet<string> neverRun = [];

    public string Name { get; set; }
    public string BuildId { get; set; }
    public List<Error> Errors { get; } = [];
    public List<Plugin> Plugins { get; } = [];

    /// A member is listed at its first use, and not at all if only patches that never run use it.
    public IEnumerable<Item> Items => found.Where(each => !neverRun.Contains(each.Method)).Select(each => each.Item)
        .DistinctBy(item => (item.Kind, item.Name, item.Kind is "missing" or "inert" or "risk" ? "" : item.Place));

    public void NoteNeverRuns(string method) => neverRun.Add(method);

    public void Add(string kind, string name, Place place, string detail = "")
    {
        if (kind == "missing" && TranspilerTools.Any(name.Contains)) return;
        found.Add((new(kind, name, place.Text, detail), place.Method));
    }
}
