"""Jotunn's compatibility settings, by the names that a C# author knows."""

from peers.frameworks import CompatibilityLevel, VersionStrictness

JOTUNN_LEVELS = {each.name.title().replace("_", ""): each for each in CompatibilityLevel}
JOTUNN_STRICTNESSES = {each.name.title(): each for each in VersionStrictness}
