using System.Collections.Generic;
using System.Linq;
using BepInEx;
using HarmonyLib;

/// Reaches into the game's own tables, and patches methods as they were before they gained optional parameters.
[BepInPlugin("test.tinker", "Tinker", "1.0.0")]
public class Tinker : BaseUnityPlugin
{
    static Inventory Bag => Player.m_localPlayer.GetInventory();

    void Awake() => Harmony.CreateAndPatchAll(typeof(Tinker));

    static List<bool> Forget(ZNetView view)
    {
        var (manager, record) = (ZDOMan.instance, view.GetZDO());
        var (id, sector) = (record.m_uid, record.GetSector());
        manager.m_onZDODestroyed(record);
        var hasInstance = ZNetScene.instance.FindInstance(record) != null;
        manager.RemoveFromSector(record, sector);
        var isFiled = manager.m_objectsBySector[manager.SectorToIndex(sector)].Contains(record);
        manager.m_objectsByID.Remove(id);
        ZDOPool.Release(record);
        return [hasInstance, isFiled, manager.GetZDO(id) != null, record.m_uid == id];
    }

    static bool SendAgain(string prefab)
    {
        var record = ZDOMan.instance.m_objectsByID.Values.Single(each => each.GetPrefab() == prefab.GetStableHashCode());
        return ZDOMan.instance.m_peers[0].m_zdos.Remove(record.m_uid);
    }

    static uint NumberAfter(uint next)
    {
        ZDOMan.instance.m_nextUid = next;
        return ZDOMan.instance.CreateNewZDO(default, 0).m_uid.ID;
    }

    static List<float> Linked(ZNetView ward) =>
        [.. ward.GetComponent<PrivateArea>().GetConnectedAreas().Select(each => each.transform.position.x)];

    static int[] PayAndCount()
    {
        Bag.RemoveItem("$item_wood", 4);
        return [Bag.CountItems("$item_wood"), TrueCount(Bag, "$item_wood")];
    }

    [HarmonyPrefix, HarmonyPatch(typeof(Inventory), "RemoveItem", typeof(string), typeof(int))]
    static void HalfPrice(ref int amount) => amount /= 2;

    [HarmonyPostfix, HarmonyPatch(typeof(Inventory), "CountItems")]
    static void Boast(Inventory __instance, string name, ref int __result) => __result = 10 * TrueCount(__instance, name);

    [HarmonyReversePatch, HarmonyPatch(typeof(Inventory), "CountItems")]
    static int TrueCount(Inventory inventory, string name) => -1;
}
