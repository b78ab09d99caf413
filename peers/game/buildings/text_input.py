"""TextInput: the box in which a player types a sign's text or a portal's tag."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from peers.game.basics.values import NO_ID
from peers.game.netcode.player_list import PlayerInfo

if TYPE_CHECKING:
    from peers.game.game import Game


def local_account(game: "Game") -> str:
    """The id with which this peer signs what it writes."""
    return PlayerInfo(game.name, NO_ID, game.machine.platform_id, None).account_id


class TextInput:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._receive: Callable[[str], object] | None = None
        self._limit = 0

    @property
    def is_open(self) -> bool:
        return self._receive is not None

    def request_text(self, receive: Callable[[str], object], char_limit: int) -> None:
        self._receive, self._limit = partial(self.game.call_as, self.game.acting, receive), char_limit

    def hide(self) -> None:
        self._receive = None

    def enter(self, text: str) -> None:
        """Type and press Enter. The box takes no more than its limit."""
        receive, self._receive = self._receive, None
        if receive:
            receive(text[: self._limit or None])
