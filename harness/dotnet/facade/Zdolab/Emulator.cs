namespace Zdolab;

public static partial class Emulator
{
    /// Any thread may log, as in the game.
    public static void Log(string level, string source, object text)
    {
        var line = text?.ToString() ?? "null";
        OnMainThread(() => WriteLog(level, source, line));
    }

    public static void NoteGap(string text) => OnMainThread(() => WriteGap(text));

    static void OnMainThread(Action action)
    {
        if (Process.IsRunning) action();
        else MainThread.Post(action);
    }
}
