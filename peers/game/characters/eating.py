"""Food: it raises a player's maximum health, heals, and burns down. Stamina is not emulated."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from peers.game.basics.values import float32
from peers.game.basics.zpackage import ZPackage
from peers.game.characters.character import CENTER, PHYSICS_STEP_SECONDS, Humanoid
from peers.game.items.item_data import ItemData, SharedData
from peers.runtime.patching import patchable_as
from peers.runtime.scripts import Timer

if TYPE_CHECKING:
    from peers.game.netcode.znet_view import ZNetView

of_player = patchable_as("Player")

MEALS_MAX = 3
_BURN_SECONDS, _HEAL_SECONDS = 1.0, 10.0
_FADING_POWER = 0.3


@dataclass(eq=False)
class Food:
    """One meal in a player's stomach."""

    item: ItemData
    time: float = 0.0
    """Seconds left."""
    health: float = 0.0
    stamina: float = 0.0

    @property
    def shared(self) -> SharedData:
        return self.item.shared or SharedData()

    def burn(self, seconds: float) -> None:
        self.time -= seconds
        whole = self.shared.food_burn_time
        left = min(1.0, self.time / whole) ** _FADING_POWER if min(self.time, whole) > 0 else 0.0
        self.health, self.stamina = self.shared.food * left, self.shared.food_stamina * left

    def can_eat_again(self) -> bool:
        return self.time < self.shared.food_burn_time / 2


class Eating(Humanoid):
    """A part of `Player`. Only the player's own machine knows its meals; others see its maximum health."""

    _stepping: Timer | None = None
    _has_eaten = False
    _since_burning = _since_healing = 0.0

    def __init__(self, nview: "ZNetView") -> None:
        super().__init__(nview)
        self.foods: list[Food] = []

    def step_if_patched(self) -> None:
        """A patch sees every physics step. Without one, nothing steps before the first meal."""
        if self.game.is_patched(Eating.fixed_update) or self.game.is_patched(Eating.update_food):
            self._stepping = self.invoke_repeating(self.fixed_update, 0, PHYSICS_STEP_SECONDS)

    def set_foods(self, foods: list[Food]) -> None:
        self.foods = foods
        self._has_eaten = self._has_eaten or bool(foods)
        if foods and self._stepping is None:
            outer, self.game.acting = self.game.acting, ""
            self._stepping = self.invoke_repeating(self._digest, _BURN_SECONDS, _BURN_SECONDS)
            self.game.acting = outer

    @of_player
    def fixed_update(self) -> None:
        self._digest(PHYSICS_STEP_SECONDS)

    def _digest(self, seconds: float = _BURN_SECONDS) -> None:
        if self.nview.is_owner() and not self.is_dead():
            self.update_food(seconds, False)

    @of_player
    def update_food(self, dt: float, force_update: bool) -> None:
        if not self._has_eaten:
            return
        self._since_burning += dt
        if force_update or self._since_burning >= _BURN_SECONDS:
            self._since_burning -= _BURN_SECONDS
            self._burn()
        if not force_update:
            self._since_healing += dt
            if self._since_healing >= _HEAL_SECONDS:
                self._since_healing = 0.0
                self._regenerate()

    def _burn(self) -> None:
        for food in self.foods:
            food.burn(_BURN_SECONDS)
        if spent := next((food for food in self.foods if food.time <= 0), None):
            self.message(CENTER, "$msg_food_done")
            self.foods = [food for food in self.foods if food is not spent]
        self.set_max_health(float32(self.max_health + sum(food.health for food in self.foods)))

    def _regenerate(self) -> None:
        if (health := sum(food.shared.food_regen for food in self.foods)) > 0:
            self.heal(health * self.seman.modify_health_regen(1.0))

    def _meal_of(self, item: ItemData) -> Food | None:
        token = self.game.object_db.shared_of(item).token
        return next((food for food in self.foods if food.shared.token == token), None)

    @of_player
    def can_eat(self, item: ItemData, show_messages: bool) -> bool:
        """A meal makes room, for the same food or another, once half of it is gone."""
        if same := self._meal_of(item):
            refusal = "" if same.can_eat_again() else "$msg_nomore"
        else:
            has_room = len(self.foods) < MEALS_MAX or any(food.can_eat_again() for food in self.foods)
            refusal = "" if has_room else "$msg_isfull"
        if refusal and show_messages:
            self.message(CENTER, refusal)
        return not refusal

    @of_player
    def eat_food(self, item: ItemData) -> bool:
        if not self.can_eat(item, False):
            return False
        replaced = self._meal_of(item)
        if replaced is None and len(self.foods) >= MEALS_MAX:
            fading = [food for food in self.foods if food.can_eat_again()]
            replaced = min(fading, key=lambda food: food.time, default=None)
            if replaced is None:
                return False
        meal = Food(item, self.game.object_db.shared_of(item).food_burn_time)
        foods = [meal if food is replaced else food for food in self.foods]
        self.set_foods(foods if replaced else [*foods, meal])
        self.update_food(0.0, True)
        return True

    @of_player
    def clear_food(self) -> None:
        self.foods = []

    def lose_meals(self) -> None:
        """At death. The game works out the maximum health anew just after the respawn."""
        if self._has_eaten:
            self.foods = []
            self._burn()

    def save_foods(self, pkg: ZPackage) -> None:
        pkg.write_int(len(self.foods))
        for food in self.foods:
            pkg.write_string(food.item.name)
            pkg.write_float(food.time)

    def load_foods(self, pkg: ZPackage) -> None:
        new_item = self.game.object_db.new_item
        self.set_foods([Food(new_item(pkg.read_string()), pkg.read_float()) for _ in range(pkg.read_int())])
