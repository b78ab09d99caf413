using Zdolab;

namespace UnityEngine
{
    public enum KeyCode
    {
        None = 0, Backspace = 8, Tab = 9, Clear = 12, Return = 13, Pause = 19, Escape = 27, Space = 32, Quote = 39, Comma = 44,
        Minus,
        Period, Slash, Alpha0, Alpha1, Alpha2, Alpha3, Alpha4, Alpha5, Alpha6, Alpha7, Alpha8, Alpha9,
        Semicolon = 59, Equals = 61,
        LeftBracket = 91, Backslash, RightBracket, BackQuote = 96, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U,
        V, W, X, Y, Z, Delete = 127, Keypad0 = 256, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8,
        Keypad9, KeypadPeriod, KeypadDivide, KeypadMultiply, KeypadMinus, KeypadPlus, KeypadEnter, KeypadEquals, UpArrow,
        DownArrow, RightArrow, LeftArrow, Insert, Home, End, PageUp, PageDown, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
        F13, F14, F15, Numlock = 300, CapsLock, ScrollLock, RightShift, LeftShift, RightControl, LeftControl, RightAlt, LeftAlt,
        RightCommand, LeftCommand, LeftWindows, RightWindows, AltGr, Help = 315, Print, SysReq, Break, Menu,
        Mouse0 = 323, Mouse1, Mouse2, Mouse3, Mouse4, Mouse5, Mouse6,
        JoystickButton0, JoystickButton1, JoystickButton2, JoystickButton3, JoystickButton4, JoystickButton5,
        JoystickButton6, JoystickButton7, JoystickButton8, JoystickButton9, JoystickButton10, JoystickButton11,
        JoystickButton12, JoystickButton13, JoystickButton14, JoystickButton15, JoystickButton16, JoystickButton17,
        JoystickButton18, JoystickButton19,
    }

    /// Keys follow the `press` verb. The mouse never moves.
    [Inert]
    public partial class Input
    {
        public static bool anyKey => Keyboard.Any("held");
        public static bool anyKeyDown => Keyboard.Any("down");
        public static bool GetKey(KeyCode key) => Keyboard.Key(key.ToString(), "held");
        public static bool GetKeyDown(KeyCode key) => Keyboard.Key(key.ToString(), "down");
        public static bool GetKeyUp(KeyCode key) => Keyboard.Key(key.ToString(), "up");
        public static bool GetKey(string name) => GetKey(Named(name));
        public static bool GetKeyDown(string name) => GetKeyDown(Named(name));
        public static bool GetKeyUp(string name) => GetKeyUp(Named(name));
        public static bool GetMouseButton(int button) => GetKey(KeyCode.Mouse0 + button);
        public static bool GetMouseButtonDown(int button) => GetKeyDown(KeyCode.Mouse0 + button);
        public static bool GetMouseButtonUp(int button) => GetKeyUp(KeyCode.Mouse0 + button);

        /// For BepInEx's KeyboardShortcut. `phase` is "down", "held" or "up".
        [Quiet]
        public static bool Shortcut(KeyCode key, IEnumerable<KeyCode> modifiers, string phase) =>
            Keyboard.Shortcut(key.ToString(), [.. modifiers.Select(each => each.ToString())], phase);

        /// Unity's names are such as "left ctrl", "1", "[1]" and "up".
        [Quiet]
        static KeyCode Named(string name)
        {
            var spelt = name switch
            {
                [>= '0' and <= '9'] => "Alpha" + name,
                ['[', var digit, ']'] => "Keypad" + digit,
                "up" or "down" or "left" or "right" => name + "Arrow",
                "enter" => "KeypadEnter",
                [var symbol] when Enum.IsDefined((KeyCode)symbol) => ((KeyCode)symbol).ToString(),
                _ => name.Replace("ctrl", "control").Replace("cmd", "command").Replace(" ", ""),
            };
            return Enum.TryParse<KeyCode>(spelt, true, out var key) ? key
                : throw new ArgumentException($"Input Key named: {name} is unknown");
        }
    }
}
