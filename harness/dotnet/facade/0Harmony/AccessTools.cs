using System.Runtime.CompilerServices;
using Zdolab;
using Zdolab.Patching;
using Zdolab.Shims;

namespace HarmonyLib;

/// A member that is not found on a class of the game may be one that only we lack, so a synthetic one is given.
public static partial class AccessTools
{
    public static readonly BindingFlags all =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    public static readonly BindingFlags allDeclared = all | BindingFlags.DeclaredOnly;

    public static bool IsMonoRuntime => true;
    public static bool IsNetFrameworkRuntime => false;
    public static bool IsNetCoreRuntime => false;

    public static T FindIncludingBaseTypes<T>(Type type, Func<Type, T> func) where T : class
    {
        for (; type != null; type = type.BaseType)
            if (func(type) is { } found) return found;
        return null;
    }

    static T Split<T>(string typeColonName, Func<Type, string, T> find) => typeColonName.Split(':') is [var type, var name]
        ? find(TypeByName(type), name)
        : throw new ArgumentException($"{typeColonName} is not of the form Type:Member");

    static T Emulated<T>(T member) where T : MemberInfo => member == null || Open.IsUnbound(member) ? null : member;

    public static IEnumerable<Assembly> AllAssemblies() =>
        Process.IsRunning ? Calls.AppDomain_GetAssemblies(null) : Process.FacadeAssemblies;

    public static IEnumerable<Type> AllTypes() => AllAssemblies().SelectMany(GetTypesFromAssembly);

    public static Type[] GetTypesFromAssembly(Assembly assembly)
    {
        try { return assembly.GetTypes(); }
        catch (ReflectionTypeLoadException error) { return [.. error.Types.Where(each => each != null)]; }
    }

    public static Type TypeByName(string name) =>
        AllAssemblies().Select(each => each.GetType(name.Split(',')[0])).FirstOrDefault(each => each != null)
        ?? AllTypes().FirstOrDefault(each => each.Name == name);

    public static Type Inner(Type type, string name)
    {
        var found = FindIncludingBaseTypes(type, each => each.GetNestedType(name, all));
        if (found == null && Open.IsGameType(type) && !Open.IsInert(type)) Open.NoteGap($"{Open.NameOf(type)}.{name}");
        return found;
    }

    public static Type FirstInner(Type type, Func<Type, bool> predicate) => type?.GetNestedTypes(all).FirstOrDefault(predicate);

    public static FieldInfo DeclaredField(Type type, string name) =>
        Process.IsFacade(type) ? Field(type, name) : type?.GetField(name, allDeclared) ?? Open.FindField(type, name);

    public static FieldInfo Field(Type type, string name) =>
        Emulated(FindIncludingBaseTypes(type, each => each.GetField(name, allDeclared))) ?? Open.FindField(type, name);

    public static PropertyInfo DeclaredProperty(Type type, string name) =>
        Process.IsFacade(type) ? Property(type, name) : type?.GetProperty(name, allDeclared) ?? Open.FindProperty(type, name);

    public static PropertyInfo Property(Type type, string name) =>
        Emulated(FindIncludingBaseTypes(type, each => each.GetProperty(name, allDeclared))) ?? Open.FindProperty(type, name);

    public static MethodInfo PropertyGetter(Type type, string name) => Property(type, name)?.GetGetMethod(true);
    public static MethodInfo PropertySetter(Type type, string name) => Property(type, name)?.GetSetMethod(true);
    public static MethodInfo DeclaredPropertyGetter(Type type, string name) => DeclaredProperty(type, name)?.GetGetMethod(true);
    public static MethodInfo DeclaredPropertySetter(Type type, string name) => DeclaredProperty(type, name)?.GetSetMethod(true);

    public static FieldInfo Field(string typeColonName) => Split(typeColonName, Field);
    public static FieldInfo DeclaredField(string typeColonName) => Split(typeColonName, DeclaredField);
    public static PropertyInfo Property(string typeColonName) => Split(typeColonName, Property);
    public static PropertyInfo DeclaredProperty(string typeColonName) => Split(typeColonName, DeclaredProperty);
    public static MethodInfo PropertyGetter(string typeColonName) => Split(typeColonName, PropertyGetter);
    public static MethodInfo PropertySetter(string typeColonName) => Split(typeColonName, PropertySetter);

    public static MethodInfo Method(string typeColonName, Type[] parameters = null, Type[] generics = null) =>
        Split(typeColonName, (type, name) => Method(type, name, parameters, generics));

    public static MethodInfo DeclaredMethod(string typeColonName, Type[] parameters = null, Type[] generics = null) =>
        Split(typeColonName, (type, name) => DeclaredMethod(type, name, parameters, generics));

    /// Our class may inherit what the game's overrides, so a game class's bases are searched too.
    public static MethodInfo DeclaredMethod(Type type, string name, Type[] parameters = null, Type[] generics = null) =>
        Completed(type, name, parameters, generics, MayOverride(type, name)
            ? Inherited(type, name, parameters)
            : Own(type, name, parameters));

    /// A static method, such as Unity's `Destroy`, is never overridden: the game's class has another of that name.
    static bool MayOverride(Type type, string name) =>
        Open.IsGameType(type) && Open.GameHas(type, name) != false
        && (name == null || type.GetMember(name, MemberTypes.Method, all & ~BindingFlags.Instance | BindingFlags.FlattenHierarchy)
            .All(each => each.DeclaringType.FullName != "UnityEngine.Object"));

    public static MethodInfo Method(Type type, string name, Type[] parameters = null, Type[] generics = null)
    {
        try { return Completed(type, name, parameters, generics, Inherited(type, name, parameters)); }
        catch (AmbiguousMatchException) when (Inherited(type, name, []) is { } plain) { return plain; }
    }

    static MethodInfo Completed(Type type, string name, Type[] parameters, Type[] generics, MethodInfo found)
    {
        var method = Emulated(found) ?? Open.FindMethod(type, name, parameters);
        return generics == null ? method : method?.MakeGenericMethod(generics);
    }

    /// Its `ReflectedType` is `type`, which tells a patch whose objects it is meant for.
    static MethodInfo Inherited(Type type, string name, Type[] parameters) =>
        FindIncludingBaseTypes(type, each => Own(each, name, parameters)) is not { } found ? null
        : found.DeclaringType == type || !Process.IsFacade(type) ? found
        : type.GetMethods(all).FirstOrDefault(found.HasSameMetadataDefinitionAs) ?? found;

    static MethodInfo Own(Type type, string name, Type[] parameters)
    {
        if (type == null || name == null) return null;
        if (parameters != null) return type.GetMethod(name, allDeclared, parameters);
        var overloads = type.GetMember(name, MemberTypes.Method, allDeclared).Cast<MethodInfo>().ToList();
        if (overloads.Any(each => !each.IsDefined(typeof(InventedAttribute))))
            overloads.RemoveAll(each => each.IsDefined(typeof(InventedAttribute)));
        return overloads.Count < 2 || Open.IsInert(type) ? overloads.FirstOrDefault() : throw new AmbiguousMatchException(
            $"Ambiguous match in Harmony patch for {Open.NameOf(type)}:{name}; give the types of its parameters");
    }

    public static MethodInfo EnumeratorMoveNext(MethodBase enumerator) => Open.IsGameType(enumerator?.DeclaringType)
        ? Open.FindMethod(enumerator.DeclaringType, enumerator.Name, null)
        : Method(enumerator?.GetCustomAttribute<StateMachineAttribute>()?.StateMachineType, "MoveNext");

    public static ConstructorInfo Constructor(Type type, Type[] parameters = null, bool searchForStatic = false) =>
        DeclaredConstructor(type, parameters, searchForStatic);

    public static ConstructorInfo DeclaredConstructor(Type type, Type[] parameters = null, bool searchForStatic = false) =>
        type?.GetConstructor(all & ~(searchForStatic ? BindingFlags.Instance : BindingFlags.Static), parameters ?? [])
        ?? (Open.IsGameType(type) ? new LackingConstructor(type) : null);

    /// We hold only some of a game class's members, so a list of them is a gap.
    static Type Listed(Type type)
    {
        var isPartial = Open.IsGameType(type) && !Open.IsInert(type) && !type.IsEnum;
        if (isPartial) Open.NoteGap($"a list of the members of {Open.NameOf(type)}");
        return type;
    }

    public static List<FieldInfo> GetDeclaredFields(Type type) => [.. Listed(type)?.GetFields(allDeclared) ?? []];
    public static List<MethodInfo> GetDeclaredMethods(Type type) => [.. Listed(type)?.GetMethods(allDeclared) ?? []];
    public static List<PropertyInfo> GetDeclaredProperties(Type type) => [.. Listed(type)?.GetProperties(allDeclared) ?? []];

    public static List<ConstructorInfo> GetDeclaredConstructors(Type type, bool? searchForStatic = null) =>
        [.. Listed(type).GetConstructors(allDeclared).Where(each => each.IsStatic == (searchForStatic ?? each.IsStatic))];

    public static List<string> GetFieldNames(Type type) => GetDeclaredFields(type).ConvertAll(each => each.Name);
    public static List<string> GetMethodNames(Type type) => GetDeclaredMethods(type).ConvertAll(each => each.Name);
    public static List<string> GetPropertyNames(Type type) => GetDeclaredProperties(type).ConvertAll(each => each.Name);
    public static List<string> GetFieldNames(object instance) => GetFieldNames(instance?.GetType());
    public static List<string> GetMethodNames(object instance) => GetMethodNames(instance?.GetType());
    public static List<string> GetPropertyNames(object instance) => GetPropertyNames(instance?.GetType());

    public static MethodInfo FirstMethod(Type type, Func<MethodInfo, bool> predicate) =>
        GetDeclaredMethods(type).FirstOrDefault(predicate);

    public static PropertyInfo FirstProperty(Type type, Func<PropertyInfo, bool> predicate) =>
        GetDeclaredProperties(type).FirstOrDefault(predicate);

    public static ConstructorInfo FirstConstructor(Type type, Func<ConstructorInfo, bool> predicate) =>
        GetDeclaredConstructors(type).FirstOrDefault(predicate);

    public static Type GetReturnedType(MethodBase methodOrConstructor) =>
        (methodOrConstructor as MethodInfo)?.ReturnType ?? typeof(void);

    public static Type[] GetTypes(object[] parameters) =>
        [.. (parameters ?? []).Select(each => each?.GetType() ?? typeof(object))];

    public static object GetDefaultValue(Type type) =>
        type?.IsValueType == true && !IsVoid(type) ? Activator.CreateInstance(type) : null;

    public static T CreateInstance<T>() => (T)CreateInstance(typeof(T));
    public static bool IsVoid(Type type) => type == typeof(void);
    public static bool IsValue(Type type) => type.IsPrimitive || type.IsEnum;
    public static bool IsClass(Type type) => !type.IsValueType;
    public static bool IsStruct(Type type) => type.IsValueType && !IsValue(type) && !IsVoid(type);

    public static object CreateInstance(Type type) =>
        type.GetConstructor(all & ~BindingFlags.Static, [])?.Invoke([]) ?? RuntimeHelpers.GetUninitializedObject(type);

    public static void RethrowException(Exception exception) =>
        System.Runtime.ExceptionServices.ExceptionDispatchInfo.Throw(exception);
}
