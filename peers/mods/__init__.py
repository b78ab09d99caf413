"""Models of published mods. They use only the API that a user's own mod has."""

from peers.mods.anttrails import AntTrails
from peers.mods.straumr import Straumr
from peers.mods.vaka import Vaka, VakaFirstCut
from peers.mods.vanilla_fix import VanillaFix

__all__ = ["AntTrails", "Straumr", "Vaka", "VakaFirstCut", "VanillaFix"]
