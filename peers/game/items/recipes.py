"""Recipes, and the requirements that they share with pieces."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class Requirement:
    item: str = ""
    """A prefab's name. With none, the requirement is skipped."""
    amount: int = 1
    per_level: int = 1
    recover: bool = True
    """Whether a piece gives it back."""

    def get_amount(self, quality_level: int) -> int:
        """The cost of making an item of that quality from the one below it."""
        return self.amount if quality_level <= 1 else (quality_level - 1) * self.per_level


@dataclass(eq=False, slots=True)
class Recipe:
    item: str = ""
    amount: int = 1
    resources: list[Requirement] = field(default_factory=list)
    station: str = ""
    """A crafting station's prefab name, or none for work by hand."""
    min_station_level: int = 1
    enabled: bool = True
    name: str = ""
    repair_station: str = ""

    def get_required_station_level(self, quality: int) -> int:
        return max(1, self.min_station_level) + quality - 1


def requirements_of(costs: Mapping[str, int]) -> list[Requirement]:
    return [Requirement(item, amount) for item, amount in costs.items()]


def cost_of(requirements: Iterable[Requirement], quality_level: int = 1, times: int = 1) -> dict[str, int]:
    costs: dict[str, int] = {}
    for each in requirements:
        if each.item and (amount := each.get_amount(quality_level) * times) > 0:
            costs[each.item] = costs.get(each.item, 0) + amount
    return costs


def the_games_recipes() -> list[Recipe]:
    def recipe(item: str, amount: int, station: str, **costs: int) -> Recipe:
        return Recipe(item, amount, requirements_of(costs), station, name=f"Recipe_{item}")

    bench = "piece_workbench"
    return [
        recipe("Hammer", 1, "", Wood=3, Stone=2),
        recipe("Torch", 1, "", Wood=1, Resin=1),
        recipe("Club", 1, "", Wood=6),
        recipe("AxeStone", 1, "", Wood=5, Stone=4),
        recipe("Hoe", 1, bench, Wood=5, Stone=2),
        recipe("AxeFlint", 1, bench, Wood=4, Flint=6),
        recipe("PickaxeAntler", 1, bench, Wood=10, HardAntler=1),
        recipe("Bow", 1, bench, Wood=10, LeatherScraps=8),
        recipe("ShieldWood", 1, bench, Wood=10, Resin=4, LeatherScraps=4),
        recipe("ArrowWood", 20, bench, Wood=8),
        recipe("Bronze", 1, "forge", Copper=2, Tin=1),
        recipe("BronzeNails", 20, "forge", Bronze=1),
        recipe("IronNails", 10, "forge", Iron=1),
        recipe("SwordBronze", 1, "forge", Wood=2, Bronze=8, LeatherScraps=2),
    ]
