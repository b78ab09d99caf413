"""Minimap, first part: its pins, and what clicks on the large map do to them."""

from enum import IntEnum
from typing import TYPE_CHECKING

from peers.game.basics.values import ORIGIN, Vector3
from peers.game.buildings.map_data import PinData, PinType
from peers.runtime.patching import patchable_as

if TYPE_CHECKING:
    from peers.game.game import Game

minimap_method = patchable_as("Minimap")
SAME_PLACE = 1.0
"""Pins nearer than this count as one."""


class MapMode(IntEnum):
    NONE = 0
    SMALL = 1
    LARGE = 2


class MapPins:
    remove_radius = 128.0
    large_zoom = 0.1

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.pins: list[PinData] = []
        self.mode: int = MapMode.SMALL
        self.pointer = ORIGIN
        """The place in the world that the mouse is over."""
        self.selected_type: int = PinType.ICON0
        self.name_pin: PinData | None = None
        """The new pin whose name is being typed."""

    @minimap_method
    def new_pin(self) -> PinData:
        return PinData()

    @minimap_method
    def add_pin(
        self,
        pos: Vector3,
        type: int,
        name: str,
        save: bool = True,
        is_checked: bool = False,
        owner_id: int = 0,
        author: str = "",
    ) -> PinData:
        pin = self.new_pin()
        pin.pos, pin.type, pin.name = pos.rounded(), type, name or ""
        pin.save, pin.checked, pin.owner_id, pin.author = save, is_checked, owner_id, author
        self.pins.append(pin)
        return pin

    @minimap_method
    def remove_pin(self, pin: PinData) -> None:
        self.pins = [each for each in self.pins if each is not pin]

    @minimap_method
    def remove_pin_near(self, pos: Vector3, radius: float) -> bool:
        if pin := self.get_closest_pin(pos, radius):
            self.remove_pin(pin)
        return pin is not None

    @minimap_method
    def clear_pins(self) -> None:
        self.pins = []

    def _saved_pins_near(self, pos: Vector3, radius: float) -> list[PinData]:
        return [pin for pin in self.pins if pin.save and pin.pos.distance_xz(pos) < radius]

    @minimap_method
    def get_closest_pin(self, pos: Vector3, radius: float, must_be_visible: bool = True) -> PinData | None:
        """Every pin counts as visible."""
        return min(self._saved_pins_near(pos, radius), key=lambda pin: pin.pos.distance_xz(pos), default=None)

    @minimap_method
    def have_pin_in_range(self, pos: Vector3, radius: float) -> bool:
        return bool(self._saved_pins_near(pos, radius))

    @minimap_method
    def discover_location(self, pos: Vector3, type: int, name: str, show_map: bool) -> bool:
        if self.game.player is None:
            return False
        is_new = all((pin.name, pin.type) != (name, type) for pin in self._saved_pins_near(pos, SAME_PLACE))
        if is_new:
            self.add_pin(pos, type, name)
        if show_map:
            self.show_point_on_map(pos)
        return is_new

    @minimap_method
    def set_map_mode(self, mode: int) -> None:
        self.mode = mode

    @minimap_method
    def show_point_on_map(self, point: Vector3) -> None:
        if self.game.player:
            self.set_map_mode(MapMode.LARGE)

    @property
    def _click_radius(self) -> float:
        return self.remove_radius * self.large_zoom * 2

    @minimap_method
    def on_map_dbl_click(self) -> None:
        self.show_pin_name_input(self.pointer)

    @minimap_method
    def show_pin_name_input(self, pos: Vector3) -> None:
        self.name_pin = self.add_pin(pos, self.selected_type, "")

    @minimap_method
    def on_pin_text_entered(self, text: str) -> None:
        if self.name_pin:
            self.name_pin.name = text
        self.name_pin = None

    @minimap_method
    def on_map_left_click(self) -> None:
        """Make another player's pin one's own, or cross off one's own."""
        pin = self.get_closest_pin(self.pointer, self._click_radius)
        if pin and pin.owner_id:
            pin.owner_id = 0
        elif pin:
            pin.checked = not pin.checked

    @minimap_method
    def on_map_right_click(self) -> None:
        self.remove_pin_near(self.pointer, self._click_radius)
        self.name_pin = None
