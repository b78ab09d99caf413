"""Connects the Jotunn facade to the Python model of Jotunn."""

from typing import Any

from peers.frameworks import (
    CompatibilityLevel,
    Jotunn,
    Mod,
    NetworkCompatibility,
    SynchronizationMode,
    VersionStrictness,
)
from peers.game import Game


def class_fields(plugin: dict[str, Any]) -> dict[str, object]:
    """What a plugin's Jotunn attributes say, as the model reads it from a mod's class."""
    fields: dict[str, object] = {}
    if plugin["compatibility"]:
        level, strictness = plugin["compatibility"]
        fields["network_compatibility"] = NetworkCompatibility(
            CompatibilityLevel(level), VersionStrictness(strictness)
        )
    if plugin["synchronization"] is not None:
        fields["synchronization_mode"] = SynchronizationMode(plugin["synchronization"])
    return fields


def caller(game: Game) -> Mod:
    mod: Mod = game.mods[game.acting]
    return mod


def plugin(game: Game) -> Jotunn:
    if Jotunn.id not in game.mods:
        raise LookupError("Jotunn has not loaded; give the plugin [BepInDependency(Jotunn.Main.ModGuid)]")
    return Jotunn.of(game.mods[Jotunn.id])
