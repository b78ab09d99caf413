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

/// What a mod prints goes to its peer's log, as under BepInEx, and not into zdolab's own output.
sealed class ConsoleLog : TextWriter
{
    readonly System.Text.StringBuilder line = new();

    public override System.Text.Encoding Encoding => System.Text.Encoding.UTF8;

    public override void Write(char value)
    {
        if (value is not ('\r' or '\n')) line.Append(value);
        if (value != '\n') return;
        Emulator.Log("Info", "Console", line.ToString());
        line.Clear();
    }
}
