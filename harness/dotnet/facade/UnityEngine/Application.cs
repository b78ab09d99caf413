using Zdolab;

namespace UnityEngine;

public static partial class Time
{
    public static float unscaledTime => time;
    public static double unscaledTimeAsDouble => timeAsDouble;
    public static float realtimeSinceStartup => time;
    public static double realtimeSinceStartupAsDouble => timeAsDouble;
    public static float unscaledDeltaTime => deltaTime;
    public static float smoothDeltaTime => deltaTime;
    public static float fixedDeltaTime => 0.02f;
    public static float fixedUnscaledDeltaTime => fixedDeltaTime;
    public static float fixedTime => (float)fixedTimeAsDouble;
    public static double fixedTimeAsDouble => Math.Floor(timeAsDouble / 0.02 + 1e-6) * 0.02;

    public static float timeScale
    {
        get => 1;
        set
        {
            if (value != 1) Emulator.NoteGap("changing Time.timeScale");
        }
    }
}

public class Debug
{
    const string Source = "Unity Log";

    public static bool isDebugBuild => false;

    public static void Log(object message) => Emulator.Log("Info", Source, message);
    public static void LogWarning(object message) => Emulator.Log("Warning", Source, message);
    public static void LogError(object message) => Emulator.Log("Error", Source, message);
    public static void Log(object message, Object context) => Log(message);
    public static void LogWarning(object message, Object context) => LogWarning(message);
    public static void LogError(object message, Object context) => LogError(message);
    public static void LogFormat(string format, params object[] args) => Log(string.Format(format, args));
    public static void LogWarningFormat(string format, params object[] args) => LogWarning(string.Format(format, args));
    public static void LogErrorFormat(string format, params object[] args) => LogError(string.Format(format, args));
    public static void LogException(Exception exception, Object context) => LogException(exception);

    public static void LogException(Exception exception) =>
        Emulator.Guarded("Debug.LogException", _ => throw new TargetInvocationException(exception));
}

public enum RuntimePlatform
{
    OSXEditor = 0, OSXPlayer = 1, WindowsPlayer = 2, WindowsEditor = 7, IPhonePlayer = 8, Android = 11, LinuxPlayer = 13,
    LinuxEditor = 16, LinuxServer = 43, WindowsServer = 44, OSXServer = 45,
}

public enum LogType { Error, Assert, Warning, Log, Exception }
public enum StackTraceLogType { None, ScriptOnly, Full }

public class Application
{
    public static bool isBatchMode => Emulator.IsDedicated();
    public static bool isPlaying => true;
    public static bool isEditor => false;
    public static bool isFocused => !isBatchMode;
    public static RuntimePlatform platform => RuntimePlatform.WindowsPlayer;
    public static string productName => "Valheim";
    public static string companyName => "IronGate";
    public static string dataPath => Path.Combine(Emulator.RealFolder(), isBatchMode ? "valheim_server_Data" : "valheim_Data");
    public static string persistentDataPath => Path.Combine(Emulator.RealFolder(), "saves");

    public static int targetFrameRate
    {
        get => Mathf.RoundToInt(1 / Time.deltaTime);
        set
        {
            if (value != targetFrameRate) Emulator.NoteGap("changing Application.targetFrameRate");
        }
    }

    [Inert] public static void OpenURL(string url) { }
    [Inert] public static void SetStackTraceLogType(LogType logType, StackTraceLogType stackTraceType) { }
}

public sealed class SystemInfo
{
    /// Mods use this to tell a dedicated server.
    public static Rendering.GraphicsDeviceType graphicsDeviceType =>
        Emulator.IsDedicated() ? Rendering.GraphicsDeviceType.Null : Rendering.GraphicsDeviceType.Direct3D11;

    /// The same on every computer, so that a run repeats.
    public static int processorCount => 4;
    public static int systemMemorySize => 16384;
}

/// The values last as long as the process.
public class PlayerPrefs
{
    sealed class Stored : Dictionary<string, object>;

    static T Get<T>(string key, T otherwise) => Process.State<Stored>().GetValueOrDefault(key) is T value ? value : otherwise;

    public static int GetInt(string key) => Get(key, 0);
    public static int GetInt(string key, int defaultValue) => Get(key, defaultValue);
    public static float GetFloat(string key) => Get(key, 0f);
    public static float GetFloat(string key, float defaultValue) => Get(key, defaultValue);
    public static string GetString(string key) => Get(key, "");
    public static string GetString(string key, string defaultValue) => Get(key, defaultValue);
    public static void SetInt(string key, int value) => Process.State<Stored>()[key] = value;
    public static void SetFloat(string key, float value) => Process.State<Stored>()[key] = value;
    public static void SetString(string key, string value) => Process.State<Stored>()[key] = value;
    public static bool HasKey(string key) => Process.State<Stored>().ContainsKey(key);
    public static void DeleteKey(string key) => Process.State<Stored>().Remove(key);
    public static void Save() { }
}
