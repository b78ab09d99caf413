"""A mod still holds a soft-referenced asset after its peer has left the world."""

from peers.game import AssetStillHeld
from peers.game.detector import Detector, on
from peers.runtime.trace import Entry


class AssetLeak(Detector):
    """Only a note, since a mod may hold an asset for the whole process on purpose."""

    kind = "asset-leak"

    @on(AssetStillHeld)
    def check(self, entry: Entry) -> None:
        held = entry.event
        self.note(
            held.asset,
            f"{entry.peer} left the world with {held.asset} still held by {held.holder} (references: "
            f"{held.references}), so it can never unload. Match each Load, LoadAsync and HoldReference "
            "with a Release.",
            [entry],
        )
