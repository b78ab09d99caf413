using UnityEngine;

static partial class ByHand
{
    static HitData Hit() => new(1f);
    static UserInfo User() => UserInfo.GetLocalUser();
    static Terminal.ConsoleEventArgs TypedLine() => new("help", Console.instance);
    static Terminal.ConsoleCommand Command() => new("sweep", "", args => { });
    static Skills.Skill Skill() => Player.m_localPlayer.GetSkills().GetSkill(Skills.SkillType.Run);
    static Skills.SkillDef SkillDefinition() => Skill().m_info;
    static ShipControlls Helm() => Object.FindObjectOfType<Ship>().m_shipControlls;
    static Destructible Tree() => Object.FindObjectOfType<Destructible>();
    static WorldGenerator Map() => WorldGenerator.instance;
    static ZoneSystem.ZoneLocation Site() => ZoneSystem.instance.m_locations[0];

    static OfferingBowl Altar()
    {
        Site().m_prefab.Load();
        return Site().m_prefab.Asset.GetComponent<OfferingBowl>();
    }

    static void HoldingAnAsset()
    {
        var asset = Site().m_prefab;
        asset.HoldReference();
        asset.LoadAsync();
        asset.Load();
        _ = asset.Asset;
        asset.Release();
    }

    static Player.Food Meal() => new();
    static TerrainOp Tool() => ObjectDB.instance.m_terrainOps[0];
    static TerrainOp.Settings Stroke() => new();
    static StatusEffect Effect() => ObjectDB.instance.m_StatusEffects[0].Clone();

    static void SavingAndLoading()
    {
        var package = new ZPackage();
        Player.m_localPlayer.Save(package);
        Player.m_localPlayer.Load(new ZPackage(package.GetArray()));
    }
}
