using System.Globalization;
using System.Runtime.CompilerServices;
using UnityEngine;
using Zdolab;

public partial class Terminal
{
    public delegate void ConsoleEvent(ConsoleEventArgs args);
    public delegate object ConsoleEventFailable(ConsoleEventArgs args);
    public delegate List<string> ConsoleOptionsFetcher();

    [Forwarded] public GUIFramework.GuiInputField m_input;

    GUIFramework.GuiInputField input;

    public GUIFramework.GuiInputField get_m_input() => input ??= new(this);

    public ref GUIFramework.GuiInputField ref_m_input()
    {
        get_m_input();
        return ref input;
    }

    [Inert] public List<string> m_commandList = [], m_history = [];
    [Inert] public bool m_autoCompleteSecrets;
    [Inert] public void UpdateChat() { }
    [Inert] public void updateCommandList() { }

    public partial class ConsoleEventArgs
    {
        public int Length => get_Args().Length;
        public string this[int i] => get_Args()[i];

        public bool TryParameterInt(int parameterIndex, out int value) => int.TryParse(At(parameterIndex), out value);
        public bool TryParameterLong(int parameterIndex, out long value) => long.TryParse(At(parameterIndex), out value);

        public bool TryParameterFloat(int parameterIndex, out float value) =>
            float.TryParse(At(parameterIndex)?.Replace(',', '.'), NumberStyles.Float, CultureInfo.InvariantCulture, out value);

        public int TryParameterInt(int parameterIndex, int defaultValue = 1) =>
            TryParameterInt(parameterIndex, out var value) ? value : defaultValue;

        public float TryParameterFloat(int parameterIndex, float defaultValue = 1f) =>
            TryParameterFloat(parameterIndex, out var value) ? value : defaultValue;

        public bool HasArgumentAnywhere(string value, int firstIndexToCheck = 0, bool toLower = true) =>
            get_Args().Skip(firstIndexToCheck).Any(each => (toLower ? each.ToLowerInvariant() : each) == value);

        string At(int index) => get_Args().ElementAtOrDefault(index);
    }

    public partial class ConsoleCommand
    {
        public ConsoleEvent action;
        public ConsoleEventFailable actionFailable;
        public ConsoleOptionsFetcher m_tabOptionsFetcher;
        public bool AllowInDevBuild;

        /// For the game's own commands, which a mod may wrap.
        ConsoleCommand() => action = args => RunOwnAction(args);

        public ConsoleCommand(string command, string description, ConsoleEvent action, bool isCheat = false,
            bool isNetwork = false, bool onlyServer = false, bool isSecret = false, bool allowInDevBuild = false,
            ConsoleOptionsFetcher optionsFetcher = null, bool alwaysRefreshTabOptions = false, bool remoteCommand = false,
            bool onlyAdmin = false)
        {
            Process.Current.Bind(this, Create(command, description, Run, _ => m_tabOptionsFetcher?.Invoke()).Value);
            (this.action, m_tabOptionsFetcher) = (action, optionsFetcher);
            AllowInDevBuild = allowInDevBuild;
            set_IsCheat(isCheat);
            set_IsNetwork(isNetwork);
            set_OnlyServer(onlyServer);
            set_IsSecret(isSecret);
            set_RemoteCommand(remoteCommand);
            set_OnlyAdmin(onlyAdmin);
            set_m_alwaysRefreshTabOptions(alwaysRefreshTabOptions);
        }

        /// Only this overload takes `onlyAdmin` to mean `onlyServer`, as in the game.
        public ConsoleCommand(string command, string description, ConsoleEventFailable action, bool isCheat = false,
            bool isNetwork = false, bool onlyServer = false, bool isSecret = false, bool allowInDevBuild = false,
            ConsoleOptionsFetcher optionsFetcher = null, bool alwaysRefreshTabOptions = false, bool remoteCommand = false,
            bool onlyAdmin = false)
            : this(command, description, (ConsoleEvent)null, isCheat, isNetwork, onlyServer || onlyAdmin, isSecret,
                allowInDevBuild, optionsFetcher, alwaysRefreshTabOptions, remoteCommand, onlyAdmin) => actionFailable = action;

        object Run(object[] arguments)
        {
            var args = Values.To<ConsoleEventArgs>(arguments[0]);
            if (action is null) return actionFailable(args) is (bool or string) and var outcome ? outcome : null;
            action(args);
            return null;
        }
    }
}

public partial class Console
{
    [Inert] public static bool IsVisible() => false;
    [Inert] public bool IsConsoleEnabled() => true;
    [Inert] public static void SetConsoleEnabled(bool enabled) { }
}

public partial class Chat
{
    [Inert] public float m_hideTimer;
    [Inert] public bool m_wasFocused;
    [Inert] public bool HasFocus() => false;
    [Inert] public bool IsChatDialogWindowVisible() => false;

    [Inert]
    public void AddInworldText(GameObject go, long senderID, Vector3 position, Talker.Type type, UserInfo user, string text) { }
}

public partial class UserInfo
{
    [Forwarded] public Splatform.PlatformUserID UserId;

    public Splatform.PlatformUserID get_UserId() => new(Account);
    public ref Splatform.PlatformUserID ref_UserId() => ref new StrongBox<Splatform.PlatformUserID>(get_UserId()).Value;
    public void set_UserId(Splatform.PlatformUserID value) => Account = value.ToString();
}

/// The game's analytics.
[Inert] public partial class Gogan;

public partial class Talker
{
    public enum Type { Whisper, Normal, Shout, Ping }
}

public partial class MessageHud
{
    public enum MessageType { TopLeft = 1, Center }

    [Inert] public void QueueUnlockMsg(Sprite icon, string topic, string description) { }
    [Inert] public void ShowBiomeFoundMsg(string text, bool playStinger) { }
}

namespace GUIFramework
{
    /// A terminal's holds the line that is being sent.
    [Inert]
    public partial class GuiInputField(Terminal terminal) : TMPro.TMP_InputField
    {
        public GuiInputField() : this(null) { }

        public override string text
        {
            get => terminal?.TypedLine ?? base.text;
            set
            {
                if (terminal is null) base.text = value;
                else terminal.TypedLine = value;
            }
        }
    }
}
