using UnityEngine;
using Object = UnityEngine.Object;

namespace Zdolab;

/// All the objects of a process. Python calls the public methods.
public static class Hierarchy
{
    sealed class MadeObjects : List<GameObject>;
    sealed class MadeAssets : List<Object>;

    static readonly Type[] OnEveryPrefab = [typeof(GameObject), typeof(RectTransform), Process.FindType("ZNetView")];
    static readonly Type[] GamesComponents =
        [.. Process.FindType("ZNetView").Assembly.GetTypes().Where(each => each.IsSubclassOf(typeof(MonoBehaviour)))];

    /// The objects that are neither instances nor the game's prefabs.
    internal static List<GameObject> Made => Process.State<MadeObjects>();
    internal static List<Object> Assets => Process.State<MadeAssets>();

    /// What was made in a world goes with it, unless it hangs under something that lasts.
    public static void LeaveWorld()
    {
        static bool Lasts(Node root) => root.IsKept || root.IsAsset || !root.IsMortal && root.Contents != Contents.Display;
        foreach (var each in Made.ToList())
            if (each && each.Node.IsMortal && !Lasts(each.transform.root.Owner.Node)) each.TearDown();
    }

    /// Gives an instance that the game is building what mods have added to its prefab. The result wakes that.
    public static Callback Dress(GameObject prefab, GameObject instance)
    {
        new Cloning().CopyOnto(prefab, instance);
        return _ =>
        {
            instance.Refresh();
            return null;
        };
    }

    public static void Place(GameObject prefab, Vector3 position) => Object.Instantiate(prefab, position, Quaternion.identity);

    internal static Object[] InScene(Type type, bool includeInactive)
    {
        var made = Made.Where(each => each && (includeInactive ? !each.transform.root.Owner.IsAsset : each.activeInHierarchy));
        return Of(type, [.. Engine.LiveObjects(), .. Plugins, .. made]);
    }

    internal static Object[] Anywhere(Type type) =>
        Of(type, [.. GamePrefabsFor(type), .. Engine.LiveObjects(), .. Plugins, .. Made.Where(each => each)]);

    /// Looking into each prefab is slow, and most searches are for what few of them have.
    static GameObject[] GamePrefabsFor(Type type)
    {
        if (OnEveryPrefab.Any(type.IsAssignableFrom)) return Engine.GamePrefabs();
        return Engine.GamePrefabsThatMayHave([.. GamesComponents.Where(type.IsAssignableFrom).Select(each => each.FullName)]);
    }

    static IEnumerable<GameObject> Plugins => [Engine.Manager()];

    static Object[] Of(Type type, List<GameObject> objects) =>
    [
        .. objects.Where(type.IsInstanceOfType),
        .. type == typeof(GameObject) ? [] : objects.SelectMany(each => each.ComponentsOf(type)),
        .. Assets.Where(each => each && type.IsInstanceOfType(each)),
    ];
}

/// The three kinds of component that are not emulated.
static class Kinds
{
    public static bool IsInert(Type type) => Open.IsInert(type);

    /// One of the game's that zdolab lacks.
    public static bool IsUnknown(Type type) => Open.IsStandIn(type) || type.IsDefined(typeof(MissingAttribute), inherit: false)
        || type.IsDefined(typeof(UnboundAttribute), inherit: false);

    /// A mod's own MonoBehaviour.
    [Quiet]
    public static bool IsScript(Type type) => type.IsCollectible && type.IsSubclassOf(typeof(MonoBehaviour)) && !IsUnknown(type);
}
