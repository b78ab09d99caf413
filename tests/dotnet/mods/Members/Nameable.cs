using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using BepInEx;

[BepInPlugin("members", "Members", "1.0")]
[BepInDependency(Jotunn.Main.ModGuid)]
public class MembersPlugin : BaseUnityPlugin
{
    public static MembersPlugin Instance;

    void Awake() => Instance = this;
}

/// Lists what a mod's source can name.
public static class Nameable
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    /// A row for each type: its name, then its members. A method is there once for each count of arguments that it takes.
    public static List<string[]> List(bool withInherited) =>
        [.. Zdolab.Process.FacadeAssemblies.SelectMany(each => each.GetExportedTypes())
            .Where(type => type.Namespace?.StartsWith("Zdolab") != true && !type.IsSubclassOf(typeof(Delegate)))
            .Select(type => MembersOf(type, withInherited).Distinct().Prepend(type.FullName).ToArray())];

    static IEnumerable<string> MembersOf(Type type, bool withInherited) =>
        type.GetTypeInfo().GetMembers(Any | (withInherited ? BindingFlags.FlattenHierarchy : BindingFlags.DeclaredOnly))
            .SelectMany(member => member switch
            {
                FieldInfo { IsPublic: true, IsSpecialName: false } or PropertyInfo { GetMethod.IsPublic: true } or EventInfo =>
                    [member.Name],
                MethodBase method when (method.IsPublic || method.IsFamily) && !IsAccessor(method) => Calls(method),
                _ => [],
            });

    static bool IsAccessor(MethodBase method) => method.Name.Split('_') is ["get" or "set" or "ref" or "add" or "remove", _, ..];

    static IEnumerable<string> Calls(MethodBase method)
    {
        var parameters = method.GetParameters();
        for (var count = parameters.Count(each => !each.IsOptional); count <= parameters.Length; count++)
            yield return $"{method.Name}({string.Join(",", parameters.Take(count).Select(each => NameOf(each.ParameterType)))})";
    }

    static string NameOf(Type type) => type.IsGenericParameter ? "T" : type.Name;
}
