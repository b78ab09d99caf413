using System.Globalization;

namespace Zdolab.Patching;

/// What reflection finds of a game class's constructor that we lack.
sealed class LackingConstructor(Type owner) : ConstructorInfo
{
    public override string Name => ConstructorName;
    public override Type DeclaringType => owner;
    public override Type ReflectedType => owner;
    public override MethodAttributes Attributes => MethodAttributes.Public;
    public override RuntimeMethodHandle MethodHandle => default;

    public override object Invoke(BindingFlags flags, Binder binder, object[] arguments, CultureInfo culture)
    {
        if (!Open.IsInert(owner)) Open.NoteGap($"new {Open.NameOf(owner)}");
        return Open.Placeholder(owner);
    }

    public override object Invoke(object target, BindingFlags flags, Binder binder, object[] arguments, CultureInfo culture) =>
        Invoke(flags, binder, arguments, culture);

    public override ParameterInfo[] GetParameters() => [];
    public override MethodImplAttributes GetMethodImplementationFlags() => default;
    public override object[] GetCustomAttributes(bool inherit) => [];
    public override object[] GetCustomAttributes(Type kind, bool inherit) => (object[])Array.CreateInstance(kind, 0);
    public override bool IsDefined(Type kind, bool inherit) => false;
}
