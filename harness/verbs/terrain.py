"""Verbs for the ground."""

from typing import Annotated

from harness.arguments.kinds import Name, Place, choice, position_of
from harness.errors import StepFailed
from harness.verbs.base import PeerBase
from harness.verbs.registry import peer_verb
from peers.game import Heightmap, Player, PrivateArea
from peers.game.terrain.operations import TERRAIN_TOOLS
from peers.game.terrain.tools import TerrainTool


class TerrainVerbs(PeerBase):
    @peer_verb
    async def hoe(
        self,
        at: Place | None = None,
        tool: Annotated[str, choice("tool", TERRAIN_TOOLS)] = "path",
        piece: Name | None = None,
    ) -> None:
        """Edit the ground with one stroke, free of cost, by default where the player stands.

        `piece` names the prefab of a mod's own tool, in place of `tool`.
        """
        name = piece or TERRAIN_TOOLS[tool].prefab

        def strike(player: Player) -> None:
            game, point = player.game, (player.position if at is None else position_of(at)).rounded()
            known = (*game.object_db.terrain_tools.listed, *game.znet_scene.prefabs.values())
            tools = {each.name: each for each in known if each.has(TerrainTool)}
            if name not in tools:
                raise StepFailed(f"{self.name} has no terrain tool {name}; it has {', '.join(tools)}")
            if Heightmap.find_heightmap(game, point) is None:
                raise StepFailed(f"{self.name} has no ground loaded at {point}; go near it first")
            if not PrivateArea.check_access(game, point):
                raise StepFailed(f"a ward keeps {self.name} from editing the ground at {point}")
            player.build(tools[name], point, pay=False)

        await self.act_as_player(strike)
