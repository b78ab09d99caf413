"""Skills: known only on the player's own machine, and saved with the character."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

from peers.game.basics.zpackage import ZPackage
from peers.game.netcode.prefab import Component
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.netcode.znet_view import ZNetView

LEVEL_MOST = 100.0


class SkillType(IntEnum):
    NONE = 0
    SWORDS = 1
    KNIVES = 2
    CLUBS = 3
    POLEARMS = 4
    SPEARS = 5
    BLOCKING = 6
    AXES = 7
    BOWS = 8
    ELEMENTAL_MAGIC = 9
    BLOOD_MAGIC = 10
    UNARMED = 11
    PICKAXES = 12
    WOOD_CUTTING = 13
    CROSSBOWS = 14
    JUMP = 100
    SNEAK = 101
    RUN = 102
    SWIM = 103
    FISHING = 104
    COOKING = 105
    FARMING = 106
    CRAFTING = 107
    DODGE = 108
    RIDE = 110


SKILLS_BY_NAME = {each.name.replace("_", "").lower(): each for each in SkillType if each}


@dataclass(eq=False)
class SkillDef:
    skill: int
    increase_step: float = 1.0


@dataclass(eq=False)
class Skill:
    info: SkillDef
    level: float = 0.0
    accumulator: float = 0.0

    def get_next_level_requirement(self) -> float:
        following = math.floor(self.level + 1)
        return following * math.sqrt(following) * 0.5 + 0.5


class Skills(Component):
    death_lower_factor = 0.05

    def __init__(self, nview: "ZNetView") -> None:
        super().__init__(nview)
        self.skill_data: dict[int, Skill] = {}

    @patchable
    def awake(self) -> None:
        pass

    def get_skill(self, skill_type: int) -> Skill:
        return self.skill_data.setdefault(skill_type, Skill(SkillDef(skill_type)))

    @patchable
    def get_skill_level(self, skill_type: int) -> float:
        return float(math.floor(self.get_skill(skill_type).level)) if skill_type else 0.0

    @patchable
    def get_skill_factor(self, skill_type: int) -> float:
        return self.get_skill_level(skill_type) / LEVEL_MOST

    @patchable
    def raise_skill(self, skill_type: int, factor: float = 1.0) -> None:
        """One use gains one level at most, and what is over is lost."""
        if not skill_type or (skill := self.get_skill(skill_type)).level >= LEVEL_MOST:
            return
        skill.accumulator += factor * skill.info.increase_step
        if skill.accumulator >= skill.get_next_level_requirement():
            skill.level, skill.accumulator = min(skill.level + 1, LEVEL_MOST), 0.0

    @patchable
    def cheat_raise_skill(self, name: str, value: float) -> bool:
        name = name.lower()
        found = [each for known, each in SKILLS_BY_NAME.items() if name in (known, "all")]
        for skill in map(self.get_skill, found):
            skill.level = min(max(skill.level + value, 0.0), LEVEL_MOST)
        return bool(found)

    @patchable
    def on_death(self) -> None:
        self.lower_all_skills(self.death_lower_factor)

    @patchable
    def lower_all_skills(self, factor: float) -> None:
        for skill in self.skill_data.values():
            skill.level, skill.accumulator = skill.level - skill.level * factor, 0.0

    @patchable
    def clear(self) -> None:
        self.skill_data.clear()

    @patchable
    def save(self, pkg: ZPackage) -> None:
        pkg.write_int(len(self.skill_data))
        for skill in self.skill_data.values():
            pkg.write_int(skill.info.skill)
            pkg.write_float(skill.level)
            pkg.write_float(skill.accumulator)

    @patchable
    def load(self, pkg: ZPackage) -> None:
        skills = [
            Skill(SkillDef(pkg.read_int()), pkg.read_float(), pkg.read_float()) for _ in range(pkg.read_int())
        ]
        self.skill_data = {skill.info.skill: skill for skill in skills}
