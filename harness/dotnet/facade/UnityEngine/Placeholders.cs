using Zdolab;

namespace UnityEngine;

/// Stand-ins for objects of the game's scenes and asset bundles, which zdolab does not have.
public static class Placeholders
{
    const int UsualAncestors = 4;

    /// A live object of any type that derives from Object. A component gets its GameObject on first use.
    public static Object Make(Type type)
    {
        if (type == typeof(GameObject)) return Object("placeholder");
        if (typeof(Transform).IsAssignableFrom(type)) return Object("placeholder").transform;
        if (type.IsAbstract) return null;
        if (!Kinds.IsScript(type)) return Construct(type);
        return Object(type.Name).Take((Component)Construct(type));
    }

    /// For a prefab's name that zdolab does not know. Unless it is an effect's, the game may not know it either.
    public static GameObject ForPrefab(string name, bool isEffect)
    {
        var made = Asset(name, isEffect ? Contents.Display : Contents.Unknown);
        made.IsStandIn = !isEffect;
        return made;
    }

    internal static GameObject Asset(string name, Contents contents)
    {
        var made = new GameObject(name, contents) { IsStoredAsAsset = true };
        (made.Node.IsAsset, made.Node.IsMortal) = (true, false);
        return made;
    }

    internal static GameObject Object(string name, int ancestors = UsualAncestors)
    {
        var made = new GameObject(name, Contents.Display);
        (made.Node.IsMortal, made.Node.IsLive, made.transform.PresumedAncestors) = (false, true, ancestors);
        return made;
    }

    internal static Object Construct(Type type) => (Object)Serialization.Construct(type);

    /// A script as it comes from an asset bundle, where Unity's editor has filled in its references.
    internal static Component Furnish(GameObject owner, Type type)
    {
        var script = owner.Attach(type);
        foreach (var field in Serialization.FieldsOf(type).Where(each => each.DeclaringType.IsCollectible))
        {
            var kind = field.FieldType;
            if (field.GetValue(script) is not null) continue;
            field.SetValue(script, kind == typeof(string) ? ""
                : Serialization.ItemOf(kind) is not null ? Serialization.ListOf(kind, [])
                : typeof(Object).IsAssignableFrom(kind) ? Make(kind) : Serialization.Construct(kind));
        }
        if (owner.Node.IsLive) owner.Refresh();
        return script;
    }
}
