using System.Globalization;
using Zdolab;

namespace UnityEngine;

static class Components
{
    public static string Format(string format, params float[] values) =>
        $"({string.Join(", ", values.Select(each => each.ToString(format, CultureInfo.InvariantCulture)))})";

    /// The same in every process, unlike System.HashCode.
    public static int Hash(params ReadOnlySpan<float> values)
    {
        var hash = 17;
        foreach (var each in values) hash = hash * 31 + each.GetHashCode();
        return hash;
    }
}

[Row("vector")]
public struct Vector3(float x, float y, float z) : IEquatable<Vector3>
{
    public const float kEpsilon = 1e-5f;
    public float x = x, y = y, z = z;

    public Vector3(float x, float y) : this(x, y, 0) { }

    public static Vector3 zero => default;
    public static Vector3 one => new(1, 1, 1);
    public static Vector3 up => new(0, 1, 0);
    public static Vector3 down => new(0, -1, 0);
    public static Vector3 right => new(1, 0, 0);
    public static Vector3 left => new(-1, 0, 0);
    public static Vector3 forward => new(0, 0, 1);
    public static Vector3 back => new(0, 0, -1);
    public static Vector3 positiveInfinity => one * float.PositiveInfinity;
    public static Vector3 negativeInfinity => one * float.NegativeInfinity;

    public float sqrMagnitude => Dot(this, this);
    public float magnitude => Mathf.Sqrt(sqrMagnitude);
    public Vector3 normalized => magnitude > kEpsilon ? this / magnitude : zero;

    public float this[int index]
    {
        get => index switch { 0 => x, 1 => y, 2 => z, _ => throw new IndexOutOfRangeException() };
        set =>
            this = index switch
            {
                0 => new(value, y, z),
                1 => new(x, value, z),
                2 => new(x, y, value),
                _ => throw new IndexOutOfRangeException(),
            };
    }

    public void Set(float newX, float newY, float newZ) => this = new(newX, newY, newZ);
    public void Normalize() => this = normalized;
    public static Vector3 Normalize(Vector3 value) => value.normalized;
    public static float Magnitude(Vector3 vector) => vector.magnitude;
    public static float SqrMagnitude(Vector3 vector) => vector.sqrMagnitude;
    public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
    public static float Dot(Vector3 lhs, Vector3 rhs) => lhs.x * rhs.x + lhs.y * rhs.y + lhs.z * rhs.z;
    public static Vector3 Cross(Vector3 lhs, Vector3 rhs) =>
        new(lhs.y * rhs.z - lhs.z * rhs.y, lhs.z * rhs.x - lhs.x * rhs.z, lhs.x * rhs.y - lhs.y * rhs.x);
    public static Vector3 Scale(Vector3 a, Vector3 b) => new(a.x * b.x, a.y * b.y, a.z * b.z);
    public static Vector3 Min(Vector3 lhs, Vector3 rhs) =>
        new(Mathf.Min(lhs.x, rhs.x), Mathf.Min(lhs.y, rhs.y), Mathf.Min(lhs.z, rhs.z));
    public static Vector3 Max(Vector3 lhs, Vector3 rhs) => -Min(-lhs, -rhs);
    public static Vector3 LerpUnclamped(Vector3 a, Vector3 b, float t) => a + (b - a) * t;
    public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
    public static Vector3 ClampMagnitude(Vector3 vector, float maxLength) =>
        vector.magnitude > maxLength ? vector.normalized * maxLength : vector;
    public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) =>
        Distance(current, target) <= maxDistanceDelta ? target : current + (target - current).normalized * maxDistanceDelta;
    public static Vector3 Project(Vector3 vector, Vector3 onNormal) => onNormal.normalized * Dot(vector, onNormal.normalized);
    public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 planeNormal) => vector - Project(vector, planeNormal);
    public static float Angle(Vector3 from, Vector3 to) =>
        from == zero || to == zero ? 0 : Mathf.Acos(Mathf.Clamp(Dot(from.normalized, to.normalized), -1, 1)) * Mathf.Rad2Deg;
    public static Vector3 Reflect(Vector3 inDirection, Vector3 inNormal) =>
        inDirection - 2 * Dot(inDirection, inNormal) * inNormal;
    public void Scale(Vector3 scale) => this = Scale(this, scale);
    public static float SignedAngle(Vector3 from, Vector3 to, Vector3 axis) =>
        Angle(from, to) * Mathf.Sign(Dot(axis, Cross(from, to)));

    public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
    public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
    public static Vector3 operator -(Vector3 a) => new(-a.x, -a.y, -a.z);
    public static Vector3 operator *(Vector3 a, float d) => new(a.x * d, a.y * d, a.z * d);
    public static Vector3 operator *(float d, Vector3 a) => a * d;
    public static Vector3 operator /(Vector3 a, float d) => new(a.x / d, a.y / d, a.z / d);
    public static bool operator ==(Vector3 lhs, Vector3 rhs) => (lhs - rhs).sqrMagnitude < kEpsilon * kEpsilon;
    public static bool operator !=(Vector3 lhs, Vector3 rhs) => !(lhs == rhs);

    public bool Equals(Vector3 other) => (x, y, z).Equals((other.x, other.y, other.z));
    public override bool Equals(object other) => other is Vector3 vector && Equals(vector);
    public override int GetHashCode() => Components.Hash(x, y, z);
    public override string ToString() => ToString("F2");
    public string ToString(string format) => Components.Format(format, x, y, z);
}

public struct Vector2(float x, float y) : IEquatable<Vector2>
{
    public float x = x, y = y;

    Vector3 Flat => new(x, y, 0);
    public static Vector2 zero => default;
    public static Vector2 one => new(1, 1);
    public static Vector2 up => new(0, 1);
    public static Vector2 down => new(0, -1);
    public static Vector2 right => new(1, 0);
    public static Vector2 left => new(-1, 0);
    public float sqrMagnitude => Flat.sqrMagnitude;
    public float magnitude => Flat.magnitude;
    public Vector2 normalized => Flat.normalized;

    public float this[int index]
    {
        get => index switch { 0 => x, 1 => y, _ => throw new IndexOutOfRangeException() };
        set => this = index switch { 0 => new(value, y), 1 => new(x, value), _ => throw new IndexOutOfRangeException() };
    }

    public void Set(float newX, float newY) => this = new(newX, newY);
    public void Normalize() => this = normalized;
    public static float Distance(Vector2 a, Vector2 b) => (a - b).magnitude;
    public static float Dot(Vector2 lhs, Vector2 rhs) => Vector3.Dot(lhs, rhs);
    public static float Angle(Vector2 from, Vector2 to) => Vector3.Angle(from, to);
    public static float SignedAngle(Vector2 from, Vector2 to) => Vector3.SignedAngle(from, to, Vector3.forward);
    public static float SqrMagnitude(Vector2 a) => a.sqrMagnitude;
    public static Vector2 Scale(Vector2 a, Vector2 b) => a * b;
    public static Vector2 Min(Vector2 lhs, Vector2 rhs) => Vector3.Min(lhs, rhs);
    public static Vector2 Max(Vector2 lhs, Vector2 rhs) => Vector3.Max(lhs, rhs);
    public static Vector2 ClampMagnitude(Vector2 vector, float maxLength) => Vector3.ClampMagnitude(vector, maxLength);
    public static Vector2 MoveTowards(Vector2 current, Vector2 target, float maxDistanceDelta) =>
        Vector3.MoveTowards(current, target, maxDistanceDelta);
    public static Vector2 Lerp(Vector2 a, Vector2 b, float t) => Vector3.Lerp(a, b, t);

    public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);
    public static implicit operator Vector3(Vector2 v) => v.Flat;
    public static Vector2 operator +(Vector2 a, Vector2 b) => a.Flat + b.Flat;
    public static Vector2 operator -(Vector2 a, Vector2 b) => a.Flat - b.Flat;
    public static Vector2 operator -(Vector2 a) => -a.Flat;
    public static Vector2 operator *(Vector2 a, float d) => a.Flat * d;
    public static Vector2 operator *(float d, Vector2 a) => a * d;
    public static Vector2 operator *(Vector2 a, Vector2 b) => new(a.x * b.x, a.y * b.y);
    public static Vector2 operator /(Vector2 a, Vector2 b) => new(a.x / b.x, a.y / b.y);
    public static Vector2 operator /(Vector2 a, float d) => a.Flat / d;
    public static bool operator ==(Vector2 lhs, Vector2 rhs) => lhs.Flat == rhs.Flat;
    public static bool operator !=(Vector2 lhs, Vector2 rhs) => !(lhs == rhs);

    public bool Equals(Vector2 other) => Flat.Equals(other.Flat);
    public override bool Equals(object other) => other is Vector2 vector && Equals(vector);
    public override int GetHashCode() => Components.Hash(x, y);
    public override string ToString() => ToString("F2");
    public string ToString(string format) => Components.Format(format, x, y);
}

public record struct Vector4
{
    public float x, y, z, w;

    public Vector4(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
    public Vector4(float x, float y, float z) : this(x, y, z, 0) { }
    public Vector4(float x, float y) : this(x, y, 0, 0) { }

    public static Vector4 zero => default;
    public static Vector4 one => new(1, 1, 1, 1);
    public float sqrMagnitude => Dot(this, this);
    public float magnitude => Mathf.Sqrt(sqrMagnitude);

    public static float Dot(Vector4 a, Vector4 b) => a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    public static float Distance(Vector4 a, Vector4 b) => (a - b).magnitude;
    public static implicit operator Vector4(Vector3 v) => new(v.x, v.y, v.z);
    public static implicit operator Vector3(Vector4 v) => new(v.x, v.y, v.z);
    public static Vector4 operator +(Vector4 a, Vector4 b) => new(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
    public static Vector4 operator -(Vector4 a, Vector4 b) => a + b * -1;
    public static Vector4 operator *(Vector4 a, float d) => new(a.x * d, a.y * d, a.z * d, a.w * d);
    public static Vector4 operator /(Vector4 a, float d) => a * (1 / d);
    public override string ToString() => Components.Format("F2", x, y, z, w);
}

public record struct Vector2Int(int x, int y)
{
    public static Vector2Int zero => default;
    public static Vector2Int one => new(1, 1);
    public static Vector2Int up => new(0, 1);
    public static Vector2Int down => new(0, -1);
    public static Vector2Int right => new(1, 0);
    public static Vector2Int left => new(-1, 0);
    public int sqrMagnitude => x * x + y * y;
    public float magnitude => Mathf.Sqrt(sqrMagnitude);

    public static float Distance(Vector2Int a, Vector2Int b) => (a - b).magnitude;
    public static Vector2Int FloorToInt(Vector2 v) => new(Mathf.FloorToInt(v.x), Mathf.FloorToInt(v.y));
    public static Vector2Int RoundToInt(Vector2 v) => new(Mathf.RoundToInt(v.x), Mathf.RoundToInt(v.y));
    public static implicit operator Vector2(Vector2Int v) => new(v.x, v.y);
    public static Vector2Int operator +(Vector2Int a, Vector2Int b) => new(a.x + b.x, a.y + b.y);
    public static Vector2Int operator -(Vector2Int a, Vector2Int b) => new(a.x - b.x, a.y - b.y);
    public static Vector2Int operator *(Vector2Int a, int b) => new(a.x * b, a.y * b);
    public static Vector2Int operator /(Vector2Int a, int b) => new(a.x / b, a.y / b);
    public override string ToString() => $"({x}, {y})";
}

public record struct Vector3Int(int x, int y, int z)
{
    public static Vector3Int zero => default;
    public static Vector3Int one => new(1, 1, 1);

    public static Vector3Int FloorToInt(Vector3 v) => new(Mathf.FloorToInt(v.x), Mathf.FloorToInt(v.y), Mathf.FloorToInt(v.z));
    public static Vector3Int RoundToInt(Vector3 v) => new(Mathf.RoundToInt(v.x), Mathf.RoundToInt(v.y), Mathf.RoundToInt(v.z));
    public static implicit operator Vector3(Vector3Int v) => new(v.x, v.y, v.z);
    public static Vector3Int operator +(Vector3Int a, Vector3Int b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
    public static Vector3Int operator -(Vector3Int a, Vector3Int b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
    public static Vector3Int operator *(Vector3Int a, int b) => new(a.x * b, a.y * b, a.z * b);
    public override string ToString() => $"({x}, {y}, {z})";
}
