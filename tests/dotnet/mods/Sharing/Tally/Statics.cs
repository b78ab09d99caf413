using System;
using System.Collections.Generic;
using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;
using BepInEx;
using HarmonyLib;
using UnityEngine;

[BepInPlugin("test.tally", "Tally", "1.0.0")]
public class Tally : BaseUnityPlugin
{
    struct Pair
    {
        public static Pair Only;
        public int Count;
    }

    static class Cache<T>
    {
        public static int Count;
        static Cache() => Count = typeof(T).Name.Length;
    }

    static class Exact
    {
        static Exact() => built.Add("exact");
        public static void Touch() { }
    }

    static class Forced
    {
        static Forced() => built.Add("forced");
    }

    static class Broken
    {
        public static readonly int Value = broken ? throw new InvalidOperationException("broken") : 5;
    }

    // Each of these is reached in one way alone.
    static class Reflected { static int count = 10; }
    static class Referenced { static int count = 20; }
    static class Compiled { static int count = 30; }
    static class Reached { static int count = 40; }
    static class Named { static int count = 50; }

    static readonly List<string> built = new();
    static readonly int[] table = { 1, 2, 3, 4 };
    static readonly int born = ++plain;
    static int plain;
    static int? maybe;
    static volatile bool broken;
    static event Action Heard;

    /// Changes every kind of static, and gives what they then hold.
    static string Count()
    {
        Exact.Touch();
        RuntimeHelpers.RunClassConstructor(typeof(Forced).TypeHandle);
        Heard += () => { };
        var reflected = AccessTools.Field(typeof(Reflected), "count");
        reflected.SetValue(null, (int)reflected.GetValue(null) + 1);
        var compiled = Expression.PreIncrementAssign(Expression.Field(null, typeof(Compiled), "count"));
        return string.Join(" ", ++plain, born, maybe = (maybe ?? 0) + 1, ++Pair.Only.Count, ++table[3],
            Heard.GetInvocationList().Length, ++Cache<int>.Count, ++Cache<string>.Count, Bump<Tally>(),
            Ledger.Add(), ++Ledger.Open, ++Shelf<Pair>.Count,
            reflected.GetValue(null), ++AccessTools.StaticFieldRefAccess<int>(typeof(Referenced), "count"),
            Expression.Lambda<Func<int>>(compiled).Compile()(), string.Join("+", built));
    }

    static object ByName() =>
        typeof(Named).InvokeMember("count", BindingFlags.GetField | BindingFlags.NonPublic | BindingFlags.Static, null, null, null);

    sealed class OwnPattern : Regex
    {
        public OwnPattern() : base("b+", RegexOptions.IgnoreCase) { }
    }

    static string Matches() => string.Join(" ", new Regex("b+", RegexOptions.Compiled).Match("aBbc"),
        new Regex("b+", RegexOptions.Compiled | RegexOptions.IgnoreCase).Match("aBbc"), new OwnPattern().Match("aBbc"));

    static int Bump<T>() => ++Cache<List<T>>.Count;

    static int Construct(bool fails)
    {
        broken = fails;
        return Broken.Value;
    }

    /// The test's listener calls another peer in the middle of this.
    static int Around()
    {
        plain = 77;
        Debug.Log("between");
        return plain;
    }

    static int Identity() => RuntimeHelpers.GetHashCode(typeof(Tally));
}
