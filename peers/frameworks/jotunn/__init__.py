"""Jotunn: the compatibility check, config sync and custom RPCs."""

from peers.frameworks.jotunn.config_sync import SynchronizationMode
from peers.frameworks.jotunn.custom_rpc import CustomRPC
from peers.frameworks.jotunn.mod_list import CompatibilityLevel, NetworkCompatibility, VersionStrictness
from peers.frameworks.jotunn.plugin import Jotunn

__all__ = [
    "CompatibilityLevel",
    "CustomRPC",
    "Jotunn",
    "NetworkCompatibility",
    "SynchronizationMode",
    "VersionStrictness",
]
