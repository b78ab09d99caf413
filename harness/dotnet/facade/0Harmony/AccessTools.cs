using System.Reflection.Emit;
using Zdolab;
using Zdolab.Shims;

namespace HarmonyLib;

public static class AccessTools
{
    public static readonly BindingFlags all = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
    public static readonly BindingFlags allDeclared = all | BindingFlags.DeclaredOnly;

    public delegate ref F FieldRef<in T, F>(T instance = default);
    public delegate ref F FieldRef<F>();

    static T Upwards<T>(Type type, Func<Type, T> find) where T : class
    {
        for (; type != null; type = type.BaseType)
            if (find(type) is { } found) return found;
        return null;
    }

    static T Split<T>(string typeColonName, Func<Type, string, T> find) =>
        typeColonName.Split(':') is [var type, var name] ? find(TypeByName(type), name) : throw new ArgumentException($"{typeColonName} is not of the form Type:Member");

    public static IEnumerable<Assembly> AllAssemblies() => Process.IsRunning ? Calls.AppDomain_GetAssemblies(null) : Process.FacadeAssemblies;

    public static IEnumerable<Type> AllTypes() => AllAssemblies().SelectMany(GetTypesFromAssembly);

    public static Type[] GetTypesFromAssembly(Assembly assembly)
    {
        try { return assembly.GetTypes(); }
        catch (ReflectionTypeLoadException error) { return [.. error.Types.Where(each => each != null)]; }
    }

    public static Type TypeByName(string name) =>
        AllAssemblies().Select(each => each.GetType(name.Split(',')[0])).FirstOrDefault(each => each != null)
        ?? AllTypes().FirstOrDefault(each => each.Name == name);

    public static Type Inner(Type type, string name) => Upwards(type, each => each.GetNestedType(name, all));
    public static FieldInfo DeclaredField(Type type, string name) => type?.GetField(name, allDeclared);
    public static FieldInfo Field(Type type, string name) => Upwards(type, each => DeclaredField(each, name));
    public static FieldInfo Field(string typeColonName) => Split(typeColonName, Field);
    public static PropertyInfo DeclaredProperty(Type type, string name) => type?.GetProperty(name, allDeclared);
    public static PropertyInfo Property(Type type, string name) => Upwards(type, each => DeclaredProperty(each, name));
    public static MethodInfo PropertyGetter(Type type, string name) => Property(type, name)?.GetMethod;
    public static MethodInfo PropertySetter(Type type, string name) => Property(type, name)?.SetMethod;
    public static MethodInfo DeclaredPropertyGetter(Type type, string name) => DeclaredProperty(type, name)?.GetMethod;
    public static MethodInfo DeclaredPropertySetter(Type type, string name) => DeclaredProperty(type, name)?.SetMethod;
    public static List<FieldInfo> GetDeclaredFields(Type type) => [.. type.GetFields(allDeclared)];
    public static List<MethodInfo> GetDeclaredMethods(Type type) => [.. type.GetMethods(allDeclared)];
    public static List<PropertyInfo> GetDeclaredProperties(Type type) => [.. type.GetProperties(allDeclared)];
    public static MethodInfo FirstMethod(Type type, Func<MethodInfo, bool> predicate) => type.GetMethods(allDeclared).FirstOrDefault(predicate);
    public static ConstructorInfo Constructor(Type type, Type[] parameters = null, bool searchForStatic = false) => DeclaredConstructor(type, parameters, searchForStatic);

    public static ConstructorInfo DeclaredConstructor(Type type, Type[] parameters = null, bool searchForStatic = false) =>
        type?.GetConstructor(all & ~(searchForStatic ? BindingFlags.Instance : BindingFlags.Static), parameters ?? []);

    public static MethodInfo DeclaredMethod(Type type, string name, Type[] parameters = null, Type[] generics = null)
    {
        var method = parameters == null ? type?.GetMethod(name, allDeclared) : type?.GetMethod(name, allDeclared, parameters);
        return generics == null ? method : method?.MakeGenericMethod(generics);
    }

    public static MethodInfo Method(Type type, string name, Type[] parameters = null, Type[] generics = null)
    {
        try { return Upwards(type, each => DeclaredMethod(each, name, parameters, generics)); }
        catch (AmbiguousMatchException) when (type.GetMethod(name, all, []) is { } plain) { return plain; }
    }

    public static MethodInfo Method(string typeColonName, Type[] parameters = null, Type[] generics = null) =>
        Split(typeColonName, (type, name) => Method(type, name, parameters, generics));

    public static DelegateType MethodDelegate<DelegateType>(MethodInfo method, object instance = null, bool virtualCall = true) where DelegateType : Delegate =>
        instance == null ? method.CreateDelegate<DelegateType>() : method.CreateDelegate<DelegateType>(instance);

    public static FieldRef<T, F> FieldRefAccess<T, F>(string fieldName) => FieldRefAccess<T, F>(Required(typeof(T), fieldName));
    public static FieldRef<object, F> FieldRefAccess<F>(Type type, string fieldName) => FieldRefAccess<object, F>(Required(type, fieldName));
    public static FieldRef<T, F> FieldRefAccess<T, F>(FieldInfo fieldInfo) => instance => ref Address<F>(fieldInfo, instance);
    public static ref F FieldRefAccess<T, F>(T instance, string fieldName) => ref Address<F>(Required(typeof(T), fieldName), instance);
    public static ref F StaticFieldRefAccess<T, F>(string fieldName) => ref Address<F>(Required(typeof(T), fieldName), null);
    public static ref F StaticFieldRefAccess<F>(Type type, string fieldName) => ref Address<F>(Required(type, fieldName), null);
    public static FieldRef<F> StaticFieldRefAccess<F>(FieldInfo fieldInfo) => () => ref Address<F>(fieldInfo, null);

    static FieldInfo Required(Type type, string name) =>
        Field(type, name) ?? throw (Process.IsFacade(type) ? Gap.Reached($"{type.Name}.{name}") : new MissingFieldException(type.Name, name));

    static ref F Address<F>(FieldInfo field, object instance)
    {
        if (field.IsDefined(typeof(ForwardedAttribute)))
            return ref field.DeclaringType.GetMethod("ref_" + field.Name).CreateDelegate<FieldRef<F>>(instance)();
        var method = new DynamicMethod("Address", typeof(F).MakeByRefType(), [typeof(object)], field.Module, true);
        var il = method.GetILGenerator();
        if (!field.IsStatic) il.Emit(OpCodes.Ldarg_0);
        il.Emit(field.IsStatic ? OpCodes.Ldsflda : OpCodes.Ldflda, field);
        il.Emit(OpCodes.Ret);
        return ref method.CreateDelegate<FieldRef<object, F>>()(instance);
    }
}

public class Traverse<T>(Traverse traverse)
{
    public T Value
    {
        get => traverse.GetValue<T>();
        set => traverse.SetValue(value);
    }
}

public class Traverse
{
    readonly object root;
    readonly Type type;
    readonly MemberInfo member;
    readonly object[] arguments;
    readonly string absent;

    public Traverse(Type type) => this.type = type;
    public Traverse(object root) => (this.root, type) = (root, root?.GetType());
    Traverse(object root, MemberInfo member, object[] arguments, string absent) => (this.root, this.member, this.arguments, this.absent) = (root, member, arguments, absent);

    public static Traverse Create(Type type) => new(type);
    public static Traverse Create<T>() => new(typeof(T));
    public static Traverse Create(object root) => new(root);
    public static Traverse CreateWithType(string name) => new(AccessTools.TypeByName(name));

    Traverse Step(string name, Func<Type, MemberInfo> find, object[] values = null)
    {
        var target = GetValue();
        var owner = member == null ? type : target?.GetType();
        var found = owner == null ? null : find(owner);
        // Harmony passes over an unknown name in silence. Here it may be one that only we lack.
        return new(target, found, values, found == null && Process.IsFacade(owner) ? $"{owner.Name}.{name}" : null);
    }

    public Traverse Field(string name) => Step(name, owner => AccessTools.Field(owner, name));
    public Traverse<T> Field<T>(string name) => new(Field(name));
    public Traverse Property(string name, object[] index = null) => Step(name, owner => AccessTools.Property(owner, name), index);
    public Traverse<T> Property<T>(string name, object[] index = null) => new(Property(name, index));
    public Traverse Method(string name, params object[] arguments) => Method(name, [.. arguments.Select(each => each?.GetType() ?? typeof(object))], arguments);
    public Traverse Method(string name, Type[] paramTypes, object[] arguments = null) => Step(name, owner => AccessTools.Method(owner, name, paramTypes), arguments);
    public bool FieldExists() => member is FieldInfo;
    public bool PropertyExists() => member is PropertyInfo;
    public bool MethodExists() => member is MethodInfo;
    public T GetValue<T>() => GetValue() is { } value ? (T)value : default;
    public T GetValue<T>(params object[] arguments) => (T)GetValue(arguments);
    public object GetValue(params object[] arguments) => ((MethodInfo)member ?? throw Gap.Reached(absent ?? "this method")).Invoke(root, arguments);

    public object GetValue() => member switch
    {
        FieldInfo field => Calls.FieldInfo_GetValue(field, root),
        PropertyInfo property => property.GetValue(root, arguments),
        MethodInfo method => method.Invoke(root, arguments),
        _ => absent != null ? throw Gap.Reached(absent) : type == null ? null : root,
    };

    public Traverse SetValue(object value)
    {
        if (member is FieldInfo field) Calls.FieldInfo_SetValue(field, root, value);
        else if (member is PropertyInfo property) property.SetValue(root, value, arguments);
        else if (absent != null) throw Gap.Reached(absent);
        return this;
    }
}
