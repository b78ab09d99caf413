"""Whether two peers have the same game, mods and settings."""

from peers.frameworks import Mod
from peers.game import Game


def is_equal_install(client: Game, server: Game) -> bool:
    return bool(client.mods) and _install(client) == _install(server)


def is_configured(mod: Mod) -> bool:
    return any(entry.value != entry.default for entry in mod.config.entries.values())


def _install(game: Game) -> object:
    """All that a version check could compare."""
    mods = [
        (
            _definition(type(mod)),
            mod.version,
            mod.build_id,
            [each.text for each in mod.config.entries.values()],
        )
        for mod in game.mods.values()
    ]
    disk = game.machine.disk
    files = {path: disk[path] for path in disk if path.startswith("BepInEx/") and not path.endswith(".cfg")}
    return game.profile, mods, files


def _definition(mod: type) -> type:
    """A mod's class as it was written, beneath those that `Mod.using` derives."""
    return next(each for each in mod.__mro__ if "installed_config_file" not in vars(each) or each is Mod)
