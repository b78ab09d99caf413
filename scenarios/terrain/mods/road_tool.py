"""A tool that paves a road in one go, in zones that may still be loading."""

from zdolab.game import Color, Heightmap, TerrainComp, Vector3
from zdolab.mods import Mod, verb

PAVED = Color(b=1.0)


class RoadTool(Mod):
    """Takes "no live compiler" to mean that the zone has none."""

    name = "RoadTool"
    variant = "buggy"

    def can_work_on(self, ground: Heightmap) -> bool:
        return True

    @verb
    def lay_road(self, at: Vector3, length: int = 20) -> None:
        """Pave `length` cells eastward from a point, as far as its zone goes."""
        ground = Heightmap.find_heightmap(self.game, at)
        compiler = ground.get_and_create_terrain_compiler() if ground and self.can_work_on(ground) else None
        if compiler is None or not compiler.is_owner():
            self.mark("refused")
            return
        x, y = ground.world_to_vertex(at)
        for column in range(x, min(x + length, ground.width + 1)):
            compiler.data.paint[y * (ground.width + 1) + column] = PAVED
        compiler.data.operations += 1
        compiler.save()


class RoadToolFixed(RoadTool):
    """Makes a compiler only where the records show that there is none."""

    variant = "fixed"

    def can_work_on(self, ground: Heightmap) -> bool:
        # The server sends terrain records first, so once the zone's controller is here, a compiler would be.
        complete = any(zdo.prefab_name == "_ZoneCtrl" for zdo in self.game.zdo_man.find_objects(ground.zone))
        return bool(ground.compilers) or (complete and not TerrainComp.records_in(self.game, ground.zone))
