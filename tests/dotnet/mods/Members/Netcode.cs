using System.Linq;

static partial class ByHand
{
    static ZPackage Package() => new(new byte[128]);
    static ZRoutedRpc.RoutedRPCData RoutedCall() => new();
    static RoutedMethodBase RoutedHandler() => ZRoutedRpc.instance.m_functions.Values.First();
    static ZRpc.RpcMethodBase Handler() => ZNet.instance.GetPeers()[0].m_rpc.m_functions["ZDOData".GetStableHashCode()];
}
