using Zdolab;

namespace UnityEngine;

public partial class Object
{
    sealed class Counter
    {
        public int Last;
    }

    int instanceId;
    string ownName;

    /// It equals null. Only what Python does not know of is marked so.
    internal bool IsGone;

    /// A destroyed object equals null, though `is null` and `?.` do not know it.
    public static bool operator ==(Object x, Object y) =>
        ReferenceEquals(x, y) || (x is null ? !y.Exists : y is null && !x.Exists);
    public static bool operator !=(Object x, Object y) => !(x == y);
    public static implicit operator bool(Object exists) => exists != null;

    internal virtual bool Exists => !IsGone && (RemoteHandle == 0 || Engine.IsAlive(this));

    public virtual string name
    {
        get => (RemoteHandle != 0 ? Engine.NameOf(this) : null) ?? ownName ?? "";
        set
        {
            ownName = value;
            if (IsBacked) Engine.Rename(this, value);
        }
    }

    public HideFlags hideFlags { get; set; }

    public override bool Equals(object other) => other is null or Object && this == (Object)other;
    public override int GetHashCode() => GetInstanceID();
    public override string ToString() => this ? $"{name} ({GetType().FullName})" : "null";

    [Quiet]
    public int GetInstanceID()
    {
        if (instanceId != 0) return instanceId;
        Ahead.Stop();
        return instanceId = RemoteHandle != 0 ? RemoteHandle : --Process.State<Counter>().Last;
    }

    public static void Destroy(Object obj) => Destroy(obj, 0);

    public static void Destroy(Object obj, float t)
    {
        if (obj is null) return;
        var site = Site.Current;
        Engine.DestroyLater(_ =>
        {
            Site.Current = site;
            DestroyImmediate(obj);
            return null;
        }, t);
    }

    public static void DestroyImmediate(Object obj) => DestroyImmediate(obj, false);

    public static void DestroyImmediate(Object obj, bool allowDestroyingAssets)
    {
        if (obj is GameObject { IsAsset: true } && !allowDestroyingAssets)
            Debug.LogError("Destroying assets is not permitted to avoid data loss.");
        else if (obj)
            obj.TearDown();
    }

    internal virtual void TearDown() => IsGone = true;

    public static void DontDestroyOnLoad(Object target) => ObjectOf(target)?.KeepOnLoad();

    static GameObject ObjectOf(Object thing) => thing as GameObject ?? (thing as Component)?.gameObject;

    public static Object Instantiate(Object original) => Instantiate<Object>(original);
    public static Object Instantiate(Object original, Transform parent) => Instantiate<Object>(original, parent);

    public static Object Instantiate(Object original, Transform parent, bool instantiateInWorldSpace) =>
        Instantiate<Object>(original, parent, instantiateInWorldSpace);

    public static Object Instantiate(Object original, Vector3 position, Quaternion rotation) =>
        Instantiate<Object>(original, position, rotation);

    public static Object Instantiate(Object original, Vector3 position, Quaternion rotation, Transform parent) =>
        Instantiate<Object>(original, position, rotation, parent);

    public static T Instantiate<T>(T original) where T : Object => Instantiate(original, null, true);
    public static T Instantiate<T>(T original, Transform parent) where T : Object => Instantiate(original, parent, false);

    public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object =>
        Instantiate(original, position, rotation, null);

    public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation, Transform parent) where T : Object =>
        Copy(original, parent, made => made.SetPositionAndRotation(position, rotation));

    public static T Instantiate<T>(T original, Transform parent, bool worldPositionStays) where T : Object =>
        Copy(original, parent, made =>
        {
            var from = ObjectOf(original).transform;
            if (worldPositionStays) made.SetPositionAndRotation(from.position, from.rotation);
        });

    /// What Instantiate gives for something that is neither an object nor a component.
    protected internal virtual Object CloneAsset() => Cloning.CopyAsset(this);

    static T Copy<T>(T original, Transform parent, Action<Transform> place) where T : Object
    {
        if (original is null || !original && original is not GameObject { IsStandIn: true })
            throw new ArgumentException("The Object you want to instantiate is null.");
        if (ObjectOf(original) is not { } source) return (T)original.CloneAsset();
        var cloning = new Cloning();
        var made = cloning.Copy(source, parent);
        place(made.transform);
        made.Refresh();
        return (T)(cloning.CopyOf(original) ?? made.GetComponent(original.GetType()));
    }

    public static Object[] FindObjectsOfType(Type type) => FindObjectsOfType(type, false);
    public static Object[] FindObjectsOfType(Type type, bool includeInactive) => Hierarchy.InScene(type, includeInactive);
    public static Object FindObjectOfType(Type type) => FindObjectsOfType(type).FirstOrDefault();
    public static Object[] FindObjectsByType(Type type, FindObjectsSortMode sortMode) => FindObjectsOfType(type);
    public static T[] FindObjectsOfType<T>() where T : Object => FindObjectsOfType<T>(false);
    public static T FindObjectOfType<T>() where T : Object => FindObjectOfType<T>(false);
    public static T FindObjectOfType<T>(bool includeInactive) where T : Object =>
        FindObjectsOfType<T>(includeInactive).FirstOrDefault();
    public static T FindFirstObjectByType<T>() where T : Object => FindObjectOfType<T>();
    public static T FindAnyObjectByType<T>() where T : Object => FindObjectOfType<T>();
    public static T[] FindObjectsByType<T>(FindObjectsSortMode sortMode) where T : Object => FindObjectsOfType<T>();

    public static T[] FindObjectsOfType<T>(bool includeInactive) where T : Object =>
        [.. FindObjectsOfType(typeof(T), includeInactive).Cast<T>()];

    public static T[] FindObjectsByType<T>(FindObjectsInactive findObjectsInactive, FindObjectsSortMode sortMode)
        where T : Object => FindObjectsOfType<T>(findObjectsInactive == FindObjectsInactive.Include);
}

public class ScriptableObject : Object
{
    public static T CreateInstance<T>() where T : ScriptableObject => (T)CreateInstance(typeof(T));

    public static ScriptableObject CreateInstance(Type type)
    {
        var made = (ScriptableObject)Placeholders.Construct(type);
        Hierarchy.Assets.Add(made);
        foreach (var message in (string[])["Awake", "OnEnable"])
            if (type.IsCollectible && Scripts.MethodOf(type, message) is { } method) Bridge.Invoke(method, made, []);
        return made;
    }
}

public enum FindObjectsSortMode { None, InstanceID }
public enum FindObjectsInactive { Exclude, Include }
public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube, Plane, Quad }
public enum SendMessageOptions { RequireReceiver, DontRequireReceiver }

[Flags]
public enum HideFlags
{
    None = 0, HideInHierarchy = 1, HideInInspector = 2, DontSaveInEditor = 4, NotEditable = 8, DontSaveInBuild = 16,
    DontUnloadUnusedAsset = 32, DontSave = 52, HideAndDontSave = 61,
}
