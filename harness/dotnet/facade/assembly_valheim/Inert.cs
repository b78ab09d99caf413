// The interface and effects. Their methods are never called by the emulator, so patches on them never run.
using UnityEngine;
using Zdolab;

[Inert]
public class MessageHud : MonoBehaviour
{
    public enum MessageType { TopLeft = 1, Center }

    public static MessageHud instance => Process.State<MessageHud>();

    public void ShowMessage(MessageType type, string text, int amount = 0, Sprite icon = null, bool showDespiteHiddenHUD = false) { }
}

[Inert]
public class Terminal : MonoBehaviour
{
    public delegate void ConsoleEvent(ConsoleEventArgs args);
    public delegate List<string> ConsoleOptionsFetcher();

    [Inert]
    public class ConsoleEventArgs
    {
        public string[] Args;
        public string FullLine;
        public Terminal Context;

        public int Length => Args.Length;
        public string this[int i] => Args[i];
    }

    [Inert]
    public class ConsoleCommand(string command, string description, ConsoleEvent action, bool isCheat = false, bool isNetwork = false,
        bool onlyServer = false, bool isSecret = false, bool allowInDevBuild = false, ConsoleOptionsFetcher optionsFetcher = null,
        bool alwaysRefreshTabOptions = false, bool remoteCommand = false, bool onlyAdmin = false);

    public void AddString(string text) { }
}

[Inert]
public class Console : Terminal
{
    public static Console instance => Process.State<Console>();
    public static bool IsVisible() => false;
    public void Print(string text) { }
}

[Inert]
public class Chat : Terminal
{
    public static Chat instance => Process.State<Chat>();
    public bool HasFocus() => false;
}

[Inert]
public class InventoryGui : MonoBehaviour
{
    public static InventoryGui instance => null;
    public static bool IsVisible() => false;
}

[Inert] public class StoreGui : MonoBehaviour { public static bool IsVisible() => false; }
[Inert] public class TextViewer : MonoBehaviour { public static TextViewer instance => null; public bool IsVisible() => false; }

[Inert]
public class ClutterSystem : MonoBehaviour
{
    public static ClutterSystem instance => Process.State<ClutterSystem>();
    public void ResetGrass(Vector3 center, float radius) { }
}

[Inert] public class FejdStartup : MonoBehaviour { public static FejdStartup instance => null; }
[Inert] public class Hud : MonoBehaviour { public static Hud instance => null; }
[Inert] public class Minimap : MonoBehaviour { public static Minimap instance => null; public static bool IsOpen() => false; }
[Inert] public class Menu : MonoBehaviour { public static bool IsVisible() => false; }
[Inert] public class TextInput : MonoBehaviour { public static bool IsVisible() => false; }

[Inert]
public class EffectList
{
    public GameObject[] Create(Vector3 basePos, Quaternion baseRot, Transform baseParent = null, float scale = 1f, int variant = -1) => [];
}

[Inert]
public class Localization
{
    public static Localization instance => Process.State<Localization>();
    public string Localize(string text) => text;
    public string Localize(string text, params string[] words) => text;
    public void AddWord(string key, string text) { }
}
