// The expected values are what HarmonyX 2.9.0 gave on Mono for patches of the same shapes.

/// Each case sets the time, which was 1, to 100, and notes what it then is.
static class Running
{
    public static string[][] Cases() => Rules.TryPatches(typeof(Running), SetTime);

    public static void SetTime()
    {
        ZNet.instance.SetNetTime(100);
        Note(Math.Round(ZNet.instance.GetTimeSeconds()));
    }

    [Gives("second/False after/False 1")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class EveryPrefixRuns
    {
        [HarmonyPrefix, HarmonyPriority(Priority.High)] static bool Skip() => false;
        static void Prefix(bool __runOriginal) => Note("second", __runOriginal);
        static void Postfix(bool __runOriginal) => Note("after", __runOriginal);
    }

    [Gives("1")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class RunOriginalSwitchedOff
    {
        static void Prefix(ref bool __runOriginal) => __runOriginal = false;
    }

    [Gives("100")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class RunOriginalSwitchedBackOn
    {
        [HarmonyPrefix, HarmonyPriority(Priority.High)] static bool Skip() => false;
        static void Prefix(ref bool __runOriginal) => __runOriginal = true;
    }

    [Gives("7 7")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class ArgumentByReference
    {
        static void Prefix(ref double time) => time = 7;
        static void Postfix(double time) => Note(time);
    }

    [Gives("100")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class ArgumentByValue
    {
        static void Prefix(double time) => time = 7;
    }

    [Gives("100")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class ArgumentArrayIsACopy
    {
        static void Prefix(object[] __args) => __args[0] = 7.0;
    }

    [Gives("8")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class ArgumentByNumber
    {
        static void Prefix(ref double __0) => __0 = 8;
    }

    [Gives("9")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class ArgumentByAlias
    {
        static void Prefix([HarmonyArgument("time")] ref double seconds) => seconds = 9;
    }

    [Gives("3 100")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class State
    {
        static void Prefix(out int __state) => __state = 3;
        static void Postfix(int __state) => Note(__state);
    }

    [Gives("55")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class Field
    {
        static void Postfix(ref double ___m_netTime) => ___m_netTime = 55;
    }

    [Gives("1st 2nd 3rd 4th 100")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class PostfixesByPriorityThenAsWritten
    {
        [HarmonyPostfix, HarmonyPriority(Priority.Last)] static void Fourth() => Note("4th");
        [HarmonyPostfix] static void Second() => Note("2nd");
        [HarmonyPostfix] static void Third() => Note("3rd");
        [HarmonyPostfix, HarmonyPriority(Priority.First)] static void First() => Note("1st");
    }

    [Gives("InvalidOperationException 1")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class FinalizerSwallows
    {
        static void Prefix() => throw new InvalidOperationException();
        static void Postfix() => Note("after");
        [HarmonyFinalizer] static void Look(Exception __exception) => Note(__exception.GetType().Name);
        static Exception Finalizer() => null;
    }

    [Gives("finally InvalidOperationException")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class VoidFinalizerLetsItThrough
    {
        static void Postfix() => throw new InvalidOperationException();
        static void Finalizer() => Note("finally");
    }

    [Gives("FormatException")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class FinalizerReplaces
    {
        static void Prefix() => throw new InvalidOperationException();
        static Exception Finalizer() => new FormatException();
    }

    [Gives("1")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class ThrowingFinalizerIsPassedOver
    {
        static void Prefix() => throw new InvalidOperationException();
        [HarmonyFinalizer, HarmonyPriority(Priority.High)] static void Fail() => throw new FormatException();
        static Exception Finalizer() => null;
    }

    [Gives("100")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class WrapSafe
    {
        [HarmonyWrapSafe] static void Prefix() => throw new InvalidOperationException();
    }
}

/// Each case asks whether a player is allowed, which is so.
static class Results
{
    public static string[][] Cases() => Rules.TryPatches(typeof(Results), () => Note(ZNet.instance.IsAllowed("host", "name")));

    [Gives("False")]
    [HarmonyPatch(typeof(ZNet), "IsAllowed")]
    class SkippingLeavesTheDefault
    {
        static bool Prefix() => false;
    }

    [Gives("True")]
    [HarmonyPatch(typeof(ZNet), "IsAllowed")]
    class OriginalOverwritesAPrefixsResult
    {
        static void Prefix(ref bool __result) => __result = false;
    }

    [Gives("True")]
    [HarmonyPatch(typeof(ZNet), "IsAllowed")]
    class ResultByValue
    {
        static void Postfix(bool __result) => __result = false;
    }

    [Gives("True False")]
    [HarmonyPatch(typeof(ZNet), "IsAllowed")]
    class PassingThroughComesLast
    {
        [HarmonyPostfix, HarmonyPriority(Priority.First)] static bool Negate(bool allowed) => !allowed;
        static void Postfix(bool __result) => Note(__result);
    }

    [Gives("host/other True")]
    [HarmonyPatch(typeof(ZNet), "IsAllowed")]
    class TextByReference
    {
        static void Prefix(ref string playerName) => playerName = "other";
        static void Postfix(string hostName, string playerName) => Note(hostName, playerName);
    }

    [Gives(Refused)]
    [HarmonyPatch(typeof(ZNet), "IsAllowed")]
    class ResultOfAnotherType
    {
        static void Postfix(ref string __result) { }
    }

    [Gives(Refused)]
    [HarmonyPatch(typeof(ZNet), "IsAllowed")]
    class PassingThroughNothing
    {
        static bool Postfix() => false;
    }
}
