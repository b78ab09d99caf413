public partial class TipJar
{
    /// The bug: a claim asks nobody, so two players can both take the same coins.
    void Collect()
    {
        view.ClaimOwnership();
        Pay(Coins);
        Coins = 0;
    }
}
