"""What a player does with items: carrying, equipping, crafting and building."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING

from peers.game.basics.values import Vector3
from peers.game.components.base_area import CraftingStation
from peers.game.components.container import Container
from peers.game.components.inventory_gui import InventoryGui
from peers.game.components.item_drop import Drops, ItemDrop
from peers.game.components.piece import Piece
from peers.game.components.private_area import PrivateArea
from peers.game.components.tomb_stone import TOMB_STONE, TombStone
from peers.game.items.inventory import Inventory
from peers.game.items.item_data import WEAPONS, ItemData, ItemType
from peers.game.items.recipes import Recipe, Requirement, cost_of, requirements_of
from peers.game.netcode.prefab import Component, Prefab
from peers.game.scene.own_prefab import OwnPrefab, own_prefab, prefab_of
from peers.game.terrain.tools import TerrainTool
from peers.runtime.patching import patchable_as

if TYPE_CHECKING:
    from peers.game.netcode.znet_view import ZNetView

of_humanoid, of_player = patchable_as("Humanoid"), patchable_as("Player")

_LEFT_HAND = {ItemType.SHIELD, ItemType.BOW, ItemType.TWO_HANDED_WEAPON_LEFT}
_RIGHT_HAND = (WEAPONS | {ItemType.TOOL}) - _LEFT_HAND
_WORN = {ItemType.HELMET, ItemType.CHEST, ItemType.LEGS, ItemType.SHOULDER, ItemType.UTILITY, ItemType.AMMO}


class RequirementMode(IntEnum):
    CAN_BUILD = 0
    IS_KNOWN = 1
    CAN_ALMOST_BUILD = 2


def place_on_the_body(item_type: int) -> str | int | None:
    """Where an item is equipped: `right`, `left`, or its type for what is worn."""
    if item_type in _WORN:
        return item_type
    return "right" if item_type in _RIGHT_HAND else "left" if item_type in _LEFT_HAND else None


def place_tool(prefab: OwnPrefab, point: Vector3) -> None:
    tool = prefab.clone().template(TerrainTool)
    assert tool
    tool.strike(prefab.name, point)


class PlayerItems(Component):
    def __init__(self, nview: "ZNetView") -> None:
        super().__init__(nview)
        self.inventory: Inventory = Inventory(self.game, "player", zdo=self.zdo)
        """Only the local player's holds anything: inventories are never replicated."""
        self.gui = InventoryGui(self)
        self.current_station: CraftingStation | None = None
        self.no_placement_cost = False
        self.placing: tuple[Piece, Vector3] | None = None
        """The piece that it is placing, and where."""
        self.last_placed: ZNetView | None = None

    def get_inventory(self) -> Inventory:
        return self.inventory

    @of_player
    def pickup(self, drop: ItemDrop) -> bool:
        """Take a dropped stack that this peer owns, if all of it fits."""
        item = drop.item_data
        if not drop.nview.is_owner() or not self.inventory.can_add_stack(item):
            return False
        item.picked_up = True
        if not self.inventory.receive(item):
            return False
        drop.nview.destroy()
        return True

    @of_humanoid
    def drop_item(self, inventory: Inventory | None, item: ItemData, amount: int) -> bool:
        source, amount = inventory or self.inventory, min(amount, item.stack)
        if amount <= 0 or not source.contains_item(item):
            return False
        self.throw(source, item, amount, self.position)
        return True

    def throw(self, inventory: Inventory, item: ItemData, amount: int, position: Vector3) -> ItemDrop:
        if amount == item.stack:
            self.unequip_item(item)
        thrown = item.clone(amount)
        inventory.give_up(item, amount)
        return Drops(self.game).drop_stack(thrown, amount, position)

    @of_humanoid
    def is_teleportable(self) -> bool:
        return self.inventory.is_teleportable()

    def equipped_at(self, place: str | int | None) -> ItemData | None:
        shared_of = self.game.object_db.shared_of
        worn = (item for item in self.inventory.get_all_items() if item.equipped)
        return next((item for item in worn if place_on_the_body(shared_of(item).item_type) == place), None)

    @of_humanoid
    def equip_item(self, item: ItemData) -> bool:
        place = place_on_the_body(self.game.object_db.shared_of(item).item_type)
        if place is None or item.equipped or not self.inventory.contains_item(item):
            return False
        self.unequip_item(self.equipped_at(place))
        item.equipped = True
        return True

    @of_humanoid
    def unequip_item(self, item: ItemData | None) -> None:
        if item:
            item.equipped = False

    @of_player
    def set_crafting_station(self, station: CraftingStation | None) -> None:
        self.current_station = station

    @of_player
    def have_requirements(self, requirements: Mapping[str, int]) -> bool:
        return all(self.inventory.count_items(name) >= count for name, count in requirements.items())

    @of_player
    def consume_resources(self, requirements: Mapping[str, int]) -> None:
        for name, count in requirements.items():
            self.inventory.remove_item(name, count)

    @of_player
    def consume_requirements(
        self,
        requirements: Sequence[Requirement],
        quality_level: int,
        item_quality: int = -1,
        multiplier: int = 1,
    ) -> None:
        costs = cost_of(requirements, quality_level, multiplier)
        if item_quality < 0:
            self.consume_resources(costs)
            return
        for name, count in costs.items():
            self.inventory.remove_by_token(self.game.object_db.token(name), count, item_quality)

    @of_player
    def required_crafting_station(self, recipe: Recipe, quality_level: int, check_level: bool) -> bool:
        station = self.current_station
        if not recipe.station:
            return True
        if station is None or station.destroyed or station.nview.prefab.name != recipe.station:
            return False
        return not check_level or station.get_level() >= recipe.get_required_station_level(quality_level)

    @of_player
    def can_craft(self, recipe: Recipe, discover: bool, quality_level: int, amount: int = 1) -> bool:
        if not discover and not self.required_crafting_station(recipe, quality_level, True):
            return False
        return self.have_requirement_items(recipe, discover, quality_level, amount)

    @of_player
    def have_requirement_items(
        self, recipe: Recipe, discover: bool, quality_level: int, amount: int = 1
    ) -> bool:
        """Every recipe counts as discovered."""
        return discover or self.have_requirements(cost_of(recipe.resources, quality_level, amount))

    @of_player
    def craft(self, uses: Mapping[str, int], makes: Mapping[str, int]) -> bool:
        """Follow a recipe of the test's own, if the player has what it uses and room for what it makes."""
        inventory = self.inventory
        slots = sum(not inventory.have_item(name) for name in makes)
        if slots > inventory.get_empty_slots() or not all(map(inventory.can_add_item, makes, makes.values())):
            return False
        (item, amount), *by_products = makes.items() or [("", 0)]
        if not self.gui.craft(Recipe(item, amount, requirements_of(uses), name=f"Recipe_{item}")):
            return False
        self.game.declare_items("crafted", made=dict(by_products))
        for name, count in by_products:
            inventory.add_item(name, count)
        return True

    @of_player
    def can_build(self, piece: Piece, mode: int = RequirementMode.CAN_BUILD) -> bool:
        costs = cost_of(piece.requirements)
        if mode == RequirementMode.IS_KNOWN:
            return True
        if mode == RequirementMode.CAN_ALMOST_BUILD:
            return all(map(self.inventory.have_item, costs))
        if piece.station and not CraftingStation.have_build_station_in_range(
            self.game, piece.station, self.position
        ):
            return False
        return self.have_requirements(costs)

    def build(self, prefab: Prefab, point: Vector3, pay: bool) -> "ZNetView | None":
        """Click with the hammer. Gives the new object, or None if the game or a mod refused."""
        piece = own_prefab(self.game, prefab).template(Piece)
        if piece is None:
            return self._put_down(prefab, point)
        pay = pay and not self.no_placement_cost
        self.placing, self.last_placed = (piece, point), None
        try:
            if (pay and not self.can_build(piece)) or not self.try_place_piece(piece):
                return None
        finally:
            self.placing = None
        if pay:
            self.game.declare_items(f"built a {prefab.name}", used=cost_of(piece.requirements))
            self.consume_requirements(piece.requirements, 0)
            if self.last_placed:
                self.last_placed.zdo.set_bool("paid", True)
        return self.last_placed

    @of_player
    def try_place_piece(self, piece: Piece) -> bool:
        """Only a ward makes a place invalid here."""
        point = self.placing[1] if self.placing else self.position
        if not PrivateArea.check_access(self.game, point):
            return False
        self.place_piece(piece, point)
        return True

    @of_player
    def place_piece(self, piece: Piece, position: Vector3) -> None:
        self.last_placed = view = self._put_down(prefab_of(piece), position)
        if view is None:
            return
        if placed := view.get_component(Piece):
            placed.set_creator(self.game.machine.character.player_id)
        if ward := view.get_component(PrivateArea):
            ward.setup(self.game.name)

    def _put_down(self, prefab: Prefab, point: Vector3) -> "ZNetView | None":
        """A terrain tool leaves no object."""
        if not prefab.has(TerrainTool):
            return self.game.znet_scene.instantiate(prefab, point)
        self.game.place_tool(own_prefab(self.game, prefab), point)
        return None

    @of_player
    def check_can_remove_piece(self, piece: Piece) -> bool:
        return True

    @of_player
    def create_tomb_stone(self) -> None:
        if not self.inventory.nr_of_items():
            return
        view = self.game.znet_scene.instantiate(TOMB_STONE.name, self.position)
        grave, stone = view.get_component(Container), view.get_component(TombStone)
        assert grave and stone
        grave.inventory.move_inventory_to_grave(self.inventory)
        stone.setup(self.game.name, self.game.machine.character.player_id)
