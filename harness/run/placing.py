"""Putting objects in the world, as if it had been loaded with them."""

from collections.abc import Mapping
from typing import Annotated, Any

from harness.arguments.kinds import Items, Name, PeerRef, Point, PrefabRef, number
from harness.arguments.object_data import DATA, fill, item_values, typed_values
from harness.arguments.parameters import checked
from harness.errors import BadInput
from harness.limits import OBJECTS_MAX
from harness.run.objects import WorldObject
from harness.run.stage import Stage
from peers.game import TICKS_PER_SECOND, ZDO, Long, Prefab, Vector3, ZDOMan
from peers.game.netcode.prefab import BundledPrefab
from peers.game.saves.save_format import SavedRecord
from peers.game.saves.world_save import saved_form


class ObjectPlacer:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    def add_prefab(self, prefab: Prefab) -> Prefab:
        """Give every peer a prefab of your own, as if the game had it. A mod's go in its `prefabs`."""
        self.stage.extra_prefabs[prefab.hash] = prefab
        for game in self.stage.games.values():
            game.prefabs[prefab.hash] = prefab
            if game.in_world and not isinstance(prefab, BundledPrefab):
                game.znet_scene.register_prefab(prefab)
        return prefab

    @checked
    def add_object(
        self,
        label: Name,
        prefab: PrefabRef,
        at: Point,
        data: Annotated[Mapping[str, Any] | None, DATA] = None,
        owner: PeerRef | None = None,
        last_updated: Annotated[float | None, number(-1e10, 1e10, name="seconds")] = None,
        items: Items | None = None,
        creator: PeerRef | None = None,
    ) -> WorldObject:
        """Add an object to the server's world, by default unowned.

        `last_updated` is the world time at which it was last simulated; a negative one counts back from now.
        `creator` is the player who built it, which wards and private chests look at.
        """
        if label in self.stage.objects:
            raise BadInput(f"there is already an object labelled {label!r}")
        if label in self.stage.peers:
            raise BadInput(
                f"{label!r} is a peer's name, so a step could not tell them apart; use another label"
            )
        values = self._values(prefab, data, items)
        if creator is not None:
            values["creator"] = Long(creator.machine.character.player_id)
        self.make_room(1)
        zdo = self.place(prefab, Vector3(*at), values, owner)
        placed = self.stage.objects[self.stage.declare(label)]
        placed.bind(zdo.uid, zdo.position)
        if last_updated is not None:
            self._stamp(zdo, prefab, last_updated)
        if zdo.persistent:
            self.stage.server.machine.placed.append(saved_form(zdo, label))
        return placed

    @checked
    def add_objects(
        self,
        prefab: PrefabRef,
        count: Annotated[int, number(1, OBJECTS_MAX, whole=True)],
        around: Point,
        spread: Annotated[float, number(0, 20_000, name="metres")] = 20,
        data: Annotated[Mapping[str, Any] | None, DATA] = None,
        items: Items | None = None,
    ) -> None:
        """Scatter unlabelled, unowned objects within `spread` metres of a point on each axis."""
        values = self._values(prefab, data, items)
        self.make_room(count)
        centre, draw = Vector3(*around), self.stage.server.machine.random_stream("scatter")
        placed, body, saved_body = self.stage.server.machine.placed, b"", b""
        are_alike = not self.stage.server.game.is_patched(ZDOMan.create_new_zdo)
        for _ in range(count):
            at = centre.moved(x=draw.uniform(-spread, spread), z=draw.uniform(-spread, spread))
            zdo = self.place(prefab, at, values)
            if not body:
                body, saved_body = zdo.serialize(), saved_form(zdo).body
            if are_alike:
                zdo.deserialize(body)  # so that they all share one
            if zdo.persistent:
                placed.append(SavedRecord(zdo.uid, zdo.position, saved_body))

    def _values(
        self, prefab: Prefab, data: Mapping[str, Any] | None, items: Mapping[str, int] | None
    ) -> dict[str, Any]:
        values = typed_values(prefab, data or {}, self.stage)
        return values if items is None else values | item_values(prefab, items, self.stage.server.game)

    def make_room(self, count: int) -> None:
        if not self.stage.server.in_world:
            raise BadInput("the server has closed its world, so nothing can be added to it")
        if len(self.stage.server.game.zdo_man.objects) + count > OBJECTS_MAX:
            raise BadInput(f"a world takes at most {OBJECTS_MAX:,} objects")

    def place(self, prefab: Prefab, at: Vector3, values: Mapping[str, Any], owner: Any = None) -> ZDO:
        zdo = self.stage.server.game.zdo_man.create_new_zdo(at, prefab.traits)
        fill(zdo, prefab, values)
        # Not a handoff, so no revision and no event.
        zdo.owner = (
            0
            if owner is None
            else int(owner.game.znet.uid)
            if owner.in_world
            else owner.machine.next_session_id
        )
        return zdo

    def _stamp(self, zdo: ZDO, prefab: Prefab, time: float) -> None:
        keys = [part.component.clock_key for part in prefab.parts if part.component.clock_key]
        if not keys:
            raise BadInput(f"a {prefab.name} keeps no clock, so it takes no `last_updated`")
        seconds = time if time >= 0 else self.stage.server.game.znet.get_time_seconds() + time
        for key in keys:
            zdo.set_long(key, round(seconds * TICKS_PER_SECOND))
