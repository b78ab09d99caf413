using Zdolab;

namespace BepInEx.Preloader.Patching;

/// Libraries that rewrite other plugins ask it where to keep their work. No patcher runs here.
public static class AssemblyPatcher
{
    [Forwarded] public static string DumpedAssembliesPath;

    public static string get_DumpedAssembliesPath() => Path.Combine(Paths.BepInExRootPath, "DumpedAssemblies", Paths.ProcessName);
}
