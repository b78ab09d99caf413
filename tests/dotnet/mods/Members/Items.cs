static partial class ByHand
{
    static Recipe AnyRecipe() => ObjectDB.instance.m_recipes[0];
    static Piece.Requirement AnyRequirement() => AnyRecipe().m_resources[0];
    static Switch OreSwitch() => UnityEngine.Object.FindObjectOfType<Smelter>().m_addOreSwitch;

    static PieceTable HammersPieces() =>
        ObjectDB.instance.GetItemPrefab("Hammer").GetComponent<ItemDrop>().m_itemData.m_shared.m_buildPieces;
}
