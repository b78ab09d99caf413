/// Shares a named place with everyone, by a hotkey, a command or a word in chat.
public abstract class Waypoints : BaseUnityPlugin
{
    static readonly KeyboardShortcut ShareKey = new(KeyCode.P, KeyCode.LeftAlt);
    static readonly List<string> Names = [];
    static Waypoints instance;

    protected abstract void Announce(string text);

    void Awake()
    {
        instance = this;
        Harmony.CreateAndPatchAll(typeof(Waypoints), Info.Metadata.GUID);
    }

    void Update()
    {
        if (Player.m_localPlayer && ShareKey.IsDown()) Share("here");
    }

    static void Share(string name) => ZRoutedRpc.instance.InvokeRoutedRPC(ZRoutedRpc.Everybody, "Waypoint", name);

    [HarmonyPostfix, HarmonyPatch(typeof(Game), "Start")]
    static void Listen() => ZRoutedRpc.instance.Register<string>("Waypoint", (_, name) =>
    {
        Names.Add(name);
        instance.Announce($"New waypoint {name}");
    });

    [HarmonyPostfix, HarmonyPatch(typeof(Terminal), "InitTerminal")]
    static void AddCommand() => new Terminal.ConsoleCommand("wp", "share a waypoint", args => Share(args.ArgsAll));

    [HarmonyPrefix, HarmonyPatch(typeof(Chat), "SendText")]
    static bool Overhear(string text)
    {
        if (!text.StartsWith("!wp ")) return true;
        Share(text.Substring(4));
        return false;
    }
}

/// "Everybody" includes a dedicated server, which has no player.
[BepInPlugin("waypoints.buggy", "Waypoints", "1.0.0")]
public class WaypointsBuggy : Waypoints
{
    protected override void Announce(string text) => Player.m_localPlayer.Message(MessageHud.MessageType.TopLeft, text);
}

[BepInPlugin("waypoints.fixed", "Waypoints", "1.0.1")]
public class WaypointsFixed : Waypoints
{
    protected override void Announce(string text)
    {
        if (Player.m_localPlayer) Player.m_localPlayer.Message(MessageHud.MessageType.TopLeft, text);
    }
}
