using Zdolab;

namespace UnityEngine;

/// Only a way to an object's components: there are no shapes.
[Inert]
public class Collider : Component
{
    public bool enabled { get; set; } = true;
    public bool isTrigger { get; set; }
    public Bounds bounds => new(transform.position, Vector3.zero);
    public Rigidbody attachedRigidbody => GetComponentInParent<Rigidbody>();

    public Vector3 ClosestPoint(Vector3 position) => transform.position;
    public Vector3 ClosestPointOnBounds(Vector3 position) => transform.position;
}

public class BoxCollider : Collider;
public class SphereCollider : Collider;
public class CapsuleCollider : Collider;
public class MeshCollider : Collider;

[Inert]
public class Rigidbody : Component
{
    public Vector3 position
    {
        get => transform.position;
        set => transform.position = value;
    }

    public Quaternion rotation
    {
        get => transform.rotation;
        set => transform.rotation = value;
    }

    public Vector3 velocity { get; set; }
    public Vector3 linearVelocity { get; set; }
    public Vector3 angularVelocity { get; set; }
}

public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

public struct LayerMask
{
    static readonly string[] Names =
    [
        "Default", "TransparentFX", "Ignore Raycast", "", "Water", "UI", "", "", "effect", "character", "piece", "terrain",
        "item", "ghost", "character_trigger", "static_solid", "piece_nonsolid", "character_ghost", "hitbox", "skybox",
        "Default_small", "WaterVolume", "weapon", "blocker", "pathblocker", "viewblock", "character_net", "character_noenv",
        "vehicle", "", "", "smoke",
    ];

    public int value { get; set; }

    public static int NameToLayer(string layerName) => layerName == "" ? -1 : Array.IndexOf(Names, layerName);
    public static string LayerToName(int layer) => Names.ElementAtOrDefault(layer) ?? "";
    public static implicit operator int(LayerMask mask) => mask.value;
    public static implicit operator LayerMask(int intVal) => new() { value = intVal };

    public static int GetMask(params string[] layerNames) =>
        layerNames.Select(NameToLayer).Where(each => each >= 0).Aggregate(0, (mask, layer) => mask | 1 << layer);
}

/// Each instance is found as one collider, at its position.
public class Physics
{
    public const int AllLayers = -1, IgnoreRaycastLayer = 4, DefaultRaycastLayers = ~IgnoreRaycastLayer;

    public static Vector3 gravity => new(0, -20, 0);

    public static Collider[] OverlapSphere(Vector3 position, float radius) => OverlapSphere(position, radius, AllLayers);

    public static Collider[] OverlapSphere(Vector3 position, float radius, int layerMask) =>
    [
        .. Engine.Within(position, radius).Where(each => (layerMask >> each.layer & 1) != 0)
            .Select(each => each.GetComponent<Collider>()).Where(each => each is { enabled: true }),
    ];

    public static Collider[] OverlapSphere(
        Vector3 position, float radius, int layerMask, QueryTriggerInteraction queryTriggerInteraction) =>
        OverlapSphere(position, radius, layerMask);

    public static bool CheckSphere(Vector3 position, float radius) => CheckSphere(position, radius, AllLayers);
    public static bool CheckSphere(Vector3 position, float radius, int layerMask) =>
        OverlapSphere(position, radius, layerMask).Length > 0;

    public static int OverlapSphereNonAlloc(Vector3 position, float radius, Collider[] results) =>
        OverlapSphereNonAlloc(position, radius, results, AllLayers);

    public static int OverlapSphereNonAlloc(Vector3 position, float radius, Collider[] results, int layerMask) =>
        Fill(results, OverlapSphere(position, radius, layerMask));

    public static int OverlapSphereNonAlloc(
        Vector3 position, float radius, Collider[] results, int layerMask, QueryTriggerInteraction queryTriggerInteraction) =>
        OverlapSphereNonAlloc(position, radius, results, layerMask);

    public static Collider[] OverlapBox(Vector3 center, Vector3 halfExtents) =>
        OverlapBox(center, halfExtents, Quaternion.identity);

    public static Collider[] OverlapBox(Vector3 center, Vector3 halfExtents, Quaternion orientation) =>
        OverlapBox(center, halfExtents, orientation, AllLayers);

    public static Collider[] OverlapBox(Vector3 center, Vector3 halfExtents, Quaternion orientation, int layerMask)
    {
        var box = new Bounds(Vector3.zero, 2 * halfExtents);
        return Array.FindAll(OverlapSphere(center, halfExtents.magnitude, layerMask),
            each => box.Contains(Quaternion.Inverse(orientation) * (each.transform.position - center)));
    }

    public static int OverlapBoxNonAlloc(Vector3 center, Vector3 halfExtents, Collider[] results, Quaternion orientation) =>
        OverlapBoxNonAlloc(center, halfExtents, results, orientation, AllLayers);

    public static int OverlapBoxNonAlloc(
        Vector3 center, Vector3 halfExtents, Collider[] results, Quaternion orientation, int mask) =>
        Fill(results, OverlapBox(center, halfExtents, orientation, mask));

    static int Fill(Collider[] results, Collider[] found)
    {
        var count = Math.Min(results.Length, found.Length);
        Array.Copy(found, results, count);
        return count;
    }
}
