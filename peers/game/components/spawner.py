"""CreatureSpawner: a location's creature, made once when a player comes near, unless in a base."""

from collections.abc import Mapping
from typing import ClassVar

from peers.game.basics.values import Long
from peers.game.components.base_area import BaseArea
from peers.game.netcode.prefab import Component, Prefab
from peers.runtime.patching import patchable

_SPAWNED = 3
"""The kind of connection from a spawner to its creature."""


class CreatureSpawner(Component):
    keys: ClassVar[Mapping[str, type]] = {"alive_time": Long}

    creature_prefab = "Goblin"
    trigger_distance = 60.0

    @patchable
    def awake(self) -> None:
        first = self.game.machine.random_stream("spawners").randrange(2, 5)
        self.invoke_repeating(self.update_spawner, first, 5)

    @patchable
    def has_spawned(self) -> bool:
        connection = self.zdo.traits.connection
        return connection is not None and connection[0] == _SPAWNED

    @patchable
    def update_spawner(self) -> None:
        if not self.nview.is_owner() or self.has_spawned() or BaseArea.covers(self.game, self.position):
            return
        if any(each.position.distance(self.position) < self.trigger_distance for each in self.game.players()):
            self.spawn()

    @patchable
    def spawn(self) -> None:
        creature = self.game.znet_scene.instantiate(self.creature_prefab, self.position)
        self.zdo.set_traits(connection=(_SPAWNED, creature.zdo.uid))
        self.zdo.set_long("alive_time", self.game.znet.get_time_ticks())


SPAWNERS = [Prefab("Spawner_Goblin", CreatureSpawner)]
