// The interface and effects. Their methods are never called by the emulator, so patches on them never run.
using UnityEngine;
using Zdolab;

[Inert] public partial class StoreGui : MonoBehaviour { public static bool IsVisible() => false; }
[Inert]
public partial class TextViewer : MonoBehaviour
{
    [Unbound]
    public static TextViewer instance =>
    default; public bool IsVisible() => false;
}

[Inert]
public partial class ClutterSystem : MonoBehaviour
{
    public static ClutterSystem instance => Process.State<ClutterSystem>();
    public void ResetGrass(Vector3 center, float radius) { }
}

[Inert] public partial class Hud : MonoBehaviour { [Unbound] public static Hud instance => default; }
[Inert] public partial class Menu : MonoBehaviour { public static bool IsVisible() => false; }
[Inert] public partial class TextInput : MonoBehaviour { public static bool IsVisible() => false; }

[Inert]
public partial class EffectList
{
    /// One of the game's that is known not to be empty.
    internal bool IsFilled;

    public bool HasEffects() => IsFilled;

    public GameObject[] Create(Vector3 basePos, Quaternion baseRot, Transform baseParent = null, float scale = 1f,
        int variant = -1) => [];
}

[Inert]
public partial class Localization
{
    public static Localization instance => Process.State<Localization>();
    public string Localize(string text) => text;
    public string Localize(string text, params string[] words) => text;
    public void AddWord(string key, string text) { }
}
