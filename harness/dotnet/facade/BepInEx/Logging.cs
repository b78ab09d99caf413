using Zdolab;

namespace BepInEx.Logging;

[Flags] public enum LogLevel { None = 0, Fatal = 1, Error = 2, Warning = 4, Message = 8, Info = 16, Debug = 32, All = 63 }

public static class LogLevelExtensions
{
    public static LogLevel GetHighestLevel(this LogLevel levels) => (LogLevel)((int)levels & -(int)levels);
}

public interface ILogSource : IDisposable
{
    string SourceName { get; }

    event EventHandler<LogEventArgs> LogEvent;
}

public interface ILogListener : IDisposable
{
    void LogEvent(object sender, LogEventArgs eventArgs);
}

public class LogEventArgs(object data, LogLevel level, ILogSource source) : EventArgs
{
    public object Data { get; protected set; } = data;
    public LogLevel Level { get; protected set; } = level;
    public ILogSource Source { get; protected set; } = source;

    public override string ToString() => $"[{Level,-7}:{Source.SourceName,10}] {Data}";
    public string ToStringLine() => this + Environment.NewLine;
}

/// It reaches the peer's log whether or not it is among `Logger.Sources`.
public class ManualLogSource(string sourceName) : ILogSource
{
    public string SourceName { get; } = sourceName;

    public event EventHandler<LogEventArgs> LogEvent;

    public void Log(LogLevel level, object data)
    {
        Emulator.Log(level.GetHighestLevel().ToString(), SourceName, data);
        LogEvent?.Invoke(this, new(data, level, this));
    }

    public void LogFatal(object data) => Log(LogLevel.Fatal, data);
    public void LogError(object data) => Log(LogLevel.Error, data);
    public void LogWarning(object data) => Log(LogLevel.Warning, data);
    public void LogMessage(object data) => Log(LogLevel.Message, data);
    public void LogInfo(object data) => Log(LogLevel.Info, data);
    public void LogDebug(object data) => Log(LogLevel.Debug, data);
    public void Dispose() { }
}

public static class Logger
{
    sealed class Hub : System.Collections.ObjectModel.Collection<ILogSource>
    {
        public readonly List<ILogListener> Listeners = [];

        protected override void InsertItem(int index, ILogSource source)
        {
            source.LogEvent += Pass;
            base.InsertItem(index, source);
        }

        protected override void RemoveItem(int index)
        {
            this[index].LogEvent -= Pass;
            base.RemoveItem(index);
        }

        void Pass(object sender, LogEventArgs entry)
        {
            if (entry.Source is not ManualLogSource) Emulator.Log(entry.Level.ToString(), entry.Source.SourceName, entry.Data);
            foreach (var each in Listeners.ToArray()) each.LogEvent(sender, entry);
        }
    }

    public static ICollection<ILogSource> Sources => Process.State<Hub>();

    /// They hear the C# mods, and not the game.
    public static ICollection<ILogListener> Listeners => Process.State<Hub>().Listeners;

    public static ManualLogSource CreateLogSource(string sourceName)
    {
        var source = new ManualLogSource(sourceName);
        if (Process.IsRunning) Sources.Add(source);
        return source;
    }
}
