using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace Zdolab;

/// Exceptions on their way between C# and Python. `errors.py` is the other side.
public static partial class Bridge
{
    const string PythonError = "zdolab.error";

    sealed record Origin(List<string> Frames, string Assembly);

    // A failed static constructor throws one exception again and again, and its trace grows each time.
    static readonly ConditionalWeakTable<Exception, Origin> Origins = [];

    public static object[] Describe(Exception error)
    {
        var cause = error;
        while (cause is TargetInvocationException or TypeInitializationException && cause.InnerException != null)
            cause = cause.InnerException;
        if (!Origins.TryGetValue(cause, out var origin) && (origin = OriginOf(cause)).Frames.Count > 0)
            Origins.AddOrUpdate(cause, origin);
        var original = cause.Data[PythonError] is int handle ? new Tagged("object", handle) : null;
        return [cause.GetType().Name, cause.Message, origin.Frames, origin.Assembly, new Opaque(error), original];
    }

    static Origin OriginOf(Exception error)
    {
        var frames = new StackTrace(error, true).GetFrames()
            .Where(each => each.GetMethod()?.Module.Assembly.IsCollectible == true).ToList();
        return new(frames.ConvertAll(Place), frames.FirstOrDefault()?.GetMethod().Module.Assembly.GetName().Name);
    }

    static string Place(StackFrame frame)
    {
        var method = $"{frame.GetMethod().DeclaringType?.Name}.{frame.GetMethod().Name}";
        return frame.GetFileName() is { } file ? $"{file.Split('/', '\\')[^1]}:{frame.GetFileLineNumber()} in {method}" : method;
    }

    /// The C# form of an exception that Python describes as [the type's name, the message, the exception].
    public static Exception ToException(object raw)
    {
        if (raw is not object[] parts) return (Exception)raw;
        var type = new[] { "System", "System.IO", "System.Collections.Generic" }
            .Select(space => Type.GetType($"{space}.{parts[0]}")).FirstOrDefault(each => each != null);
        var constructor = (type ?? typeof(InvalidOperationException)).GetConstructor([typeof(string), typeof(Exception)]);
        var error = (Exception)constructor.Invoke([parts[1], null]);
        if (parts[2] is RawReference original) error.Data[PythonError] = original.Handle;
        return error;
    }
}
