using Zdolab;

namespace UnityEngine;

/// A bundle is never opened. Whatever a mod asks of it is there, as a placeholder.
[Inert]
public class AssetBundle : Object
{
    readonly Dictionary<(string, Type), Object> loaded = [];

    public static AssetBundle LoadFromFile(string path) => Named(Path.GetFileName(path));
    public static AssetBundle LoadFromMemory(byte[] binary) => Named("");
    public static AssetBundle LoadFromStream(Stream stream) => Named("");
    public static IEnumerable<AssetBundle> GetAllLoadedAssetBundles() => Hierarchy.Assets.OfType<AssetBundle>().ToList();

    static AssetBundle Named(string name)
    {
        var bundle = new AssetBundle { name = name };
        Hierarchy.Assets.Add(bundle);
        return bundle;
    }

    public bool Contains(string name) => true;
    public Object LoadAsset(string name) => LoadAsset(name, typeof(GameObject));
    public T LoadAsset<T>(string name) where T : Object => (T)LoadAsset(name, typeof(T));
    public void Unload(bool unloadAllLoadedObjects) => Hierarchy.Assets.Remove(this);

    public Object LoadAsset(string name, Type type)
    {
        name = Path.GetFileNameWithoutExtension(name);
        var key = (name.ToLowerInvariant(), type);
        if (loaded.TryGetValue(key, out var known)) return known;
        if (!Kinds.IsInert(type) && type != typeof(GameObject)) Emulator.NoteGap($"the {type.Name} {name} in an asset bundle");
        var made = type == typeof(GameObject) ? Placeholders.Asset(name, Contents.Emulated) : Placeholders.Make(type);
        if (made is GameObject prefab) prefab.IsFromBundle = true;
        made?.name = name;
        return loaded[key] = made;
    }

    public Object[] LoadAllAssets() => LoadAllAssets<Object>();
    public string[] GetAllAssetNames() => Unlisted<string>(isHarmless: false);
    public T[] LoadAllAssets<T>() where T : Object => Unlisted<T>(Kinds.IsInert(typeof(T)));

    static T[] Unlisted<T>(bool isHarmless)
    {
        if (!isHarmless) Emulator.NoteGap("the list of what an asset bundle holds");
        return [];
    }
}

public class TextAsset(string text) : Object
{
    public TextAsset() : this("") { }

    public string text { get; } = text;
    public byte[] bytes => System.Text.Encoding.UTF8.GetBytes(text);

    public override string ToString() => text;
}

public sealed class Resources
{
    public static T[] FindObjectsOfTypeAll<T>() where T : Object => [.. FindObjectsOfTypeAll(typeof(T)).Cast<T>()];

    public static Object[] FindObjectsOfTypeAll(Type type)
    {
        if (type == typeof(GameObject) || Kinds.IsUnknown(type) && !Kinds.IsInert(type))
            Emulator.NoteGap($"the game's whole list of each {type.Name}");
        else if (Kinds.IsInert(type))
            Emulator.Presume($"the game's whole list of each {type.Name}");
        var found = Hierarchy.Anywhere(type);
        return found.Length == 0 && Kinds.IsInert(type) && Placeholders.Make(type) is { } one ? [one] : found;
    }

    /// Among what zdolab has.
    public static Object FindNamed(Type type, string name) => Array.Find(Hierarchy.Anywhere(type), each => each.name == name);

    [Inert] public static T Load<T>(string path) where T : Object => (T)Placeholders.Make(typeof(T));
    [Inert] public static T GetBuiltinResource<T>(string path) where T : Object => Load<T>(path);
}
