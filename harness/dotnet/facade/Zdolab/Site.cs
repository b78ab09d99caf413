namespace Zdolab;

/// Where in its source the running mod is. The linker sets it before each call that a mod makes to the game.
public static class Site
{
    /// `File.cs:12`, or null for a DLL with no symbols.
    [ThreadStatic] public static string Current;
}
