// The expected values are what HarmonyX 2.9.0 gave on Mono for patches of the same shapes.

/// Which classes are accepted, and for which methods.
static class Applying
{
    public static string[][] Cases() => Rules.TryPatches(typeof(Applying), () =>
    {
        ZNet.instance.SetNetTime(100);
        ZNet.instance.IsAllowed("host", "name");
    });

    [Gives("cleanup")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class PrepareDeclines
    {
        static bool Prepare() => false;
        static void Prefix() => Note("before");
        static void Cleanup() => Note("cleanup");
    }

    [Gives("in/ in/SetNetTime out/SetNetTime out/")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class PrepareForTheClassAndForEachOriginal
    {
        static void Prepare(MethodBase original) => Note("in", original?.Name);
        static void Prefix() { }
        static void Postfix() { }
        static void Cleanup(MethodBase original) => Note("out", original?.Name);
    }

    [Gives("SetNetTime")]
    [HarmonyPatch]
    class ChosenByCode
    {
        static MethodBase TargetMethod() => AccessTools.Method(typeof(ZNet), "SetNetTime");
        [HarmonyPrefix] static void Log(MethodBase __originalMethod) => Note(__originalMethod.Name);
    }

    [Gives(Refused)]
    [HarmonyPatch]
    class NothingChosen
    {
        static MethodBase TargetMethod() => null;
        static void Prefix() => Note("before");
    }

    [Gives(Refused)]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class ChosenAndNamed
    {
        static MethodBase TargetMethod() => AccessTools.Method(typeof(ZNet), "SetNetTime");
        static void Prefix() => Note("before");
    }

    [Gives(Refused)]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class NotStatic
    {
        void Prefix() { }
    }

    [Gives(Refused)]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class PrefixReturnsANumber
    {
        static int Prefix() => 0;
    }

    [Gives(Refused)]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class PostfixOfAVoidMethodReturns
    {
        static bool Postfix() => true;
    }

    [Gives(Refused)]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class ResultOfAVoidMethod
    {
        static void Prefix(ref bool __result) { }
    }

    [Gives(Refused)]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class MisspeltParameter
    {
        static void Prefix(double tmie) { }
    }

    [Gives(Refused)]
    [HarmonyPatch(typeof(ZNet), "SetNettime")]
    class MisspeltMethod
    {
        static void Prefix() => Note("before");
    }

    [Gives(Refused)]
    [HarmonyPatch(typeof(ZRoutedRpc), "InvokeRoutedRPC")]
    class AmbiguousRpc
    {
        static void Prefix() => Note("before");
    }

    [Gives(Refused)]
    [HarmonyPatch(typeof(ZDOMan), "ForceSendZDO")]
    class AmbiguousSend
    {
        static void Prefix() => Note("before");
    }

    [Gives("before")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime", typeof(double))]
    class ByExactTypes
    {
        static void Prefix() => Note("before");
    }

    [Gives("before")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime", typeof(float))]
    class ByTypesThatWiden
    {
        static void Prefix() => Note("before");
    }

    [Gives("SetNetTime IsAllowed")]
    [HarmonyPatch(typeof(ZNet))]
    class TwoNamesUnderAClass
    {
        [HarmonyPrefix, HarmonyPatch("SetNetTime"), HarmonyPatch("IsAllowed")]
        static void Log(MethodBase __originalMethod) => Note(__originalMethod.Name);
    }

    [Gives("SetNetTime")]
    class TargetInTwoAttributes
    {
        [HarmonyPrefix, HarmonyPatch(typeof(ZNet)), HarmonyPatch("SetNetTime")]
        static void Log(MethodBase __originalMethod) => Note(__originalMethod.Name);
    }

    [Gives("IsAllowed")]
    class LastOfTwoLooseNamesWins
    {
        [HarmonyPrefix, HarmonyPatch(typeof(ZNet)), HarmonyPatch("SetNetTime"), HarmonyPatch("IsAllowed")]
        static void Log(MethodBase __originalMethod) => Note(__originalMethod.Name);
    }

    [Gives("")]
    class NoKindIsNoPatch
    {
        [HarmonyPatch(typeof(ZNet), "SetNetTime")]
        static void Log(MethodBase __originalMethod) => Note(__originalMethod.Name);
    }
}
