namespace Zdolab;

/// The C# face of one Python object. A process has one for each, so reference equality holds.
public abstract class Remote
{
    public int RemoteHandle { get; internal set; }

    public override int GetHashCode() => RemoteHandle;

    /// False for a placeholder, or for what a mod made with `new`: Python has no such object.
    public bool IsBacked
    {
        [Quiet]
        get
        {
            if (RemoteHandle != 0) return true;
            if (Ahead.IsOn && !Open.IsInert(GetType())) Ahead.Stop();
            return TryBack();
        }
    }

    /// A class that can make its Python object on first use does so here, with `Process.Bind`.
    protected virtual bool TryBack() => false;

    /// A second face for the same object.
    protected T Alias<T>() where T : Remote, new() => new() { RemoteHandle = RemoteHandle };
}

/// C# code that Python can call. The arguments are raw: `Values.To` gives them a type.
public delegate object Callback(object[] arguments);

/// Any C# object, sent to Python to be kept and given back.
public sealed record Opaque(object Value);

/// A value that Python builds from a tag and some fields; see `wire.py`.
public sealed record Tagged(string Tag, params object[] Fields);

/// An object of the mod's own that Python must be able to use, such as a socket.
public static class Adapters
{
    public static readonly List<Func<object, Tagged>> All = [];
}

/// An argument from Python that must not be given a type yet.
public sealed record Raw(object Value);
