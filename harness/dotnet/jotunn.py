"""Reads a plugin's Jotunn attributes for the Python model of Jotunn."""

from typing import Any

from peers.frameworks import (
    CompatibilityLevel,
    NetworkCompatibility,
    SynchronizationMode,
    VersionStrictness,
)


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
