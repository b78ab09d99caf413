"""Verbs for portals, the text box and the map, and what `expect` can read of them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import trio

from harness.arguments import kinds
from harness.arguments.kinds import Flag, ObjectRef, Place, Text, number, position_of
from harness.arguments.parameters import Kind
from harness.errors import StepFailed
from harness.judging.expectations import Fields, Reading, aspect, viewer
from harness.limits import SECONDS_MAX
from harness.verbs.movement import MovementVerbs
from harness.verbs.registry import peer_verb
from peers.game import Minimap, Player
from peers.game.buildings import MapTable, PinType, TeleportWorld
from peers.game.buildings.map_pins import MapMode
from peers.game.buildings.portals import target_of

if TYPE_CHECKING:
    from harness.run.stage import Stage

Icon = Annotated[int, number(0, 4, whole=True)]
_ICONS = (PinType.ICON0, PinType.ICON1, PinType.ICON2, PinType.ICON3, PinType.ICON4)
_WALKING_SPEED = 5
_LIGHTING_SECONDS, _GLANCE_SECONDS = 3.0, 0.25
_TRIP_SECONDS_MAX = 120


class BuildingVerbs(MovementVerbs):
    @peer_verb
    async def enter_portal(self, object: ObjectRef) -> bool:
        """Walk to a portal, give it time to light up, and step in. Gives whether the player travelled."""
        doorway = await self.act_as_player(lambda player: self.component_of(object, TeleportWorld).position)
        await self._walk(doorway, _WALKING_SPEED, SECONDS_MAX)
        with trio.move_on_after(_LIGHTING_SECONDS):
            while self._awaits_far_end(object):
                await trio.sleep(_GLANCE_SECONDS)

        def step_in(player: Player) -> Player:
            self.component_of(object, TeleportWorld).trigger.on_trigger_enter(player)
            return player

        player = await self.act_as_player(step_in)
        if not player.teleporting:
            return False
        await self.wait_for(lambda: not player.teleporting or not self._still_is(player), _TRIP_SECONDS_MAX)
        if player.teleporting:
            raise StepFailed(f"{self.name} entered {object} and did not arrive, as {self._last_status()}")
        return True

    def _awaits_far_end(self, portal: Any) -> bool:
        target = target_of(self.instance_of(portal).zdo)
        return bool(target) and self.game.zdo_man.get_zdo(target) is None

    @peer_verb
    async def write_text(self, text: Text, object: ObjectRef | None = None) -> None:
        """Write on a sign, or set a portal's tag. With no object, type into the box that is already open."""

        def type_in(player: Player) -> None:
            box = player.game.text_input
            if object is not None:
                box.hide()
                parts = self.instance_of(object).get_components()
                if interact := next((each.interact for each in parts if hasattr(each, "interact")), None):
                    interact(player, False, False)
            if not box.is_open:
                why = (
                    f"{object} asked {self.name} for no text"
                    if object
                    else f"{self.name} has no text box open"
                )
                raise StepFailed(why)
            box.enter(text)

        await self.act_as_player(type_in)

    @peer_verb
    async def read_map(self, object: ObjectRef) -> None:
        """Copy what a map table holds to the player's own map."""
        await self.act_as_player(
            lambda player: self.component_of(object, MapTable).read_switch.interact(player)
        )

    @peer_verb
    async def write_map(self, object: ObjectRef) -> None:
        """Record the player's map on a map table, after reading it."""
        await self.act_as_player(
            lambda player: self.component_of(object, MapTable).write_switch.interact(player)
        )

    @peer_verb
    async def add_pin(self, at: Place, name: Text = "", icon: Icon = 0) -> None:
        """Double-click on the large map, and name the new pin. The map stays open."""

        def pin(player: Player) -> None:
            minimap = _point_at(player, at)
            minimap.selected_type = _ICONS[icon]
            minimap.on_map_dbl_click()
            minimap.on_pin_text_entered(name)

        await self.act_as_player(pin)

    @peer_verb
    async def click_map(self, at: Place, right: Flag = False) -> None:
        """Click on the large map: the left button crosses off the nearest pin, and the right removes it."""

        def click(player: Player) -> None:
            minimap = _point_at(player, at)
            (minimap.on_map_right_click if right else minimap.on_map_left_click)()

        await self.act_as_player(click)

    @peer_verb
    async def close_map(self) -> None:
        """Go back from the large map to the small one."""
        await self.act_as_player(lambda player: player.game.minimap.set_map_mode(MapMode.SMALL))


def _point_at(player: Player, place: Any) -> Minimap:
    minimap = player.game.minimap
    if minimap.mode != MapMode.LARGE:
        minimap.set_map_mode(MapMode.LARGE)
    minimap.pointer = position_of(place)
    return minimap


def _map_of(peer: Any) -> Minimap:
    if not peer.in_world:
        raise StepFailed(f"{peer} is not in the world, so has no map")
    minimap: Minimap = peer.game.minimap
    return minimap


@aspect("peer", "pins", kinds.list_of(kinds.TEXT, "a list of pins' names"))
def _pins(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    names = sorted(pin.name for pin in _map_of(fields["peer"]).pins)
    yield f"the pins of {fields['peer']}", names, sorted(fields["pins"])


def _exploration(name: str, is_wanted: bool) -> None:
    @aspect("peer", name, kinds.PLACE)
    def read(stage: "Stage", fields: Fields) -> Iterator[Reading]:
        peer, point = fields["peer"], position_of(fields[name])
        yield f"whether the map of {peer} shows {point}", _map_of(peer).is_explored(point), is_wanted


_exploration("explored", True)
_exploration("unexplored", False)


def _object_or_none(value: Any, stage: "Stage") -> Any:
    return None if value is None else kinds.OBJECT.convert(value, stage)


@aspect(
    "object", "leads_to", Kind("a portal's label, or null", {"type": ["string", "null"]}, _object_or_none)
)
def _leads_to(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    peer, portal, wanted = viewer(stage, fields), fields["object"], fields["leads_to"]
    record = peer.game.zdo_man.get_zdo(portal.uid) if peer.in_world else None
    if record is None:
        raise StepFailed(f"{peer} has no ZDO for {portal}")
    target, name_of = target_of(record), stage.trace.names.object
    actual = name_of(target) if target else None
    yield f"where {portal} leads, seen by {peer}", actual, wanted and name_of(wanted.uid)
