"""Tameable: a fed creature grows tame while its owner has it loaded."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Long
from peers.game.characters.character import CENTER, Character
from peers.game.netcode.prefab import Component
from peers.game.netcode.znet_clock import TICKS_PER_SECOND
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.characters.player import Player

TAMING_STEP_SECONDS = 3.0
_FOOD_SEARCH_SECONDS = 10.0
_REACH_METRES = 1.0
_NEWS_METRES = 30.0


class Tameable(Component):
    """It never takes fright. It does not walk to food either, so drop that where it stands."""

    keys: ClassVar[Mapping[str, type]] = {"TameTimeLeft": float, "TameLastFeeding": Long, "TamedName": str}

    fed_duration = 600.0
    taming_time = 1800.0
    consume_items: Sequence[str] = ()

    @property
    def character(self) -> Character:
        character = self.nview.get_component(Character)
        assert character, "a Tameable needs a Character"
        return character

    @patchable
    def awake(self) -> None:
        self.nview.register("SetName", self.rpc_set_name, str, str)
        self.invoke_repeating(self.taming_update, TAMING_STEP_SECONDS, TAMING_STEP_SECONDS)
        self.invoke_repeating(self._eat, _FOOD_SEARCH_SECONDS, _FOOD_SEARCH_SECONDS)

    @patchable
    def is_hungry(self) -> bool:
        fed_at = self.zdo.get_long("TameLastFeeding") / TICKS_PER_SECOND
        return self.game.znet.get_time_seconds() - fed_at > self.fed_duration

    def _eat(self) -> None:
        if not self.nview.is_owner() or not self.is_hungry():
            return
        for food in self.game.item_drops:
            if food.item in self.consume_items and food.position.distance(self.position) <= _REACH_METRES:
                if not food.nview.is_owner():
                    food.request_own()
                    return
                self.game.declare_items(f"eaten by a {self.nview.prefab.name}", used={food.item: 1})
                if food.stack > 1:
                    food.set_stack(food.stack - 1)
                else:
                    food.nview.destroy()
                self.reset_feeding_timer()
                return

    @patchable
    def reset_feeding_timer(self) -> None:
        self.zdo.set_long("TameLastFeeding", int(self.game.znet.get_time_seconds() * TICKS_PER_SECOND))

    @patchable
    def taming_update(self) -> None:
        if self.nview.is_owner() and not self.character.is_tamed() and not self.is_hungry():
            self.decrease_remaining_time(TAMING_STEP_SECONDS)
            if self.get_remaining_time() <= 0:
                self.tame()

    def get_remaining_time(self) -> float:
        return self.zdo.get_float("TameTimeLeft", self.taming_time)

    @patchable
    def decrease_remaining_time(self, time: float) -> None:
        self.zdo.set_float("TameTimeLeft", max(self.get_remaining_time() - time, 0.0))

    @patchable
    def tame(self) -> None:
        """It does nothing on a peer that is not the owner."""
        character = self.character
        if self.nview.is_owner() and not character.is_tamed():
            character.set_tamed(True)
            if nearest := self.game.all_players.get_closest_player(self.position, _NEWS_METRES):
                nearest.message(CENTER, f"{character.name} $hud_tamedone")

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        """Pet it, if it is tame."""
        if hold or not self.character.is_tamed():
            return False
        user.message(CENTER, f"{self.get_text() or self.character.name} $hud_tamelove")
        return True

    @patchable
    def use_item(self, user: "Player", item: object) -> bool:
        """It takes only a saddle, which none of these wears."""
        return False

    def get_text(self) -> str:
        return self.zdo.get_string("TamedName")

    @patchable
    def set_text(self, text: str) -> None:
        self.nview.invoke_rpc("SetName", text, self.game.machine.platform_id)

    @patchable
    def rpc_set_name(self, sender: int, name: str, author_id: str) -> None:
        if self.nview.is_owner() and self.character.is_tamed():
            self.zdo.set_string("TamedName", name)
