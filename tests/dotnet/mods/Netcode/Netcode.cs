global using System;
global using System.Collections;
global using System.Collections.Generic;
global using System.Linq;
global using BepInEx;
global using HarmonyLib;
global using UnityEngine;

/// Each probe is a static method that a test calls, and whose result it reads.
[BepInPlugin("net.probes", "Probes", "1.0")]
public class Probes : BaseUnityPlugin
{
    static readonly List<string> Heard = [];
    static ZDO kept;

    static ZDO NewRecord(float x = 0)
    {
        var zdo = ZDOMan.instance.CreateNewZDO(new Vector3(x, 0, 0), "wood_floor".GetStableHashCode());
        zdo.Persistent = true;
        return zdo;
    }

    static void Patch(Type patches) => Harmony.CreateAndPatchAll(patches);

    static object[] Removal()
    {
        var zdo = NewRecord();
        zdo.Set("k", 1);
        zdo.Set("k", "text");
        var revision = zdo.DataRevision;
        return [zdo.RemoveInt("k"), zdo.RemoveInt("k"), zdo.GetInt("k", out _), zdo.GetString("k"), zdo.DataRevision - revision];
    }

    static void DestroyOne()
    {
        (kept = NewRecord(5)).Set("fuel", 3f);
        ZDOMan.instance.m_onZDODestroyed += zdo => Heard.Add($"destroyed with {zdo.GetFloat("fuel")}");
        ZDOMan.instance.DestroyZDO(kept);
    }

    static object[] Destroyed() => [kept.m_uid.IsNone(), kept.GetFloat("fuel", -1), kept.GetPosition().x, kept.IsValid()];

    static void Link()
    {
        var (from, to) = (NewRecord(1), NewRecord(2));
        from.UpdateConnection(ZDOExtraData.ConnectionType.Portal, from.m_uid);
        Heard.Add($"before: {from.GetConnectionType()}");
        from.SetConnection(ZDOExtraData.ConnectionType.Portal, to.m_uid);
    }

    static List<float> Links() =>
        [.. ZDOExtraData.GetAllConnectionZDOIDs()
            .Select(id => ZDOMan.instance.GetZDO(id).GetConnectionZDOID(ZDOExtraData.ConnectionType.Portal))
            .Select(id => ZDOMan.instance.GetZDO(id).GetPosition().x)];

    static int[] Sectors()
    {
        var manager = ZDOMan.instance;
        int InZone() => manager.m_objectsBySector[manager.SectorToIndex(new Vector2i(100, 0))]?.Count ?? 0;
        var before = InZone();
        NewRecord(6400);
        NewRecord(6464);
        NewRecord(6528);
        NewRecord(6528).Distant = true;
        var found = new List<ZDO>();
        manager.FindSectorObjects(new Vector2i(100, 0), 1, 1, found);
        return [before, InZone(), found.Count];
    }

    static void WatchConnections() => Patch(typeof(Connections));

    [HarmonyPatch(typeof(ZNet), "OnNewConnection")]
    class Connections
    {
        static void Postfix(ZNet __instance) =>
            Heard.Add(string.Join(",", __instance.GetConnectedPeers().Select(each => each.m_uid)));
    }

    static void Listen()
    {
        ZNet.instance.GetServerRPC().Register<ZPackage>("ReadsTooFar", (rpc, package) => package.ReadLong());
        ZNet.instance.GetServerRPC().Register<ZPackage, int>("WantsMore", (rpc, package, number) => { });
    }

    static void Send(string name) => ZNet.instance.GetPeers()[0].m_rpc.Invoke(name, new ZPackage(new byte[4]));

    static string[] Players() => [.. ZNet.instance.m_players.Select(each => $"{each.m_name} {each.m_userInfo.m_id}")];

    static void Rename() => Patch(typeof(Renaming));

    [HarmonyPatch(typeof(ZNet), "UpdatePlayerList")]
    class Renaming
    {
        static void Postfix(ZNet __instance) => __instance.m_players[0] = __instance.m_players[0] with { m_name = "renamed" };
    }

    static void HoldBack() => Patch(typeof(HoldingBack));

    [HarmonyPatch(typeof(ZDOMan), "CreateSyncList")]
    class HoldingBack
    {
        static void Postfix(List<ZDO> toSync) => toSync.RemoveAll(zdo => zdo.GetConnection() != null);
    }

    static void Scramble() => Patch(typeof(Scrambling));

    [HarmonyPatch(typeof(ZSteamSocket))]
    class Scrambling
    {
        static ZPackage Reversed(ZPackage package) => package == null ? null : new([.. Enumerable.Reverse(package.GetArray())]);

        [HarmonyPrefix, HarmonyPatch("Send")]
        static void Send(ref ZPackage pkg) => pkg = Reversed(pkg);

        [HarmonyPostfix, HarmonyPatch("Recv")]
        static void Recv(ref ZPackage __result) => __result = Reversed(__result);
    }

    /// Gives the hash codes of a package that only Python held meanwhile, and the size of one that only C# held.
    static int[] Litter()
    {
        var held = new ZPackage(new byte[7]);
        var call = new ZRoutedRpc.RoutedRPCData();
        int Hash() => call.m_parameters.GetHashCode();
        var before = Hash();
        for (var i = 0; i < 2000; i++) new ZPackage().Write(new byte[100_000]);
        return [before, Hash(), held.Size()];
    }

    /// Copies numbers between two packages, with other calls in between.
    static object[] Numbers(int count)
    {
        var (first, second) = (new ZPackage(), new ZPackage());
        for (var i = 0; i < count; i++)
        {
            first.Write(i % 3 == 0);
            first.Write((long)i);
        }
        first.Write("end");
        first.SetPos(0);
        long sum = 0;
        for (var i = 0; i < count; i++)
        {
            sum += first.ReadBool() ? first.ReadLong() : -first.ReadLong();
            if (i % 1000 == 999) second.Write(first.GetPos());
        }
        return [sum, first.ReadString(), NameOfThrown(() => first.ReadByte()), second];
    }

    static object[] Unmade()
    {
        var peer = new ZNetPeer { m_playerName = "made up" };
        return [peer.m_playerName, peer.IsReady()];
    }

    static bool AsksANewZNet() => new ZNet().IsDedicated();

    static bool HasWorldFolder() =>
        System.IO.Directory.Exists((string)Traverse.Create(ZNet.m_world).Field("m_worldSavePath").GetValue());

    static object[] PlainFields() => [ZDOMan.instance.m_sendTimer += 2, ZDOMan.instance.m_width];

    static string[] Thrown() => [.. new Action[]
    {
        () => new ZPackage().Write((string)null),
        () => new ZPackage("not base64!"),
        () => ZDOMan.instance.DestroyZDO(null),
        () => ZRoutedRpc.instance.Register("DestroyZDO", sender => { }),
    }.Select(NameOfThrown)];

    static string NameOfThrown(Action action)
    {
        try { action(); }
        catch (Exception error) { return error.GetType().Name; }
        return "nothing";
    }

    static string CountRecords() => NameOfThrown(() => ZDOMan.instance.NrOfObjects());

    static string Invented() => Game.instance.GetVersionString();
}
