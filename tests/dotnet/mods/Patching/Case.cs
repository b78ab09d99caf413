global using System;
global using System.Collections.Generic;
global using System.Linq;
global using System.Reflection;
global using System.Reflection.Emit;
global using BepInEx;
global using BepInEx.Configuration;
global using HarmonyLib;
global using static Notes;

/// What a case is to give.
[AttributeUsage(AttributeTargets.Class | AttributeTargets.Method)]
public class GivesAttribute(string text) : Attribute
{
    public readonly string Text = text;
}

public static class Notes
{
    public const string Refused = "HarmonyException";

    static readonly List<string> Written = [];

    public static void Note(params object[] values) => Written.Add(string.Join("/", values));

    /// For each case among `members`: its name, what it is to give, and what it gave.
    public static string[][] Try<T>(IEnumerable<T> members, Action<T> run) where T : MemberInfo =>
        [.. members.Where(each => each.IsDefined(typeof(GivesAttribute))).Select(each =>
        {
            Written.Clear();
            try { run(each); }
            catch (Exception error) { Note(error.GetType().Name); }
            return new[] { each.Name, each.GetCustomAttribute<GivesAttribute>().Text, string.Join(" ", Written) };
        })];

    public static object Run(MethodInfo method, params object[] arguments) =>
        method.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null);
}

[BepInPlugin("test.rules", "Rules", "1.0.0")]
public class Rules : BaseUnityPlugin
{
    /// Applies each nested class in turn, and does `act` while it is applied.
    public static string[][] TryPatches(Type cases, Action act) => Try(cases.GetNestedTypes(AccessTools.all), patches =>
    {
        ZNet.instance.SetNetTime(1);
        using var harmony = new Harmony("case");
        harmony.PatchAll(patches);
        act();
    });
}
