using System.Linq.Expressions;

namespace HarmonyLib;

public static class GeneralExtensions
{
    public static string Join<T>(this IEnumerable<T> enumeration, Func<T, string> converter = null, string delimiter = ", ") =>
        string.Join(delimiter, enumeration.Select(converter ?? (each => each.ToString())));

    public static T GetValueSafe<S, T>(this Dictionary<S, T> dictionary, S key) => dictionary.GetValueOrDefault(key);

    public static T GetTypedValue<T>(this Dictionary<string, object> dictionary, string key) =>
        dictionary.GetValueOrDefault(key) is T value ? value : default;

    public static Type[] Types(this ParameterInfo[] pinfo) => [.. pinfo.Select(each => each.ParameterType)];

    public static string Description(this Type[] parameters) =>
        parameters == null ? "NULL" : $"({parameters.Join(FullDescription)})";

    public static string FullDescription(this Type type) => type?.FullName ?? type?.Name ?? "null";

    public static string FullDescription(this MethodBase member) => member == null ? "null"
        : $"{AccessTools.GetReturnedType(member).FullDescription()} {member.DeclaringType.FullDescription()}::{member.Name}"
        + member.GetParameters().Types().Description();
}

public static class CollectionExtensions
{
    public static void Do<T>(this IEnumerable<T> sequence, Action<T> action)
    {
        foreach (var each in sequence ?? []) action(each);
    }

    public static void DoIf<T>(this IEnumerable<T> sequence, Func<T, bool> condition, Action<T> action) =>
        sequence.Where(condition).Do(action);

    public static IEnumerable<T> AddItem<T>(this IEnumerable<T> sequence, T item) => (sequence ?? []).Append(item);
    public static T[] AddToArray<T>(this T[] sequence, T item) => [.. sequence ?? [], item];
    public static T[] AddRangeToArray<T>(this T[] sequence, T[] items) => [.. sequence ?? [], .. items];
}

public static class MethodBaseExtensions
{
    public static bool HasMethodBody(this MethodBase member) => !member.IsAbstract;
}

public static class SymbolExtensions
{
    public static MethodInfo GetMethodInfo(Expression<Action> expression) => GetMethodInfo((LambdaExpression)expression);
    public static MethodInfo GetMethodInfo<T>(Expression<Action<T>> expression) => GetMethodInfo((LambdaExpression)expression);

    public static MethodInfo GetMethodInfo<T, TResult>(Expression<Func<T, TResult>> expression) =>
        GetMethodInfo((LambdaExpression)expression);

    public static MethodInfo GetMethodInfo(LambdaExpression expression) => (expression.Body as MethodCallExpression)?.Method
        ?? throw new ArgumentException("Invalid Expression. Expression should consist of a Method call only.");
}
