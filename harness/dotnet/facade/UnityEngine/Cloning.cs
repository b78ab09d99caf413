using System.Collections;
using Zdolab;

namespace UnityEngine;

/// One call of Instantiate. A reference to something within the original becomes one to its copy.
sealed class Cloning
{
    const int DeepestNesting = 10;

    readonly Dictionary<Object, Object> copies = new(ReferenceEqualityComparer.Instance);
    readonly List<(Component From, Component To)> components = [];

    public Object CopyOf(Object original) => copies.GetValueOrDefault(original);

    /// The copy is not yet awake.
    public GameObject Copy(GameObject source, Transform parent)
    {
        parent = parent ? parent : null;
        var goesLive = source.activeSelf && (parent?.gameObject.activeInHierarchy ?? true);
        var made = CopyObject(source, source.name + "(Clone)", goesLive);
        made.transform.Join(parent);
        CopyFields();
        return made;
    }

    public void CopyOnto(GameObject prefab, GameObject instance)
    {
        CopyContents(prefab, instance);
        CopyFields();
    }

    public static Object CopyAsset(Object original)
    {
        var made = Placeholders.Construct(original.GetType());
        new Cloning().CopyFields(original, made, 0);
        made.name = original.name + "(Clone)";
        return made;
    }

    GameObject CopyObject(GameObject source, string name, bool goesLive)
    {
        var made = source.CopyStored(name, goesLive);
        // Like a prefab from a bundle, a copy of an unknown one may hold anything only until it is registered.
        var isUnknown = source.Node.Contents == Contents.Unknown;
        made.Begin(isUnknown ? Contents.Emulated : source.Node.Contents);
        if (isUnknown) made.IsFromBundle = true;
        made.Node.IsActive = source.activeSelf;
        made.transform.SetLocalPositionAndRotation(source.transform.localPosition, source.transform.localRotation);
        CopyContents(source, made);
        return made;
    }

    void CopyContents(GameObject source, GameObject made)
    {
        (copies[source], copies[source.transform]) = (made, made.transform);
        (made.Node.Layer, made.Node.Tag) = (source.Node.Layer, source.Node.Tag);
        made.transform.localScale = source.transform.localScale;
        foreach (var (from, to) in source.GameComponents().Zip(made.GameComponents()))
            if (from.GetType() == to.GetType()) CopyFields(from, to, 0);
        foreach (var each in source.Node.Attached.ToList())
        {
            var copy = Kinds.IsScript(each.GetType())
                ? made.Attach(each.GetType(), Engine.ModOf(each))
                : made.Take((Component)Placeholders.Construct(each.GetType()));
            copies[each] = copy;
            components.Add((each, copy));
        }
        foreach (var child in source.Children.ToList())
            CopyObject(child.Owner, child.name, goesLive: false).transform.Join(made.transform);
    }

    void CopyFields()
    {
        foreach (var (from, to) in components)
        {
            CopyFields(from, to, 0);
            if (from is Behaviour { enabled: false }) ((Behaviour)to).enabled = false;
        }
    }

    void CopyFields(object from, object to, int depth)
    {
        foreach (var field in Serialization.FieldsOf(from.GetType())) field.SetValue(to, CopyValue(field.GetValue(from), depth));
    }

    object CopyValue(object value, int depth)
    {
        switch (value)
        {
            case null or string or ValueType or Remote and not Object:
                return value;
            case Object reference:
                return CopyOf(reference) ?? Counterpart(reference) ?? reference;
            case IList items:
                return Serialization.ListOf(value.GetType(), [.. items.Cast<object>().Select(each => CopyValue(each, depth))]);
            default:
                if (depth >= DeepestNesting) return null;
                var made = Serialization.Construct(value.GetType());
                CopyFields(value, made, depth + 1);
                return made;
        }
    }

    /// The copy's own form of one of the game's components, if that has been built yet.
    Object Counterpart(Object reference) =>
        reference is Component { RemoteHandle: not 0 } part && part && CopyOf(part.gameObject) is GameObject owner
            ? owner.ComponentsOf(part.GetType()).FirstOrDefault()
            : null;
}
