"""Soft-referenced assets: loaded on demand, counted, and unloaded when nobody holds them."""

import hashlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from peers.runtime.patching import patchable
from peers.runtime.scripts import Behaviour, Timer
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.game import Game


class Asset(NamedTuple):
    """One entry of a manifest."""

    id: str
    """32 hex digits."""
    bundle: str
    path: str

    @classmethod
    def named(cls, name: str, bundle: str = "") -> "Asset":
        """An entry whose id is made from its name."""
        return cls(hashlib.sha256(name.encode()).hexdigest()[:32], bundle or name.lower(), f"{name}.prefab")

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2].partition(".")[0]


class AssetLoaded(NamedTuple):
    asset: str
    bundle: str
    blocking: bool

    def describe(self, names: Names) -> str:
        return f"loaded the asset {self.asset} from {self.bundle}" + " while the game waited" * self.blocking


class AssetUnloaded(NamedTuple):
    asset: str

    def describe(self, names: Names) -> str:
        return f"unloaded the asset {self.asset}"


class AssetStillHeld(NamedTuple):
    """The peer has left the world, and a mod has not released what it took."""

    asset: str
    holder: str
    references: int
    loaded: bool

    def describe(self, names: Names) -> str:
        state = "loaded" if self.loaded else "not loaded"
        return f"left with {self.asset} ({state}) still held {self.references} times by {self.holder}"


class AssetLoader(Behaviour):
    """`game.assets`: one counter for each asset id, for as long as the process lives.

    Methods take an asset's id or its name. The system starts at its first use, or as a world loads.
    """

    def __init__(self, game: "Game") -> None:
        self._process = self.game = game
        self.started = False
        self._added: list[Asset] = []
        self._all_loadable = False
        self._known: dict[str, Asset] = {}
        self._holders: dict[Asset, dict[str, int]] = {}
        """Each holder's takings less its releases. The game's own are under the empty name."""
        self._loaded: set[Asset] = set()
        self._loading: dict[Asset, Timer] = {}

    def add_manifest(self, assets: Iterable[Asset]) -> None:
        """Make a mod's assets loadable. An id that is taken keeps its first meaning."""
        if self._in_time("add a manifest"):
            self._added += assets

    def make_all_assets_loadable(self) -> None:
        """Use the extended manifest, which also lists what is there only as a dependency."""
        if self._in_time("make all assets loadable"):
            self._all_loadable = True

    def _in_time(self, action: str) -> bool:
        if self.started:
            self.game.log.error(f"Cannot {action}: the asset loader has already started")
        return not self.started

    def start(self) -> None:
        if self.started:
            return
        from peers.game.terrain.locations import DEPENDENCY_ASSETS, LOCATIONS  # locations use this module

        self.started = True
        vanilla = [location.asset for location in LOCATIONS]
        for asset in (*vanilla, *(DEPENDENCY_ASSETS if self._all_loadable else ()), *self._added):
            if asset.id in self._known:
                self.game.log.warning(f"Ignoring {asset.path}: the asset id {asset.id} is taken")
            else:
                self.register(asset)

    def register(self, asset: Asset) -> Asset:
        """List an asset that is already in memory, as Jotunn does for a mod's location. Never too late."""
        self.start()
        self._known.setdefault(asset.name, self._known.setdefault(asset.id, asset))
        return self._known[asset.id]

    def find(self, asset: str) -> Asset | None:
        self.start()
        return self._known.get(asset) or self._known.get(asset.lower())

    def _get(self, asset: str) -> Asset:
        if found := self.find(asset):
            return found
        raise LookupError(f"the asset {asset!r} is in no manifest")

    def is_loaded(self, asset: str) -> bool:
        return self.find(asset) in self._loaded

    def references(self) -> dict[str, int]:
        """The count of each asset that is held, by name."""
        return {asset.name: sum(holders.values()) for asset, holders in self._holders.items()}

    def _count(self, asset: Asset, change: int) -> int:
        holders = self._holders.setdefault(asset, {})
        holders[self.game.acting] = holders.get(self.game.acting, 0) + change
        return sum(holders.values())

    @patchable
    def hold_reference(self, asset: str) -> None:
        """Add one to the count without loading. Once something loads the asset, it stays."""
        self._count(self._get(asset), 1)

    @patchable
    def load(self, asset: str) -> Asset:
        """Add one to the count, and load it now."""
        found = self._get(asset)
        self._count(found, 1)
        self._finish(found, blocking=True)
        return found

    @patchable
    def load_async(self, asset: str) -> None:
        """Add one to the count, and load it in the background. Wait with `is_loaded`."""
        found = self._get(asset)
        self._count(found, 1)
        if found not in self._loaded and found not in self._loading:
            seconds = self.game.settings.asset_load_seconds
            self._loading[found] = self.invoke(lambda: self._finish(found, blocking=False), seconds)

    def _finish(self, asset: Asset, blocking: bool) -> None:
        self._stop_loading(asset)
        if asset not in self._loaded:
            self._loaded.add(asset)
            self.game.emit(AssetLoaded(asset.name, asset.bundle, blocking))

    def _stop_loading(self, asset: Asset) -> None:
        if timer := self._loading.pop(asset, None):
            timer.cancel()

    @patchable
    def release(self, asset: str) -> None:
        """Take one from the count, whoever added it. At zero the asset is unloaded."""
        found = self._get(asset)
        if found not in self._holders:
            self.game.log.warning(f"Released {found.name}, which nobody holds")
        elif not self._count(found, -1):
            del self._holders[found]
            self._stop_loading(found)
            if found in self._loaded:
                self._loaded.remove(found)
                self.game.emit(AssetUnloaded(found.name))

    def report_held(self) -> None:
        """Called once the peer is back in the menu."""
        for asset, holders in self._holders.items():
            for holder, count in holders.items():
                if holder and count > 0:
                    self.game.emit(AssetStillHeld(asset.name, holder, count, asset in self._loaded))
