using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using UnityEngine;
using Zdolab;

/// For what the sweep cannot work out. A method with a result makes a specimen of that class. One without
/// uses the public side of internal members, which plausible arguments would not suit.
static partial class ByHand;

/// Calls bound members by their numbers, on real objects and with plausible arguments.
public static class Sweep
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    static readonly Dictionary<int, MethodBase> Bound = Process.FacadeAssemblies.SelectMany(each => each.GetTypes())
        .SelectMany(type => type.GetTypeInfo().GetMembers(Any | BindingFlags.DeclaredOnly).OfType<MethodBase>())
        .Where(method => method.GetCustomAttribute<BoundAttribute>() is { Number: >= 0 })
        .ToDictionary(method => method.GetCustomAttribute<BoundAttribute>().Number);

    static readonly List<Remote> Specimens = [];

    public static void Add(Remote specimen) => Specimens.Add(specimen);

    public static void CallByHand()
    {
        foreach (var method in typeof(ByHand).GetMethods(Any | BindingFlags.DeclaredOnly))
            if (method.ReturnType == typeof(void) && IsByHand(method)) Bridge.Invoke(method, null, []);
    }

    static bool IsByHand(MethodInfo method) => method.GetParameters().Length == 0 && !method.Name.StartsWith('<');

    /// Gives null, or what went wrong.
    public static string Call(int number)
    {
        var method = Bound[number];
        try
        {
            if (method is ConstructorInfo constructor)
            {
                Keep(constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, Arguments(method), null));
                return null;
            }
            var target = method.IsStatic ? null : Specimen(method.DeclaringType);
            if (!method.IsStatic && target is null) return $"no specimen of {method.DeclaringType.Name}";
            // A setter is given what its getter has.
            var getter = method.Name.StartsWith("set_") ? Bound[number - 1] : null;
            Keep(Invoke((MethodInfo)method, target, getter == null ? Arguments(method) : [Bridge.Invoke(getter, target, [])]));
            return null;
        }
        catch (Exception error)
        {
            // What Python raised has been judged there. Any other means that a value did not fit its C# type.
            var isPythons = error.Data.Count > 0 || error is OperationCanceledException;
            return isPythons ? null : $"{error.GetType().Name}: {error.Message}";
        }
    }

    /// Calls this very method, even if the target's class overrides it.
    static object Invoke(MethodInfo method, object target, object[] arguments)
    {
        if (!method.IsVirtual) return Bridge.Invoke(method, target, arguments);
        var shape = Expression.GetDelegateType([.. method.GetParameters().Select(each => each.ParameterType), method.ReturnType]);
        var call = Activator.CreateInstance(shape, target, method.MethodHandle.GetFunctionPointer());
        return Bridge.Invoke(shape.GetMethod("Invoke"), call, arguments);
    }

    static void Keep(object value)
    {
        if (value is Remote { RemoteHandle: > 0 } remote) Specimens.Add(remote);
        else if (value is IDictionary map) Keep(map.Values);
        else if (value is ICollection items and not Array) Keep(items.Cast<object>().FirstOrDefault());
    }

    static object Specimen(Type type)
    {
        if (typeof(ByHand).GetMethods(Any).FirstOrDefault(each => each.ReturnType == type && IsByHand(each)) is { } maker)
            return Bridge.Invoke(maker, null, []);
        return Specimens.Find(each => each.GetType() == type) ?? (object)Specimens.Find(type.IsInstanceOfType);
    }

    static object[] Arguments(MethodBase method) =>
        [.. method.GetParameters()
            .Select(each => (each.HasDefaultValue ? each.DefaultValue : null) ?? Value(each.ParameterType))];

    static object Value(Type type)
    {
        if (type.IsByRef) type = type.GetElementType();
        if (type == typeof(string)) return "Wood";
        if (type == typeof(Vector3)) return ZNet.instance.GetReferencePosition();
        if (type == typeof(Quaternion)) return Quaternion.identity;
        if (type == typeof(Callback)) return (Callback)(_ => null);
        if (type == typeof(GameObject)) return ZNetScene.instance.GetPrefab("Wood");
        if (type == typeof(Humanoid)) return Player.m_localPlayer;
        if (type.IsPrimitive) return Convert.ChangeType(1, type);
        if (type.IsArray) return Array.CreateInstance(type.GetElementType(), 0);
        if (type.IsAssignableTo(typeof(Remote)) || type.IsInterface) return Specimen(type);
        var canBeMade = type.IsValueType || type.GetConstructor([]) != null && type != typeof(object);
        return canBeMade ? Activator.CreateInstance(type) : null;
    }
}
