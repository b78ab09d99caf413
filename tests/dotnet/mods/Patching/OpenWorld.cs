/// Patches on the methods of a mod.
static class OwnMethods
{
    class Forge
    {
        int heat = 5;

        public virtual int Strike(int force, ref string sound)
        {
            ArgumentOutOfRangeException.ThrowIfZero(force);
            sound += "clang";
            return force * heat;
        }
    }

    static void Strike(int force)
    {
        var sound = "";
        Note(new Forge().Strike(force, ref sound), sound);
    }

    public static string[][] Cases() => Rules.TryPatches(typeof(OwnMethods), () => Strike(2));

    [Gives("10/clang")]
    class NoPatch;

    [Gives("22/big clang!")]
    [HarmonyPatch(typeof(Forge), "Strike")]
    class ArgumentsFieldsAndResult
    {
        static void Prefix(ref int force, ref string sound, ref int ___heat) => (force, sound, ___heat) = (3, "big ", 7);
        static void Postfix(ref int __result, ref string sound) => (__result, sound) = (__result + 1, sound + "!");
    }

    [Gives("4/")]
    [HarmonyPatch(typeof(Forge), "Strike")]
    class SkippedByTheHigherPriority
    {
        static void Prefix(ref int __result) => __result *= 2;
        [HarmonyPrefix, HarmonyPriority(Priority.High)] static bool Skip(ref int __result) => (__result = 2) == 0;
    }

    [Gives("0/")]
    [HarmonyPatch(typeof(Forge), "Strike")]
    class FinalizerSwallows
    {
        static void Prefix(ref int force) => force = 0;
        static Exception Finalizer() => null;
    }

    [Gives("500/")]
    [HarmonyPatch(typeof(Forge), "Strike")]
    class Reversed
    {
        [HarmonyReversePatch]
        static int Original(Forge forge, int force, ref string sound) =>
            throw new NotImplementedException();

        static bool Prefix(Forge __instance, ref int __result)
        {
            var unheard = "";
            __result = Original(__instance, 100, ref unheard);
            return false;
        }
    }

    [Gives(Refused)]
    [HarmonyPatch(typeof(Forge), "Quench")]
    class NoSuchMethod
    {
        static void Prefix() { }
    }

    [Gives(Refused)]
    [HarmonyPatch(typeof(Forge), "Strike")]
    class NoSuchParameter
    {
        static void Prefix(int weight) { }
    }
}

/// Patches that reach into the emulator in less usual ways. Each case sets the time to 100.
static class Emulated
{
    public static string[][] Cases() => Rules.TryPatches(typeof(Emulated), () =>
    {
        Running.SetTime();
        ZRoutedRpc.instance.InvokeRoutedRPC(ZNet.GetUID(), "Echo", 3, "three");
    });

    [Gives("before 50")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class ReversedPassesEveryPatch
    {
        [HarmonyReversePatch] static void Original(ZNet net, double time) => throw new NotImplementedException();
        static void Prefix() => Note("before");
        static void Postfix(ZNet __instance) => Original(__instance, 50);
    }

    [Gives("1/0 100")]
    [HarmonyPatch(typeof(ZNet), "SetNetTime")]
    class FieldAndArgumentThatWeLack
    {
        static void Prefix(ref int ___m_sundials) => ___m_sundials++;
        static void Postfix(int ___m_sundials, int leapDays) => Note(___m_sundials, leapDays);
    }

    [Gives("100")]
    [HarmonyPatch(typeof(ZNet), "WindTheClock")]
    class MethodThatWeLack
    {
        static void Prefix() => Note("before");
    }

    [Gives("100 Int32/three 4/three")]
    [HarmonyPatch(typeof(ZRoutedRpc), "InvokeRoutedRPC", typeof(long), typeof(ZDOID), typeof(string), typeof(object[]))]
    class ArgumentsOfAnRpc
    {
        static void Prepare(MethodBase original)
        {
            if (original != null) ZRoutedRpc.instance.Register<int, string>("Echo", (_, number, text) => Note(number, text));
        }

        static void Prefix(object[] parameters)
        {
            Note(parameters[0].GetType().Name, parameters[1]);
            parameters[0] = 4;
        }
    }
}

[BepInPlugin("test.parts", "Parts", "1.0.0")]
public class Parts : BaseUnityPlugin
{
    void Awake() => Harmony.CreateAndPatchAll(typeof(Parts), "shared id");

    [HarmonyPostfix, HarmonyPatch(typeof(ZNet), "Awake")] static void Runs() { }
    [HarmonyPostfix, HarmonyPatch(typeof(ZNet), "WindTheClock")] static void Lacks() { }
    [HarmonyPostfix, HarmonyPatch(typeof(Hud), "Awake")] static void Draws() { }

    class Forgotten
    {
        [HarmonyPrefix, HarmonyPatch(typeof(ZNet), "Awake")] static void Never() { }
    }
}

/// Patches a method of another mod, and throws there.
[BepInPlugin("test.meddler", "Meddler", "1.0.0")]
public class Meddler : BaseUnityPlugin
{
    void Awake() => Harmony.CreateAndPatchAll(typeof(Meddler), "shared id");

    [HarmonyPrefix, HarmonyPatch("Probe", "Say")]
    static void Throws() => throw new InvalidOperationException("meddled");
}
