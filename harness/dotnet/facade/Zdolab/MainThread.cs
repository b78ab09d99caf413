using System.Collections.Concurrent;
using System.Threading;

namespace Zdolab;

/// Brings `await` continuations and other threads' posts back to a peer's frames, as Unity's context does.
public sealed class MainThread : SynchronizationContext
{
    internal static readonly AsyncLocal<MainThread> Inherited = new();

    readonly ConcurrentQueue<Action> posted = new();
    volatile bool closed;

    /// Work that Python has not yet been asked to run.
    internal volatile bool HasNews;

    public static void Post(Action action) => Inherited.Value?.Post(_ => action(), null);

    public override void Post(SendOrPostCallback callback, object state)
    {
        if (closed) return;
        posted.Enqueue(() => callback(state));
        HasNews = true;
    }

    public override SynchronizationContext CreateCopy() => this;

    internal void Drain()
    {
        try
        {
            for (var count = posted.Count; count > 0 && posted.TryDequeue(out var action); count--) action();
        }
        finally { HasNews = !posted.IsEmpty; }
    }

    internal void Close()
    {
        closed = true;
        posted.Clear();
    }
}
