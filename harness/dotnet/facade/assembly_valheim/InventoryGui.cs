using Zdolab;

/// The members that are not bound only draw.
[Inert]
public partial class InventoryGui;
