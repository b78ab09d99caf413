using System.Collections.Generic;
using System.Linq;
using BepInEx;
using BepInEx.Configuration;
using HarmonyLib;
using UnityEngine;

/// Takes over the server's zone ticks, and loads the ground around each player.
[BepInPlugin("overhaul.zones", "Zones", "1.0")]
public class Zones : BaseUnityPlugin
{
    static int ticks, loaded;

    void Awake() => Harmony.CreateAndPatchAll(typeof(Zones));

    [HarmonyPrefix, HarmonyPatch(typeof(ZoneSystem), "Update")]
    static bool Tick(ZoneSystem __instance, ref float ___m_updateTimer, Dictionary<Vector2i, object> ___m_zones)
    {
        loaded = ___m_zones.Count;
        ___m_updateTimer += Time.deltaTime;
        if (___m_updateTimer < 0.09f) return false;
        ___m_updateTimer = 0;
        ticks++;
        __instance.UpdateTTL(0.1f);
        foreach (var peer in ZNet.instance.GetPeers().Where(each => each.IsReady())) __instance.CreateLocalZones(peer.m_refPos);
        return false;
    }
}

/// Turns each message round in the send queue, and back as it arrives.
[BepInPlugin("overhaul.mirror", "Mirror", "1.0")]
public class Mirror : BaseUnityPlugin
{
    static bool isReading = true;

    void Awake() => Harmony.CreateAndPatchAll(typeof(Mirror));

    static void StopReading() => isReading = false;

    static byte[] Turned(byte[] message) => Enumerable.Reverse(message).ToArray();

    [HarmonyPrefix, HarmonyPatch(typeof(ZSteamSocket), "SendQueuedPackages")]
    static void Send(ref Queue<byte[]> ___m_sendQueue) => ___m_sendQueue = new Queue<byte[]>(___m_sendQueue.Select(Turned));

    [HarmonyPostfix, HarmonyPatch(typeof(ZSteamSocket), "Recv")]
    static void Receive(ref ZPackage __result)
    {
        if (__result != null && isReading) __result = new ZPackage(Turned(__result.GetArray()));
    }
}

[BepInPlugin("overhaul.probes", "Probes", "1.0")]
public class Probes : BaseUnityPlugin
{
    static Probes instance;

    void Awake() => instance = this;

    static Humanoid Boar => (Humanoid)Character.GetAllCharacters().Find(each => !each.IsPlayer());

    static bool FuelAsBoar(int wood)
    {
        if (wood > 0) Boar.GetInventory().AddItem(ObjectDB.instance.GetItemPrefab("Wood"), wood);
        return FindObjectOfType<Fireplace>().Interact(Boar, false, false);
    }

    static bool OpenAsBoar() => FindObjectOfType<Container>().Interact(Boar, false, false);

    static List<ZDO> SectorHere()
    {
        var zone = ZoneSystem.GetZone(Player.m_localPlayer.transform.position);
        return ZDOMan.instance.m_objectsBySector[ZDOMan.instance.SectorToIndex(zone)];
    }

    static int CountSector() => SectorHere().Count;
    static void ClearSector() => SectorHere().Clear();
    static void FillSector() => ZDOMan.instance.m_objectsBySector[0] = [];
    static void ClearZones() => ZoneSystem.instance.m_zones.Clear();

    static bool IsListed(string name)
    {
        var hammer = ObjectDB.instance.GetItemPrefab("Hammer").GetComponent<ItemDrop>().m_itemData.m_shared;
        return hammer.m_buildPieces.m_pieces.Concat(ObjectDB.instance.m_items).Any(each => each.name == name);
    }

    static object[] Hosting() => [ZNet.m_openServer, ZNet.m_publicServer, ZNet.IsSinglePlayer];
    static bool HasLock() => AccessTools.FieldRefAccess<ConfigFile, object>("_ioLock")(instance.Config) != null;
}
