using System.Collections.Generic;
using BepInEx;
using HarmonyLib;
using UnityEngine;

[BepInPlugin("test.forecast", "Forecast", "2.1.0")]
public class Forecast : BaseUnityPlugin
{
    static readonly int[] Factors = { 2, 3, 5, 7, 11 };

    class Drizzle : Weather
    {
        public Drizzle() : base("drizzle") { }

        public override void Change() => base.Change();
    }

    void Awake()
    {
        Hud.instance.m_banner.SetActive(false);
        Harmony.CreateAndPatchAll(typeof(Forecast));
    }

    [HarmonyPostfix, HarmonyPatch(typeof(Fireplace), "Awake")]
    static void Slow(Fireplace __instance)
    {
        __instance.m_secPerFuel *= Factors[0];
        __instance.m_smokeHeight = 1.5f;
        __instance.m_smokeHeight += 1;
        Debug.Log($"stored={__instance.m_smokeHeight}");

        var chimneys = 0;
        foreach (var chimney in __instance.m_chimneys) chimneys++;
        Debug.Log($"empty={chimneys}");

        Weather weather = __instance.Forecast(1, out float chance);
        weather.m_now = Weather.Kind.Wet;
        weather.OnChange += () => Debug.Log("never");
        Debug.Log($"shared={Almanac.IsWet(weather)} {chance}");

        string picked = __instance.Pick(new List<string> { "oak" });
        Debug.Log($"generic={picked.Length}");
        Debug.Log($"subclass={new Drizzle() is Weather}");
        Debug.Log($"overload={__instance.GetComponent<ZNetView>().GetZDO().GetFloat("fuel")}");
        Debug.Log($"reflected={(float)AccessTools.Field(typeof(Fireplace), "m_secret").GetValue(__instance)}");
    }

    [HarmonyPrefix, HarmonyPatch(typeof(Fireplace), "Smoulder")]
    static void Never() { }
}
