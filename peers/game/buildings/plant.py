"""Plant: a sapling, which its owner replaces with the grown thing."""

import random
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Long
from peers.game.basics.zones import zone_of
from peers.game.components.damage import Damageable, Destructible
from peers.game.components.hit_data import HitData
from peers.game.components.pickable import Pickable
from peers.game.netcode.prefab import Component
from peers.game.netcode.znet_clock import TICKS_PER_SECOND
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.netcode.znet_view import ZNetView

UPDATE_SECONDS = 10.0
_FATAL_DAMAGE = 9999.0


class Status(IntEnum):
    HEALTHY = 0
    NO_SUN = 1
    NO_SPACE = 2


class Plant(Component):
    keys: ClassVar[Mapping[str, type]] = {"plantTime": Long, "seed": int}
    clock_key = "plantTime"

    token = ""
    grow_time = 4000.0
    grow_time_max = 5000.0
    grown_prefabs: Sequence[str] = ()
    grow_radius = 0.5
    destroy_if_cant_grow = True
    status: int = Status.HEALTHY
    seed = 0

    @patchable
    def awake(self) -> None:
        zdo = self.zdo
        self.seed = zdo.get_int("seed") or (sum(zdo.uid) + 2**31) % 2**32 - 2**31
        zdo.set_int("seed", self.seed)
        if self.nview.is_owner() and not zdo.get_long("plantTime"):
            zdo.set_long("plantTime", self.game.znet.get_time_ticks())
        self.invoke_repeating(self.slow_update, UPDATE_SECONDS, UPDATE_SECONDS)

    @patchable
    def slow_update(self) -> None:
        age = self.time_since_planted()
        self.update_health(age)
        if self.nview.is_owner() and age > self.get_grow_time():
            self.grow()

    @patchable
    def time_since_planted(self) -> float:
        now = self.game.znet.get_time_ticks()
        return (now - self.zdo.get_long("plantTime", now)) / TICKS_PER_SECOND

    @patchable
    def get_grow_time(self) -> float:
        """The same on every peer, since it follows from the record's seed."""
        return self.grow_time + (self.grow_time_max - self.grow_time) * random.Random(self.seed).random()

    @patchable
    def update_health(self, time_since_planted: float) -> None:
        if time_since_planted < UPDATE_SECONDS:
            self.status = Status.HEALTHY
        elif self.have_roof():
            self.status = Status.NO_SUN
        else:
            self.status = Status.HEALTHY if self.have_grow_space() else Status.NO_SPACE

    @patchable
    def have_roof(self) -> bool:
        return False

    @patchable
    def have_grow_space(self) -> bool:
        """With no colliders, only an object whose centre is within the radius is in the way."""
        here, reach = self.position, self.grow_radius
        zones = {zone_of(here.moved(x=x, z=z)) for x in (-reach, reach) for z in (-reach, reach)}
        records = (zdo for zone in sorted(zones) for zdo in self.game.zdo_man.find_objects(zone))
        near = (zdo.instance for zdo in records if zdo.position.distance(here) < reach)
        return not any(_takes_room(view) for view in near if view and view is not self.nview)

    @patchable
    def grow(self) -> "ZNetView | None":
        if self.status != Status.HEALTHY:
            if self.destroy_if_cant_grow:
                self.destroy()
            return None
        name = self.game.machine.random_stream("plants").choice(self.grown_prefabs)
        grown = self.game.znet_scene.instantiate(name, self.position)
        self.nview.destroy()
        return grown

    @patchable
    def destroy(self) -> None:
        if body := self.nview.get_component(Destructible):
            body.damage(HitData(_FATAL_DAMAGE))


def _takes_room(view: "ZNetView") -> bool:
    """Of two plants that crowd each other, the one that is looked at first gives way."""
    if plant := view.get_component(Plant):
        return plant.status == Status.HEALTHY
    return view.zdo.persistent and (view.prefab.has(Pickable) or view.prefab.has(Damageable))
