namespace ChestFeeder;

internal static class ChestAccess
{
    // The bug: only the owner knows that a chest is open, and only the owner's copy is sure to be current.
    // Alone, this works. With a second player it takes the chest from under them.
    public static bool TryGet(Container chest)
    {
        if (chest.IsInUse()) return false;
        chest.m_nview.ClaimOwnership();
        return true;
    }
}
