"""The objects that the hoe, the cultivator and the pickaxe place. Each sends one stroke, and goes."""

import copy
import functools
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from peers.game.basics.values import ORIGIN, Vector3
from peers.game.netcode.prefab import Component, Prefab
from peers.game.terrain.heightmap import Heightmap
from peers.game.terrain.operations import TerrainOp
from peers.runtime.patching import patchable_as

if TYPE_CHECKING:
    from peers.game.game import Game


class ToolPrefab(Prefab):
    """One of the game's terrain tools. It has no ZNetView, so no record is made of it."""

    networked = False


def is_the_games_tool(prefab: Prefab) -> bool:
    """Also in the form that one process may change, but not as a mod's copy."""
    return isinstance(getattr(prefab, "source", prefab), ToolPrefab)


class TerrainTool(Component):
    """The game's `TerrainOp`. No instance is built: it strikes as a template, on a copy of its prefab."""

    stroke = TerrainOp("", 2.0, "dirt")
    point = ORIGIN

    @functools.cached_property
    def settings(self) -> TerrainOp:
        """`stroke` as an object that a mod may change."""
        return copy.copy(self.stroke)

    @classmethod
    def fields_for_copy(cls, game: "Game", prefab: Prefab, fields: Mapping[str, Any]) -> dict[str, Any]:
        return {**fields, "settings": copy.copy(fields.get("settings") or fields.get("stroke", cls.stroke))}

    def strike(self, prefab_name: str, point: Vector3) -> None:
        self.settings.prefab, self.point = prefab_name, point
        self.game.guarded("", "TerrainOp.awake", self.send_stroke)

    @patchable_as("TerrainOp")
    def send_stroke(self) -> None:
        """The game's `Awake`."""
        game = self.game
        if game.in_world and not game.object_db.terrain_tools.are_disabled:
            for ground in Heightmap.find_heightmaps(game, self.point, self.settings.radius):
                ground.get_and_create_terrain_compiler().apply_tool(self)


class ToolRegister:
    """The tools that `ObjectDB` knows. From 1.0, an owner carries out the strokes of these alone."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.are_disabled = False

    @functools.cached_property
    def listed(self) -> list[Prefab]:
        return [each for each in self.game.prefabs.values() if is_the_games_tool(each)]

    @functools.cached_property
    def by_hash(self) -> dict[int, Prefab]:
        return {each.hash: each for each in self.listed}

    def stroke_of(self, prefab_hash: int) -> TerrainOp | None:
        if (prefab := self.by_hash.get(prefab_hash)) is None:
            return None
        current = self.game.prefabs[prefab_hash] if isinstance(prefab, ToolPrefab) else prefab
        fields = next(part.fields for part in current.parts if issubclass(part.component, TerrainTool))
        stroke: TerrainOp = fields.get("settings") or copy.copy(current.field(TerrainTool, "stroke"))
        return stroke

    def add(self, prefab: Prefab) -> None:
        if prefab.hash not in self.by_hash:
            self.listed.append(prefab)
            self.by_hash[prefab.hash] = prefab

    def update(self) -> None:
        """Let `by_hash` catch up with `listed`."""
        vars(self).pop("by_hash", None)
