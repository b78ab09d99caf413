namespace Zdolab.Patching;

/// A patch or a stand-in, as the verdict counts it.
public partial class ModPart
{
    /// Counts a call, and runs `action` as the code of the mod whose part this is.
    public void Run(Action action)
    {
        if (!Process.IsRunning)
        {
            action();
            return;
        }
        RunAsOwner(_ =>
        {
            action();
            return null;
        });
    }
}
