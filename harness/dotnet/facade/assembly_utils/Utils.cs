using System.IO.Compression;
using UnityEngine;
using Zdolab;

public static class StringExtensionMethods
{
    public static int GetStableHashCode(this string str) => Emulator.StableHash(str ?? throw new NullReferenceException());
}

[Row("zone")]
public struct Vector2i(int _x, int _y) : IEquatable<Vector2i>
{
    public static Vector2i zero;
    public int x = _x, y = _y;

    public int Magnitude() => Math.Abs(x) + Math.Abs(y);
    public static int Distance(Vector2i a, Vector2i b) => (a - b).Magnitude();
    public static Vector2i operator +(Vector2i v0, Vector2i v1) => new(v0.x + v1.x, v0.y + v1.y);
    public static Vector2i operator -(Vector2i v0, Vector2i v1) => new(v0.x - v1.x, v0.y - v1.y);
    public static bool operator ==(Vector2i v0, Vector2i v1) => v0.Equals(v1);
    public static bool operator !=(Vector2i v0, Vector2i v1) => !v0.Equals(v1);
    public bool Equals(Vector2i other) => x == other.x && y == other.y;
    public override bool Equals(object o) => o is Vector2i other && Equals(other);
    public override int GetHashCode() => x * 31 + y;
    public override string ToString() => $"{x},{y}";
}

/// Source that holds a zone in either type compiles.
[Row("zone")]
public record struct Vector2s
{
    public short x, y;

    public Vector2s(int _x, int _y) => (x, y) = ((short)_x, (short)_y);

    public static implicit operator Vector2i(Vector2s v) => new(v.x, v.y);
    public static implicit operator Vector2s(Vector2i v) => new(v.x, v.y);
    public override string ToString() => $"{x},{y}";
}

public class ZLog
{
    public static void Log(object o) => Debug.Log(o);
    public static void LogWarning(object o) => Debug.LogWarning(o);
    public static void LogError(object o) => Debug.LogError(o);
}

public static class FileHelpers
{
    public enum FileSource { Auto, Local, Cloud, Legacy }
}

public static partial class Utils
{
    [Inert] public static Camera GetMainCamera() => Camera.main;

    public enum IterativeSearchType { DepthFirst, BreadthFirst }

    public static float DistanceXZ(Vector3 v0, Vector3 v1) => Vector2.Distance(new(v0.x, v0.z), new(v1.x, v1.z));
    public static float DistanceSqr(Vector3 a, Vector3 b) => (a - b).sqrMagnitude;
    public static float LengthXZ(Vector3 v) => DistanceXZ(v, default);
    public static Vector3 DirectionXZ(Vector3 dir) => new Vector3(dir.x, 0, dir.z).normalized;
    public static Vector3 ColorToVec3(Color c) => new(c.r, c.g, c.b);
    public static Color Vec3ToColor(Vector3 c) => new(c.x, c.y, c.z);
    public static float Lerp(float a, float b, float t) => Mathf.Lerp(a, b, t);
    public static float LerpStep(float l, float h, float v) => Mathf.InverseLerp(l, h, v);
    public static string GetPrefabName(GameObject gameObject) => GetPrefabName(gameObject.name);
    public static string GetPrefabName(string name) => name.Split('(', ' ')[0];
    public static string GetSaveDataPath(FileHelpers.FileSource fileSource) => Application.persistentDataPath;
    public static bool CustomStartsWith(this string a, string b) => a.StartsWith(b, StringComparison.Ordinal);
    public static bool CustomEndsWith(this string a, string b) => a.EndsWith(b, StringComparison.Ordinal);

    public static Transform FindChild(Transform aParent, string aName, IterativeSearchType searchType = default)
    {
        static Transform[] ChildrenOf(Transform parent) => [.. Enumerable.Range(0, parent.childCount).Select(parent.GetChild)];
        List<Transform> waiting = [.. ChildrenOf(aParent)];
        for (var next = 0; next < waiting.Count; next++)
        {
            if (waiting[next].name == aName) return waiting[next];
            var place = searchType == IterativeSearchType.DepthFirst ? next + 1 : waiting.Count;
            waiting.InsertRange(place, ChildrenOf(waiting[next]));
        }
        // A prefab here lacks the game's children, and `Find` knows what to do about that.
        return aParent.Find(aName);
    }

    public static byte[] Compress(byte[] inputArray)
    {
        var output = new MemoryStream();
        using (var zip = new GZipStream(output, CompressionLevel.Fastest)) zip.Write(inputArray);
        var bytes = output.ToArray();
        // This byte names the operating system, and would make a run differ from one to another.
        if (bytes.Length > 9) bytes[9] = 0;
        return bytes;
    }

    public static byte[] Decompress(byte[] inputArray)
    {
        var output = new MemoryStream();
        using var zip = new GZipStream(new MemoryStream(inputArray), CompressionMode.Decompress);
        zip.CopyTo(output);
        return output.ToArray();
    }
}
