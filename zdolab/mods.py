"""What a mod is built from, the frameworks, and the shipped models of published mods."""

import peers.frameworks
import peers.mods
from peers.frameworks import *  # noqa: F403
from peers.mods import *  # noqa: F403

__all__ = [*peers.frameworks.__all__, *peers.mods.__all__]
