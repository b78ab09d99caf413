using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection.Emit;
using BepInEx;
using BepInEx.Configuration;
using HarmonyLib;
using Jotunn.Entities;
using Jotunn.Managers;
using UnityEngine;

static partial class ByHand
{
    static ConfigEntryBase Setting() => MembersPlugin.Instance.Config.Bind("Sweep", "Number", 1);
    static CustomRPC JotunnRpc() => NetworkManager.Instance.AddRPC("Sweep", null, null);

    static void Configuring()
    {
        var file = new ConfigFile(System.IO.Path.Combine(Paths.ConfigPath, "sweep.cfg"), true);
        file.Bind("Sweep", "Number", 1).Value = TomlTypeConverter.ConvertToValue<int>("2");
    }

    static void Scripting() => Zdolab.Scripts.RunAs(new GameObject().AddComponent<Script>(), "Sweep", () => 0);

    static void Patching()
    {
        var harmony = new Harmony("sweep");
        harmony.PatchAll(typeof(Patches));
        Patches.Original(ZNet.instance);
    }

    [HarmonyPatch]
    class Patches
    {
        [HarmonyReversePatch, HarmonyPatch(typeof(ZNet), "IsServer")]
        public static bool Original(ZNet net) => throw new NotImplementedException();

        [HarmonyPrefix, HarmonyPatch(typeof(ZNet), "GetWorldName")]
        static void OnWhatCannotBePatched() { }

        [HarmonyTranspiler, HarmonyPatch(typeof(ZNet), "RPC_PeerInfo")]
        static IEnumerable<CodeInstruction> MorePlayers(IEnumerable<CodeInstruction> code) =>
            code.Select(each => each.LoadsConstant(10) ? new CodeInstruction(OpCodes.Ldc_I4, 20) : each);
    }

    static void Watching() => UnityEngine.SceneManagement.SceneManager.sceneLoaded += (scene, mode) => { };

    class Script : MonoBehaviour
    {
        void Awake() { }
    }
}
