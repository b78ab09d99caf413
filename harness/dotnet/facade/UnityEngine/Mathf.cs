namespace UnityEngine;

public struct Mathf
{
    public const float PI = MathF.PI, Infinity = float.PositiveInfinity, NegativeInfinity = float.NegativeInfinity;
    public const float Deg2Rad = PI / 180, Rad2Deg = 180 / PI;
    public static readonly float Epsilon = float.Epsilon;

    public static float Sin(float f) => (float)Math.Sin(f);
    public static float Cos(float f) => (float)Math.Cos(f);
    public static float Tan(float f) => (float)Math.Tan(f);
    public static float Asin(float f) => (float)Math.Asin(f);
    public static float Acos(float f) => (float)Math.Acos(f);
    public static float Atan(float f) => (float)Math.Atan(f);
    public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
    public static float Sqrt(float f) => (float)Math.Sqrt(f);
    public static float Pow(float f, float p) => (float)Math.Pow(f, p);
    public static float Exp(float power) => (float)Math.Exp(power);
    public static float Log(float f) => (float)Math.Log(f);
    public static float Log(float f, float p) => (float)Math.Log(f, p);
    public static float Log10(float f) => (float)Math.Log10(f);
    public static float Abs(float f) => Math.Abs(f);
    public static int Abs(int value) => Math.Abs(value);
    public static float Sign(float f) => f >= 0 ? 1 : -1;
    public static float Ceil(float f) => MathF.Ceiling(f);
    public static float Floor(float f) => MathF.Floor(f);
    public static float Round(float f) => MathF.Round(f);
    public static int CeilToInt(float f) => (int)Ceil(f);
    public static int FloorToInt(float f) => (int)Floor(f);
    public static int RoundToInt(float f) => (int)Round(f);

    // Plain comparisons, unlike System.Math: what a NaN does here matters to mods that read one from config.
    public static float Min(float a, float b) => a < b ? a : b;
    public static float Max(float a, float b) => a > b ? a : b;
    public static int Min(int a, int b) => Math.Min(a, b);
    public static int Max(int a, int b) => Math.Max(a, b);
    public static float Min(params float[] values) => values.DefaultIfEmpty().Aggregate((least, each) => Min(each, least));
    public static float Max(params float[] values) => values.DefaultIfEmpty().Aggregate((most, each) => Max(each, most));
    public static int Min(params int[] values) => values.DefaultIfEmpty().Min();
    public static int Max(params int[] values) => values.DefaultIfEmpty().Max();
    public static float Clamp(float value, float min, float max) => value < min ? min : value > max ? max : value;
    public static int Clamp(int value, int min, int max) => value < min ? min : value > max ? max : value;
    public static float Clamp01(float value) => Clamp(value, 0, 1);

    public static float LerpUnclamped(float a, float b, float t) => a + (b - a) * t;
    public static float Lerp(float a, float b, float t) => LerpUnclamped(a, b, Clamp01(t));
    public static float InverseLerp(float a, float b, float value) => a == b ? 0 : Clamp01((value - a) / (b - a));
    public static float LerpAngle(float a, float b, float t) => a + DeltaAngle(a, b) * Clamp01(t);
    public static float SmoothStep(float from, float to, float t) =>
        Lerp(from, to, Clamp01(t) * Clamp01(t) * (3 - 2 * Clamp01(t)));
    public static float MoveTowards(float current, float target, float maxDelta) =>
        Abs(target - current) <= maxDelta ? target : current + Sign(target - current) * maxDelta;
    public static float Repeat(float t, float length) => Clamp(t - Floor(t / length) * length, 0, length);
    public static float PingPong(float t, float length) => length - Abs(Repeat(t, 2 * length) - length);
    public static float DeltaAngle(float current, float target) =>
        Repeat(target - current, 360) is var turn && turn > 180 ? turn - 360 : turn;
    public static bool IsPowerOfTwo(int value) => (value & value - 1) == 0;
    public static int NextPowerOfTwo(int value) => (int)System.Numerics.BitOperations.RoundUpToPowerOf2((uint)value);
    public static bool Approximately(float a, float b) => Abs(b - a) < Max(1e-6f * Max(Abs(a), Abs(b)), 8 * Epsilon);
}
