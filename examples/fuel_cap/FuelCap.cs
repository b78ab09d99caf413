using System;
using System.Runtime.CompilerServices;
using BepInEx;
using BepInEx.Configuration;
using HarmonyLib;

namespace FuelCap;

/// Limits the fuel that a fire loses while nobody is near it.
[BepInPlugin(Guid, "Fuel Cap", "1.0.0")]
public class FuelCapPlugin : BaseUnityPlugin
{
    public const string Guid = "example.fuelcap";

    internal static ConfigEntry<bool> Enabled;
    internal static ConfigEntry<float> MaxFuel;

    private void Awake()
    {
        Enabled = Config.Bind("General", "Enabled", true, "Whether absences are capped.");
        MaxFuel = Config.Bind("General", "MaxFuel", 1f,
            new ConfigDescription("The most fuel that one absence can cost.", new AcceptableValueRange<float>(0f, 100f)));
        new Harmony(Guid).PatchAll();
    }
}

[HarmonyPatch(typeof(Fireplace), "GetTimeSinceLastUpdate")]
internal static class CapTheFirstBill
{
    // A fireplace is built anew each time its zone loads, so its first bill is the one for the absence.
    private static readonly ConditionalWeakTable<Fireplace, object> Billed = new();

    private static void Postfix(Fireplace __instance, ref double __result)
    {
        if (Billed.TryGetValue(__instance, out _)) return;
        Billed.Add(__instance, null);
        if (FuelCapPlugin.Enabled.Value)
            __result = Math.Min(__result, FuelCapPlugin.MaxFuel.Value * __instance.m_secPerFuel);
    }
}
