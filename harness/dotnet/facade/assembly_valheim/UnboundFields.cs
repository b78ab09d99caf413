using Zdolab;

// Settings that no rule here reads. Server-side mods name them in expression trees, to override them through a ZDO,
// and those compile only with a real field.

public partial class Character
{
    [Unbound] public float m_speed, m_walkSpeed, m_runSpeed, m_crouchSpeed, m_swimSpeed, m_flySlowSpeed, m_flyFastSpeed;
    [Unbound] public float m_turnSpeed, m_runTurnSpeed, m_swimTurnSpeed, m_flyTurnSpeed, m_groundTiltSpeed, m_regenAllHPTime;
    [Unbound] public bool m_tolerateFire;
}

public partial class Container { [Unbound] public bool m_autoDestroyEmpty; }

public partial class Fireplace
{
    [Unbound] public bool m_disableCoverCheck;
    [Unbound] public float m_coverCheckOffset;
}

public partial class Plant { [Unbound] public float m_growRadiusVines; }

public partial class PrivateArea { [Unbound] public bool m_enabledByDefault; }

public partial class Tameable
{
    [Unbound] public bool m_commandable;
    [Unbound] public float m_tamingBoostMultiplier, m_unsummonDistance, m_unsummonOnOwnerLogoutSeconds;
}

public partial class WearNTear { [Unbound] public bool m_noRoofWear, m_noSupportWear; }
