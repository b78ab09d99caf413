using System;
using BepInEx;
using HarmonyLib;
using UnityEngine;

[BepInPlugin("test.built", "Built", "2.1.0")]
public class Built : BaseUnityPlugin
{
    static readonly int[] Factors = { 2, 3, 5, 7, 11 };
    static Weather.Kind weather;

    void Awake() => Harmony.CreateAndPatchAll(typeof(Built));

    [HarmonyPostfix, HarmonyPatch(typeof(Fireplace), "Awake")]
    static void Slow(Fireplace __instance)
    {
        __instance.m_secPerFuel *= Factors[0];
        if (__instance.m_secPerFuel < 0) weather = __instance.Forecast(1).Now;
        try { __instance.m_smokeHeight = 1; }
        catch (MissingMemberException error) { Debug.Log(error.Message); }
    }

    [HarmonyPrefix, HarmonyPatch(typeof(Weather), "Change")]
    static void Never() { }
}
