using Zdolab;

namespace UnityEngine;

/// One stream for each process, seeded from the run's seed. The numbers are not those of Unity's generator.
public static class Random
{
    public struct State
    {
        internal ulong counter;
    }

    sealed class Stream
    {
        public ulong Counter = (ulong)Emulator.RandomSeed();
    }

    public static State state
    {
        get => new() { counter = Process.State<Stream>().Counter };
        set => Process.State<Stream>().Counter = value.counter;
    }

    public static void InitState(int seed) => Process.State<Stream>().Counter = (ulong)seed;

    // SplitMix64.
    static ulong Next()
    {
        var bits = Process.State<Stream>().Counter += 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return bits ^ bits >> 31;
    }

    public static float value => (Next() >> 40) / (float)((1 << 24) - 1);
    public static float Range(float minInclusive, float maxInclusive) => Mathf.Lerp(minInclusive, maxInclusive, value);
    public static Quaternion rotation => Quaternion.AngleAxis(Range(0f, 360f), onUnitSphere);
    public static Vector3 onUnitSphere => insideUnitSphere.normalized;
    public static Vector3 insideUnitSphere => Inside(() => new(Range(-1f, 1f), Range(-1f, 1f), Range(-1f, 1f)));
    public static Vector2 insideUnitCircle => Inside(() => new(Range(-1f, 1f), Range(-1f, 1f)));

    public static int Range(int minInclusive, int maxExclusive) => (long)maxExclusive - minInclusive is var span && span == 0
        ? minInclusive
        : (int)(minInclusive + Math.Sign(span) * (long)(Next() % (ulong)Math.Abs(span)));

    static Vector3 Inside(Func<Vector3> draw)
    {
        while (true)
            if (draw() is { sqrMagnitude: <= 1 } point) return point;
    }
}
