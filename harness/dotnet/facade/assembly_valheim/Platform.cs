// The game's are interfaces. These are classes, which a compiled mod calls in the same way.
namespace Splatform;

public partial class IUser
{
    public PlatformUserID PlatformUserID => new(Game.LocalAccount);
}

public partial class ILocalUser : IUser
{
    public bool IsSignedIn => true;
}

public partial class IDistributionPlatform
{
    public ILocalUser LocalUser { get; } = new();
    public Platform Platform => LocalUser.PlatformUserID.m_platform;
}

public partial class PlatformManager
{
    public static IDistributionPlatform DistributionPlatform => Zdolab.Process.State<IDistributionPlatform>();
}
