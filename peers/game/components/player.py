"""Player: a character's record, and for the local one, walking and teleporting."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Long, Vector3
from peers.game.components.inventory_gui import InventoryGui
from peers.game.items.inventory import Inventory
from peers.game.netcode.zdo_body import ObjectType
from peers.game.scene.prefab import Component, Prefab
from peers.runtime.patching import patchable
from peers.runtime.scripts import Coroutine, Timer, idle_hook

if TYPE_CHECKING:
    from peers.game.components.item_drop import ItemDrop
    from peers.game.scene.znet_view import ZNetView

TELEPORT_MOVE_SECONDS = 2.0
PORTAL_SECONDS = 8.0


class Player(Component):
    keys: ClassVar[Mapping[str, type]] = {"playerID": Long, "playerName": str, "inBed": bool}

    def __init__(self, nview: "ZNetView") -> None:
        super().__init__(nview)
        self.inventory = Inventory(self.game, "player", zdo=self.zdo)
        """Only the local player's holds anything: inventories are never replicated."""
        self.gui = InventoryGui(self)
        self.teleporting = False
        self._walk: Timer | None = None

    @patchable
    def awake(self) -> None:
        pass

    @idle_hook
    @patchable
    def update(self) -> None:
        pass

    @patchable
    def on_spawned(self) -> None:
        """The local player has entered the world."""

    def get_inventory(self) -> Inventory:
        return self.inventory

    def get_player_id(self) -> Long:
        return self.zdo.get_long("playerID")

    def get_player_name(self) -> str:
        return self.zdo.get_string("playerName")

    def set_local_player(self) -> None:
        character = self.game.machine.character
        self.zdo.set_long("playerID", character.player_id)
        self.zdo.set_string("playerName", self.game.name)
        self.inventory.load(character.inventory)

    def save(self) -> None:
        character = self.game.machine.character
        character.position, character.inventory = self.position, self.inventory.save()

    @patchable
    def pickup(self, drop: "ItemDrop") -> bool:
        """Take a dropped stack that this peer owns, if all of it fits."""
        if self.inventory.room_for(drop.item, drop.quality) < drop.stack:
            return False
        self.inventory.add_item(drop.item, drop.stack, drop.quality)
        drop.nview.destroy()
        return True

    @patchable
    def have_requirements(self, requirements: Mapping[str, int]) -> bool:
        return all(self.inventory.count_items(name) >= count for name, count in requirements.items())

    @patchable
    def consume_resources(self, requirements: Mapping[str, int]) -> None:
        for name, count in requirements.items():
            self.inventory.remove_item(name, count)

    @patchable
    def craft(self, uses: Mapping[str, int], makes: Mapping[str, int]) -> bool:
        """Follow a recipe, if the player has what it uses and room for what it makes."""
        slots = sum(not self.inventory.have_item(name) for name in makes)
        fits = slots <= self.inventory.get_empty_slots() and all(
            map(self.inventory.can_add_item, makes, makes.values())
        )
        if not fits or not self.have_requirements(uses):
            return False
        self.game.declare_items("crafted", uses, makes)
        for name, count in makes.items():
            self.inventory.add_item(name, count)
        self.consume_resources(uses)
        return True

    def in_bed(self) -> bool:
        return self.zdo.get_bool("inBed")

    def leave_bed(self) -> None:
        if self.in_bed():
            self.zdo.set_bool("inBed", False)

    def move(self, position: Vector3) -> None:
        """Put the local player somewhere, at once."""
        self.leave_bed()
        self.game.znet.set_reference_position(position.rounded())
        self.zdo.set_position(position)

    @property
    def walking(self) -> bool:
        return self._walk is not None

    def walk_to(self, target: Vector3, speed: float) -> None:
        """Go in a straight line. Nothing is in the way: there is no physics."""
        self.stop()
        start, began = self.position, self.game.time
        seconds = start.distance(target) / speed

        def step() -> None:
            part = (self.game.time - began) / seconds if seconds else 1.0
            if part >= 1:
                self.move(target)
                self.stop()
            else:
                x, y, z = start
                self.move(
                    Vector3(x + (target.x - x) * part, y + (target.y - y) * part, z + (target.z - z) * part)
                )

        interval = self.game.settings.position_interval
        self._walk = self.invoke_repeating(step, interval, interval)

    def stop(self) -> None:
        if self._walk:
            self._walk.cancel()
            self._walk = None
            self.game.machine.notify()

    @patchable
    def teleport_to(self, pos: Vector3, distant_teleport: bool) -> bool:
        if self.teleporting:
            return False
        self.stop()
        self.teleporting = True
        self.start_coroutine(self._teleport(pos, distant_teleport))
        return True

    def _teleport(self, target: Vector3, through_portal: bool) -> Coroutine:
        yield TELEPORT_MOVE_SECONDS
        self.move(target)
        if through_portal:
            yield PORTAL_SECONDS - TELEPORT_MOVE_SECONDS
        yield lambda: self.game.znet_scene.is_area_ready(target)
        self.teleporting = False
        self.game.machine.notify()


PLAYER = Prefab("Player", Player, type=ObjectType.PRIORITIZED, persistent=False)
