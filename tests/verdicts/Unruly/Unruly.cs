using System;
using System.Collections.Generic;
using System.Linq;
using BepInEx;
using BepInEx.Configuration;
using HarmonyLib;
using UnityEngine;

/// Does to each fire what its setting says.
[BepInPlugin("test.unruly", "Unruly", "1.0.0")]
public class Unruly : BaseUnityPlugin
{
    static readonly Dictionary<MonoBehaviour, bool> Seen = new();
    static ConfigEntry<string> mode;

    void Awake()
    {
        mode = Config.Bind("Test", "Mode", "");
        Harmony.CreateAndPatchAll(typeof(Unruly));
    }

    [HarmonyPostfix, HarmonyPatch(typeof(Door), "GetHoverText")]
    static void Look(Door __instance) => Seen[__instance] = true;

    [HarmonyPostfix, HarmonyPatch(typeof(Door), "Interact"), HarmonyPatch(typeof(Sign), "Interact")]
    static void Use(MonoBehaviour __instance) => Debug.Log(mode.Value == "recalls" && Seen[__instance]);

    [HarmonyPostfix, HarmonyPatch(typeof(Fireplace), "UpdateFireplace")]
    static void Tick(Fireplace __instance)
    {
        var record = __instance.m_nview.GetZDO();
        switch (mode.Value)
        {
            case "spoils":
                record.Set("fuel", float.NaN);
                break;
            case "guesses":
                __instance.NoSuchMethod();
                throw new InvalidOperationException("after a placeholder");
            case "looks":
                Resources.FindObjectsOfTypeAll<Sprite>();
                break;
            case "expects":
                Resources.FindObjectsOfTypeAll<Sprite>().First(each => each.name == "mapicon_boss");
                break;
            case "throws":
                throw new InvalidOperationException("of its own");
            case "loops":
                while (true) record.GetFloat("fuel");
            case "calls":
                try { record.GetFloat("fuel"); } catch (Exception) { }
                break;
        }
    }
}
