"""HitData: one blow, as it travels to the owner of what was struck."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from peers.game.basics.values import NO_ID, ORIGIN, ZDOID
from peers.game.basics.zpackage import ZPackage

if TYPE_CHECKING:
    from peers.game.game import Game
    from peers.game.netcode.znet_view import ZNetView


_DETAILS = {
    "tool_tier": "short",
    "attacker": "zdoid",
    "point": "vector3",
    "hit_type": "byte",
    "skill": "short",
    "status_effect_hash": "int",
    "ignore_pvp": "bool",
    "direction": "vector3",
    **dict.fromkeys(("push_force", "stagger_multiplier", "backstab_bonus", "skill_level"), "float"),
    **dict.fromkeys(("weak_spot", "item_level"), "short"),
    **dict.fromkeys(("dodgeable", "blockable", "ranged"), "bool"),
}
"""What follows the amounts on the wire, each with its type."""


class HitData:
    def __init__(
        self, damage: float, kind: str = "blunt", tool_tier: int = 0, attacker: ZDOID = NO_ID
    ) -> None:
        self.amounts = {kind: float(damage)}
        """By kind of damage. Nothing resists the kind `damage`."""
        self.tool_tier = tool_tier
        self.attacker = attacker
        self.point = ORIGIN
        self.hit_type = 0
        self.skill = 0
        self.status_effect_hash = 0
        self.ignore_pvp = False
        # These change nothing here. They still travel, since mods mark a hit with them.
        self.direction = ORIGIN
        self.push_force, self.stagger_multiplier, self.backstab_bonus, self.skill_level = 0.0, 1.0, 1.0, 0.0
        self.weak_spot, self.item_level = -1, 0
        self.dodgeable = self.blockable = self.ranged = False

    def __repr__(self) -> str:
        return f"HitData({self.damage}, {self.kind!r}, {self.tool_tier}, {self.attacker})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HitData) and vars(self) == vars(other)

    @property
    def damage(self) -> float:
        """The total. Setting it keeps each kind's share."""
        return sum(self.amounts.values())

    @damage.setter
    def damage(self, total: float) -> None:
        if len(self.amounts) > 1 and self.damage:
            self.apply_modifier(total / self.damage)
        else:
            self.amounts = {self.kind: float(total)}

    @property
    def kind(self) -> str:
        """The kind that does the most."""
        return max(self.amounts, key=self.amounts.__getitem__, default="damage")

    @kind.setter
    def kind(self, kind: str) -> None:
        self.amounts = {kind: self.damage}

    def apply_modifier(self, multiplier: float) -> None:
        self.amounts = {kind: amount * multiplier for kind, amount in self.amounts.items()}

    def apply_resistance(self, factors: Mapping[str, float]) -> None:
        self.amounts = {kind: amount * factors.get(kind, 1.0) for kind, amount in self.amounts.items()}

    def find_attacker(self, game: "Game") -> "ZNetView | None":
        """None too if this peer has no instance of the attacker."""
        return game.znet_scene.find_instance(self.attacker)

    def serialize(self, package: ZPackage) -> None:
        package.write_byte(len(self.amounts))
        for kind, amount in self.amounts.items():
            package.write_string(kind)
            package.write_float(amount)
        for name, kind in _DETAILS.items():
            getattr(package, f"write_{kind}")(getattr(self, name))

    @classmethod
    def deserialize(cls, package: ZPackage) -> "HitData":
        hit = cls(0)
        hit.amounts = {package.read_string(): package.read_float() for _ in range(package.read_byte())}
        for name, kind in _DETAILS.items():
            setattr(hit, name, getattr(package, f"read_{kind}")())
        return hit
