using Zdolab;

public interface ISerializableParameter
{
    void Serialize(ref ZPackage pkg);
    void Deserialize(ref ZPackage pkg);
}

static class Rpc
{
    public static object[] TypesOf(Delegate handler) => [.. handler.GetType().GenericTypeArguments.TakeLast(handler.GetType().GetMethod("Invoke").GetParameters().Length - 1).Select(WireType)];

    /// A name that `vocabulary.py` knows, or for a type that reads itself, its reader.
    public static object WireType(Type type)
    {
        if (!type.IsAssignableTo(typeof(ISerializableParameter))) return type == typeof(List<string>) ? "List<String>" : type.Name;
        return (Callback)(arguments =>
        {
            var (value, package) = ((ISerializableParameter)Activator.CreateInstance(type), Values.To<ZPackage>(arguments[0]));
            value.Deserialize(ref package);
            return new Opaque(value);
        });
    }

    public static Tagged Adapt(object value)
    {
        if (value is not ISerializableParameter parameter) return null;
        var package = new ZPackage();
        parameter.Serialize(ref package);
        return new Tagged("serialized", package);
    }
}

public class RoutedMethod<T, U, V, B> { public delegate void Method(long sender, T p0, U p1, V p2, B p3); }
public class RoutedMethod<T, U, V, B, K> { public delegate void Method(long sender, T p0, U p1, V p2, B p3, K p4); }
public class RoutedMethod<T, U, V, B, K, M> { public delegate void Method(long sender, T p0, U p1, V p2, B p3, K p4, M p5); }

public partial class ZRpc
{
    public class RpcMethod { public delegate void Method(ZRpc rpc); }
    public class RpcMethod<T, U, V, B> { public delegate void Method(ZRpc rpc, T p0, U p1, V p2, B p3); }

    /// ServerSync chains the version checks of several mods through this field.
    public partial class RpcMethodBase
    {
        [Forwarded] public Action<ZRpc, ZPackage> m_action;

        public Action<ZRpc, ZPackage> get_m_action() => Run;
    }

    public void Register(string name, RpcMethod.Method f) => Add(name, Bridge.Wrap(f), []);
    public void Register<T>(string name, Action<ZRpc, T> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U>(string name, Action<ZRpc, T, U> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V>(string name, Action<ZRpc, T, U, V> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V, B>(string name, RpcMethod<T, U, V, B>.Method f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));

    [Inert] public int m_sentPackages, m_sentData, m_recvPackages, m_recvData;

    public static void Serialize(object[] parameters, ref ZPackage pkg) => WriteAll(pkg, parameters);

    public static void Deserialize(ParameterInfo[] paramInfo, ZPackage pkg, ref List<object> parameters)
    {
        foreach (var type in paramInfo.Skip(1).Select(each => each.ParameterType)) parameters.Add(Values.To(ReadOne(pkg, Rpc.WireType(type)).Value, type));
    }
}

public partial class ZRoutedRpc
{
    public static long Everybody;

    public void Register(string name, Action<long> f) => Add(name, Bridge.Wrap(f), []);
    public void Register<T>(string name, Action<long, T> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U>(string name, Action<long, T, U> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V>(string name, Action<long, T, U, V> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V, B>(string name, RoutedMethod<T, U, V, B>.Method f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V, B, K>(string name, RoutedMethod<T, U, V, B, K>.Method f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V, B, K, M>(string name, RoutedMethod<T, U, V, B, K, M>.Method f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
}

public partial class ZNetView
{
    public static long Everybody;

    public void Register(string name, Action<long> f) => Add(name, Bridge.Wrap(f), []);
    public void Register<T>(string name, Action<long, T> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U>(string name, Action<long, T, U> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V>(string name, Action<long, T, U, V> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V, B>(string name, RoutedMethod<T, U, V, B>.Method f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V, B, K>(string name, RoutedMethod<T, U, V, B, K>.Method f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V, B, K, M>(string name, RoutedMethod<T, U, V, B, K, M>.Method f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
}
