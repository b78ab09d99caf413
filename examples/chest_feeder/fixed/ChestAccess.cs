using HarmonyLib;

namespace ChestFeeder;

/// Touches a chest only as its owner, and asks the owner for it otherwise.
[HarmonyPatch(typeof(Container), "Awake")]
internal static class ChestAccess
{
    private const string RequestRpc = "ChestFeeder_RequestChest";

    public static bool TryGet(Container chest)
    {
        if (!chest.IsOwner())
        {
            // The fire tries again in two seconds, so a lost or refused request costs nothing.
            if (chest.m_nview.HasOwner()) chest.m_nview.InvokeRPC(RequestRpc);
            return false;
        }
        if (chest.IsInUse()) return false;
        // The inventory in memory can be a second behind the record that came with the ownership.
        chest.Load();
        return true;
    }

    private static void Postfix(Container __instance, ZNetView ___m_nview)
    {
        ___m_nview.Register(RequestRpc, sender =>
        {
            if (!__instance.IsOwner() || __instance.IsInUse()) return;
            var record = ___m_nview.GetZDO();
            ZDOMan.instance.ForceSendZDO(sender, record.m_uid);
            record.SetOwner(sender);
        });
    }
}
