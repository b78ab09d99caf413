[BepInPlugin("probe.patches", "Patches", "1.0")]
public class Patches : Probe
{
    void Awake() => PatchSelf();

    [HarmonyPrefix, HarmonyPatch(typeof(Fireplace), "RPC_AddFuelAmount")]
    static void Double(ref float amount, ref float ___m_maxFuel, ZNetView ___m_nview, out float __state)
    {
        __state = ___m_nview.GetZDO().GetFloat(ZDOVars.s_fuel);
        amount *= 2;
        ___m_maxFuel = 50;
    }

    [HarmonyPostfix, HarmonyPatch(typeof(Fireplace), "RPC_AddFuelAmount")]
    static void Report(Fireplace __instance, float __state, float __1, object[] __args, System.Reflection.MethodBase __originalMethod) =>
        Say("added", Math.Round(__state), __1, __args[1], __instance.m_maxFuel, __originalMethod.Name);

    [HarmonyPrefix, HarmonyPriority(Priority.Low), HarmonyPatch(typeof(Fireplace), "RPC_ToggleOn")]
    static void Later(bool __runOriginal) => Say("toggle", "later", __runOriginal);

    [HarmonyPrefix, HarmonyPatch(typeof(Fireplace), "RPC_ToggleOn")]
    static bool Refuse()
    {
        Say("toggle", "refuse");
        return false;
    }

    [HarmonyPostfix, HarmonyPatch(typeof(Version), nameof(Version.GetVersionString))]
    static string Mark(string version) => version + "@probe";

    [HarmonyPrefix, HarmonyPatch(typeof(Fireplace), "RPC_SetFuelAmount")]
    static void Throw() => throw new InvalidOperationException("from the prefix");

    [HarmonyFinalizer, HarmonyPatch(typeof(Fireplace), "RPC_SetFuelAmount")]
    static Exception Swallow(Exception __exception)
    {
        Say("swallowed", __exception.Message);
        return null;
    }
}

[BepInPlugin("probe.reflection", "Reflection", "1.0")]
public class Reflection : PlayerProbe
{
    static int bills;

    static void Count() => bills++;

    protected override IEnumerator Run()
    {
        var fire = FindObjectOfType<Fireplace>();
        AccessTools.Field(typeof(Fireplace), "m_maxFuel").SetValue(fire, 11f);
        AccessTools.FieldRefAccess<Fireplace, float>("m_startFuel")(fire) += 2;
        Traverse.Create(fire).Field("m_secPerFuel").SetValue(123f);
        var hidden = typeof(Fireplace).GetField("m_secPerFuel", System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.Instance);
        Say("fields", fire.m_maxFuel, fire.m_startFuel, hidden.GetValue(fire), Traverse.Create(fire).Method("IsBurning").GetValue<bool>());
        ZNet.instance.m_serverSyncedPlayerData["mood"] = "fine";

        var harmony = new Harmony("any id");
        harmony.Patch(AccessTools.Method(typeof(Fireplace), "UpdateFireplace"), postfix: new HarmonyMethod(typeof(Reflection), nameof(Count)));
        yield return new WaitForSeconds(6);
        harmony.UnpatchSelf();
        yield return new WaitForSeconds(6);
        Say("bills", bills);
    }
}

[BepInPlugin("probe.throws", "Throws", "1.0")]
public class Throws : Probe
{
    void Awake() => PatchSelf();

    [HarmonyPostfix, HarmonyPatch(typeof(Player), "OnSpawned")]
    static void Greet() => Say("name", NameOf(null));

    static string NameOf(Player player) => player.GetPlayerName();  // throws here

    [HarmonyPostfix, HarmonyPatch(typeof(Game), "Start")]
    static void Register()
    {
        ZRoutedRpc.instance.Register("Twice", _ => { });
        ZRoutedRpc.instance.Register("Twice", _ => { });  // registers twice
    }
}
