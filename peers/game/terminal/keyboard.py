"""Input: which keys are down in this frame, and which ones mods ask about."""

import string
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from peers.game.game import Game

Phase = Literal["down", "held", "up"]

_NAMED = """
    Backspace Tab Clear Return Pause Escape Space Quote Comma Minus Period Slash Semicolon Equals LeftBracket
    Backslash RightBracket BackQuote Delete KeypadPeriod KeypadDivide KeypadMultiply KeypadMinus KeypadPlus
    KeypadEnter KeypadEquals UpArrow DownArrow RightArrow LeftArrow Insert Home End PageUp PageDown Numlock
    CapsLock ScrollLock RightShift LeftShift RightControl LeftControl RightAlt LeftAlt RightCommand
    LeftCommand LeftWindows RightWindows AltGr Print Menu
"""
KEYS = [
    *string.ascii_uppercase,
    *(f"{group}{digit}" for group in ("Alpha", "Keypad") for digit in range(10)),
    *(f"F{number}" for number in range(1, 16)),
    *(f"Mouse{number}" for number in range(7)),
    *(f"JoystickButton{number}" for number in range(20)),
    *_NAMED.split(),
]
"""As Unity's `KeyCode` spells them."""

_DEFAULT_BUTTONS = {
    "Attack": "Mouse0",
    "Block": "Mouse1",
    "SecondaryAttack": "Mouse2",
    "Use": "E",
    "Hide": "R",
    "Jump": "Space",
    "Crouch": "LeftControl",
    "Run": "LeftShift",
    "AltPlace": "LeftShift",
    "GP": "F",
    "Sit": "X",
    "Inventory": "Tab",
    "Map": "M",
}


class Input:
    """Only mods see a press: the game's own controls are verbs."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.buttons = dict(_DEFAULT_BUTTONS)
        """The key of each of `ZInput`'s named buttons."""
        self.polled: dict[str, str] = {}
        """What mods have asked about, as `press` takes it, with the first mod that asked."""
        self.presses = 0
        self._keys: frozenset[str] = frozenset()
        self._first_frame = self._last_frame = -2

    def hold(self, keys: Iterable[str], frames: int) -> None:
        """Put keys or buttons down, from this frame on."""
        self._keys = frozenset(self.buttons.get(key, key) for key in keys)
        self.presses += 1
        self._first_frame = self.game.loop.frame
        self._last_frame = self._first_frame + frames - 1

    @property
    def busy(self) -> bool:
        """Whether a press has yet to end, the frame of its release included."""
        return self.game.loop.frame <= self._last_frame + 1

    def frames_alike(self) -> int | None:
        """For how many frames, this one included, the keys stay as they are. None until the next press."""
        frame = self.game.loop.frame
        if frame > self._last_frame + 1:
            return None
        return 1 if frame == self._first_frame else max(1, self._last_frame + 1 - frame)

    def keys(self, phase: Phase = "held") -> frozenset[str]:
        frame, first, last = self.game.loop.frame, self._first_frame, self._last_frame
        now = first <= frame <= last if phase == "held" else frame == (first if phase == "down" else last + 1)
        return self._keys if now else frozenset()

    def get_key(self, key: str, phase: Phase = "held") -> bool:
        """`key` is a key's name, or a button's."""
        self._note(key)
        return self.buttons.get(key, key) in self.keys(phase)

    def get_key_down(self, key: str) -> bool:
        return self.get_key(key, "down")

    def get_key_up(self, key: str) -> bool:
        return self.get_key(key, "up")

    def get_shortcut(self, key: str, modifiers: Sequence[str] = (), phase: Phase = "down") -> bool:
        """BepInEx's rule: these keys and no other, but for the mouse's."""
        if key == "None":
            return False
        self._note("+".join([*modifiers, key]))
        wanted, keys = {key, *modifiers}, self.keys(phase)
        return wanted <= keys and all(each.startswith("Mouse") for each in keys - wanted)

    def _note(self, chord: str) -> None:
        if chord not in self.polled and chord != "None":
            self.polled[chord] = self.game.acting
