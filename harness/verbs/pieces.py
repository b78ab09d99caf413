"""Verbs for building, damage, wards and ownership."""

from collections.abc import Mapping
from typing import Annotated, Any

from harness.arguments.kinds import Flag, Name, NewLabel, ObjectRef, Place, PrefabRef, number, position_of
from harness.arguments.object_data import DATA, fill, typed_values
from harness.errors import StepFailed
from harness.run.objects import WorldObject
from harness.verbs.base import PeerBase
from harness.verbs.registry import peer_verb
from peers.game import Damageable, HitData, Piece, Player, Prefab, PrivateArea, Vector3, WearNTear
from peers.game.items.item_data import show_items
from peers.game.items.recipes import cost_of
from peers.game.scene.own_prefab import own_prefab


def _needs(prefab: Prefab, player: Player) -> str:
    piece = own_prefab(player.game, prefab).template(Piece)
    assert piece
    station = f" and a {piece.station} in range" if piece.station else ""
    return f"it takes {show_items(cost_of(piece.requirements))}{station}"


class PieceVerbs(PeerBase):
    @peer_verb
    async def build(
        self,
        prefab: PrefabRef,
        at: Place | None = None,
        label: NewLabel | None = None,
        data: Annotated[Mapping[str, Any] | None, DATA] = None,
        pay: Flag = False,
    ) -> WorldObject:
        """Place a new object, by default where the player stands. With `pay`, it costs its resources."""
        values = typed_values(prefab, data or {}, self.stage)

        def place(player: Player) -> WorldObject:
            own = player.game.znet_scene.get_prefab(prefab.name)
            if own is None:
                raise StepFailed(f"{self.name} has no prefab {prefab.name}")
            point = player.position if at is None else position_of(at)
            self._require_access(point)
            if (view := player.build(own, point, pay)) is None:
                why = _needs(own, player) if pay else "a mod refused it"
                raise StepFailed(f"{self.name} could not build a {prefab.name}: {why}")
            zdo = view.zdo
            built = WorldObject.of_new(self.stage, zdo, label)
            zdo.set_long("creator", player.get_player_id())
            fill(zdo, prefab, values)
            return built

        return await self.act_as_player(place)

    def _require_access(self, point: Vector3) -> None:
        if not PrivateArea.check_access(self.game, point):
            raise StepFailed(f"a ward keeps {self.name} from acting at {point}")

    @peer_verb
    async def claim(self, object: ObjectRef) -> None:
        """Take ownership of an instance at once, asking nobody, as `ClaimOwnership` does."""
        await self.act(lambda game: self.instance_of(object).claim_ownership())

    @peer_verb
    async def hit(
        self,
        object: ObjectRef,
        damage: Annotated[float, number(0, 1e9)] = 10,
        kind: Name = "blunt",
        tool_tier: Annotated[int, number(0, 100, whole=True)] = 0,
    ) -> None:
        """Strike a creature, piece or tree. The hit goes to its owner, and may be lost on the way."""
        await self.act_as_player(
            lambda player: self.component_of(object, Damageable).damage(
                HitData(damage, kind, tool_tier, player.zdo.uid)
            )
        )

    @peer_verb
    async def repair_piece(self, object: ObjectRef) -> bool:
        """Ask a piece's owner to restore its health. Gives whether it looked damaged."""
        return await self.act_as_player(lambda player: self._piece(object).repair())

    @peer_verb
    async def remove(self, object: ObjectRef) -> None:
        """Ask a piece's owner to take it down. A container spills what it holds."""

        def take_down(player: Player) -> None:
            worn = self._piece(object)
            piece = worn.nview.get_component(Piece)
            if piece and not (piece.can_be_removed and player.check_can_remove_piece(piece)):
                raise StepFailed(f"{self.name} may not remove {object}")
            worn.remove()

        await self.act_as_player(take_down)

    def _piece(self, subject: WorldObject) -> WearNTear:
        piece = self.component_of(subject, WearNTear)
        self._require_access(piece.position)
        return piece

    @peer_verb
    async def toggle_ward(self, object: ObjectRef) -> bool:
        """Switch a ward as its creator, or as anyone else join or leave its list while it is off."""
        return await self.act_as_player(
            lambda player: self.component_of(object, PrivateArea).interact(player)
        )
