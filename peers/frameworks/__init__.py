"""What mods are built on: BepInEx, Harmony, and the libraries that gate joins and sync config."""

from peers.frameworks.bepinex.config import ConfigEntry, ConfigFile
from peers.frameworks.bepinex.load_order import Dependency
from peers.frameworks.bepinex.mod import Mod, probe, verb
from peers.frameworks.bepinex.version import Version
from peers.frameworks.harmony import Priority, finalizer, postfix, prefix
from peers.runtime.detector import Detector, on
from peers.runtime.trace import Entry

__all__ = [
    "ConfigEntry",
    "ConfigFile",
    "Dependency",
    "Detector",
    "Entry",
    "Mod",
    "Priority",
    "Version",
    "finalizer",
    "on",
    "postfix",
    "prefix",
    "probe",
    "verb",
]
