using System.Collections.Concurrent;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Zdolab;

/// The two doors between C# and Python: `Enter` comes in, `Call` goes out. `runtime.py` is the other side.
public static unsafe partial class Bridge
{
    // An unloaded context is freed only by a collection, which so small a heap would seldom cause.
    const int ClosesPerCollection = 16;

    enum Request { Open, Close, Static, Callback, Drain, TryAhead, CatchUp, IsStillIdle }

    /// What a call has done to the game.
    enum Outcome { MaybeChanged, Unchanged, Failed }

    static readonly ConcurrentDictionary<int, Process> Processes = [];
    static delegate* unmanaged[Cdecl]<int, byte*, byte*> python;
    static int closes;
    [ThreadStatic] static Action deferred;

    /// Swaps function pointers with Python.
    public static int Start(IntPtr slot, int size)
    {
        python = (delegate* unmanaged[Cdecl]<int, byte*, byte*>)*(IntPtr*)slot;
        *(IntPtr*)slot = (IntPtr)(delegate* unmanaged[Cdecl]<int, byte*, byte*>)&Enter;
        // On a thread that a mod started, an exception would otherwise end Python too.
        ExceptionHandling.SetUnhandledExceptionHandler(error =>
        {
            MainThread.Post(() => ExceptionDispatchInfo.Throw(error));
            return true;
        });
        Console.SetOut(new ConsoleLog());
        return 0;
    }

    [UnmanagedCallersOnly(CallConvs = [typeof(System.Runtime.CompilerServices.CallConvCdecl)])]
    static byte* Enter(int id, byte* message)
    {
        if (!Processes.TryGetValue(id, out var process)) return Begin(id, (object[])Wire.Read(null, ref message));
        var (outer, outerContext, outerThread) = (Process.Running, SynchronizationContext.Current, MainThread.Inherited.Value);
        var outerStatics = process.Mods.Enter(process.Statics);
        var loans = Loans.Begin();
        var site = Site.Current;
        Site.Current = null;
        try
        {
            Process.Running = process;
            process.Answers.Outdate();
            if (outer == null) Guard.Reset();
            SynchronizationContext.SetSynchronizationContext(MainThread.Inherited.Value = process.MainThread);
            var result = Serve(process, (object[])Wire.Read(process, ref message));
            Loans.Settle();
            Sweep(process);
            return Wire.Write(process, new object[] { process.MainThread.HasNews, result });
        }
        catch (Exception error)
        {
            try
            {
                RunDeferred();
                Loans.Settle();
            }
            catch (Exception) { }  // The first error is the one to tell.
            return Wire.Write(process, new object[] { process.MainThread.HasNews, null, Describe(error) });
        }
        finally
        {
            process.Answers.Outdate();
            Loans.End(loans);
            Site.Current = site;
            Process.Running = outer;
            SynchronizationContext.SetSynchronizationContext(outerContext);
            MainThread.Inherited.Value = outerThread;
            process.Mods.Leave(outerStatics);
        }
    }

    /// A process's first message says what is installed.
    static byte* Begin(int id, object[] message)
    {
        var process = Processes[id] = new Process(id, Values.To<string[][]>(message[0]), (bool)message[1]);
        return Wire.Write(process, null);
    }

    static object Serve(Process process, object[] message)
    {
        foreach (long released in (object[])message[3]) process.Kept.Remove((int)released);
        var arguments = (object[])message[2];
        switch ((Request)(long)message[0])
        {
            case Request.Open:
                process.Open((string)arguments[0]);
                Lines.Attach((int)(long)arguments[1], (long)arguments[2]);
                if (arguments[3] is string gameMembers) Open.ReadGameMembers(gameMembers);
                return null;
            case Request.TryAhead:
                return Process.State<Ahead>().Try(arguments);
            case Request.IsStillIdle:
                return Process.State<Ahead>().IsStillIdle();
            case Request.CatchUp:
                Process.State<Ahead>().CatchUp((long)arguments[0]);
                return null;
            case Request.Callback:
                return ((Callback)message[1])(arguments);
            case Request.Static:
                var name = (string)message[1];
                var method = Process.FindType(name[..name.LastIndexOf('.')]).GetMethod(name[(name.LastIndexOf('.') + 1)..]);
                return Invoke(method, null, Typed(method, arguments));
            case Request.Drain:
                process.MainThread.Drain();
                return null;
            default:
                Processes.TryRemove(process.Id, out _);
                if (process.Close() && Interlocked.Increment(ref closes) % ClosesPerCollection == 0) GC.Collect();
                return null;
        }
    }

    /// Has `action` run before Python next hears anything, so that Python cannot tell that it was late.
    public static void Defer(Action action)
    {
        _ = Process.Current;  // On another thread it would never run.
        RunDeferred();
        deferred = action;
    }

    internal static void RunDeferred()
    {
        if (deferred is not { } action) return;
        deferred = null;
        action();
    }

    static void Sweep(Process process)
    {
        if (!process.Faces.IsSweepDue) return;
        process.Answers.Clear();
        if (process.Faces.Sweep() is { Length: > 0 } gone) Emulator.Forget(gone);
    }

    public static object[] Typed(MethodBase method, object[] raw) =>
        [.. method.GetParameters().Select((parameter, index) => Values.To(raw[index], parameter.ParameterType))];

    public static object Invoke(MethodBase method, object target, object[] arguments) =>
        method.Invoke(target, BindingFlags.DoNotWrapExceptions, null, arguments, null);

    /// A delegate of any shape, as something that Python can call.
    public static Callback Wrap(Delegate handler)
    {
        var invoke = handler.GetType().GetMethod("Invoke");
        return arguments => Invoke(invoke, handler, Typed(invoke, arguments));
    }

    /// Runs the member with this number in `declarations.py`'s table. The result is raw.
    [Quiet]
    public static object Call(int member, params object[] arguments)
    {
        if (Ahead.IsOn) return Ahead.Ask(member, arguments);
        Loans.BeforeCall();
        Sweep(Process.Current);
        return Read(member, arguments);
    }

    /// Like `Call`, for what changes nothing.
    public static object Read(int member, params object[] arguments)
    {
        if (Ahead.IsOn) return Ahead.Ask(member, arguments);
        var process = Process.Current;
        RunDeferred();
        if (process.Answers.TryGet(member, arguments, out var known)) return known;
        var at = python(process.Id, Wire.Write(process, (object[])[member, Site.Current, .. arguments]));
        GC.KeepAlive(arguments);
        if (at == null) throw new OperationCanceledException("Python was interrupted");
        var reply = (object[])Wire.Read(process, ref at);
        var (answer, outcome) = (reply[0], (Outcome)(long)reply[1]);
        if (outcome == Outcome.Unchanged) process.Answers.Keep(member, arguments, answer);
        else process.Answers.Outdate();
        if (outcome == Outcome.Failed) ExceptionDispatchInfo.Throw(ToException(answer));
        if (reply is [_, _, long watchedAs]) Ahead.Note((int)watchedAs, member, arguments, answer);
        return answer;
    }
}
