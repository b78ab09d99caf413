using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Runtime.CompilerServices;

namespace Zdolab;

/// Where in its source the running mod is.
public static class Site
{
    /// `File.cs:12`, or null for a DLL with no symbols. The linker sets it before each call that a mod makes to the game.
    [ThreadStatic] public static string Current;

    static readonly System.Collections.Concurrent.ConcurrentDictionary<string, string[]> FirstLines = [];

    [Quiet, MethodImpl(MethodImplOptions.NoInlining)]
    public static void At(string place) => Current = place;

    /// Where a method of a mod begins, or null.
    public static string Of(MethodBase method)
    {
        if (method == null || Open.IsSynthetic(method)) return null;
        var lines = FirstLines.GetOrAdd(method.Module.Assembly.Location, ReadFirstLines);
        return lines.ElementAtOrDefault((method.MetadataToken & 0xFFFFFF) - 1);
    }

    static string[] ReadFirstLines(string path)
    {
        if (!File.Exists(path)) return [];
        using var image = new PEReader(File.OpenRead(path));
        var entries = image.ReadDebugDirectory().Where(each => each.Type == DebugDirectoryEntryType.EmbeddedPortablePdb).ToList();
        if (entries.Count == 0) return [];
        using var provider = image.ReadEmbeddedPortablePdbDebugDirectoryData(entries[0]);
        var symbols = provider.GetMetadataReader();
        string Place(SequencePoint point) =>
            $"{symbols.GetString(symbols.GetDocument(point.Document).Name).Split('/', '\\')[^1]}:{point.StartLine}";
        return [.. symbols.MethodDebugInformation.Select(each => symbols.GetMethodDebugInformation(each).GetSequencePoints()
            .Where(point => !point.IsHidden).Select(Place).FirstOrDefault())];
    }
}

/// Which lines of a mod have run. Python owns the table: a byte a line, in the order of the builder's report.
public static unsafe class Lines
{
    sealed class Tables : List<(int Module, IntPtr Start)>;

    [ThreadStatic] static int lastProcess, lastModule;
    [ThreadStatic] static byte* lastTable;

    internal static void Attach(int module, long address) => Process.State<Tables>().Add((module, (IntPtr)address));

    [Quiet, MethodImpl(MethodImplOptions.NoInlining)]
    public static void Hit(long key)
    {
        if (Process.Running is not { } process) return;
        var module = (int)(key >> 32);
        if (process.Id != lastProcess || module != lastModule)
        {
            lastTable = (byte*)TableOf(module);
            (lastProcess, lastModule) = (process.Id, module);
        }
        if (lastTable == null || lastTable[(int)key] != 0) return;
        Ahead.Stop();
        lastTable[(int)key] = 1;
    }

    static IntPtr TableOf(int module)
    {
        foreach (var each in Process.State<Tables>())
            if (each.Module == module) return each.Start;
        return 0;
    }
}
