"""What one stroke of the hoe, the cultivator or the pickaxe asks of the ground."""

import copy
import struct
from collections.abc import Iterator
from typing import Any

from peers.game.basics.hashing import stable_hash
from peers.game.basics.zpackage import ZPackage
from peers.game.terrain.data import PAINTS

PAINT_TYPES = list(PAINTS)
"""By the game's `PaintType`."""

_SENT_FIELDS = [
    "level_offset",
    "level",
    "level_radius",
    "square",
    "raises",
    "raise_radius",
    "raise_power",
    "raise_delta",
    "smooths",
    "smooth_radius",
    "smooth_power",
    "paints",
    "paint_height_check",
    "paint_type",
    "paint_radius",
]
_SENT_LAYOUT = struct.Struct("<f?f??fff?ff??if")


class TerrainOp:
    """The game's `TerrainOp.Settings`. It levels, raises, smooths and paints, in that order."""

    level_offset = raise_power = 0.0
    smooth_power = 3.0
    square = smooths = paint_height_check = False

    def __init__(
        self, prefab: str, radius: float, paint: str | None = None, level: bool = False, raise_by: float = 0.0
    ) -> None:
        self.prefab = prefab
        self.level = level
        """Bring the ground to the height of the point."""
        self.raises, self.raise_delta = bool(raise_by), raise_by
        self.paints, self.paint_type = bool(paint), PAINT_TYPES.index(paint or "none")
        self.level_radius = self.raise_radius = self.smooth_radius = self.paint_radius = radius

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TerrainOp) and (self.prefab, self._sent()) == (other.prefab, other._sent())

    def __hash__(self) -> int:
        return stable_hash(self.prefab)

    # It was released as a named tuple.
    _fields = ("prefab", "radius", "paint", "level", "raise_by")

    def __iter__(self) -> Iterator[Any]:
        return (getattr(self, name) for name in self._fields)

    def __repr__(self) -> str:
        return f"TerrainOp{tuple(self)}"

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def _replace(self, **changes: Any) -> "TerrainOp":
        return TerrainOp(**self._asdict() | changes)

    @staticmethod
    def of(tool: str) -> "TerrainOp":
        """One stroke of a tool that `hoe` takes, such as "path"."""
        if tool not in TERRAIN_TOOLS:
            raise LookupError(f"there is no terrain tool {tool!r}; the tools are {', '.join(TERRAIN_TOOLS)}")
        return copy.copy(TERRAIN_TOOLS[tool])

    @property
    def radius(self) -> float:
        """The widest of the things that it does."""
        reaches = (
            (self.level, self.level_radius),
            (self.raises, self.raise_radius),
            (self.smooths, self.smooth_radius),
            (self.paints, self.paint_radius),
        )
        return max([0.0, *(radius for is_done, radius in reaches if is_done)])

    @property
    def paint(self) -> str | None:
        return dict(enumerate(PAINT_TYPES)).get(self.paint_type) if self.paints else None

    @property
    def raise_by(self) -> float:
        return self.raise_delta if self.raises else 0.0

    def _sent(self) -> list[object]:
        return [getattr(self, name) for name in _SENT_FIELDS]

    def write(self, package: ZPackage, released: bool) -> None:
        """Before 1.0 a stroke carries its settings. From 1.0 it carries only its prefab's hash."""
        if released:
            package.write_bool(False)  # no forward vector follows
            package.write_int(stable_hash(self.prefab))
        else:
            package.write_raw(_SENT_LAYOUT.pack(*self._sent()))

    @classmethod
    def read(cls, package: ZPackage, released: bool) -> "TerrainOp | None":
        """None for a prefab that is not one of the game's tools."""
        if released:
            wanted = read_tool_hash(package)
            tools = (each for each in TERRAIN_TOOLS.values() if stable_hash(each.prefab) == wanted)
            return copy.copy(next(tools, None))
        made = cls("", 0.0)
        vars(made).update(zip(_SENT_FIELDS, package.read_struct(_SENT_LAYOUT), strict=True))
        return made


def read_tool_hash(package: ZPackage) -> int:
    if package.read_bool():
        package.read_vector3()
    return package.read_int()


TERRAIN_TOOLS = {
    "path": TerrainOp("path_v2", 2.0, "dirt"),
    "level": TerrainOp("mud_road_v2", 3.0, "dirt", level=True),
    "raise": TerrainOp("raise_v2", 2.0, "dirt", raise_by=1.0),
    "dig": TerrainOp("digg_v3", 1.5, "dirt", raise_by=-0.5),
    "pave": TerrainOp("paved_road_v2", 3.0, "paved"),
    "cultivate": TerrainOp("cultivate_v2", 3.0, "cultivated"),
    "replant": TerrainOp("replant_v2", 2.0, "none"),
}
