"""The words in a config's section names that are the mod's own, and so name no player."""

import re
from collections.abc import Iterable

from harness.importers.install import Install

_USUAL = """
    admin advanced and balance building character cheats client combat common config configuration controls
    crafting debug default display experimental features for game gameplay general global hotkeys hud input
    internal inventory item keybinds logging main map misc miscellaneous mod network of options other
    permissions piece player recipe server setting skill sync synced the toggles tweaks ui user world
"""


def words_of(name: str) -> list[str]:
    """In lower case, split at capitals and at whatever is no letter."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def config_vocabulary(installs: Iterable[Install]) -> set[str]:
    """The usual words, and those in the mods' names and in the keys of their settings."""
    mods = [mod for install in installs for mod in install.mods.values()]
    names = [mod.name for mod in mods] + [
        each.key for mod in mods if mod.config for each in mod.config.entries
    ]
    words = {word for name in (_USUAL, *names) for word in words_of(name)}
    return words | {f"{word}s" for word in words}
