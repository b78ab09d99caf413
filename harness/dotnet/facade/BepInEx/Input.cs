using UnityEngine;
using Zdolab;

namespace BepInEx
{
    public interface IInputSystem
    {
        IEnumerable<KeyCode> SupportedKeyCodes => Enum.GetValues<KeyCode>();

        bool GetKey(KeyCode key) => Input.GetKey(key);
        bool GetKey(string name) => Input.GetKey(name);
        bool GetKeyDown(KeyCode key) => Input.GetKeyDown(key);
        bool GetKeyDown(string name) => Input.GetKeyDown(name);
        bool GetKeyUp(KeyCode key) => Input.GetKeyUp(key);
        bool GetKeyUp(string name) => Input.GetKeyUp(name);
    }

    public class UnityInput
    {
        sealed class Legacy : IInputSystem;

        public static IInputSystem Current { get; } = new Legacy();
    }
}

namespace BepInEx.Configuration
{
    public struct KeyboardShortcut
    {
        public static readonly KeyboardShortcut Empty;
        public static readonly IEnumerable<KeyCode> AllKeyCodes = Enum.GetValues<KeyCode>();

        readonly KeyCode[] modifiers;

        public KeyboardShortcut(KeyCode mainKey, params KeyCode[] modifiers)
        {
            if (mainKey == KeyCode.None && modifiers.Length > 0)
                throw new ArgumentException("Can't set mainKey to KeyCode.None if there are any modifiers");
            MainKey = mainKey;
            this.modifiers = [.. modifiers.Where(each => each != mainKey).Distinct().Order()];
        }

        public KeyCode MainKey { get; }
        public IEnumerable<KeyCode> Modifiers { [Quiet] get => modifiers ?? []; }

        public static KeyboardShortcut Deserialize(string str)
        {
            var names = str.Split([' ', '+', ',', ';', '|'], StringSplitOptions.RemoveEmptyEntries);
            return names.Select(Enum.Parse<KeyCode>).ToArray() is [var main, .. var rest] ? new(main, rest) : Empty;
        }

        public string Serialize() => MainKey == KeyCode.None ? "" : string.Join(" + ", Modifiers.Prepend(MainKey));

        public bool IsDown() => MainKey != KeyCode.None && Input.Shortcut(MainKey, Modifiers, "down");
        public bool IsPressed() => MainKey != KeyCode.None && Input.Shortcut(MainKey, Modifiers, "held");
        public bool IsUp() => MainKey != KeyCode.None && Input.Shortcut(MainKey, Modifiers, "up");

        public override string ToString() => MainKey == KeyCode.None ? "Not set" : Serialize();
        public override bool Equals(object obj) => obj is KeyboardShortcut other && Serialize() == other.Serialize();
        public override int GetHashCode() => (int)MainKey;
    }
}
