using Zdolab;
using Zdolab.Shims;

namespace HarmonyLib;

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
    public static Action<Traverse, Traverse> CopyFields = (from, to) => to.SetValue(from.GetValue());

    readonly object root;
    readonly Type type;
    readonly MemberInfo member;
    readonly object[] arguments;

    public Traverse(Type type) => this.type = type;
    public Traverse(object root) => (this.root, type) = (root, root?.GetType());
    Traverse(object root, MemberInfo member, object[] arguments) =>
        (this.root, this.member, this.arguments) = (root, member, arguments);

    public static Traverse Create(Type type) => new(type);
    public static Traverse Create<T>() => new(typeof(T));
    public static Traverse Create(object root) => new(root);
    public static Traverse CreateWithType(string name) => new(AccessTools.TypeByName(name));

    (object Value, Type Type) Resolved() =>
        member == null ? (root, type) : GetValue() is { } value ? (value, value.GetType()) : default;

    Traverse Step(Func<Type, MemberInfo> find, object[] values = null)
    {
        var (target, owner) = Resolved();
        var found = owner == null ? null : find(owner);
        var lacksInstance = target == null && found is FieldInfo { IsStatic: false } && !Open.IsSynthetic(found);
        return new(target, lacksInstance ? null : found, values);
    }

    public Traverse Type(string name) => new(AccessTools.Inner(type, name));
    public Traverse Field(string name) => Step(owner => AccessTools.Field(owner, name));
    public Traverse<T> Field<T>(string name) => new(Field(name));
    public Traverse Property(string name, object[] index = null) => Step(owner => AccessTools.Property(owner, name), index);
    public Traverse<T> Property<T>(string name, object[] index = null) => new(Property(name, index));
    public Traverse Method(string name, params object[] arguments) => Method(name, AccessTools.GetTypes(arguments), arguments);

    public Traverse Method(string name, Type[] paramTypes, object[] arguments = null) =>
        Step(owner => AccessTools.Method(owner, name, paramTypes), arguments);

    public List<string> Fields() => AccessTools.GetFieldNames(Resolved().Type);
    public List<string> Properties() => AccessTools.GetPropertyNames(Resolved().Type);
    public List<string> Methods() => AccessTools.GetMethodNames(Resolved().Type);
    public bool FieldExists() => member is FieldInfo;
    public bool PropertyExists() => member is PropertyInfo;
    public bool MethodExists() => member is MethodInfo;
    public bool TypeExists() => type != null;
    public Type GetValueType() => (member as FieldInfo)?.FieldType ?? (member as PropertyInfo)?.PropertyType;
    public T GetValue<T>() => Typed<T>(GetValue());
    public T GetValue<T>(params object[] arguments) => Typed<T>(GetValue(arguments));

    T Typed<T>(object value) => value == null ? default : Open.IsGameType(member?.DeclaringType) ? Open.As<T>(value) : (T)value;

    public object GetValue(params object[] arguments) =>
        (member as MethodInfo ?? throw new Exception("cannot get method value without method")).Invoke(root, arguments);

    public object GetValue() => member switch
    {
        FieldInfo field => Calls.FieldInfo_GetValue(field, root),
        PropertyInfo property => property.GetValue(root, arguments),
        MethodInfo method => method.Invoke(root, arguments),
        _ => type == null ? null : root ?? type,
    };

    public Traverse SetValue(object value)
    {
        if (member is FieldInfo field) Calls.FieldInfo_SetValue(field, root, value);
        else if (member is PropertyInfo property) property.SetValue(root, value, arguments);
        else if (member is MethodInfo) throw new Exception($"cannot set value of method {member.Name}");
        return this;
    }

    public static void IterateFields(object source, Action<Traverse> action) =>
        Create(source).Fields().ForEach(name => action(Create(source).Field(name)));

    public static void IterateFields(object source, object target, Action<Traverse, Traverse> action) =>
        Create(source).Fields().ForEach(name => action(Create(source).Field(name), Create(target).Field(name)));

    public override string ToString() => GetValue()?.ToString();
}
