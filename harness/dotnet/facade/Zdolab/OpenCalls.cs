using Zdolab;

/// What the compiler writes in a mod's source in place of a member that the facade lacks.
public static class ZdolabOpenMembers
{
    public static ref T OpenField<T>(this object owner, string name, Reach reach) => ref Open.Field<T>(owner, name, reach);

    [Quiet]
    public static T OpenCall<T>(this object owner, string name, Reach reach, params object[] arguments) =>
        Open.Call<T>(owner, name, reach, arguments ?? [null]);

    /// For a member in an object initializer.
    public static TOwner OpenSet<TOwner>(this TOwner owner, string name, Reach reach, object value)
    {
        Open.Field<object>(owner, name, reach) = value;
        return owner;
    }
}

namespace Zdolab
{
    /// What the linker writes in a mod's IL in place of such a member.
    /// The arguments are taken off the stack one by one, last first, so one method serves every signature.
    public static class OpenCalls
    {
        [ThreadStatic] static Stack<object> pending;

        [Quiet] public static void Take(object argument) => (pending ??= []).Push(argument);

        public static void TakeValue<T>(T argument) => Take(argument);

        public static void TakeReference<T>(ref T argument) => Take(argument);

        public static void TakeOut<T>(ref T argument) => Take(argument ??= (T)Open.Placeholder(typeof(T)));

        [Quiet]
        internal static object[] Taken()
        {
            var arguments = pending?.ToArray() ?? [];
            pending?.Clear();
            return arguments;
        }

        public static object TypeOf(RuntimeTypeHandle type) => Type.GetTypeFromHandle(type);

        public static T Call<T>(object owner, string name, Reach reach) => Open.Call<T>(owner, name, reach, Taken());

        public static T New<T>(string name, Reach reach) => Open.New<T>(name, reach, Taken());

        /// For what gives no value: a base class's constructor, or a method that was to become a delegate.
        public static void Skip(string name, Reach reach)
        {
            Taken();
            if (reach != Reach.Inert) Open.NoteGap(name);
        }

        public static ref T Address<T>(object owner, string name, Reach reach)
        {
            Taken();
            return ref Open.Field<T>(owner, name, reach);
        }

        // What is a field in one version of the game can be a property in another, or have another type.
        [Quiet]
        public static T Get<T>(object owner, string name, Reach reach) =>
            LateBinding.TryGet(owner, name, out var value) ? Open.As<T>(value) : Open.Field<T>(owner, name, reach);

        public static void Set<T>(object owner, string name, Reach reach)
        {
            var value = Taken()[0];
            if (!LateBinding.TrySet(owner, name, value)) Open.Field<T>(owner, name, reach) = Open.As<T>(value);
        }

        /// Comes between reflection and a cast of its result, which is the first word of a missing member's type.
        public static object Fit(object value, RuntimeTypeHandle type) =>
            value is Unknown ? Open.As(value, Type.GetTypeFromHandle(type)) : value;
    }
}
