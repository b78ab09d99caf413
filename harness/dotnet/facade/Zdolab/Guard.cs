using System.Runtime.CompilerServices;

namespace Zdolab;

/// Turns what would end or hang the whole test process into an exception in the one handler. The linker adds the calls.
[Quiet]
public static class Guard
{
    // A count and not a time, so that a run does not depend on the machine. It is some seconds' work.
    const int LapsMax = 200_000_000;

    [ThreadStatic] static int laps;

    /// Called as the game hands control to a mod.
    public static void Reset() => laps = 0;

    internal static void Allow(int count) => laps = LapsMax - count;

    /// Called on each jump backwards. It goes on throwing, since the loop may catch everything.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Loop()
    {
        if (++laps < LapsMax) return;
        Ahead.Stop();  // A trial has fewer laps than a frame, so the mod must not take this for its own.
        laps = Process.IsRunning ? LapsMax : 0;
        if (Process.IsRunning) throw new TimeoutException($"a loop went round {LapsMax:N0} times in one frame, which would freeze the game");
    }

    public static void Stack()
    {
        if (RuntimeHelpers.TryEnsureSufficientExecutionStack()) return;
        Ahead.Stop();
        throw new InsufficientExecutionStackException("the stack overflowed; a method probably calls itself without end");
    }
}
