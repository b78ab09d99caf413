using Zdolab;

namespace UnityEngine;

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
    public static Quaternion Euler(float x, float y, float z) =>
        AngleAxis(y, Vector3.up) * AngleAxis(x, Vector3.right) * AngleAxis(z, Vector3.forward);
    public static Quaternion Inverse(Quaternion rotation) => From(System.Numerics.Quaternion.Inverse(rotation.Numerics));
    public static Quaternion Lerp(Quaternion a, Quaternion b, float t) =>
        From(System.Numerics.Quaternion.Lerp(a.Numerics, b.Numerics, Mathf.Clamp01(t)));
    public static Quaternion Slerp(Quaternion a, Quaternion b, float t) =>
        From(System.Numerics.Quaternion.Slerp(a.Numerics, b.Numerics, Mathf.Clamp01(t)));
    public static float Dot(Quaternion a, Quaternion b) => System.Numerics.Quaternion.Dot(a.Numerics, b.Numerics);
    public static float Angle(Quaternion a, Quaternion b) => 2 * Mathf.Acos(Mathf.Min(Mathf.Abs(Dot(a, b)), 1)) * Mathf.Rad2Deg;
    public static Quaternion LookRotation(Vector3 forward) => LookRotation(forward, Vector3.up);

    public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta) =>
        Angle(from, to) is > 0 and var angle ? Slerp(from, to, maxDegreesDelta / angle) : to;

    public static Quaternion LookRotation(Vector3 forward, Vector3 upwards)
    {
        if (forward == Vector3.zero) return identity;
        var ahead = forward.normalized;
        var level = Euler(-Mathf.Asin(ahead.y) * Mathf.Rad2Deg, Mathf.Atan2(ahead.x, ahead.z) * Mathf.Rad2Deg, 0);
        var top = Inverse(level) * upwards;
        return top.x * top.x + top.y * top.y < 1e-10f ? level : level * Euler(0, 0, Mathf.Atan2(-top.x, top.y) * Mathf.Rad2Deg);
    }

    public static Quaternion FromToRotation(Vector3 fromDirection, Vector3 toDirection)
    {
        Vector3[] others = [toDirection, Vector3.right, Vector3.up];
        var axis = others.Select(each => Vector3.Cross(fromDirection, each)).FirstOrDefault(each => each != Vector3.zero);
        return AngleAxis(Vector3.Angle(fromDirection, toDirection), axis);
    }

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
