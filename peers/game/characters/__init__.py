"""Creatures and players: health, death, loot, taming, status effects, skills and the profile."""

from peers.game.characters.character import Character, Died, Faction, Humanoid
from peers.game.characters.character_drop import CharacterDrop, Drop
from peers.game.characters.player import Player
from peers.game.characters.prefabs import PREFABS as PREFABS
from peers.game.characters.profile import PlayerProfile
from peers.game.characters.skills import Skills, SkillType
from peers.game.characters.status_effects import SEMan, StatusEffect, StatusEffectAdded
from peers.game.characters.tameable import Tameable

__all__ = [
    "Character",
    "CharacterDrop",
    "Died",
    "Drop",
    "Faction",
    "Humanoid",
    "Player",
    "PlayerProfile",
    "SEMan",
    "SkillType",
    "Skills",
    "StatusEffect",
    "StatusEffectAdded",
    "Tameable",
]
