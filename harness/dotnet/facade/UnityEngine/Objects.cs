using Zdolab;

namespace UnityEngine;

public partial class Object
{
    /// A destroyed object equals null, though `is null` and `?.` do not know it.
    public static bool operator ==(Object x, Object y) => ReferenceEquals(x, y) || (x is null ? !y.Exists : y is null && !x.Exists);
    public static bool operator !=(Object x, Object y) => !(x == y);
    public static implicit operator bool(Object exists) => exists != null;

    // An inert object has no Python side.
    bool Exists => RemoteHandle == 0 || IsAlive();

    public override bool Equals(object other) => other is null or Object && this == (Object)other;
    public override int GetHashCode() => RemoteHandle;
    public override string ToString() => RemoteHandle == 0 ? GetType().Name : $"{name} ({GetType().FullName})";
    public int GetInstanceID() => RemoteHandle;

    public static void Destroy(Object obj) => Destroy(obj, 0);
    public static Object Instantiate(Object original, Vector3 position, Quaternion rotation) => Instantiate<Object>(original, position, rotation);

    public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object
    {
        if (original is null) throw new ArgumentException("The Object you want to instantiate is null.");
        var made = Spawn(original, position, rotation.eulerAngles);
        return (T)(original is GameObject ? made : (Object)made.GetComponent(original.GetType()));
    }

    public static T[] FindObjectsOfType<T>() where T : Object => [.. Everything().OfType<T>()];
    public static T[] FindObjectsByType<T>(FindObjectsSortMode sortMode) where T : Object => FindObjectsOfType<T>();
    public static T FindObjectOfType<T>() where T : Object => FindObjectsOfType<T>().FirstOrDefault();
    public static T FindFirstObjectByType<T>() where T : Object => FindObjectOfType<T>();
    public static T FindAnyObjectByType<T>() where T : Object => FindObjectOfType<T>();
}

public enum FindObjectsSortMode { None, InstanceID }

/// Instances have no children here, so a search of children or parents looks at the object itself.
public partial class GameObject
{
    public GameObject gameObject => this;
    public bool activeSelf => this;
    public bool activeInHierarchy => this;

    public void SetActive(bool value)
    {
        if (!value) throw Gap.Reached("GameObject.SetActive(false)");
    }

    public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

    public Component AddComponent(Type componentType) => componentType.IsCollectible && !componentType.IsDefined(typeof(MissingAttribute))
        ? AddScript(new Opaque(componentType))
        : throw Gap.Reached($"adding the game's {componentType.Name} to an object");

    public T[] GetComponents<T>() => [.. Components().OfType<T>()];
    public T[] GetComponentsInChildren<T>() => GetComponents<T>();
    public T[] GetComponentsInChildren<T>(bool includeInactive) => GetComponents<T>();
    public T GetComponent<T>() => Components().OfType<T>().FirstOrDefault();
    public Component GetComponent(Type type) => Components().FirstOrDefault(type.IsInstanceOfType);
    public T GetComponentInChildren<T>() => GetComponent<T>();
    public T GetComponentInChildren<T>(bool includeInactive) => GetComponent<T>();
    public T GetComponentInParent<T>() => GetComponent<T>();
    public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
}

public partial class Component
{
    /// Using a destroyed component's object throws, as in a built game.
    public GameObject gameObject => RemoteHandle == 0 ? throw Gap.Reached($"{GetType().Name}.gameObject") : this ? Owner() : throw new NullReferenceException();
    public Transform transform => gameObject.transform;

    public T[] GetComponents<T>() => gameObject.GetComponents<T>();
    public T[] GetComponentsInChildren<T>() => GetComponents<T>();
    public T[] GetComponentsInChildren<T>(bool includeInactive) => GetComponents<T>();
    public T GetComponent<T>() => gameObject.GetComponent<T>();
    public Component GetComponent(Type type) => gameObject.GetComponent(type);
    public T GetComponentInChildren<T>() => GetComponent<T>();
    public T GetComponentInChildren<T>(bool includeInactive) => GetComponent<T>();
    public T GetComponentInParent<T>() => GetComponent<T>();
    public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);
}

public partial class Behaviour
{
    public bool isActiveAndEnabled => this && enabled;
}

public partial class Transform
{
    public Transform parent => null;
    public Transform root => this;
    public Vector3 forward => rotation * Vector3.forward;
    public Vector3 right => rotation * Vector3.right;
    public Vector3 up => rotation * Vector3.up;
    public Quaternion rotation => Quaternion.Euler(eulerAngles);
}

public partial class Collider
{
    public Rigidbody attachedRigidbody => field ??= Alias<Rigidbody>();
}

/// Only a way from a collider to its object's components: there is no physics.
public class Rigidbody : Component;

public struct LayerMask
{
    public int value { get; set; }

    public static int GetMask(params string[] layerNames) => layerNames.Aggregate(0, (mask, name) => mask | 1 << NameToLayer(name));
    public static int NameToLayer(string layerName) => layerName switch { "piece" => 10, "item" => 12, "character" => 9, "Default" => 0, _ => 31 };
    public static implicit operator int(LayerMask mask) => mask.value;
    public static implicit operator LayerMask(int intVal) => new() { value = intVal };
}

public static partial class Physics
{
    static int LayerOf(Collider collider) => LayerMask.NameToLayer(
        collider.GetComponent(Process.FindType("ItemDrop") ?? typeof(void)) ? "item" : collider.GetComponent(Process.FindType("Character")) ? "character" : "piece");

    public static Collider[] OverlapSphere(Vector3 position, float radius) => Within(position, radius);

    public static Collider[] OverlapSphere(Vector3 position, float radius, int layerMask) =>
        [.. Within(position, radius).Where(each => (layerMask >> LayerOf(each) & 1) != 0)];
}

public static partial class Time
{
    public static float unscaledTime => time;
    public static float realtimeSinceStartup => time;
    public static double realtimeSinceStartupAsDouble => timeAsDouble;
    public static float unscaledDeltaTime => deltaTime;
    public static float fixedDeltaTime => 0.02f;
    public static float fixedTime => (float)(Math.Floor(timeAsDouble / 0.02) * 0.02);
    public static float timeScale => 1;
}

public class Debug
{
    const string Source = "Unity Log";

    public static void Log(object message) => Emulator.Log("Info", Source, message);
    public static void LogWarning(object message) => Emulator.Log("Warning", Source, message);
    public static void LogError(object message) => Emulator.Log("Error", Source, message);
    public static void LogException(Exception exception) => Emulator.Guarded("Debug.LogException", _ => throw new TargetInvocationException(exception));
    public static void LogFormat(string format, params object[] args) => Log(string.Format(format, args));
}

public class Application
{
    public static bool isBatchMode => Emulator.IsDedicated();
    public static string persistentDataPath => Path.Combine(Emulator.RealFolder(), "saves");
}

public sealed class SystemInfo
{
    /// Mods use this to tell a dedicated server.
    public static Rendering.GraphicsDeviceType graphicsDeviceType => Emulator.IsDedicated() ? Rendering.GraphicsDeviceType.Null : Rendering.GraphicsDeviceType.Direct3D11;
}
