public partial class TipJar
{
    /// Only the owner hands out the coins, so it does so once.
    void Collect() => view.InvokeRPC("Collect");

    partial void RegisterCollecting()
    {
        view.Register<int>("Collected", (sender, coins) => Pay(coins));
        view.Register("Collect", sender =>
        {
            if (!view.IsOwner() || Coins == 0) return;
            var coins = Coins;
            Coins = 0;
            view.InvokeRPC(sender, "Collected", coins);
        });
    }
}
