"""The console, chat, messages on the screen, and the keyboard."""

from harness.dotnet.bindings.characters.damage import bind_serializing
from harness.dotnet.current import state
from harness.dotnet.faces import ASSIGN, View, declare, extend
from harness.dotnet.unity.scene import Scene
from harness.dotnet.wire import Foreign
from peers.game import (
    Chat,
    Console,
    ConsoleCommand,
    ConsoleEventArgs,
    Game,
    MessageHud,
    Talker,
    Terminal,
    UserInfo,
)
from peers.game.terminal.registry import CommandRegistry


def _create(game: Game, name: str, description: str, action: Foreign, options: Foreign) -> ConsoleCommand:
    return game.terminal.add_command(ConsoleCommand(name, description, action, options_fetcher=options))


line = declare("class Terminal.ConsoleEventArgs : Remote", ConsoleEventArgs)
line.constructor(
    "ConsoleEventArgs(string line, Terminal context)",
    lambda game, text, window: ConsoleEventArgs(text, window),
)
line.constructor("ConsoleEventArgs()", lambda game: ConsoleEventArgs("", game.console), invented=True)
line.field("string[] Args", lambda line: line.args, ASSIGN)
line.field("string ArgsAll", lambda line: line.args_all, ASSIGN)
line.field("string FullLine", lambda line: line.full_line, ASSIGN)
line.field("Terminal Context", lambda line: line.context, ASSIGN)

command = declare("class Terminal.ConsoleCommand : Remote", ConsoleCommand)
command.static.method(
    "internal Raw Create(string command, string description, Callback action, Callback options)", _create
)
command.method(
    "internal object RunOwnAction(ConsoleEventArgs args)", lambda command, args: command.action(args)
)
command.field("string Command", lambda command: command.name, ASSIGN)
command.field("string Description", lambda command: command.description, ASSIGN)
command.field("bool IsCheat", lambda command: command.is_cheat, ASSIGN)
command.field("bool IsNetwork", lambda command: command.is_network, ASSIGN)
command.field("bool OnlyServer", lambda command: command.only_server, ASSIGN)
command.field("bool IsSecret", lambda command: command.is_secret, ASSIGN)
command.field("bool RemoteCommand", lambda command: command.remote_command, ASSIGN)
command.field("bool OnlyAdmin", lambda command: command.only_admin, ASSIGN)
command.field("bool m_alwaysRefreshTabOptions", lambda command: command.always_refresh_tab_options, ASSIGN)
command.field("List<string> m_tabOptions", lambda command: command.tab_options, ASSIGN)
command.method(
    "List<string> GetTabOptions()", lambda command: command.get_tab_options() or command.tab_options
)
command.method("bool IsValid(Terminal context, bool skipAllowedCheck = false)", ConsoleCommand.is_valid)
command.method("bool ShowCommand(Terminal context)", ConsoleCommand.show_command)
command.method("void RunAction(ConsoleEventArgs args)", ConsoleCommand.run_action)

window = declare("class Terminal : MonoBehaviour", Terminal)
window.static.field(
    "Dictionary<string, ConsoleCommand> commands", lambda game: game.terminal.commands, ASSIGN
)
# No key is bound to a command, and binding one is a gap.
window.static.field("List<string> m_bindList", lambda game: [])
window.static.field("Dictionary<KeyCode, List<string>> m_binds", lambda game: {})
window.static.field("bool m_cheat", lambda game: game.terminal.cheat, ASSIGN)
window.static.field("bool m_terminalInitialized", lambda game: game.terminal.initialized, ASSIGN)
window.static.method(
    "void InitTerminal()", lambda game: game.terminal.init_terminal(), point=CommandRegistry.init_terminal
)
window.property("internal string TypedLine", lambda window: window.input, ASSIGN)
window.field("List<string> m_chatBuffer", lambda window: window.chat_buffer, ASSIGN)
window.method("virtual void Awake()", Terminal.awake)
window.method("virtual void InputText()", Terminal.input_text)
window.method("virtual bool isAllowedCommand(ConsoleCommand cmd)", Terminal.is_allowed_command)
window.method("bool IsCheatsEnabled()", Terminal.is_cheats_enabled)
window.method(
    "void TryRunCommand(string text, bool silentFail = false, bool skipAllowedCheck = false)",
    Terminal.try_run_command,
)
window.method("void AddString(string text)", Terminal.add_string)
window.method(
    "void AddString(string title, string text, Talker.Type type, bool timestamp = false)",
    Terminal.add_speech,
    harmless="timestamp",
)

console = declare("class Console : Terminal", Console)
console.static.property("Console instance", lambda game: game.console)
console.static.field("Console m_instance", lambda game: game.console)
console.method("override void Awake()", Console.awake)
console.method("void Print(string text)", lambda console, text: console.add_string(text))

user = declare("class UserInfo : Remote, ISerializableParameter", UserInfo)
user.constructor("UserInfo()", lambda game: UserInfo())
user.static.method("UserInfo GetLocalUser()", lambda game: UserInfo.get_local_user(game))
user.field("string Name", lambda user: user.name, ASSIGN)
user.property("internal string Account", lambda user: user.user_id, ASSIGN)
user.method("string GetDisplayName()", lambda user: user.name)
bind_serializing(user)

chat = declare("class Chat : Terminal", Chat)
chat.static.property("Chat instance", lambda game: vars(game).get("chat"))
chat.static.field("Chat m_instance", lambda game: vars(game).get("chat"))
chat.method("override void Awake()", Chat.awake)
chat.method("override void InputText()", Chat.input_text)
chat.method("override bool isAllowedCommand(ConsoleCommand cmd)", Chat.is_allowed_command)
chat.method("void SendText(Talker.Type type, string text)", Chat.send_text)
chat.method("void SendPing(Vector3 position)", Chat.send_ping)
chat.method(
    "void RPC_ChatMessage(long sender, Vector3 position, int type, UserInfo userInfo, string text)",
    Chat.rpc_chat_message,
)
chat.method(
    "void OnNewChatMessage(GameObject go, long senderID, Vector3 pos, Talker.Type type,"
    " UserInfo sender, string text)",
    lambda chat, go, *rest: chat.on_new_chat_message(go and go.view, *rest),
    point=Chat.on_new_chat_message,
    views={"go": View(lambda view: state(Scene).object_of(view), lambda go: go.view)},
)
chat.method(
    "void TeleportPlayer(long targetPeerID, Vector3 pos, Quaternion rot, bool distantTeleport)",
    Chat.teleport_player,
)
chat.method(
    "void RPC_TeleportPlayer(long sender, Vector3 pos, Quaternion rot, bool distantTeleport)",
    Chat.rpc_teleport_player,
)

talker = declare("class Talker : MonoBehaviour", Talker)
talker.field("ZNetView m_nview", lambda talker: talker.nview)
talker.field("float m_visperDistance", lambda talker: talker.visper_distance, ASSIGN)
talker.field("float m_normalDistance", lambda talker: talker.normal_distance, ASSIGN)
talker.field("float m_shoutDistance", lambda talker: talker.shout_distance, ASSIGN)
talker.method("void Awake()", Talker.awake)
talker.method("void Say(Talker.Type type, string text)", Talker.say)
talker.method("void RPC_Say(long sender, int ctype, UserInfo user, string text)", Talker.rpc_say)

hud = declare("class MessageHud : MonoBehaviour", MessageHud)
hud.static.property("MessageHud instance", lambda game: vars(game).get("message_hud"))
hud.method(
    "void ShowMessage(MessageType type, string text, int amount = 0, Sprite icon = null,"
    " bool showDespiteHiddenHUD = false)",
    MessageHud.show_message,
    harmless="icon, showDespiteHiddenHUD",
)
hud.method("void MessageAll(MessageType type, string text)", MessageHud.message_all)
hud.method("void RPC_ShowMessage(long sender, int type, string text)", MessageHud.rpc_show_message)

popups = extend("UnifiedPopup", object).static
popups.method(
    "internal void Open(string text, Callback answer)",
    lambda game, text, answer: game.popups.push(text, answer),
)
popups.method("void Pop()", lambda game: game.popups.pop())
popups.method("bool IsVisible()", lambda game: bool(game.popups.open))

keyboard = declare("static class Keyboard", namespace="Zdolab").static
keyboard.method(
    "bool Key(string name, string phase)", lambda game, key, phase: game.input.get_key(key, phase)
)
keyboard.method("bool Any(string phase)", lambda game, phase: bool(game.input.keys(phase)))
keyboard.method(
    "bool Shortcut(string key, string[] modifiers, string phase)",
    lambda game, key, modifiers, phase: game.input.get_shortcut(key, modifiers, phase),
)
keyboard.method(
    "void AddButton(string name, string key)", lambda game, name, key: game.input.buttons.update({name: key})
)
