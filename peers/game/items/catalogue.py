"""The game's items that zdolab knows: those that its stations, pieces and creatures need, and a few more."""

from typing import Any

from peers.game.items.item_data import ItemType

_CLUBS, _BLOCKING, _AXES, _BOWS, _PICKAXES = 3, 6, 7, 8, 12

ITEMS: dict[str, dict[str, Any]] = {}
"""By prefab name: the fields of its `ItemDrop`."""


def _add(item_type: ItemType, max_stack: int, weight: float, names: str, **fields: Any) -> None:
    """`Raspberry:raspberries` has the token `$item_raspberries`. Most tokens are the name in lower case."""
    for name, _, token in (each.partition(":") for each in names.split()):
        ITEMS[name] = {
            "token": f"$item_{token or name.lower()}",
            "item_type": item_type,
            "max_stack": max_stack,
            "weight": weight,
            **fields,
        }


def _material(max_stack: int, weight: float, names: str, **fields: Any) -> None:
    _add(ItemType.MATERIAL, max_stack, weight, names, **fields)


def _food(max_stack: int, name: str, health: float, stamina: float, seconds: float, regen: float) -> None:
    weight = 0.1 if max_stack == 50 else 1.0
    meal = {"food": health, "food_stamina": stamina, "food_burn_time": seconds, "food_regen": regen}
    _add(ItemType.CONSUMABLE, max_stack, weight, name, **meal)


def _gear(item_type: ItemType, names: str, max_quality: int = 4, **fields: Any) -> None:
    _add(item_type, 1, 2.0, names, max_quality=max_quality, use_durability=True, **fields)


_material(
    50, 2.0, "Wood FineWood RoundLog ElderBark YggdrasilWood Stone BlackMarble Coal Tar LinenThread Chain"
)
_material(30, 2.0, "Flint")
_material(50, 2.0, "Grausten")
_material(20, 1.0, "MoltenCore")
_material(100, 0.1, "Acorn:oakseeds BirchSeeds")
_material(50, 0.1, "AncientSeed")
_material(50, 2.0, "Obsidian")
_material(50, 0.3, "Resin GreydwarfEye Feathers Dandelion Thistle Sap")
_material(50, 0.5, "Guck LeatherScraps BoneFragments")
_material(50, 1.0, "DeerHide WolfPelt LoxPelt WolfClaw Softtissue Ironpit")
_material(20, 2.0, "TrollHide HardAntler SharpeningStone BlackCore QueenBee")
_material(10, 5.0, "SurtlingCore")
_material(50, 1.0, "DragonTear")
_material(100, 0.5, "BronzeNails IronNails")
_material(100, 0.2, "Barley Flax CarrotSeeds TurnipSeeds OnionSeeds BeechSeeds FirCone PineCone")
_material(50, 0.3, "Turnip")
_material(20, 0.2, "BarleyFlour")
_material(20, 1.0, "RawMeat:boar_meat DeerMeat:deer_meat WolfMeat:wolf_meat LoxMeat NeckTail BreadDough")
_material(20, 0.5, "FishRaw:fish_raw")
_material(10, 1.0, "MeadBaseHealthMinor:meadbasehealth MeadBaseTasty")
_material(30, 10.0, "CopperOre CopperScrap IronOre IronScrap BlackMetalScrap", teleportable=False)
_material(30, 12.0, "Copper Bronze Iron BlackMetal", teleportable=False)
_material(30, 8.0, "TinOre Tin", teleportable=False)
_material(30, 14.0, "SilverOre Silver", teleportable=False)
_material(30, 5.0, "Eitr")
_material(999, 0.1, "Coins", value=1)
_material(20, 0.1, "Amber", value=5)
_material(20, 0.1, "Ruby", value=20)

_food(50, "Raspberry:raspberries", 7, 20, 600, 1)
_food(50, "Blueberries", 8, 25, 600, 1)
_food(50, "Cloudberry:cloudberries", 13, 40, 900, 1)
_food(50, "Mushroom:mushroomcommon", 15, 15, 900, 1)
_food(50, "Honey", 8, 35, 900, 1)
_food(50, "Carrot", 10, 32, 900, 1)
_food(50, "Onion", 13, 40, 900, 1)
_food(20, "CookedMeat:boar_meat_cooked", 30, 10, 1200, 2)
_food(20, "CookedDeerMeat:deer_meat_cooked", 35, 12, 1200, 2)
_food(20, "CookedWolfMeat:wolf_meat_cooked", 45, 15, 1200, 3)
_food(20, "NeckTailGrilled", 25, 8, 1200, 2)
_food(20, "FishCooked:fish_cooked", 45, 15, 1200, 2)
_food(10, "Bread", 23, 70, 1500, 2)
for _mead, _effect in {
    "MeadHealthMinor:mead_hp_minor": "Potion_health_minor",
    "MeadTasty:mead_tasty": "Potion_tasty",
    "MeadFrostResist:mead_frostres": "Potion_frostresist",
    "MeadPoisonResist:mead_poisonres": "Potion_poisonresist",
    "BarleyWine": "Potion_barleywine",
}.items():
    _add(ItemType.CONSUMABLE, 10, 1.0, _mead, consume_effect=_effect)

_add(ItemType.AMMO, 100, 0.1, "ArrowWood:arrow_wood ArrowFlint:arrow_flint ArrowFire:arrow_fire")
_add(
    ItemType.TROPHY,
    20,
    2.0,
    "TrophyBoar:trophy_boar TrophyDeer:trophy_deer TrophyGreydwarf:trophy_greydwarf "
    "TrophyEikthyr:trophy_eikthyr TrophyTheElder:trophy_elder TrophyBonemass:trophy_bonemass "
    "TrophyDragonQueen:trophy_dragonqueen TrophyGoblinKing:trophy_goblinking",
)
_add(ItemType.MISC, 1, 0.1, "CryptKey")
_add(ItemType.MISC, 1, 200.0, "DragonEgg", teleportable=False)
_add(ItemType.UTILITY, 1, 2.0, "BeltStrength Wishbone")
_add(
    ItemType.FISH, 10, 2.0, "Fish1", token="$animal_fish1", is_fish=True, auto_stack=False, auto_destroy=False
)

_gear(ItemType.TOOL, "Hammer Hoe Cultivator", 3)
_gear(ItemType.TORCH, "Torch", 1)
_gear(ItemType.ONE_HANDED_WEAPON, "SwordBronze:sword_bronze SwordIron:sword_iron")
_gear(ItemType.ONE_HANDED_WEAPON, "Club", skill=_CLUBS)
_gear(ItemType.ONE_HANDED_WEAPON, "AxeStone:axe_stone AxeFlint:axe_flint", skill=_AXES)
_gear(ItemType.TWO_HANDED_WEAPON, "PickaxeAntler:pickaxe_antler", 1, skill=_PICKAXES)
_gear(ItemType.BOW, "Bow", skill=_BOWS)
_gear(ItemType.SHIELD, "ShieldWood:shield_wood", 3, skill=_BLOCKING)
_gear(ItemType.HELMET, "HelmetLeather:helmet_leather")
_gear(ItemType.CHEST, "ArmorLeatherChest:chest_leather")
_gear(ItemType.LEGS, "ArmorLeatherLegs:legs_leather")
_gear(ItemType.SHOULDER, "CapeDeerHide:cape_deerhide")
