using System.Collections;
using System.Collections.Generic;
using System.Linq;
using BepInEx;
using HarmonyLib;
using UnityEngine;

/// Waits a frame at a time, in each way that a coroutine can, and says when each wait ends.
[BepInPlugin("test.waiter", "Waiter", "1.0.0")]
public class Waiter : BaseUnityPlugin
{
    static int messages;
    static string ended = "";
    Coroutine counting;
    int laps;

    void Awake()
    {
        new Harmony("test.waiter").PatchAll(typeof(Waiter));
        StartCoroutine(InTurn());
    }

    [HarmonyPrefix, HarmonyPatch(typeof(ZRpc), "HandlePackage")]
    static void Hear() => messages++;

    IEnumerator InTurn()
    {
        while (Player.m_localPlayer == null) yield return null;
        End("spawned");
        var heard = messages;
        yield return new WaitUntil(() => messages > heard + 3);
        End("heard");
        counting = StartCoroutine(Count());
        yield return new WaitForSecondsRealtime(0.7f);
        End("slept");
        StopCoroutine(counting);
        yield return new List<object> { null, null, null, null }.GetEnumerator();
        End("listed");
        yield return new WaitWhile(() => Player.m_localPlayer.m_nview.GetZDO().GetInt("fed") == 0);
        End("fed");
        while (true) yield return null;
    }

    IEnumerator Count()
    {
        for (; ; laps++) yield return null;
    }

    static void End(string wait) => ended += $"{wait}@{Time.frameCount} ";

    string Counts() => $"{ended}{laps}";
}

/// Sets a field of the game's on every frame, and puts it back whenever a message has changed it.
[BepInPlugin("test.setter", "Setter", "1.0.0")]
public class Setter : BaseUnityPlugin
{
    static string seen = "";

    void Awake() => new Harmony("test.setter").PatchAll(typeof(Setter));

    void Update()
    {
        if (Minimap.instance) Minimap.instance.m_exploreRadius = 50;
    }

    [HarmonyPostfix, HarmonyPatch(typeof(ZNet), "RPC_NetTime")]
    static void Widen()
    {
        seen += Minimap.instance.m_exploreRadius + " ";
        Minimap.instance.m_exploreRadius = 80;
    }

    static string Counts() => seen;

    /// The same question before and after a change.
    static int[] AskAround(int times)
    {
        var zdo = Player.m_localPlayer.m_nview.GetZDO();
        var before = Enumerable.Range(0, times).Sum(_ => zdo.GetInt("asked", 1));
        zdo.Set("asked", 5);
        return new[] { before, zdo.GetInt("asked", 1), zdo.GetInt("other", 2) };
    }

    static int CountGhosts(int times) => Enumerable.Range(0, times).Count(_ => Player.m_localPlayer.InGhostMode());
}
