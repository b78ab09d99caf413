"""Sign: whoever writes on it takes it over first, asking nobody."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.buildings.text_input import local_account
from peers.game.components.private_area import Wards
from peers.game.items.item_data import ItemData
from peers.game.netcode.prefab import Component
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.characters.player import Player

UPDATE_SECONDS = 2.0


class Sign(Component):
    keys: ClassVar[Mapping[str, type]] = {"text": str, "author": str}

    token = ""
    default_text = "..."
    character_limit = 50

    @patchable
    def awake(self) -> None:
        if self.game.is_patched(Sign.update_text):
            self.update_text()
            self.invoke_repeating(self.update_text, UPDATE_SECONDS, UPDATE_SECONDS)

    @patchable
    def update_text(self) -> None:
        """The game draws the record's text."""

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        if hold or not Wards(self.game).check_access(self.position):
            return False
        self.game.text_input.request_text(self.set_text, self.character_limit)
        return True

    @patchable
    def use_item(self, user: "Player", item: ItemData) -> bool:
        return False

    @patchable
    def get_text(self) -> str:
        return self.zdo.get_string("text", self.default_text)

    @patchable
    def set_text(self, text: str) -> None:
        if self.nview.is_valid() and Wards(self.game).check_access(self.position):
            self.nview.claim_ownership()
            self.zdo.set_string("text", text)
            self.zdo.set_string("author", local_account(self.game))
            self.update_text()
