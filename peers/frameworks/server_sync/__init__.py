"""ServerSync, a library that is compiled into each mod that uses it."""

from peers.frameworks.server_sync.config_sync import ConfigSync, CustomSyncedValue
from peers.frameworks.server_sync.version_check import VersionCheck

__all__ = ["ConfigSync", "CustomSyncedValue", "VersionCheck"]
