using System.Collections.Generic;
using System.Reflection;

/// A library that never names the game.
public static class Ledger
{
    public static int Open = 100;
    static readonly List<int> Entries = new();

    public static int Add()
    {
        Entries.Add(0);
        return Entries.Count;
    }
}

public static class Shelf<T>
{
    public static int Count;
}

/// Only a mod that calls one of these needs a copy of its own.
public static class Errands
{
    public static object ByName(System.Type type, string field) =>
        type.InvokeMember(field, BindingFlags.GetField | BindingFlags.Public | BindingFlags.Static, null, null, null, null);

    public static System.Func<object, object> Getter(FieldInfo field) => field.GetValue;

    public static int Run(System.Func<int> errand) => Start(errand).Result;

    static System.Threading.Tasks.Task<int> Start(System.Func<int> errand) => System.Threading.Tasks.Task.Run(errand);
}
