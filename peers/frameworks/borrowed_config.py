"""What a sync framework does to a client's settings: remember the player's own, lock them, give them back."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from peers.frameworks.bepinex.config import ConfigEntry

Setting = ConfigEntry[Any]
READ_ONLY = "ReadOnly"
"""The tag that makes the configuration menu refuse edits."""


def is_locked(entry: Setting) -> bool:
    return READ_ONLY in entry.tags


def set_locked(entry: Setting, locked: bool) -> None:
    entry.tags = (*(tag for tag in entry.tags if tag != READ_ONLY), *([READ_ONLY] if locked else []))


@contextmanager
def saving_once(entries: Iterable[Setting]) -> Iterator[None]:
    """Fold the saves that changing these entries causes into one for each file."""
    with ExitStack() as stack:
        for file in dict.fromkeys(entry.file for entry in entries):
            stack.enter_context(file.batch())
        yield


class OwnValues(dict[Setting, Any]):
    """A player's own value of each entry that now holds the server's."""

    def remember(self, entry: Setting) -> None:
        if entry not in self:
            self[entry] = entry.value

    def restore(self) -> None:
        own = self.copy()
        self.clear()
        with saving_once(own):
            for entry, value in own.items():
                entry.own_text = None
                entry.value = value
                set_locked(entry, False)
