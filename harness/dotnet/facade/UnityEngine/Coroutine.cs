using System.Collections;
using Zdolab;

namespace UnityEngine;

public class YieldInstruction;
public sealed class WaitForEndOfFrame : YieldInstruction;
public sealed class WaitForFixedUpdate : YieldInstruction;

public sealed class WaitForSeconds(float seconds) : YieldInstruction
{
    internal readonly float Seconds = seconds;
}

public abstract class CustomYieldInstruction : IEnumerator
{
    public abstract bool keepWaiting { get; }
    public object Current => null;
    public bool MoveNext() => keepWaiting;
    public virtual void Reset() { }
}

public sealed class WaitUntil(Func<bool> predicate) : CustomYieldInstruction
{
    public override bool keepWaiting =>
    !predicate();
}
public sealed class WaitWhile(Func<bool> predicate) : CustomYieldInstruction { public override bool keepWaiting => predicate(); }

public class WaitForSecondsRealtime(float time) : CustomYieldInstruction
{
    double? until;

    public float waitTime { get; set; } = time;
    public override bool keepWaiting =>
        (until = Time.timeAsDouble < (until ??= Time.timeAsDouble + waitTime) ? until : null) != null;
}

public sealed class Coroutine : YieldInstruction
{
    // Any wait lasts at least until the next frame.
    const double ShortestWait = 1e-6;

    internal readonly IEnumerator Routine;
    internal readonly string Method;
    readonly MonoBehaviour owner;
    readonly Stack<IEnumerator> stack = [];
    readonly string title;
    Coroutine waiter;
    bool isOver;

    internal Coroutine(MonoBehaviour owner, IEnumerator routine, string method)
    {
        (this.owner, Routine, Method) = (owner, routine, method);
        title = routine.GetType().Name.Split('<', '>').FirstOrDefault(each => each != "");
        stack.Push(routine);
        owner.Coroutines.Add(this);
        Emulator.Guarded(title, Step);
    }

    internal void Stop()
    {
        isOver = true;
        owner.Coroutines.Remove(this);
    }

    object Step(object[] _)
    {
        try { while (!isOver && stack.Count > 0 && Advance()) { } }
        catch
        {
            Stop();
            throw;
        }
        if (isOver || stack.Count > 0) return null;
        Stop();
        if (waiter != null && waiter.owner) Emulator.Guarded(waiter.title, waiter.Step);
        return null;
    }

    /// Whether to go on in this frame.
    bool Advance()
    {
        if (!stack.Peek().MoveNext()) return stack.Pop() != null;
        switch (stack.Peek().Current)
        {
            case IEnumerator inner:
                stack.Push(inner);
                return true;
            case Coroutine { isOver: false } child:
                child.waiter = this;
                return false;
            case var _ when !owner:
                return false;
            case WaitForEndOfFrame:
                Engine.AtEndOfFrame(owner.TimerOwner, Step, title);
                return false;
            case var wait:
                var seconds = Math.Max((wait as WaitForSeconds)?.Seconds ?? 0, ShortestWait);
                Emulator.Schedule(owner.TimerOwner, Step, title, seconds, 0);
                return false;
        }
    }
}
