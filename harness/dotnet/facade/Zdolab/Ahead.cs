using System.Runtime.CompilerServices;

namespace Zdolab;

/// Code that changes nothing but its arguments and locals, or that calls `Ahead.Stop` before it does.
/// The linker works this out for simple methods of the facade, and takes this attribute's word for the others.
[AttributeUsage(AttributeTargets.All)]
public sealed class QuietAttribute : Attribute;

/// Tries out the coming frames of a process's scripts, to learn how many of them Python can skip. `dozing.py` is the
/// other side, and says why that is exact.
///
/// In a trial the game's answers are those that it last gave, and the mod can change nothing but fields, which are put
/// back afterwards. Before anything else the linker's `AheadProbes` has put a call of `Stop`.
public sealed class Ahead
{
    const int FieldsMax = 64, LapsMax = 1_000_000, FramesToShowIdleness = 32, FramesPerMilestone = 16;
    const double FixedStepSeconds = 0.02;

    /// One call on each frame. `Steps` is for a `FixedUpdate`: how many it had had as the trial began. `Slots` is for a patch.
    sealed record Turn(Callback Call, long? Steps, object[] Slots);

    sealed record Answer(int Member, object[] Arguments, object Value)
    {
        public bool IsUsed;
    }

    sealed record Change(object Owner, long Key, FieldInfo Field, object Before);

    /// What the fields in `changes` held after so many turns of a trial. Catching up can start from there.
    sealed record Milestone(long Turns, object[] Values);

    sealed class Stopped : Exception;

    [ThreadStatic] static Ahead trial;

    readonly Dictionary<int, Answer> answers = [];
    readonly Dictionary<long, FieldInfo> fields = [];
    readonly List<Change> changes = [];
    readonly List<Milestone> milestones = [];
    Answer[] standing;
    Turn[] turns;
    int timeMember, exactTimeMember, deltaTimeMember, frameCountMember;
    long firstFrame, frameMicroseconds, frame;
    double? fixedTime;
    bool isStopped, hasReadTheClock, isCatchingUp;

    public static bool IsOn => trial != null;

    /// What follows could not be taken back.
    [Quiet, MethodImpl(MethodImplOptions.NoInlining)]
    public static void Stop()
    {
        if (trial is not { } ahead) return;
        ahead.isStopped = true;
        Guard.Allow(0);  // The mod may catch this in a loop.
        throw new Stopped();
    }

    /// In a trial, only code that the linker has seen may run.
    public static void StopUnlessLinked(MethodInfo method)
    {
        if (!method.Module.Assembly.IsCollectible || method.DeclaringType is not { } owner) Stop();
        // A delegate may lead anywhere, and a boxed struct's fields are written with no probe.
        else if (owner.IsSubclassOf(typeof(Delegate)) || owner.IsValueType && !method.IsStatic) Stop();
    }

    /// A field is about to be written, or its address taken. `key` is as `Detours.KeyOf` gives it for the field's token.
    [Quiet, MethodImpl(MethodImplOptions.NoInlining)]
    public static void Keep(object owner, long key)
    {
        if (trial is not { isCatchingUp: false } ahead || ahead.Has(owner, key)) return;
        if (!ahead.fields.TryGetValue(key, out var field)) ahead.fields[key] = field = FieldOf(key);
        ahead.Add(owner, key, field);
    }

    static FieldInfo FieldOf(long key)
    {
        var modules = Process.Current.Assemblies.Select(each => each.ManifestModule);
        return modules.Where(each => Detours.KeyOf(each, (int)key) == key).ToList() is [var module]
            ? module.ResolveField((int)key) : null;
    }

    /// The same for a cell whose address the mod gets.
    internal static void KeepCell<T>(StrongBox<T> cell)
    {
        if (trial is { isCatchingUp: false } ahead && !ahead.Has(cell, 0)) ahead.Add(cell, 0, cell.GetType().GetField("Value"));
    }

    bool Has(object owner, long key)
    {
        foreach (var each in changes)
            if (each.Key == key && each.Owner == owner) return true;
        return false;
    }

    void Add(object owner, long key, FieldInfo field)
    {
        if (changes.Count == FieldsMax || field == null || owner == null && !field.IsStatic) Stop();
        changes.Add(new(owner, key, field, field.GetValue(owner)));
    }

    /// Python will watch this answer of a real frame under that number.
    internal static void Note(int number, int member, object[] arguments, object value) =>
        Process.State<Ahead>().answers[number] = new(member, arguments, value);

    /// In a trial, in place of a call to Python.
    internal static object Ask(int member, object[] arguments)
    {
        var ahead = trial;
        foreach (var each in ahead.standing)
            if (each.Member == member && Sameness.Of(each.Arguments, arguments))
            {
                each.IsUsed = true;
                return each.Value;
            }
        if (member == ahead.deltaTimeMember) return ahead.fixedTime == null ? ahead.frameMicroseconds / 1e6 : FixedStepSeconds;
        ahead.hasReadTheClock = true;
        if (member == ahead.frameCountMember) return ahead.frame;
        if (member != ahead.timeMember && member != ahead.exactTimeMember) Stop();
        return ahead.fixedTime ?? ahead.TimeOf(ahead.frame);
    }

    /// Gives how many frames are quiet, whether they need catching up on, and the numbers of the answers that they use.
    /// The frames are -1 if there is no end to them.
    internal object[] Try(object[] request)
    {
        static int Number(object raw) => (int)(long)raw;
        if (request is not [long first, long frameLength, long framesMax, object[] calls, object[] watched, object[] clockMembers])
            throw new ArgumentException("not what dozing.py sends");
        (firstFrame, frameMicroseconds) = (first, frameLength);
        turns = [.. calls.Cast<object[]>().Select(each => new Turn((Callback)each[0], (long?)each[1], (object[])each[2]))];
        var numbers = Array.ConvertAll(watched, Number);
        standing = Array.ConvertAll(numbers, each => answers[each]);
        answers.Clear();
        foreach (var (number, answer) in numbers.Zip(standing)) (answers[number], answer.IsUsed) = (answer, false);
        var clock = Array.ConvertAll(clockMembers, Number);
        (timeMember, exactTimeMember, deltaTimeMember, frameCountMember) = (clock[0], clock[1], clock[2], clock[3]);

        var frames = CountAndTakeBack(framesMax);
        standing = Array.FindAll(standing, each => each.IsUsed);
        return [frames, frames >= 0 && changes.Count > 0, numbers.Where(each => answers[each].IsUsed).ToArray()];
    }

    /// After a trial that found no end to the quiet frames, and some other call since: whether there is still none.
    internal bool IsStillIdle() => CountAndTakeBack(FramesToShowIdleness) < 0;

    long CountAndTakeBack(long framesMax)
    {
        changes.Clear();
        milestones.Clear();
        hasReadTheClock = false;
        var frames = Count(framesMax);
        // A field may have been kept under two assemblies' tokens, and the first has the oldest value.
        foreach (var each in Enumerable.Reverse(changes)) each.Field.SetValue(each.Owner, each.Before);
        return frames;
    }

    long Count(long framesMax)
    {
        long done = 0;
        Begin();
        try
        {
            // If every turn leaves all as it was, and none looks at the clock, they will always do the same.
            var untried = turns.ToHashSet(ReferenceEqualityComparer.Instance);
            var isStill = true;
            for (; done < framesMax * turns.Length; done++)
            {
                var hasRun = Run(done);
                if (isStopped) break;
                if ((done + 1) % (FramesPerMilestone * turns.Length) == 0)
                    milestones.Add(new(done + 1, [.. changes.Select(each => each.Field.GetValue(each.Owner))]));
                isStill = isStill && !hasReadTheClock
                    && changes.TrueForAll(each => Sameness.OfField(each.Field, each.Before, each.Field.GetValue(each.Owner)));
                if (isStill && hasRun && untried.Remove(turns[done % turns.Length]) && untried.Count == 0) return -1;
            }
        }
        catch (Exception) { isStopped = true; }  // The real frame will throw it again.
        finally { End(); }
        return done / turns.Length;
    }

    /// Makes the first `count` turns of the last trial real.
    internal void CatchUp(long count)
    {
        var start = milestones.FindLast(each => each.Turns <= count) ?? new(0, []);
        foreach (var (each, value) in changes.Zip(start.Values)) each.Field.SetValue(each.Owner, value);
        Begin();
        isCatchingUp = true;
        try
        {
            for (var done = start.Turns; done < count; done++) Run(done);
        }
        finally { End(); }
    }

    void Begin()
    {
        (trial, isStopped) = (this, false);
        Guard.Allow(LapsMax);
    }

    void End()
    {
        (trial, isCatchingUp, fixedTime) = (null, false, null);
        OpenCalls.Taken();
    }

    /// False if a `FixedUpdate` had no step due.
    bool Run(long number)
    {
        var (frames, index) = Math.DivRem(number, turns.Length);
        var turn = turns[index];
        frame = firstFrame + frames;
        if (turn.Steps == null)
        {
            // A patch gives what it has changed in the call.
            if (turn.Call(turn.Slots) is not System.Collections.ICollection { Count: 0 } && turn.Slots != null) Stop();
            return true;
        }
        var (first, last) = (1 + (frames == 0 ? turn.Steps.Value : StepsBy(frame - 1)), StepsBy(frame));
        for (var step = first; step <= last; step++)
        {
            fixedTime = step * FixedStepSeconds;
            turn.Call(null);
        }
        fixedTime = null;
        return first <= last;
    }

    double TimeOf(long someFrame) => someFrame * frameMicroseconds / 1e6;

    long StepsBy(long someFrame) => (long)(TimeOf(someFrame) / FixedStepSeconds);
}
