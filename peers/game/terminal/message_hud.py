"""MessageHud: the lines in the corner and the middle of the screen."""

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
