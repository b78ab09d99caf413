using Zdolab;

/// Its stages run and can be patched. The rest of the menu is display.
[Inert]
public partial class FejdStartup
{
    protected override bool ComesBack => true;
}
