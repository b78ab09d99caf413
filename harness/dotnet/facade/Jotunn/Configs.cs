using BepInEx.Configuration;
using Jotunn.Managers;
using UnityEngine;

namespace Jotunn.Configs;

/// Each of these classes gives the game's names under the names that players know.
static class Names
{
    public static Dictionary<string, string> Of(Type table) =>
        table.GetProperties().ToDictionary(each => each.Name, each => (string)each.GetValue(null));
    public static string Internal(Type table, string name) => Of(table).GetValueOrDefault(name ?? "", name ?? "");
    public static AcceptableValueList<string> Acceptable(Type table) => new([.. Of(table).Keys]);
}

public static class PieceTables
{
    public static string Hammer => "_HammerPieceTable";
    public static string Cultivator => "_CultivatorPieceTable";
    public static string Hoe => "_HoePieceTable";

    public static Dictionary<string, string> GetNames() => Names.Of(typeof(PieceTables));
    public static AcceptableValueList<string> GetAcceptableValueList() => Names.Acceptable(typeof(PieceTables));
    public static string GetInternalName(string pieceTable) => Names.Internal(typeof(PieceTables), pieceTable);
}

public static class PieceCategories
{
    public static string Misc => "Misc";
    public static string Crafting => "Crafting";
    public static string Building => "BuildingWorkbench";
    public static string HeavyBuild => "BuildingStonecutter";
    public static string Furniture => "Furniture";
    public static string All => "All";

    public static Dictionary<string, string> GetNames() => Names.Of(typeof(PieceCategories));
    public static AcceptableValueList<string> GetAcceptableValueList() => Names.Acceptable(typeof(PieceCategories));
    public static string GetInternalName(string pieceCategory) => Names.Internal(typeof(PieceCategories), pieceCategory);
}

public static class CraftingStations
{
    public static string None => "";
    public static string Workbench => "piece_workbench";
    public static string Forge => "forge";
    public static string Stonecutter => "piece_stonecutter";
    public static string Cauldron => "piece_cauldron";
    public static string ArtisanTable => "piece_artisanstation";
    public static string BlackForge => "blackforge";
    public static string GaldrTable => "piece_magetable";

    public static Dictionary<string, string> GetNames() => Names.Of(typeof(CraftingStations));
    public static AcceptableValueList<string> GetAcceptableValueList() => Names.Acceptable(typeof(CraftingStations));
    public static string GetInternalName(string craftingStation) => Names.Internal(typeof(CraftingStations), craftingStation);
}

public class RequirementConfig(string item, int amount, int amountPerLevel = 0, bool recover = false)
{
    public RequirementConfig() : this("", 1) { }

    public string Item { get; set; } = item;
    public int Amount { get; set; } = amount;
    public int AmountPerLevel { get; set; } = amountPerLevel;
    public bool Recover { get; set; } = recover;

    public bool IsValid() => !string.IsNullOrEmpty(Item) && (Amount > 0 || AmountPerLevel > 0);
    public Piece.Requirement GetRequirement() => Model.NewRequirement(Item, Amount, AmountPerLevel, Recover);

    internal static Piece.Requirement[] Convert(RequirementConfig[] configs) =>
        [.. configs.Where(each => each?.IsValid() == true).Select(each => each.GetRequirement())];
}

public class PieceConfig
{
    public string Name { get; set; } = "";
    public string Description { get; set; } = "";
    public bool Enabled { get; set; } = true;
    public bool AllowedInDungeons { get; set; }
    public string PieceTable { get; set => field = PieceTables.GetInternalName(value); } = "";
    public string Category { get; set => field = PieceCategories.GetInternalName(value); } = "";
    public string CraftingStation { get; set => field = CraftingStations.GetInternalName(value); } = "";
    public string ExtendStation { get; set => field = CraftingStations.GetInternalName(value); } = "";
    public Sprite Icon { get; set; }
    public RequirementConfig[] Requirements { get; set; } = [];

    public void AddRequirement(RequirementConfig requirementConfig) => Requirements = [.. Requirements, requirementConfig];
    public void AddRequirement(string item, int amount, bool recover = true) => AddRequirement(new(item, amount, 0, recover));
    public Piece.Requirement[] GetRequirements() => RequirementConfig.Convert(Requirements);

    public void Apply(GameObject prefab)
    {
        if (prefab.GetComponent<Piece>() is not { } piece)
        {
            Logger.LogWarning("GameObject has no Piece attached");
            return;
        }
        piece.set_m_enabled(Enabled);
        (piece.m_allowedInDungeons, piece.m_icon) = (AllowedInDungeons, Icon ?? piece.m_icon);
        if (Name is not (null or "")) piece.set_m_name(Name);
        if (Description is not (null or "")) piece.m_description = Description;
        if (Category != "") piece.m_category = PieceManager.Instance.AddPieceCategory(Category);
        if (Requirements.Length > 0) piece.set_m_resources(GetRequirements());
        if (CraftingStation != "") Model.SetStation(piece, CraftingStation);
        if (ExtendStation != "") Model.SetStation(prefab.GetOrAddComponent<StationExtension>(), ExtendStation);
    }
}

public class PieceTableConfig
{
    public bool UseCategories { get; set; } = true;
    public bool UseCustomCategories { get; set; }
    public string[] CustomCategories { get; set; } = [];
    public bool CanRemovePieces { get; set; } = true;
}

public class RecipeConfig
{
    public string Name { get; set; } = "";
    public string Item { get; set; } = "";
    public int Amount { get; set; } = 1;
    public bool Enabled { get; set; } = true;
    public string CraftingStation { get; set => field = CraftingStations.GetInternalName(value); } = "";
    public string RepairStation { get; set => field = CraftingStations.GetInternalName(value); } = "";
    public int MinStationLevel { get; set; } = 1;
    public bool RequireOnlyOneIngredient { get; set; }
    public RequirementConfig[] Requirements { get; set; } = [];

    public void AddRequirement(RequirementConfig requirementConfig) => Requirements = [.. Requirements, requirementConfig];
    public void AddRequirement(string item, int amount, int amountPerLevel = 0) =>
        AddRequirement(new(item, amount, amountPerLevel));
    public Piece.Requirement[] GetRequirements() => RequirementConfig.Convert(Requirements);
    public Recipe GetRecipe() => RecipeFor(Item, string.IsNullOrEmpty(Name) ? $"Recipe_{Item}" : Name);

    internal Recipe RecipeFor(string item, string name)
    {
        var recipe = Model.NewRecipe(item, GetRequirements(), CraftingStation, RepairStation);
        recipe.name = name;
        recipe.set_m_amount(Amount);
        recipe.set_m_enabled(Enabled);
        recipe.set_m_minStationLevel(MinStationLevel);
        recipe.set_m_requireOnlyOneIngredient(RequireOnlyOneIngredient);
        return recipe;
    }
}

/// It holds the item's recipe too. `Name` is the item's.
public class ItemConfig : RecipeConfig
{
    public string Description { get; set; } = "";
    public string PieceTable { get; set => field = PieceTables.GetInternalName(value); } = "";
    public float Weight { get; set; } = -1;
    public int StackSize { get; set; } = -1;
    public Sprite[] Icons { get; set; }
    public Sprite Icon { get => Icons?.FirstOrDefault(); set => Icons = [value]; }

    public new Recipe GetRecipe() => Requirements.Length == 0 ? null : RecipeFor(Item, $"Recipe_{Item}");

    public void Apply(GameObject prefab)
    {
        Item = prefab.name;
        if (prefab.GetComponent<ItemDrop>()?.get_m_itemData().get_m_shared() is not { } shared)
        {
            Logger.LogWarning("GameObject has no ItemDrop attached");
            return;
        }
        if (Name is not (null or "")) shared.set_m_name(Name);
        if (Description is not (null or "")) shared.m_description = Description;
        if (Weight >= 0) shared.set_m_weight(Weight);
        if (StackSize >= 1) shared.set_m_maxStackSize(StackSize);
        if (PieceTable != "") shared.set_m_buildPieces(PieceManager.Instance.GetPieceTable(PieceTable));
        shared.m_icons = Icons ?? shared.m_icons;
    }
}
