using System.Collections.Concurrent;
using System.Globalization;
using System.Runtime.CompilerServices;

namespace Zdolab;

/// What mods find by reflection of the members that the facade lacks.
public static partial class Open
{
    sealed class RealGame
    {
        public readonly List<ILookup<string, string>> Members = [];
    }

    static readonly ConcurrentDictionary<string, ILookup<string, string>> MemberLists = [];

    /// Reading a type's attributes takes as long as a call to Python.
    sealed record Traits(bool IsStandIn, bool IsInert);

    static readonly ConditionalWeakTable<Type, Traits> KnownTraits = [];

    static Traits TraitsOf(Type type) => KnownTraits.GetValue(type, static each =>
    {
        var isStandIn = each.IsDefined(typeof(MissingAttribute), false);
        return new(isStandIn, (isStandIn || Process.IsFacade(each))
            && (each.IsDefined(typeof(InertAttribute), true) || IsInert(each.DeclaringType)));
    });

    [Quiet]
    public static bool IsStandIn(Type type) => type != null && TraitsOf(type).IsStandIn;

    /// Whether a type is one of the game's, Unity's or a framework's, emulated or not.
    public static bool IsGameType(Type type) => Process.IsFacade(type) || IsStandIn(type);

    [Quiet]
    public static bool IsInert(Type type) => type != null && TraitsOf(type).IsInert;

    public static bool IsUnbound(MemberInfo member) => member.IsDefined(typeof(UnboundAttribute), false)
        || member is MethodInfo { IsSpecialName: true, Name: ['g' or 's', 'e', 't', '_', .. var property] }
        && member.DeclaringType.GetMember(property).Any(each => each.IsDefined(typeof(UnboundAttribute), false));

    /// As a modder would write it: `Skills.SkillType`.
    public static string NameOf(Type type) => type.GetCustomAttribute<MissingAttribute>(false)?.Name
        ?? (type.DeclaringType is { } outer && !type.IsGenericParameter ? $"{NameOf(outer)}.{type.Name}" : type.Name)
            .Split('`')[0];

    /// `path` lists, as `Type Member`, what the game's own assemblies hold of the types that a mod names.
    public static void ReadGameMembers(string path) => PerPeer<RealGame>.Value.Members.Add(MemberLists.GetOrAdd(path,
        _ => File.ReadLines(path).Select(line => line.Split(' ', 2)).ToLookup(pair => pair[0], pair => pair[1])));

    /// Null without the game's assemblies.
    public static bool? GameHas(Type type, string name) =>
        PerPeer<RealGame>.Value.Members.Find(each => each.Contains(NameOf(type)))?[NameOf(type)].Contains(name);

    static bool MayHave(Type type, string name) =>
        (IsStandIn(type) || IsGameType(type) && !type.IsEnum) && GameHas(type, name) != false;

    public static FieldInfo FindField(Type type, string name) => MayHave(type, name) ? new OpenField(type, name) : null;

    public static PropertyInfo FindProperty(Type type, string name) => MayHave(type, name) ? new OpenProperty(type, name) : null;

    public static MethodInfo FindMethod(Type type, string name, Type[] parameters) =>
        MayHave(type, name) ? new OpenMethod(type, name, parameters ?? []) : null;

    public static bool IsSynthetic(MemberInfo member) => member is OpenField or OpenProperty or OpenMethod;

    static Reach ReachOf(Type type) => IsInert(type) ? Reach.Inert : Reach.OfMissingType;

    static ref object Stored(MemberInfo member, string name, object target) =>
        ref Field<object>(target ?? member.DeclaringType, $"{NameOf(member.DeclaringType)}.{name}",
            ReachOf(member.DeclaringType));

    static object[] NoAttributes(Type kind) => (object[])Array.CreateInstance(kind, 0);

    sealed class OpenField(Type owner, string name) : FieldInfo
    {
        public override string Name => name;
        public override Type DeclaringType => owner;
        public override Type ReflectedType => owner;
        public override Type FieldType => typeof(object);
        public override FieldAttributes Attributes => FieldAttributes.Public;
        public override RuntimeFieldHandle FieldHandle => default;

        public override object GetValue(object target) => Stored(this, name, target);

        public override void SetValue(object target, object value, BindingFlags flags, Binder binder, CultureInfo culture) =>
            Stored(this, name, target) = value;

        public override object[] GetCustomAttributes(bool inherit) => [];
        public override object[] GetCustomAttributes(Type kind, bool inherit) => NoAttributes(kind);
        public override bool IsDefined(Type kind, bool inherit) => false;
        public override bool Equals(object other) =>
            other is OpenField field && (field.DeclaringType, field.Name) == (owner, name);
        public override int GetHashCode() => name.Length;
        public override string ToString() => name;
    }

    sealed class OpenProperty(Type owner, string name) : PropertyInfo
    {
        public override string Name => name;
        public override Type DeclaringType => owner;
        public override Type ReflectedType => owner;
        public override Type PropertyType => typeof(object);
        public override PropertyAttributes Attributes => PropertyAttributes.None;
        public override bool CanRead => true;
        public override bool CanWrite => true;

        public override object GetValue(object target, BindingFlags flags, Binder binder, object[] index, CultureInfo culture) =>
            Stored(this, name, target);

        public override void SetValue(object target, object value, BindingFlags flags, Binder binder, object[] index,
            CultureInfo culture) =>
            Stored(this, name, target) = value;

        public override MethodInfo GetGetMethod(bool nonPublic) => new OpenMethod(owner, "get_" + name, []);
        public override MethodInfo GetSetMethod(bool nonPublic) => new OpenMethod(owner, "set_" + name, [typeof(object)]);
        public override MethodInfo[] GetAccessors(bool nonPublic) => [GetMethod, SetMethod];
        public override ParameterInfo[] GetIndexParameters() => [];
        public override object[] GetCustomAttributes(bool inherit) => [];
        public override object[] GetCustomAttributes(Type kind, bool inherit) => NoAttributes(kind);
        public override bool IsDefined(Type kind, bool inherit) => false;
        public override string ToString() => name;
    }

    sealed class OpenMethod(Type owner, string name, Type[] parameters) : MethodInfo
    {
        public override string Name => name;
        public override Type DeclaringType => owner;
        public override Type ReflectedType => owner;
        public override Type ReturnType => typeof(object);
        public override MethodAttributes Attributes => MethodAttributes.Public;
        public override RuntimeMethodHandle MethodHandle => default;
        public override ICustomAttributeProvider ReturnTypeCustomAttributes => this;

        public override object Invoke(object target, BindingFlags flags, Binder binder, object[] arguments,
            CultureInfo culture) => name switch
            {
                ['g', 'e', 't', '_', .. var property] => Stored(this, property, target),
                ['s', 'e', 't', '_', .. var property] => Stored(this, property, target) = arguments[^1],
                _ => Call<object>(target ?? owner, $"{NameOf(owner)}.{name}", ReachOf(owner), arguments ?? []),
            };

        public override ParameterInfo[] GetParameters() =>
            [.. parameters.Select((type, index) => new OpenParameter(this, type, index))];
        public override MethodInfo MakeGenericMethod(params Type[] arguments) => this;
        public override MethodInfo GetBaseDefinition() => this;
        public override MethodImplAttributes GetMethodImplementationFlags() => default;
        public override object[] GetCustomAttributes(bool inherit) => [];
        public override object[] GetCustomAttributes(Type kind, bool inherit) => NoAttributes(kind);
        public override bool IsDefined(Type kind, bool inherit) => false;
        public override bool Equals(object other) =>
            other is OpenMethod method && (method.DeclaringType, method.Name) == (owner, name);
        public override int GetHashCode() => name.Length;
        public override string ToString() => name;
    }

    sealed class OpenParameter : ParameterInfo
    {
        public OpenParameter(MethodInfo method, Type type, int index) =>
            (MemberImpl, ClassImpl, PositionImpl, NameImpl) = (method, type, index, "argument" + index);
    }
}
