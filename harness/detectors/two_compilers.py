"""A zone has two terrain compilers for longer than the game takes to remove one."""

from harness.detectors.looking import GRACE_SECONDS, SERVER, listing
from peers.game import Zone, zone_of
from peers.game.detector import Detector, on
from peers.game.events import ZdoCreated
from peers.game.terrain.compiler import TerrainComp
from peers.game.terrain.heightmap import COMPILER
from peers.runtime.trace import Entry


class TwoCompilers(Detector):
    """Only a note. `world-data-loss` reports the edits that go when one is removed."""

    kind = "two-compilers"

    def start(self) -> None:
        self._made: dict[Zone, Entry] = {}

    @on(ZdoCreated)
    def note_compiler(self, entry: Entry) -> None:
        if entry.event.prefab != COMPILER:
            return
        zone = zone_of(entry.event.position)
        self._made[zone] = entry
        self.after(GRACE_SECONDS, lambda: self._look(zone) if self._made.get(zone) is entry else None)

    def _look(self, zone: Zone) -> None:
        made, server = self._made.pop(zone), self.game_of(SERVER)
        records = TerrainComp.records_in(server, zone) if server else []
        if len(records) > 1:
            last = f" {made.mod} on {made.peer} made the last." if made.mod else ""
            self.note(
                f"zone {zone}",
                f"Zone {zone} has {len(records)} terrain compilers: "
                f"{listing(self.names.object(each.uid) for each in records)}. Each holds edits of its own, "
                f"and the game will keep one.{last}",
                [made],
            )
