using System.Linq;

static partial class ByHand
{
    static ZPackage Package() => new(new byte[128]);
    static ZRoutedRpc.RoutedRPCData RoutedCall() => new();
    static RoutedMethodBase RoutedHandler() => ZRoutedRpc.instance.m_functions.Values.First();

    static void Serializing()
    {
        var package = new ZPackage();
        ZRpc.Serialize([1], ref package);
    }
}
