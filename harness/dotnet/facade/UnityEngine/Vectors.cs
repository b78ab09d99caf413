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
        set => this = index switch { 0 => new(value, y, z), 1 => new(x, value, z), 2 => new(x, y, value), _ => throw new IndexOutOfRangeException() };
    }

    public void Set(float newX, float newY, float newZ) => this = new(newX, newY, newZ);
    public void Normalize() => this = normalized;
    public static Vector3 Normalize(Vector3 value) => value.normalized;
    public static float Magnitude(Vector3 vector) => vector.magnitude;
    public static float SqrMagnitude(Vector3 vector) => vector.sqrMagnitude;
    public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
    public static float Dot(Vector3 lhs, Vector3 rhs) => lhs.x * rhs.x + lhs.y * rhs.y + lhs.z * rhs.z;
    public static Vector3 Cross(Vector3 lhs, Vector3 rhs) => new(lhs.y * rhs.z - lhs.z * rhs.y, lhs.z * rhs.x - lhs.x * rhs.z, lhs.x * rhs.y - lhs.y * rhs.x);
    public static Vector3 Scale(Vector3 a, Vector3 b) => new(a.x * b.x, a.y * b.y, a.z * b.z);
    public static Vector3 Min(Vector3 lhs, Vector3 rhs) => new(Mathf.Min(lhs.x, rhs.x), Mathf.Min(lhs.y, rhs.y), Mathf.Min(lhs.z, rhs.z));
    public static Vector3 Max(Vector3 lhs, Vector3 rhs) => -Min(-lhs, -rhs);
    public static Vector3 LerpUnclamped(Vector3 a, Vector3 b, float t) => a + (b - a) * t;
    public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
    public static Vector3 ClampMagnitude(Vector3 vector, float maxLength) => vector.magnitude > maxLength ? vector.normalized * maxLength : vector;
    public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) => Distance(current, target) <= maxDistanceDelta ? target : current + (target - current).normalized * maxDistanceDelta;
    public static Vector3 Project(Vector3 vector, Vector3 onNormal) => onNormal.normalized * Dot(vector, onNormal.normalized);
    public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 planeNormal) => vector - Project(vector, planeNormal);
    public static float Angle(Vector3 from, Vector3 to) => from == zero || to == zero ? 0 : Mathf.Acos(Mathf.Clamp(Dot(from.normalized, to.normalized), -1, 1)) * Mathf.Rad2Deg;
    public static float SignedAngle(Vector3 from, Vector3 to, Vector3 axis) => Angle(from, to) * Mathf.Sign(Dot(axis, Cross(from, to)));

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

    public void Normalize() => this = normalized;
    public static float Distance(Vector2 a, Vector2 b) => (a - b).magnitude;
    public static float Dot(Vector2 lhs, Vector2 rhs) => Vector3.Dot(lhs, rhs);
    public static Vector2 Lerp(Vector2 a, Vector2 b, float t) => Vector3.Lerp(a, b, t);

    public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);
    public static implicit operator Vector3(Vector2 v) => v.Flat;
    public static Vector2 operator +(Vector2 a, Vector2 b) => a.Flat + b.Flat;
    public static Vector2 operator -(Vector2 a, Vector2 b) => a.Flat - b.Flat;
    public static Vector2 operator -(Vector2 a) => -a.Flat;
    public static Vector2 operator *(Vector2 a, float d) => a.Flat * d;
    public static Vector2 operator *(float d, Vector2 a) => a * d;
    public static Vector2 operator /(Vector2 a, float d) => a.Flat / d;
    public static bool operator ==(Vector2 lhs, Vector2 rhs) => lhs.Flat == rhs.Flat;
    public static bool operator !=(Vector2 lhs, Vector2 rhs) => !(lhs == rhs);

    public bool Equals(Vector2 other) => Flat.Equals(other.Flat);
    public override bool Equals(object other) => other is Vector2 vector && Equals(vector);
    public override int GetHashCode() => Components.Hash(x, y);
    public override string ToString() => Components.Format("F2", x, y);
}

[Row("quaternion")]
public struct Quaternion(float x, float y, float z, float w) : IEquatable<Quaternion>
{
    public float x = x, y = y, z = z, w = w;

    System.Numerics.Quaternion Numerics => new(x, y, z, w);
    static Quaternion From(System.Numerics.Quaternion q) => new(q.X, q.Y, q.Z, q.W);

    public static Quaternion identity => new(0, 0, 0, 1);
    public Quaternion normalized => From(System.Numerics.Quaternion.Normalize(Numerics));

    /// Unity turns about z, then x, then y.
    public Vector3 eulerAngles
    {
        get
        {
            var (ahead, side, top) = (this * Vector3.forward, this * Vector3.right, this * Vector3.up);
            var isUpright = Mathf.Abs(ahead.y) < 0.999999f;
            float Degrees(float radians) => Mathf.Repeat(radians * Mathf.Rad2Deg, 360) % 360;
            return new(Degrees(Mathf.Asin(Mathf.Clamp(-ahead.y, -1, 1))),
                Degrees(isUpright ? Mathf.Atan2(ahead.x, ahead.z) : Mathf.Atan2(-side.z, side.x)),
                isUpright ? Degrees(Mathf.Atan2(side.y, top.y)) : 0);
        }
        set => this = Euler(value);
    }

    public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);
    public static Quaternion Euler(float x, float y, float z) => AngleAxis(y, Vector3.up) * AngleAxis(x, Vector3.right) * AngleAxis(z, Vector3.forward);
    public static Quaternion Inverse(Quaternion rotation) => From(System.Numerics.Quaternion.Inverse(rotation.Numerics));
    public static Quaternion Lerp(Quaternion a, Quaternion b, float t) => From(System.Numerics.Quaternion.Lerp(a.Numerics, b.Numerics, Mathf.Clamp01(t)));
    public static Quaternion Slerp(Quaternion a, Quaternion b, float t) => From(System.Numerics.Quaternion.Slerp(a.Numerics, b.Numerics, Mathf.Clamp01(t)));
    public static float Dot(Quaternion a, Quaternion b) => System.Numerics.Quaternion.Dot(a.Numerics, b.Numerics);
    public static float Angle(Quaternion a, Quaternion b) => 2 * Mathf.Acos(Mathf.Min(Mathf.Abs(Dot(a, b)), 1)) * Mathf.Rad2Deg;
    public static Quaternion LookRotation(Vector3 forward) => Euler(-Mathf.Asin(forward.normalized.y) * Mathf.Rad2Deg, Mathf.Atan2(forward.x, forward.z) * Mathf.Rad2Deg, 0);

    public static Quaternion AngleAxis(float angle, Vector3 axis)
    {
        var part = axis.normalized * Mathf.Sin(angle * Mathf.Deg2Rad / 2);
        return new(part.x, part.y, part.z, Mathf.Cos(angle * Mathf.Deg2Rad / 2));
    }

    public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => From(lhs.Numerics * rhs.Numerics);
    public static bool operator ==(Quaternion lhs, Quaternion rhs) => Dot(lhs, rhs) > 0.999999f;
    public static bool operator !=(Quaternion lhs, Quaternion rhs) => !(lhs == rhs);

    public static Vector3 operator *(Quaternion rotation, Vector3 point)
    {
        var turned = System.Numerics.Vector3.Transform(new(point.x, point.y, point.z), rotation.Numerics);
        return new(turned.X, turned.Y, turned.Z);
    }

    public bool Equals(Quaternion other) => Numerics.Equals(other.Numerics);
    public override bool Equals(object other) => other is Quaternion rotation && Equals(rotation);
    public override int GetHashCode() => Components.Hash(x, y, z, w);
    public override string ToString() => Components.Format("F5", x, y, z, w);
}

[Row("color")]
public struct Color(float r, float g, float b, float a) : IEquatable<Color>
{
    public float r = r, g = g, b = b, a = a;

    public Color(float r, float g, float b) : this(r, g, b, 1) { }

    public static Color clear => default;
    public static Color black => new(0, 0, 0);
    public static Color white => new(1, 1, 1);
    public static Color gray => new(0.5f, 0.5f, 0.5f);
    public static Color grey => gray;
    public static Color red => new(1, 0, 0);
    public static Color green => new(0, 1, 0);
    public static Color blue => new(0, 0, 1);
    public static Color cyan => new(0, 1, 1);
    public static Color magenta => new(1, 0, 1);
    public static Color yellow => new(1, 235 / 255f, 4 / 255f);

    public static Color Lerp(Color a, Color b, float t) => a + (b - a) * Mathf.Clamp01(t);
    public static Color operator +(Color a, Color b) => new(a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a);
    public static Color operator -(Color a, Color b) => a + b * -1;
    public static Color operator *(Color a, float b) => new(a.r * b, a.g * b, a.b * b, a.a * b);
    public static bool operator ==(Color lhs, Color rhs) => lhs - rhs is var d && d.r * d.r + d.g * d.g + d.b * d.b + d.a * d.a < 1e-10f;
    public static bool operator !=(Color lhs, Color rhs) => !(lhs == rhs);

    public bool Equals(Color other) => (r, g, b, a).Equals((other.r, other.g, other.b, other.a));
    public override bool Equals(object other) => other is Color color && Equals(color);
    public override int GetHashCode() => Components.Hash(r, g, b, a);
    public override string ToString() => "RGBA" + Components.Format("F3", r, g, b, a);
}
