using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace Zdolab;

/// Runs a mod's static constructors once in each process, where .NET would run them once for all that share the code.
/// The linker's `StaticProbes` adds the calls.
public static class Statics
{
    static readonly object Running = new(), Done = new();
    static readonly ConditionalWeakTable<Type, Action> Constructors = [], Ensurers = [];

    [ThreadStatic] static Type wanted;

    internal static class Of<T> where T : allows ref struct
    {
        /// Null, `Running`, `Done`, or what the constructor threw. It is exchanged with the type's own fields.
        public static object State;
    }

    /// Comes before each use of a static field, and wherever else .NET would run the constructor.
    [Quiet, MethodImpl(MethodImplOptions.NoInlining)]
    public static void Ensure<T>() where T : allows ref struct
    {
        if (Of<T>.State != Done) Construct(typeof(T), ref Of<T>.State);
    }

    /// Begins each static constructor, which in shared code returns at once if it was .NET that called it.
    public static bool IsWanted<T>() where T : allows ref struct
    {
        if (wanted != typeof(T)) return SharedCodeOf(typeof(T)) == null;
        wanted = null;
        return true;
    }

    /// For a field that is reached by reflection.
    public static FieldInfo Ready(FieldInfo field)
    {
        if (field is { IsStatic: true, IsLiteral: false }) Ready(field.DeclaringType);
        return field;
    }

    internal static void Ready(Type type)
    {
        // An assembly with no file was never linked, and .NET runs its constructors.
        if (type is not { Assembly: { IsCollectible: true, Location: not "" }, ContainsGenericParameters: false }) return;
        if (IsCompilers(type.Name)) return;
        Ensurers.GetValue(type,
            _ => typeof(Statics).GetMethod(nameof(Ensure)).MakeGenericMethod(type).CreateDelegate<Action>())();
    }

    /// The compiler keeps only constants and delegates with no state in these, so all processes can have the same.
    public static bool IsCompilers(string name) => name.StartsWith("<>") || name.Contains("<PrivateImplementationDetails>");

    static LoadedMods SharedCodeOf(Type type) =>
        AssemblyLoadContext.GetLoadContext(type.Assembly) is LoadedMods { IsShared: true } mods ? mods : null;

    static void Construct(Type type, ref object state)
    {
        Ahead.Stop();
        if (SharedCodeOf(type) is not { } mods)
        {
            state = Done;
            return;
        }
        mods.KeepApart(type);
        var constructor = Constructors.GetValue(type, CallerOfConstructor);
        if (state is Exception failure) throw failure;
        if (state != null) return;
        state = Running;
        try
        {
            wanted = type;
            constructor();
            state = Done;
        }
        catch (Exception error) { throw (Exception)(state = new TypeInitializationException(type.FullName, error)); }
        finally { wanted = null; }
    }

    static Action CallerOfConstructor(Type type)
    {
        if (type.TypeInitializer is not { } constructor) return () => GC.KeepAlive(type);
        RuntimeHelpers.RunClassConstructor(type.TypeHandle);
        var method = new DynamicMethod("Construct", null, [], restrictedSkipVisibility: true);
        var il = method.GetILGenerator();
        il.Emit(OpCodes.Call, constructor);
        il.Emit(OpCodes.Ret);
        return method.CreateDelegate<Action>();
    }
}

/// One process's values of its mods' static fields: a `StrongBox` for each field, and an array of those for each type.
sealed class StaticValues : List<object[]>;

/// The static fields of one type.
sealed class StaticFields
{
    const BindingFlags Declared = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    /// Saves the fields in the first cells, and loads them from the second.
    public readonly Action<object[], object[]> Exchange;

    readonly Type[] cellTypes;

    public StaticFields(Type type)
    {
        FieldInfo[] fields =
        [
            typeof(Statics.Of<>).MakeGenericType(type).GetField("State"),
            .. type.GetFields(Declared).Where(each => !each.IsLiteral && !each.Attributes.HasFlag(FieldAttributes.HasFieldRVA)),
        ];
        cellTypes = Array.ConvertAll(fields, each => typeof(StrongBox<>).MakeGenericType(StoredAs(each)));
        var method = new DynamicMethod("Exchange", null, [typeof(object[]), typeof(object[])], restrictedSkipVisibility: true);
        var il = method.GetILGenerator();
        foreach (var (index, field) in fields.Index())
        {
            void Cell(OpCode cells)
            {
                il.Emit(cells);
                il.Emit(OpCodes.Ldc_I4, index);
                il.Emit(OpCodes.Ldelem_Ref);
            }
            var value = cellTypes[index].GetField("Value");
            Cell(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldsfld, field);
            il.Emit(OpCodes.Stfld, value);
            Cell(OpCodes.Ldarg_1);
            il.Emit(OpCodes.Ldfld, value);
            il.Emit(OpCodes.Stsfld, field);
        }
        il.Emit(OpCodes.Ret);
        Exchange = method.CreateDelegate<Action<object[], object[]>>();
    }

    public object[] NewCells() => Array.ConvertAll(cellTypes, RuntimeHelpers.GetUninitializedObject);

    static Type StoredAs(FieldInfo field)
    {
        // A class that cannot be loaded does no harm until it is used. A struct would have failed with the field's owner.
        try
        {
            return field.FieldType is { IsPointer: true } or { IsFunctionPointer: true } ? typeof(nint)
                : field.FieldType.IsValueType ? field.FieldType : typeof(object);
        }
        catch (Exception error) when (error is TypeLoadException or IOException) { return typeof(object); }
    }
}
