using System.Collections.Generic;
using BepInEx;
using BepInEx.Configuration;
using HarmonyLib;
using UnityEngine;

namespace FireTender;

/// Stamps the fires near their owner with the time, every few seconds and when a key is pressed.
[BepInPlugin(Guid, "Fire Tender", "1.0.0")]
public class FireTenderPlugin : BaseUnityPlugin
{
    public const string Guid = "benchmark.firetender";

    internal static readonly List<Fireplace> Fires = new();

    private ConfigEntry<KeyCode> key;
    private ConfigEntry<float> interval, range;
    private float waited;

    private void Awake()
    {
        key = Config.Bind("General", "Key", KeyCode.F7, "Tends the fires at once.");
        interval = Config.Bind("General", "Interval", 5f, "Seconds between rounds.");
        range = Config.Bind("General", "Range", 20f, "Metres from the player.");
        new Harmony(Guid).PatchAll();
    }

    private void Update()
    {
        var player = Player.m_localPlayer;
        if (player == null) return;

        waited += Time.deltaTime;
        if (!Input.GetKeyDown(key.Value) && waited < interval.Value) return;
        waited = 0;

        Fires.RemoveAll(fire => fire == null);
        foreach (var fire in Fires)
        {
            var view = fire.GetComponent<ZNetView>();
            if (!view.IsValid() || !view.IsOwner()) continue;
            if (Vector3.Distance(fire.transform.position, player.transform.position) <= range.Value)
                view.GetZDO().Set("tended", ZNet.instance.GetTime().Ticks);
        }
    }
}

[HarmonyPatch(typeof(Fireplace), "Awake")]
internal static class RememberFires
{
    private static void Postfix(Fireplace __instance) => FireTenderPlugin.Fires.Add(__instance);
}
