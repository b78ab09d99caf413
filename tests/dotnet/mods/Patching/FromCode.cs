/// Harmony's methods, called by hand. The expected values are those of HarmonyX 2.9.0 on Mono.
static class FromCode
{
    static MethodInfo Target => AccessTools.Method(typeof(ZNet), "SetNetTime");

    public static string[][] Cases() => Try(typeof(FromCode).GetMethods(AccessTools.all), method =>
    {
        using var harmony = new Harmony("case");
        Run(method, harmony);
    });

    class Plain
    {
        [HarmonyPrefix, HarmonyPatch(typeof(ZNet), "SetNetTime")] static void Prefix() => Note("plain");
    }

    class Pushy
    {
        [HarmonyPrefix, HarmonyPatch(typeof(ZNet), "SetNetTime"), HarmonyBefore("other")] static void Prefix() => Note("pushy");
    }

    [Gives("plain plain 100")]
    static void Twice(Harmony harmony)
    {
        harmony.PatchAll(typeof(Plain));
        harmony.PatchAll(typeof(Plain));
        Running.SetTime();
    }

    [Gives("pushy plain 100")]
    static void BeforeAnotherId(Harmony harmony)
    {
        using var other = Harmony.CreateAndPatchAll(typeof(Plain), "other");
        harmony.PatchAll(typeof(Pushy));
        Running.SetTime();
    }

    [Gives("100")]
    static void AClassWithNoAttributeIsPassedOver(Harmony harmony)
    {
        harmony.CreateClassProcessor(typeof(Plain)).Patch();
        Running.SetTime();
    }

    [Gives("100")]
    static void Unpatched(Harmony harmony)
    {
        harmony.PatchAll(typeof(Plain));
        harmony.UnpatchSelf();
        Running.SetTime();
    }

    [Gives("plain 100 case")]
    static void Listed(Harmony harmony)
    {
        harmony.Patch(Target, new HarmonyMethod(typeof(Plain), "Prefix"));
        Running.SetTime();
        Note(Harmony.GetPatchInfo(Target).Prefixes.Single().owner);
    }

    [Gives("NullReferenceException")]
    static void NoOriginal(Harmony harmony) => harmony.Patch(null, new HarmonyMethod(typeof(Plain), "Prefix"));

    [Gives("AmbiguousMatchException")]
    static void AmbiguousName(Harmony harmony) => AccessTools.Method(typeof(ZRoutedRpc), "InvokeRoutedRPC");

    [Gives("TreeLog")]
    static void NamedLikeUnitysDestroy(Harmony harmony) =>
        Note(AccessTools.DeclaredMethod(typeof(TreeLog), "Destroy").DeclaringType.Name);

    [Gives("42")]
    static void FieldReference(Harmony harmony)
    {
        AccessTools.FieldRefAccess<ZNet, double>("m_netTime")(ZNet.instance) = 42;
        Note(Math.Round(ZNet.instance.GetTimeSeconds()));
    }

    [Gives("ArgumentException")]
    static void FieldReferenceOfAnotherType(Harmony harmony) => AccessTools.FieldRefAccess<ZNet, float>("m_netTime");

    [Gives("43")]
    static void TraverseAssigns(Harmony harmony)
    {
        Traverse.Create(ZNet.instance).Field("m_netTime").SetValue(43.0);
        Note(Math.Round(ZNet.instance.GetTimeSeconds()));
    }

    [Gives("True")]
    static void TraverseCalls(Harmony harmony) =>
        Note(Traverse.Create(ZNet.instance).Method("IsAllowed", "host", "name").GetValue<bool>());

    [Gives("0")]
    static void TraverseFindsNothing(Harmony harmony) =>
        Note(Traverse.Create(new Plain()).Field("absent").GetValue<int>());
}
