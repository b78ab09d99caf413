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

    static System.Collections.IEnumerator Fade(Player player)
    {
        if (player?.IsDead() == true) yield return null;
        else if (player == null) Seeded();
    }

    static void PatchByHand(Harmony harmony, HarmonyMethod patch) => harmony.Patch(AccessTools.Method(typeof(Trader), "Start"), patch);

    static int Seeded() => new System.Random(7).Next();

    [HarmonyPatch(typeof(Player), "OnSpawned")]
    static class Spawn
    {
        static void Postfix(Player __instance)
        {
            MessageHud.instance.ShowMessage(MessageHud.MessageType.Center, "hello");
            if (__instance.GetPlayerName() != "bjorn" || __instance == null && __instance.IsDead()) return;
            Debug.Log("before the gap");
            try { __instance.RaiseSkill(Skills.SkillType.Run); }
            catch (Exception error) { Debug.Log(error.Message); }
            var label = __instance.GetComponent<TMP_Text>();
            ZNet.instance.m_peers.Clear();
        }
    }

    [HarmonyPatch(typeof(Tameable), nameof(Tameable.Tame))]
    static class Tame
    {
        static void Prefix(Tameable __instance) => __instance.OnlyUsedHere();
    }

    [HarmonyPatch(typeof(ZNet), "RPC_PeerInfo")]
    static class Rewrite
    {
        static IEnumerable<CodeInstruction> Transpiler(IEnumerable<CodeInstruction> code) => new CodeMatcher(code).InstructionEnumeration();
    }
}
