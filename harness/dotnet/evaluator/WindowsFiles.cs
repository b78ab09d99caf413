using Microsoft.Build.FileSystem;

namespace Zdolab.Evaluator;

/// <summary>Files as on Windows, where most projects are written and case does not matter. Notes each path asked
/// about.</summary>
class WindowsFiles(ISet<string> consulted) : MSBuildFileSystemBase
{
    public string Find(string written)
    {
        var path = Path.TrimEndingDirectorySeparator(Path.GetFullPath(written.Replace('\\', '/')));
        if (!Path.Exists(path) && Path.GetDirectoryName(path) is { } parent)
        {
            var name = Path.GetFileName(path);
            var folder = Path.Exists(parent) ? parent : Find(parent);
            var ignoringCase = new EnumerationOptions { MatchCasing = MatchCasing.CaseInsensitive, AttributesToSkip = 0 };
            var found = Directory.Exists(folder) ? Directory.GetFileSystemEntries(folder, name, ignoringCase) : [];
            path = found.Order(StringComparer.Ordinal).FirstOrDefault() ?? Path.Combine(folder, name);
        }
        lock (consulted) consulted.Add(path);
        return path;
    }

    public override bool FileExists(string path) => path != "" && File.Exists(Find(path));

    public override bool DirectoryExists(string path) => path != "" && Directory.Exists(Find(path));

    public override bool FileOrDirectoryExists(string path) => path != "" && Path.Exists(Find(path));

    public override IEnumerable<string> EnumerateFiles(string path, string pattern, SearchOption option) =>
        List(path, folder => Directory.EnumerateFiles(folder, pattern, option));

    public override IEnumerable<string> EnumerateDirectories(string path, string pattern, SearchOption option) =>
        List(path, folder => Directory.EnumerateDirectories(folder, pattern, option));

    public override IEnumerable<string> EnumerateFileSystemEntries(string path, string pattern, SearchOption option) =>
        List(path, folder => Directory.EnumerateFileSystemEntries(folder, pattern, option));

    // The order decides that of the types, and so of PatchAll: it must not vary with the system.
    IEnumerable<string> List(string path, Func<string, IEnumerable<string>> entries) =>
        entries(Find(path)).Select(each => Path.Combine(path, Path.GetRelativePath(Find(path), each)))
            .Order(StringComparer.Ordinal);
}
