// The game's interface, effects and looks. The emulator never calls their methods, so patches on them never run.
// A class needs no members here: the linker supplies whichever a mod uses.
using UnityEngine;
using Zdolab;

[Inert] public partial class EnemyHud : MonoBehaviour;
[Inert] public partial class DamageText : MonoBehaviour;
[Inert] public partial class KeyHints : MonoBehaviour;
[Inert] public partial class Settings : MonoBehaviour;
[Inert] public partial class Tutorial : MonoBehaviour;
[Inert] public partial class TextsDialog : MonoBehaviour;
[Inert] public partial class SkillsDialog : MonoBehaviour;
[Inert] public partial class UnifiedPopup : MonoBehaviour;
[Inert] public partial class ConnectPanel : MonoBehaviour;
[Inert] public partial class HotkeyBar : MonoBehaviour;
[Inert] public partial class GuiBar : MonoBehaviour;
[Inert] public partial class InventoryGrid : MonoBehaviour;
[Inert] public partial class UITooltip : MonoBehaviour;
[Inert] public partial class UIGamePad : MonoBehaviour;
[Inert] public partial class UIInputHandler : MonoBehaviour;
[Inert] public partial class UIGroupHandler : MonoBehaviour;
[Inert] public partial class ButtonSfx : MonoBehaviour;
[Inert] public partial class ButtonTextColor : MonoBehaviour;
[Inert] public partial class GuiScaler : MonoBehaviour;
[Inert] public partial class TabHandler : MonoBehaviour;
[Inert] public partial class PlayerCustomizaton : MonoBehaviour;
[Inert] public partial class GameCamera : MonoBehaviour;
[Inert] public partial class CameraEffects : MonoBehaviour;
[Inert] public partial class AudioMan : MonoBehaviour;
[Inert] public partial class MusicMan : MonoBehaviour;
[Inert] public partial class ZSFX : MonoBehaviour;
[Inert] public partial class MaterialMan : MonoBehaviour;
[Inert] public partial class LightFlicker : MonoBehaviour;
[Inert] public partial class LightLod : MonoBehaviour;
[Inert] public partial class CircleProjector : MonoBehaviour;
[Inert] public partial class HoverText : MonoBehaviour;
[Inert] public partial class VisEquipment : MonoBehaviour;
[Inert] public partial class CharacterAnimEvent : MonoBehaviour;
[Inert] public partial class FootStep : MonoBehaviour;
[Inert] public partial class LevelEffects : MonoBehaviour;
[Inert] public partial class Smoke : MonoBehaviour;
[Inert] public partial class SmokeSpawner : MonoBehaviour;
[Inert] public partial class Gibber : MonoBehaviour;
[Inert] public partial class YesNoPopup;
[Inert] public partial class WarningPopup;

/// Nothing is animated, so no ZDO has a value under these keys.
[Inert]
public partial class ZSyncAnimation : MonoBehaviour
{
    public const int c_ZDOSalt = 438569;

    public static int GetHash(string name) => Animator.StringToHash(name);
}

public partial class Character
{
    public static readonly int s_encumbered = ZSyncAnimation.GetHash("encumbered"), s_inWater = ZSyncAnimation.GetHash("inWater");
}

public partial class Player
{
    public static readonly int s_crouching = ZSyncAnimation.GetHash("crouching");
}

/// The menu's page of world modifiers, which has no buttons here.
[Inert]
public partial class ServerOptionsGUI : MonoBehaviour
{
    public static readonly KeyUI[] m_modifiers = [];
    public static readonly KeyButton[] m_presets = [];
}

[Inert] public partial class KeyUI : MonoBehaviour;
[Inert] public partial class KeyButton : KeyUI { public WorldPresets m_preset; }
[Inert]
public partial class KeySlider : KeyUI
{
    public class SliderSetting { public WorldModifierOption m_modifierValue; }

    public WorldModifiers m_modifier;
    public List<SliderSetting> m_settings = [];
}
