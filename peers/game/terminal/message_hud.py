"""What the screen tells and asks the player: MessageHud's lines, and popups."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from peers.game.netcode.zrouted_rpc import EVERYBODY
from peers.runtime.patching import patchable
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.game import Game


class MessageShown(NamedTuple):
    text: str

    def describe(self, names: Names) -> str:
        return f"screen shows: {self.text}"


class MessageHud:
    def __init__(self, game: "Game") -> None:
        self.game = game
        game.routed_rpc.register("ShowMessage", self.rpc_show_message, int, str)

    @patchable
    def show_message(self, type: int, text: str, amount: int = 0) -> None:
        self.game.emit(MessageShown(text))

    @patchable
    def message_all(self, type: int, text: str) -> None:
        self.game.routed_rpc.invoke_routed_rpc(EVERYBODY, "ShowMessage", int(type), text)

    @patchable
    def rpc_show_message(self, sender: int, type: int, text: str) -> None:
        self.show_message(type, text)


class Popups:
    """The game's `UnifiedPopup`. A popup stays open until its own callback pops it."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.open: list[Callable[[bool], object]] = []

    def push(self, text: str, answer: Callable[[bool], object]) -> None:
        mod_id = self.game.acting
        self.open.append(lambda yes: self.game.call_as(mod_id, answer, yes))
        self.game.emit(MessageShown(text))

    def pop(self) -> None:
        del self.open[-1:]
