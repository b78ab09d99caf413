using System.Collections.Generic;
using System.Linq;
using System.Reflection.Emit;
using BepInEx;
using HarmonyLib;
using Splatform;
using UnityEngine;

[BepInPlugin("probe.buildings", "Buildings", "1.0.0")]
public class Plugin : BaseUnityPlugin, TextReceiver
{
    public static int Rounds;
    public static string Typed = "";

    void Awake() => Harmony.CreateAndPatchAll(typeof(Plugin));

    public string GetText() => Typed;
    public void SetText(string text) => Typed = text;
    public void Ask() => TextInput.instance.RequestText(this, "Name", 4);

    public static void StopPairing() => Game.instance.StopCoroutine("ConnectPortalsCoroutine");
    public static bool GameIsActive() => Game.instance.gameObject.activeInHierarchy;
    public static string[] Tags() => ZDOMan.instance.GetPortals().Select(each => each.GetString(ZDOVars.s_tag)).ToArray();
    public static string Account() => PlatformManager.DistributionPlatform.LocalUser.PlatformUserID.ToString();
    public static string[] Pins() => Minimap.instance.m_pins.Select(each => $"{each.m_name}|{each is OwnPin}|{each.m_author}").ToArray();

    public static bool ExploreCorner()
    {
        Minimap.instance.m_explored[1] = true;
        return Minimap.instance.Explore(1, 0);
    }

    [HarmonyPostfix, HarmonyPatch(typeof(Game), nameof(Game.ConnectPortals))]
    static void CountRound(Game __instance) => Rounds += __instance == Game.instance ? 1 : 0;

    [HarmonyPostfix, HarmonyPatch(typeof(Plant), nameof(Plant.Awake))]
    static void Hurry(Plant __instance) => __instance.m_growTime = __instance.m_growTimeMax = 1;

    [HarmonyPostfix, HarmonyPatch(typeof(Plant), nameof(Plant.Grow))]
    static void Mark(GameObject __result) => __result.GetComponent<ZNetView>().GetZDO().Set("hurried", true);

    public class OwnPin : Minimap.PinData;

    [HarmonyTranspiler, HarmonyPatch(typeof(Minimap), nameof(Minimap.AddPin))]
    static IEnumerable<CodeInstruction> MakeOwnPins(IEnumerable<CodeInstruction> code) => new CodeMatcher(code)
        .MatchStartForward(new CodeMatch(OpCodes.Newobj))
        .SetOperandAndAdvance(AccessTools.Constructor(typeof(OwnPin)))
        .Instructions();

    [HarmonyTranspiler, HarmonyPatch(typeof(Minimap), nameof(Minimap.AddSharedMapData))]
    static IEnumerable<CodeInstruction> KeepPinsApart(IEnumerable<CodeInstruction> code) => new CodeMatcher(code)
        .MatchStartForward(new CodeMatch(OpCodes.Ldc_R4), new CodeMatch(OpCodes.Call))
        .SetOperandAndAdvance(50f)
        .Instructions();
}
