using System.Collections.ObjectModel;
using BepInEx.Configuration;
using Jotunn.Configs;
using Jotunn.Entities;
using UnityEngine;
using Zdolab;

namespace Jotunn.Entities
{
    public abstract class ConsoleCommand : CustomEntity
    {
        public abstract string Name { get; }
        public abstract string Help { get; }
        public virtual bool IsCheat => false;
        public virtual bool IsNetwork => false;
        public virtual bool OnlyServer => false;
        public virtual bool IsSecret => false;

        public abstract void Run(string[] args);
        public virtual void Run(string[] args, Terminal context) => Run(args);
        public virtual List<string> CommandOptionList() => null;
        public override string ToString() => Name.ToLower();
    }
}

namespace Jotunn.Configs
{
    public class ButtonConfig
    {
        public string Name { get; set; }
        public KeyCode Key { get => Config?.Value ?? field; set; }
        public ConfigEntry<KeyCode> Config { get; set; }
        public KeyboardShortcut Shortcut { get => ShortcutConfig?.Value ?? field; set; }
        public ConfigEntry<KeyboardShortcut> ShortcutConfig { get; set; }

        // There is no gamepad and no screen, and a key is pressed once.
        public string Axis { get; set; } = "";
        public Managers.InputManager.GamepadButton GamepadButton { get; set; }
        public ConfigEntry<Managers.InputManager.GamepadButton> GamepadConfig { get; set; }
        public bool Inverted { get; set; }
        public float RepeatDelay { get; set; }
        public float RepeatInterval { get; set; }
        public string Hint { get; set; }
        public string HintToken { get; set; }
        public bool ActiveInGUI { get; set; }
        public bool ActiveInCustomGUI { get; set; }
        public bool BlockOtherInputs { get; set; }
    }
}

namespace Jotunn.Managers
{
    public class CommandManager
    {
        readonly List<ConsoleCommand> commands = [];
        readonly ModEvent<Action> consoleAwake = new("AddConsoleCommand");

        /// The console wakes with each scene, and only then learns of new commands.
        public CommandManager()
        {
            foreach (var stage in (string[])["FejdStartup.awake", "Game.awake"])
                Stages.After(stage, () => consoleAwake.Raise(each => each()), Stages.Last, Main.Id);
        }

        public static CommandManager Instance => Process.State<CommandManager>();

        public ReadOnlyCollection<ConsoleCommand> CustomCommands => commands.AsReadOnly();

        public void AddConsoleCommand(ConsoleCommand cmd)
        {
            if (commands.Exists(each => each.Name == cmd.Name) || cmd.Name.Contains(' '))
            {
                Logger.Refuse($"Cannot add the command '{cmd.Name}': the name is taken, or holds a space");
                return;
            }
            var site = Site.Current;
            void Register()
            {
                consoleAwake.Remove(Register);
                Site.Current = site;
                if (Terminal.get_commands().ContainsKey(cmd.ToString()))
                    Logger.Refuse($"Cannot override existing command: {cmd.Name}");
                else
                    _ = new Terminal.ConsoleCommand(cmd.Name, cmd.Help,
                        args => cmd.Run(args.get_Args()[1..], args.get_Context()),
                        cmd.IsCheat, cmd.IsNetwork, cmd.OnlyServer, cmd.IsSecret, false, cmd.CommandOptionList);
            }
            commands.Add(cmd);
            consoleAwake.Add(Register);
        }
    }

    public class InputManager
    {
        public enum GamepadButton
        {
            None, DPadUp, DPadDown, DPadLeft, DPadRight, ButtonNorth, ButtonSouth, ButtonWest, ButtonEast, LeftShoulder,
            RightShoulder, LeftTrigger, RightTrigger, SelectButton, StartButton, LeftStickButton, RightStickButton,
        }

        public static InputManager Instance => Process.State<InputManager>();

        /// The button's name gains the mod's GUID.
        public void AddButton(string modGuid, ButtonConfig buttonConfig)
        {
            ArgumentNullException.ThrowIfNull(buttonConfig);
            ArgumentException.ThrowIfNullOrEmpty(modGuid);
            buttonConfig.Name += "!" + modGuid;
            void Bind() => ZInput.instance.AddButton(
                buttonConfig.Name, buttonConfig.Key != KeyCode.None ? buttonConfig.Key : buttonConfig.Shortcut.MainKey);
            buttonConfig.Config?.SettingChanged += (_, _) => Bind();
            buttonConfig.ShortcutConfig?.SettingChanged += (_, _) => Bind();
            Bind();
        }
    }
}
