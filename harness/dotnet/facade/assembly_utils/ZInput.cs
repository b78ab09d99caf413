using UnityEngine;
using Zdolab;

/// Keys and buttons follow the `press` verb. There is no gamepad.
[Inert]
public partial class ZInput
{
    public static ZInput instance => Process.State<ZInput>();

    public static bool GetButton(string name) => Keyboard.Key(name, "held");
    public static bool GetButtonDown(string name) => Keyboard.Key(name, "down");
    public static bool GetButtonUp(string name) => Keyboard.Key(name, "up");
    public static bool GetKey(KeyCode key, bool logWarning = true) => Input.GetKey(key);
    public static bool GetKeyDown(KeyCode key, bool logWarning = true) => Input.GetKeyDown(key);
    public static bool GetKeyUp(KeyCode key, bool logWarning = true) => Input.GetKeyUp(key);
    public static bool GetMouseButton(int button) => Input.GetMouseButton(button);
    public static bool GetMouseButtonDown(int button) => Input.GetMouseButtonDown(button);
    public static bool GetMouseButtonUp(int button) => Input.GetMouseButtonUp(button);
    public static bool IsGamepadActive() => false;

    public void AddButton(string name, KeyCode key) => Keyboard.AddButton(name, key.ToString());
}
