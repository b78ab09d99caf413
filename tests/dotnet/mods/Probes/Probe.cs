global using System;
global using System.Collections;
global using System.Collections.Generic;
global using System.Linq;
global using BepInEx;
global using BepInEx.Configuration;
global using HarmonyLib;
global using UnityEngine;

/// Each probe is a plugin that logs what it sees, as `name=value`.
public abstract class Probe : BaseUnityPlugin
{
    public static void Say(string name, params object[] values) => Debug.Log($"{name}={string.Join("|", values)}");

    protected void PatchSelf() => Harmony.CreateAndPatchAll(GetType(), Info.Metadata.GUID);

    protected static void Attempt(string name, Action action)
    {
        try { action(); }
        catch (Exception error) { Say(name, error.GetType().Name); }
    }
}

/// Runs once its player stands in the world.
public abstract class PlayerProbe : Probe
{
    IEnumerator Start()
    {
        yield return new WaitUntil(() => Player.m_localPlayer != null);
        yield return Run();
    }

    protected abstract IEnumerator Run();
}
