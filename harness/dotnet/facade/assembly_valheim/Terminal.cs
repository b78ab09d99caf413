using UnityEngine;
using Zdolab;

[Inert]
public partial class Terminal : MonoBehaviour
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
public partial class Console : Terminal
{
    public static Console instance => Process.State<Console>();
    public static bool IsVisible() => false;
    public void Print(string text) { }
}

[Inert]
public partial class Chat : Terminal
{
    public static Chat instance => Process.State<Chat>();
    public bool HasFocus() => false;
}
