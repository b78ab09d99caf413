"""Verbs for the ground."""

from typing import Annotated

from harness.arguments.kinds import Place, choice, position_of
from harness.errors import StepFailed
from harness.verbs.base import PeerBase
from harness.verbs.registry import peer_verb
from peers.game import Heightmap, Player, PrivateArea, TerrainOp
from peers.game.terrain.operations import TERRAIN_TOOLS


class TerrainVerbs(PeerBase):
    @peer_verb
    async def hoe(
        self, at: Place | None = None, tool: Annotated[str, choice("tool", TERRAIN_TOOLS)] = "path"
    ) -> None:
        """Edit the ground with one stroke, free of cost, by default where the player stands."""
        operation = TerrainOp.of(tool)

        def strike(player: Player) -> None:
            point = (player.position if at is None else position_of(at)).rounded()
            if Heightmap.find_heightmap(player.game, point) is None:
                raise StepFailed(f"{self.name} has no ground loaded at {point}; go near it first")
            if not PrivateArea.check_access(player.game, point):
                raise StepFailed(f"a ward keeps {self.name} from editing the ground at {point}")
            for ground in Heightmap.find_heightmaps(player.game, point, operation.radius):
                ground.get_and_create_terrain_compiler().apply_operation(point, operation)

        await self.act_as_player(strike)
