using Zdolab;

public interface ISerializableParameter
{
    void Serialize(ref ZPackage pkg);
    void Deserialize(ref ZPackage pkg);
}

static class Rpc
{
    public static object[] TypesOf(Delegate handler) =>
        [.. handler.GetType().GetMethod("Invoke").GetParameters().Skip(1).Select(each => WireType(each.ParameterType))];

    /// A name that `rpc_types.py` knows, or for a type that reads itself, its reader.
    public static object WireType(Type type)
    {
        if (!type.IsAssignableTo(typeof(ISerializableParameter)))
            return type == typeof(List<string>) ? "List<String>" : type.Name;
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
    public enum ErrorCode { Success, Disconnected, IncompatibleVersion }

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

    /// The game builds each message here, and so do mods that send their own.
    public ZPackage m_pkg = new();

    [Inert] public int m_sentPackages, m_sentData, m_recvPackages, m_recvData;

    public static void Serialize(object[] parameters, ref ZPackage pkg) => WriteAll(pkg, parameters);

    public static object[] Deserialize(ZRpc rpc, ParameterInfo[] paramInfo, ZPackage pkg)
    {
        List<object> parameters = [rpc];
        Deserialize(paramInfo, pkg, ref parameters);
        return [.. parameters];
    }

    public static void Deserialize(ParameterInfo[] paramInfo, ZPackage pkg, ref List<object> parameters)
    {
        foreach (var type in paramInfo.Skip(1).Select(each => each.ParameterType))
            parameters.Add(Values.To(ReadOne(pkg, Rpc.WireType(type)).Value, type));
    }
}

[Transient]
public partial class RoutedMethodBase;

public partial class ZRoutedRpc
{
    [Transient]
    public partial class RoutedRPCData;

    public static long Everybody;

    [Forwarded] public Action<long> m_onNewPeer;

    bool isListening;

    public Action<long> get_m_onNewPeer() => m_onNewPeer;

    public void set_m_onNewPeer(Action<long> value)
    {
        if (!isListening) ListenForPeers(Bridge.Wrap((long uid) => m_onNewPeer?.Invoke(uid)));
        (m_onNewPeer, isListening) = (value, true);
    }

    public void Register(string name, Action<long> f) => Add(name, Bridge.Wrap(f), []);
    public void Register<T>(string name, Action<long, T> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U>(string name, Action<long, T, U> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V>(string name, Action<long, T, U, V> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V, B>(string name, RoutedMethod<T, U, V, B>.Method f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V, B, K>(string name, RoutedMethod<T, U, V, B, K>.Method f) =>
        Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V, B, K, M>(string name, RoutedMethod<T, U, V, B, K, M>.Method f) =>
        Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
}

public partial class ZNetView
{
    public static long Everybody;

    public void Register(string name, Action<long> f) => Add(name, Bridge.Wrap(f), []);
    public void Register<T>(string name, Action<long, T> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U>(string name, Action<long, T, U> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V>(string name, Action<long, T, U, V> f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V, B>(string name, RoutedMethod<T, U, V, B>.Method f) => Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V, B, K>(string name, RoutedMethod<T, U, V, B, K>.Method f) =>
        Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
    public void Register<T, U, V, B, K, M>(string name, RoutedMethod<T, U, V, B, K, M>.Method f) =>
        Add(name, Bridge.Wrap(f), Rpc.TypesOf(f));
}
