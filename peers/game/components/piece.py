"""Piece: what a built object costs, and who built it."""

import copy
import functools
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from peers.game.basics.values import Long
from peers.game.components.item_drop import ItemDrop
from peers.game.items.recipes import Requirement, cost_of, requirements_of
from peers.game.netcode.prefab import Component, Prefab
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.game import Game


class Piece(Component):
    keys: ClassVar[Mapping[str, type]] = {"creator": Long, "paid": bool}
    dormant = True

    token = ""
    resources: Mapping[str, int] = {}
    station = ""
    """The prefab name of the crafting station that must be in range."""
    enabled = True
    can_be_removed = True

    @functools.cached_property
    def requirements(self) -> list[Requirement]:
        """`resources` as objects that a mod may change. Once read, these are what counts."""
        return requirements_of(self.resources)

    @classmethod
    def fields_for_copy(cls, game: "Game", prefab: Prefab, fields: Mapping[str, Any]) -> dict[str, Any]:
        own = {"requirements": copy.deepcopy(fields["requirements"])} if "requirements" in fields else {}
        return {**fields, **own}

    @patchable
    def awake(self) -> None:
        pass

    @patchable
    def on_destroy(self) -> None:
        pass

    def get_creator(self) -> Long:
        return self.zdo.get_long("creator") if self.nview else Long(0)  # a prefab has no record

    @patchable
    def set_creator(self, uid: int) -> None:
        if self.nview.is_owner() and not self.get_creator():
            self.zdo.set_long("creator", uid)

    @patchable
    def is_creator(self) -> bool:
        return self.get_creator() == self.game.machine.character.player_id

    def on_broken(self) -> None:
        if not any(getattr(each, "block_drop", False) for each in self.nview.components):
            self.drop_resources()

    @patchable
    def drop_resources(self) -> None:
        """Give back its cost. A piece that the test placed for nothing gives nothing."""
        if self.zdo.get_bool("paid"):
            refund = cost_of(each for each in self.requirements if each.recover)
            self.game.declare_items(f"given back by a {self.nview.prefab.name}", made=refund)
            for name, count in refund.items():
                ItemDrop.drop_item(self.game, name, count, self.position)
