using System;
using System.Collections.Generic;
using BepInEx;
using BepInEx.Configuration;
using HarmonyLib;
using UnityEngine;

/// Counts in each of Unity's messages, and now and then says all that it has counted.
[BepInPlugin("test.clockwork", "Clockwork", "1.0.0")]
public class Clockwork : BaseUnityPlugin
{
    static int steps;
    ConfigEntry<float> interval;
    Vector3 drift;
    int updates, lates, inWorld, fed, held;
    float waited, nextStep;

    void Awake()
    {
        interval = Config.Bind("General", "Interval", 3f, "");
        InvokeRepeating(nameof(Say), 1, 2.5f);
    }

    void FixedUpdate()
    {
        steps++;
        if (Time.time < nextStep) return;
        nextStep = Time.time + 4.3f;
        Say();
    }

    void Update()
    {
        updates++;
        if (Input.GetKey(KeyCode.J)) held++;
        if (Input.GetKeyUp(KeyCode.J)) held += 1000;
        drift.x += Time.deltaTime;
        if (Player.m_localPlayer != null) inWorld++;
        if (Player.m_localPlayer && Player.m_localPlayer.m_nview.GetZDO().GetInt("fed") > 0) fed++;
        try
        {
            if ((waited += Time.deltaTime) >= interval.Value || Input.GetKeyDown(KeyCode.K)) Say();
            if (waited >= interval.Value) waited = 0;
        }
        catch (Exception) { updates = -1000; }
    }

    void LateUpdate()
    {
        lates++;
        if (Time.frameCount % 400 == 0) Say();
    }

    string Counts() => $"{updates} {lates} {steps} {inWorld} {fed} {held} {drift.x}";

    void Say() => Logger.LogInfo("counts=" + Counts());
}

/// Does what its setting says on every frame, none of which could be taken back.
[BepInPlugin("test.fidget", "Fidget", "1.0.0")]
public class Fidget : BaseUnityPlugin
{
    readonly List<int> list = new();
    readonly int[] array = new int[1];
    readonly Queue<int> queue = new(new int[100_000]);
    ConfigEntry<string> habit;
    int late;

    void Awake()
    {
        habit = Config.Bind("General", "Habit", "", "");
    }

    void Update()
    {
        var now = habit.Value;
        if (now == "list") list.Add(1);
        else if (now == "array") array[0]++;
        else if (now == "queue") queue.Dequeue();
        else if (now == "generic") Shelf<Fidget>.Count++;
        else if (now == "library") Ledger.Add();
        else if (now == "laps") Toil();
        else if (now == "clock" && ZNet.instance && ZNet.instance.GetTimeSeconds() % 2 < 1) late++;
        else if (now == "field" && ZNet.instance && ZNet.instance.m_netTime % 2 < 1) late++;
    }

    /// It uses up a trial's laps, and would swallow the news.
    void Toil()
    {
        try
        {
            for (var lap = 0; lap < 40_000; lap++) { }
            late++;
        }
        catch { }
    }

    string Counts() => $"{list.Count} {array[0]} {queue.Count} {Shelf<Fidget>.Count} {Ledger.Add()} {late}";
}

[BepInPlugin("test.watcher", "Watcher", "1.0.0")]
public class Watcher : BaseUnityPlugin
{
    static int frames;

    void Awake() => new Harmony("test.watcher").PatchAll(typeof(Watcher));

    [HarmonyPostfix, HarmonyPatch(typeof(Player), "Update")]
    static void Watch(Player __instance)
    {
        if (Input.GetKey(KeyCode.J)) return;
        frames++;
        if (__instance == Player.m_localPlayer && Input.GetKeyDown(KeyCode.K)) Debug.Log("counts=" + frames);
    }

    static string Counts() => frames.ToString();
}
