using System;
using System.Linq;
using System.Linq.Expressions;
using BepInEx;
using SoftReferenceableAssets;
using UnityEngine;

/// Reads the world as server-side mods do. It binds its one setting late.
[BepInPlugin("test.surveyor", "Surveyor", "1.0.0")]
public class Surveyor : BaseUnityPlugin
{
    static float range;

    void Awake() => Invoke(nameof(Bind), 0.5f);

    void Bind() => range = Config.Bind("Survey", "Range", 1f).Value;

    static string Altar(string name)
    {
        var location = ZoneSystem.instance.m_locations.Single(each => each.m_prefabName == name);
        var wasThere = location.m_prefab.Asset != null;
        location.m_prefab.Load();
        var bowl = location.m_prefab.Asset.GetComponentInChildren<OfferingBowl>();
        return $"{wasThere} {location.m_biome} {bowl.m_bossPrefab.GetComponent<Character>().m_defeatSetGlobalKey}";
    }

    static void Release(string name) => ZoneSystem.instance.m_locationsByHash[name.GetStableHashCode()].m_prefab.Release();

    static bool LoadsAnUnknownShader() => AssetID.TryParse(new('a', 32), out var id) && new SoftReference<Shader>(id).Asset;

    static string Hold(string prefab)
    {
        var root = FindObjectsOfType<ZNetView>().Single(each => each.name.StartsWith(prefab));
        var hold = root.GetComponentsInChildren<Container>().Single();
        var isFound = hold.GetComponent<Container>() == hold && root.GetComponentsInChildren<Container>().Length == 1;
        return $"{hold.name} {isFound} {hold.GetComponent<ZNetView>() == root} {hold.m_rootObjectOverride == root}";
    }

    static float DoubleByExpression()
    {
        Expression<Func<Container, int>> width = hold => hold.m_width;
        var doubled = Expression.Assign(width.Body, Expression.Multiply(width.Body, Expression.Constant(2)));
        var chest = FindObjectOfType<Container>();
        Expression.Lambda(doubled, width.Parameters).Compile().DynamicInvoke(chest);
        return width.Compile()(chest);
    }

    static float CameraDistance() => Vector3.Distance(Utils.GetMainCamera().transform.position, Player.m_localPlayer.GetEyePoint());

    static bool KnowsBench(int level) => Player.m_localPlayer.KnowStationLevel("$piece_workbench", level);

    static bool BenchHasEffects() =>
        ZNetScene.instance.GetPrefab("piece_workbench").GetComponent<CraftingStation>().m_craftItemEffects.HasEffects();

    static int AnimationHash() => Animator.StringToHash("123456789");
}
