using System.Collections.Generic;
using BepInEx;
using HarmonyLib;
using UnityEngine;

namespace ChestFeeder;

/// Keeps fires burning with fuel from a chest nearby. Getting at the chest is in ChestAccess.cs.
[BepInPlugin(Guid, "Chest Feeder", "1.0.0")]
public class ChestFeederPlugin : BaseUnityPlugin
{
    public const string Guid = "example.chestfeeder";

    private void Awake() => new Harmony(Guid).PatchAll();
}

[HarmonyPatch]
internal static class Feeding
{
    private const float Range = 10f;
    private static readonly List<Container> Chests = new();

    [HarmonyPostfix, HarmonyPatch(typeof(Container), "Awake")]
    private static void Remember(Container __instance) => Chests.Add(__instance);

    [HarmonyPostfix, HarmonyPatch(typeof(Fireplace), "UpdateFireplace")]
    private static void Feed(Fireplace __instance, ZNetView ___m_nview)
    {
        if (!___m_nview.IsOwner()) return;
        if (Mathf.CeilToInt(___m_nview.GetZDO().GetFloat(ZDOVars.s_fuel)) >= __instance.m_maxFuel) return;

        var fuel = __instance.m_fuelItem.m_itemData.m_shared.m_name;
        Chests.RemoveAll(chest => chest == null);
        var source = Chests.Find(chest =>
            Vector3.Distance(chest.transform.position, __instance.transform.position) <= Range
            && chest.GetInventory().HaveItem(fuel));
        if (source == null || !ChestAccess.TryGet(source) || !source.GetInventory().HaveItem(fuel)) return;

        source.GetInventory().RemoveItem(fuel, 1);
        ___m_nview.InvokeRPC("RPC_AddFuel");
    }
}
