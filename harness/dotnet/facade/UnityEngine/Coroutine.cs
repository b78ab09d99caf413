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
    public override bool keepWaiting => !Coroutine.Holds(predicate);
}

public sealed class WaitWhile(Func<bool> predicate) : CustomYieldInstruction
{
    public override bool keepWaiting => Coroutine.Holds(predicate);
}

public class WaitForSecondsRealtime(float time) : CustomYieldInstruction
{
    double? until;

    public float waitTime { get; set; } = time;

    public override bool keepWaiting
    {
        get
        {
            if (Time.timeAsDouble < until) return true;
            Ahead.Stop();
            until = until == null && waitTime > 0 ? Time.timeAsDouble + waitTime : null;
            return until != null;
        }
    }
}

public sealed class Coroutine : YieldInstruction
{
    internal readonly IEnumerator Routine;
    internal readonly string Method;
    readonly MonoBehaviour owner;
    readonly Stack<IEnumerator> stack = [];
    readonly string title;
    Coroutine waiter;
    bool isOver;

    /// While it waits one frame after another, a single timer serves. Python can skip its quiet frames, as an `Update`'s.
    Timer eachFrame;

    internal Coroutine(MonoBehaviour owner, IEnumerator routine, string method)
    {
        (this.owner, Routine, Method) = (owner, routine, method);
        title = routine.GetType().Name.Split('<', '>').FirstOrDefault(each => each != "");
        stack.Push(routine);
        owner.Coroutines.Add(this);
        Emulator.Guarded(title, Step);
    }

    internal static bool Holds(Func<bool> predicate)
    {
        if (Ahead.IsOn)
            foreach (var each in Delegate.EnumerateInvocationList(predicate)) Ahead.StopUnlessLinked(each.Method);
        return predicate();
    }

    internal void Stop()
    {
        LeaveFrames();
        isOver = true;
        owner.Coroutines.Remove(this);
    }

    void LeaveFrames()
    {
        Ahead.Stop();
        eachFrame?.Cancel();
        eachFrame = null;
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
        var routine = stack.Peek();
        if (!CanBeTriedOut(routine)) Ahead.Stop();
        var goesOn = routine.MoveNext();
        var wait = goesOn ? routine.Current : null;
        if (goesOn && IsOneFrame(wait) && owner && !isOver)
        {
            if (eachFrame == null) eachFrame = Engine.OnEachFrame(owner.TimerOwner, Step, title);
            return false;
        }
        LeaveFrames();
        if (!goesOn) return stack.Pop() != null;
        switch (wait)
        {
            case IEnumerator inner:
                stack.Push(inner);
                return true;
            case Coroutine { isOver: false } child:
                child.waiter = this;
                break;
            case WaitForEndOfFrame when owner:
                Engine.AtEndOfFrame(owner.TimerOwner, Step, title);
                break;
            case WaitForSeconds timed when owner:
                Engine.ResumeAfter(owner.TimerOwner, Step, title, timed.Seconds);
                break;
        }
        return false;
    }

    static bool IsOneFrame(object wait) => wait is not (IEnumerator or Coroutine { isOver: false } or WaitForEndOfFrame or WaitForSeconds);

    static bool CanBeTriedOut(IEnumerator routine) =>
        routine is CustomYieldInstruction || routine.GetType() is { IsCollectible: true, IsGenericType: false, BaseType: var parent } && parent == typeof(object);
}
