using System;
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

    static void Scripting() => new GameObject().AddComponent<Script>().SendMessage("Awake");

    class Script : MonoBehaviour
    {
        void Awake() { }
    }
}
