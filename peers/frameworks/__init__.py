"""What mods are built on: BepInEx, Harmony, and the libraries that gate joins and sync config."""

from peers.frameworks.bepinex.config import ConfigEntry, ConfigFile
from peers.frameworks.bepinex.load_order import Dependency
from peers.frameworks.bepinex.mod import Mod, probe, verb
from peers.frameworks.bepinex.version import Version
from peers.frameworks.harmony import Priority, finalizer, postfix, prefix
from peers.frameworks.join_hold import JoinHold
from peers.frameworks.jotunn import (
    CompatibilityLevel,
    CustomRPC,
    Jotunn,
    NetworkCompatibility,
    SynchronizationMode,
    VersionStrictness,
)
from peers.frameworks.longhouse import Longhouse, Requirement
from peers.frameworks.server_sync import ConfigSync, CustomSyncedValue, VersionCheck
from peers.frameworks.version_handshake import VersionHandshake
from peers.game.detector import Detector, on
from peers.runtime.trace import Entry

__all__ = [
    "CompatibilityLevel",
    "ConfigEntry",
    "ConfigFile",
    "ConfigSync",
    "CustomRPC",
    "CustomSyncedValue",
    "Dependency",
    "Detector",
    "Entry",
    "JoinHold",
    "Jotunn",
    "Longhouse",
    "Mod",
    "NetworkCompatibility",
    "Priority",
    "Requirement",
    "SynchronizationMode",
    "Version",
    "VersionCheck",
    "VersionHandshake",
    "VersionStrictness",
    "finalizer",
    "on",
    "postfix",
    "prefix",
    "probe",
    "verb",
]
