"""Wherever the ground is loaded: turning strokes into paint."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from zdolab.game import Color, Heightmap, TerrainComp, Vector3, float32

from .messages import Stroke, Tile

if TYPE_CHECKING:
    from .mod import AntTrails

READBACK_TOLERANCE = 0.02


def corner_of(tile: Tile) -> Vector3:
    return Vector3(tile[0], 0.0, tile[1])


def by_compiler(mod: "AntTrails", strokes: Iterable[Stroke]) -> dict[TerrainComp, list[Stroke]]:
    """The strokes whose ground is loaded here. A tile on a seam goes to each zone that shares it."""
    by_ground: dict[Heightmap, list[Stroke]] = {}
    for stroke in strokes:
        for ground in Heightmap.find_heightmaps(mod.game, corner_of(stroke.tile)):
            by_ground.setdefault(ground, []).append(stroke)
    return {compiler: batch for ground, batch in by_ground.items() if (compiler := _compiler(mod, ground))}


def _compiler(mod: "AntTrails", ground: Heightmap) -> TerrainComp | None:
    # The fix of 1.2.1: while objects here wait for their instances, the zone's compiler may be one of them.
    if mod.since("1.2.1") and not ground.compilers and not mod.game.znet_scene.is_area_ready(ground.position):
        return None
    return ground.get_and_create_terrain_compiler()


def paint_what_is_owned(mod: "AntTrails", strokes: Iterable[Stroke]) -> list[Tile]:
    """Gives the tiles to ack: those on ground that this peer owns, even if it left them as they were."""
    done: dict[Tile, None] = {}
    for compiler, batch in by_compiler(mod, strokes).items():
        if compiler.is_owner():
            paint(mod, compiler, batch)
            done |= {stroke.tile: None for stroke in batch}
    return list(done)


def paint(mod: "AntTrails", compiler: TerrainComp, strokes: Iterable[Stroke]) -> None:
    """Saving is what costs bandwidth, so a batch gets at most one save."""
    ground, texels, changed = compiler.heightmap, compiler.data.paint, False
    assert ground
    for stroke in strokes:
        x, y = ground.world_to_vertex(corner_of(stroke.tile))
        index, old = y * (ground.width + 1) + x, ground.get_paint_mask(x, y)
        if old.g > 0.5 or old.b > 0.5:  # cultivated or paved
            continue
        floor = old.r if old.r > stroke.previous + READBACK_TOLERANCE else 0.0
        dirt = float32(max(floor, min(1.0, stroke.dirt)))
        new = Color(0.0, 0.0, 1.0, old.a) if stroke.stone else old._replace(r=dirt)
        before = old if mod.since("1.2.0") else texels.get(index)
        if before is None or max(abs(before.r - new.r), abs(before.b - new.b)) >= 0.001:
            texels[index], changed = new, True
    if changed:
        compiler.save()
