"""Verbs for building and for fires."""

from collections.abc import Mapping
from typing import Annotated, Any

from harness.errors import StepFailed
from harness.kinds import Count, NewLabel, ObjectRef, Place, PrefabRef, position_of
from harness.object_data import DATA, fill, typed_values
from harness.objects import WorldObject
from harness.verbs.base import PeerBase
from harness.verbs.registry import peer_verb
from peers.game import Fireplace, Player


class PieceVerbs(PeerBase):
    @peer_verb
    async def build(
        self,
        prefab: PrefabRef,
        at: Place | None = None,
        label: NewLabel | None = None,
        data: Annotated[Mapping[str, Any] | None, DATA] = None,
    ) -> WorldObject:
        """Place a new object, free of cost, by default where the player stands."""
        values = typed_values(prefab, data or {}, self.stage)

        def place(player: Player) -> WorldObject:
            scene = player.game.znet_scene
            if scene.get_prefab(prefab.name) is None:
                raise StepFailed(f"{self.name} has no prefab {prefab.name}")
            zdo = scene.instantiate(prefab.name, player.position if at is None else position_of(at)).zdo
            built = self.stage.objects[label or self.stage.declare(self.stage.trace.names.object(zdo.uid))]
            built.bind(zdo.uid, zdo.position)
            zdo.set_long("creator", player.get_player_id())
            fill(zdo, prefab, values)
            return built

        return await self.act_as_player(place)

    @peer_verb
    async def add_fuel(self, object: ObjectRef, count: Count = 1) -> int:
        """Feed a fire from the inventory, one press a frame. Gives how many presses the game accepted."""

        def press(player: Player) -> bool:
            return self.component_of(object, Fireplace).interact(player, False, True)

        return sum([await self.act_as_player(press) for _ in range(count)])
