using System.Linq;
using BepInEx;
using HarmonyLib;
using UnityEngine;

/// Drinks the first item in the inventory, or shares it. Nobody may have barley wine.
[BepInPlugin("test.toast", "Toast", "1.0.0")]
public class Toast : BaseUnityPlugin
{
    static Player Me => Player.m_localPlayer;
    static Player Guest => Player.GetAllPlayers().Single(each => each != Me);
    static ItemDrop.ItemData Held => Me.GetInventory().GetAllItems()[0];

    void Awake() => Harmony.CreateAndPatchAll(typeof(Toast));

    static bool Drink() => Me.ConsumeItem(Me.GetInventory(), Held);

    static bool GuestCanDrink() => Guest.CanConsumeItem(Held);

    static void Share() => Guest.GetSEMan().AddStatusEffect(Held.m_shared.m_consumeStatusEffect.NameHash());

    static void Spike() => Held.m_shared.m_consumeStatusEffect = ObjectDB.instance.GetStatusEffect(SEMan.s_statusEffectWet);

    static void Starve() => Me.GetFoods().ForEach(each => each.m_time = 1);

    static void Curse() => Me.GetSEMan().AddStatusEffect(ScriptableObject.CreateInstance<Unhealing>());

    static string Biomes() => string.Join(" ", Me.GetCurrentBiome(), Guest.GetCurrentBiome(),
        Heightmap.FindBiome(new Vector3(5000, 0, 0)), WorldGenerator.instance.GetBiome(5000, 0));

    class Unhealing : StatusEffect
    {
        public override void ModifyHealthRegen(ref float regenMultiplier) => regenMultiplier *= 0.5f;
    }

    [HarmonyPostfix, HarmonyPatch(typeof(Player), nameof(Player.CanConsumeItem))]
    static void Forbid(ItemDrop.ItemData item, ref bool __result) => __result &= item.m_shared.m_name != "$item_barleywine";
}
