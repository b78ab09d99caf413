/// Triples loot, and counts each player's kills in that player's record.
public abstract class MoreLoot : BaseUnityPlugin
{
    protected const string Kills = "kills";

    static MoreLoot instance;

    protected abstract void Credit(Player killer);

    protected static void CountKill(ZDO player) => player.Set(Kills, player.GetInt(Kills) + 1);

    void Awake()
    {
        instance = this;
        Harmony.CreateAndPatchAll(typeof(MoreLoot), Info.Metadata.GUID);
    }

    [HarmonyPrefix, HarmonyPatch(typeof(Character), "OnDeath")]
    static void Died(Character __instance)
    {
        if (__instance.m_lastHit?.GetAttacker() is Player killer) instance.Credit(killer);
    }

    [HarmonyPostfix, HarmonyPatch(typeof(CharacterDrop), "GenerateDropList")]
    static void Triple(List<KeyValuePair<GameObject, int>> __result)
    {
        for (var i = 0; i < __result.Count; i++) __result[i] = new(__result[i].Key, __result[i].Value * 3);
    }

    [HarmonyPostfix, HarmonyPatch(typeof(Player), "Awake")]
    static void Listen(Player __instance) =>
        __instance.m_nview.Register("CountKill", _ => CountKill(__instance.m_nview.GetZDO()));
}

/// A death runs on the creature's owner, which writes a record that the killer owns.
[BepInPlugin("moreloot.buggy", "MoreLoot", "1.0.0")]
public class MoreLootBuggy : MoreLoot
{
    protected override void Credit(Player killer) => CountKill(killer.m_nview.GetZDO());
}

[BepInPlugin("moreloot.fixed", "MoreLoot", "1.0.1")]
public class MoreLootFixed : MoreLoot
{
    protected override void Credit(Player killer) => killer.m_nview.InvokeRPC("CountKill");
}
