using System;
using System.Collections.Generic;
using System.Threading;
using BepInEx;
using HarmonyLib;
using TMPro;
using UnityEngine;

[BepInPlugin("test.gappy", "Gappy", "1.0.0")]
public class Gappy : BaseUnityPlugin
{
    void Awake()
    {
        new Harmony("test.gappy").PatchAll();
        if (Config.Bind("Test", "Threads", false).Value) new Thread(Work).Start();
    }

    static void Work()
    {
        Debug.Log($"on a thread, {DateTime.Now.Year > 2000 && new System.Random().Next(1) == 0}");
        Debug.Log(ZNet.instance);
    }

    static void PatchByHand(Harmony harmony, HarmonyMethod patch) => harmony.Patch(AccessTools.Method(typeof(Kite), "Start"), patch);

    static float Invented(WearNTear piece) => piece.m_maxHealth;

    [HarmonyPatch(typeof(Player), "OnSpawned")]
    static class Spawn
    {
        static void Postfix(Player __instance)
        {
            Hud.instance.GetComponent<TMP_Text>().fontSize = 12;
            if (__instance.GetPlayerName() != "bjorn") return;
            __instance.Yodel(Kite.Colour.Red);
            Debug.Log("after the gap");
        }
    }

    [HarmonyPatch(typeof(Kite), nameof(Kite.Fly))]
    static class Fly
    {
        static void Prefix(Kite __instance) => __instance.OnlyUsedHere();
    }

    [HarmonyPatch(typeof(Kite), "Land")]
    static class Rewrite
    {
        static IEnumerable<CodeInstruction> Transpiler(IEnumerable<CodeInstruction> code) => new CodeMatcher(code).InstructionEnumeration();
    }
}
