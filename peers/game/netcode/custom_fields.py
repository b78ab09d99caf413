"""A record can override its instance's fields, which is how server-side mods change an unmodded client."""

from collections.abc import Callable, Iterable
from typing import Any

from peers.game.netcode.prefab import Component
from peers.game.netcode.zdo import ZDO

HAS_FIELDS = "HasFields"

_CREATURE = {"m_boss": "boss", "m_health": "max_health"}
_BREAKABLE = {"m_health": "max_health", "m_minToolTier": "min_tool_tier"}
FIELDS = {
    "Beehive": {"m_maxHoney": "max_honey", "m_secPerUnit": "sec_per_unit"},
    "Character": _CREATURE,
    "Container": {"m_checkGuardStone": "check_guard_stone", "m_height": "height", "m_width": "width"},
    "CookingStation": {
        "m_maxFuel": "max_fuel",
        "m_requireFire": "require_fire",
        "m_secPerFuel": "sec_per_fuel",
        "m_useFuel": "use_fuel",
    },
    "CraftingStation": {"m_extraRangePerLevel": "extra_range_per_level", "m_rangeBuild": "range_build"},
    "Destructible": _BREAKABLE,
    "Door": {"m_canNotBeClosed": "can_not_be_closed", "m_checkGuardStone": "check_guard_stone"},
    "Fermenter": {"m_fermentationDuration": "fermentation_duration"},
    "Fireplace": {
        "m_canRefill": "can_refill",
        "m_canTurnOff": "can_turn_off",
        "m_infiniteFuel": "infinite_fuel",
        "m_maxFuel": "max_fuel",
        "m_secPerFuel": "sec_per_fuel",
        "m_startFuel": "start_fuel",
    },
    "Humanoid": _CREATURE,
    "ItemDrop": {"m_autoDestroy": "auto_destroy", "m_autoPickup": "auto_pickup"},
    "Pickable": {"m_amount": "amount", "m_respawnTimeMinutes": "respawn_time_minutes"},
    "Piece": {"m_canBeRemoved": "can_be_removed"},
    "Plant": {
        "m_destroyIfCantGrow": "destroy_if_cant_grow",
        "m_growRadius": "grow_radius",
        "m_growTime": "grow_time",
        "m_growTimeMax": "grow_time_max",
    },
    "PrivateArea": {"m_radius": "radius"},
    "Sign": {"m_characterLimit": "character_limit"},
    "Smelter": {
        "m_fuelPerProduct": "fuel_per_product",
        "m_maxFuel": "max_fuel",
        "m_maxOre": "max_ore",
        "m_secPerProduct": "sec_per_product",
        "m_spawnStack": "spawn_stack",
    },
    "StationExtension": {"m_maxStationDistance": "max_station_distance"},
    "Tameable": {"m_fedDuration": "fed_duration", "m_tamingTime": "taming_time"},
    "TeleportWorld": {
        "m_activationRange": "activation_range",
        "m_allowAllItems": "allow_all_items",
        "m_exitDistance": "exit_distance",
    },
    "WearNTear": _BREAKABLE,
}
"""By class: the game's name for each field that can be overridden here, and the attribute that holds it."""


def load_fields(zdo: ZDO, components: Iterable[Component]) -> None:
    """`Fireplace.m_maxFuel` counts if `HasFieldsFireplace` is set, and if it has the field's type."""
    readers: dict[type, Callable[[str, Any], object]] = {
        bool: zdo.get_bool,
        int: zdo.get_int,
        float: zdo.get_float,
    }
    for component in components:
        kind = type(component).__name__
        if zdo.get_bool(HAS_FIELDS + kind):
            for field, attribute in FIELDS.get(kind, {}).items():
                read = readers[type(getattr(type(component), attribute))]
                setattr(component, attribute, read(f"{kind}.{field}", getattr(component, attribute)))
