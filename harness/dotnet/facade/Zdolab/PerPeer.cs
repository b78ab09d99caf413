using System.Runtime.CompilerServices;

namespace Zdolab;

/// Like `Process.State`, but the threads that a peer's mods start can reach it too, and so can the builder.
static class PerPeer<T> where T : class, new()
{
    sealed class Anchor
    {
        public T Value;
    }

    // Only the process may hold it strongly, or its mods could never be unloaded.
    static readonly ConditionalWeakTable<MainThread, WeakReference<T>> All = [];
    static readonly T OutsideAnyPeer = new();

    public static T Value
    {
        get
        {
            if (MainThread.Inherited.Value is not { } peer) return OutsideAnyPeer;
            if (All.TryGetValue(peer, out var known) && known.TryGetTarget(out var value)) return value;
            var made = new T();
            All.AddOrUpdate(peer, new(made));
            if (Process.IsRunning) Process.State<Anchor>().Value = made;
            else MainThread.Post(() => Process.State<Anchor>().Value = made);
            return made;
        }
    }
}
