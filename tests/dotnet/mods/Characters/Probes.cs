global using System;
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

    protected virtual void Awake() => Harmony.CreateAndPatchAll(GetType(), Info.Metadata.GUID);
}

[BepInPlugin("probe.buttons", "Buttons", "1.0.0")]
public class Buttons : Probe
{
    static int presses;

    static int Add(int a, int b) => a + b;

    static string Jobs => System.IO.File.ReadAllText(System.IO.Path.Combine(Paths.ConfigPath, "jobs", "daily.yaml"));

    static void Ask() =>
        UnifiedPopup.Push(new YesNoPopup("Feast", "Will you come?", () => Say("answer", "yes"), UnifiedPopup.Pop));

    void Update()
    {
        if (Input.GetKeyDown(KeyCode.F6)) presses++;
        if (Input.GetKeyUp("f6")) Say("released", presses);
        if (ZInput.GetButtonDown("Use")) Say("use", ZInput.GetKey(KeyCode.LeftShift));
    }

    [HarmonyPostfix, HarmonyPatch(typeof(Terminal), "InitTerminal")]
    static void Commands()
    {
        new Terminal.ConsoleCommand("greet", "", args => args.Context.AddString($"hello {args[1]} x{args.TryParameterInt(2)}"),
            optionsFetcher: () => ["Odin"]);
        new Terminal.ConsoleCommand("refuse", "always fails", args => "no reason");
        new Terminal.ConsoleCommand("smite", "", args => Say("smite", ZNet.instance.IsServer()),
            isCheat: true, remoteCommand: true);
    }

    [HarmonyPrefix, HarmonyPatch(typeof(Chat), "InputText")]
    static void Shout(Chat __instance) => __instance.m_input.text = __instance.m_input.text.Replace("!!", "/s ");

    [HarmonyPrefix, HarmonyPatch(typeof(Chat), "RPC_ChatMessage")]
    static void Heard(UserInfo userInfo, string text) => Say("heard", userInfo.Name, userInfo.UserId.m_platform, text);

    [HarmonyPrefix, HarmonyPatch(typeof(Player), "Interact")]
    static bool NoHolding(GameObject go, bool hold) => !(hold && go.GetComponent<Bell>());

    [HarmonyPostfix, HarmonyPatch(typeof(WearNTear), "Awake")]
    static void Fit(WearNTear __instance)
    {
        __instance.gameObject.AddComponent<Bell>();
        __instance.m_onDestroyed += () => Say("fell", __instance.m_nview.IsOwner());
    }
}

public class Bell : MonoBehaviour, Interactable
{
    public bool Interact(Humanoid user, bool hold, bool alt)
    {
        Probe.Say("rung", user.GetHoverName(), alt);
        return true;
    }

    public bool UseItem(Humanoid user, ItemDrop.ItemData item) => item.m_stack == 3;
}

[BepInPlugin("probe.damage", "Damage", "1.0.0")]
public class Damage : Probe
{
    [HarmonyPrefix, HarmonyPatch(typeof(Character), "Damage")]
    static void Ignite(HitData hit) => hit.m_damage.m_fire += 1;

    [HarmonyPrefix, HarmonyPatch(typeof(Character), "RPC_Damage")]
    static void Creature(HitData hit) =>
        Say("hit", "creature", hit.m_damage.m_blunt, hit.m_damage.m_fire, hit.GetAttacker() is Player);

    [HarmonyPrefix, HarmonyPatch(typeof(WearNTear), "RPC_Damage")]
    static void Piece(WearNTear __instance) => Say("hit", "piece", __instance.m_health);

    [HarmonyPrefix, HarmonyPatch(typeof(Destructible), "RPC_Damage")]
    static void Tree() => Say("hit", "tree");

    [HarmonyPostfix, HarmonyPatch(typeof(Character), "Awake")]
    static void Woke(Character __instance)
    {
        Say("woke", __instance.GetType().Name);
        __instance.m_onDeath += () => Say("died", "listener");
    }

    [HarmonyPrefix, HarmonyPatch(typeof(Character), "OnDeath")]
    static void CreatureDied() => Say("died", "Character");

    [HarmonyPrefix, HarmonyPatch(typeof(Player), "OnDeath")]
    static void PlayerDied() => Say("died", "Player");
}

[BepInPlugin("probe.effects", "Effects", "1.0.0")]
public class Effects : Probe
{
    class Dizzy : StatusEffect
    {
        public override void Setup(Character character)
        {
            base.Setup(character);
            m_ttl = 2;
        }

        public override void Stop() => Say("stopped", m_character.GetHoverName(), Math.Round(m_time));
    }

    static void Register()
    {
        var dizzy = ScriptableObject.CreateInstance<Dizzy>();
        dizzy.name = "Dizzy";
        ObjectDB.instance.m_StatusEffects.Add(dizzy);
    }

    static void DazeEveryone() =>
        Player.GetAllPlayers().ForEach(each => each.GetSEMan().AddStatusEffect("Dizzy".GetStableHashCode()));
}

[BepInPlugin("probe.profile", "Profile", "1.0.0")]
public class Profile : Probe
{
    static int saves;

    [HarmonyPrefix, HarmonyPatch(typeof(Player), "Save")]
    static void Count(Player __instance) => __instance.m_customData["saves"] = $"{++saves}";

    [HarmonyPostfix, HarmonyPatch(typeof(Player), "Save")]
    static void Append(ZPackage pkg) => pkg.Write("a tail");

    [HarmonyPostfix, HarmonyPatch(typeof(Player), "Load")]
    static void Loaded(Player __instance, ZPackage pkg) =>
        Say("loaded", __instance.m_customData.Count, pkg.GetPos() < pkg.Size() ? pkg.ReadString() : "no tail");
}
