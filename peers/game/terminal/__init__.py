"""What a player types and presses: the console, chat, on-screen messages and the keyboard."""

from peers.game.terminal.chat import Chat, ChatHeard, Talker, UserInfo
from peers.game.terminal.commands import CommandRan, ConsoleCommand, ConsoleEventArgs
from peers.game.terminal.keyboard import Input
from peers.game.terminal.message_hud import MessageHud, MessageShown
from peers.game.terminal.windows import Console, Printed, TalkerType, Terminal

__all__ = [
    "Chat",
    "ChatHeard",
    "CommandRan",
    "Console",
    "ConsoleCommand",
    "ConsoleEventArgs",
    "Input",
    "MessageHud",
    "MessageShown",
    "Printed",
    "Talker",
    "TalkerType",
    "Terminal",
    "UserInfo",
]
