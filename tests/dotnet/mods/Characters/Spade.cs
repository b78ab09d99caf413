using BepInEx;
using HarmonyLib;
using UnityEngine;

/// Adds a tool that digs, and widens the game's tool that raises.
[BepInPlugin("test.spade", "Spade", "1.0.0")]
public class Spade : BaseUnityPlugin
{
    static GameObject tool;
    static bool registers;
    static int updates;

    class Marker : MonoBehaviour
    {
        void Update() => updates++;
    }

    void Awake()
    {
        registers = Config.Bind("Test", "Registers", true).Value;
        Harmony.CreateAndPatchAll(typeof(Spade));
    }

    [HarmonyPostfix, HarmonyPatch(typeof(Game), "Start")]
    static void AddTool()
    {
        var shelf = new GameObject("shelf");
        shelf.SetActive(false);
        ObjectDB.instance.TryGetTerrainOp("raise_v2", out var raise);
        tool = Instantiate(raise.gameObject, shelf.transform);
        tool.name = "spade";
        tool.AddComponent<Marker>();
        tool.GetComponent<TerrainOp>().m_settings.m_raiseDelta = -3;
        if (registers) ObjectDB.instance.m_terrainOpsByHash[tool.name.GetStableHashCode()] = tool.GetComponent<TerrainOp>();
    }

    static void Dig() => Instantiate(tool, Player.m_localPlayer.transform.position, Quaternion.identity);

    [HarmonyPrefix, HarmonyPatch(typeof(TerrainOp), "Awake")]
    static void Widen(TerrainOp __instance)
    {
        if (!__instance.GetComponent<Marker>()) __instance.m_settings.m_raiseRadius += 3;
    }
}
