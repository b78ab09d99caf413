"""The game itself removed a persistent object, as unknown or as a duplicate."""

from harness.detectors.looking import GRACE_SECONDS, SERVER, copy_on
from harness.detectors.recent import Recent
from peers.game import ZDOID, Zone, zone_of
from peers.game.events import SessionStarted, ZdoCreated, ZdoDestroyed
from peers.runtime.detector import Detector, on
from peers.runtime.trace import Entry

_ONE_A_ZONE = "_TerrainCompiler"


class WorldDataLoss(Detector):
    kind = "world-data-loss"

    def start(self) -> None:
        self._prefab_mods: dict[int, str] = {}
        """Which mod has registered each prefab, on any peer at any time."""
        self._made: Recent[ZDOID, Entry] = Recent()
        self._needless: Recent[Zone, Entry] = Recent()

    @on(SessionStarted)
    def learn_prefabs_soon(self, entry: Entry) -> None:
        self.after(0, lambda: self._learn_prefabs(entry.peer))

    def _learn_prefabs(self, name: str) -> None:
        if game := self.game_of(name):
            self._prefab_mods |= {prefab: mod for prefab, mod in game.znet_scene.prefab_mods.items() if mod}

    @on(ZdoCreated)
    def note_compiler(self, entry: Entry) -> None:
        if entry.event.prefab != _ONE_A_ZONE:
            return
        self._made[entry.event.uid] = entry
        zone, server = zone_of(entry.event.position), self.game_of(SERVER)
        if not entry.mod or server is None:
            return
        for other in server.zdo_man.find_objects(zone):
            made = self._made.get(other.uid)
            # No peer can know of one that another has only just made.
            knowable = made is None or made.peer == entry.peer or entry.time - made.time > GRACE_SECONDS
            if other.prefab_name == _ONE_A_ZONE and other.uid != entry.event.uid and knowable:
                self._needless[zone] = entry

    @on(ZdoDestroyed)
    def check(self, entry: Entry) -> None:
        if entry.event.persistent and entry.event.reason == "unknown prefab":
            self._report_unknown(entry)
        elif entry.event.persistent and entry.event.reason == "duplicate":
            self._report_duplicate(entry)

    def _report_unknown(self, entry: Entry) -> None:
        uid, host = entry.event.uid, self.games[entry.peer]
        zdo = host.zdo_man.objects[uid]
        for name in self.games:
            self._learn_prefabs(name)
        mod = self._prefab_mods.get(zdo.prefab)
        what = (
            f"{entry.peer} destroyed {self.names.object(uid)} for good: it has no prefab {zdo.prefab_name}."
        )
        if mod in host.mods:
            fix = "Always register prefabs, and let a setting only hide them from the build menu."
            self.fault(self.subject(uid), f"{what} {mod} is loaded, and did not register it. {fix}", [entry])
        elif any(mod in game.mods for game in self.games.values()):
            self.fault(self.subject(uid), f"{what} It is {mod}'s. Require {mod} on the host.", [entry])
        else:
            why = f"{mod} is no longer installed." if mod else "No mod in this run has registered it."
            self.games_own(self.subject(uid), f"{what} {why}", [entry])

    def _report_duplicate(self, entry: Entry) -> None:
        uid = entry.event.uid
        zdo = copy_on(self.run.game(entry.peer), uid)
        assert zdo
        zone = zone_of(zdo.position)
        what = f"{entry.peer} removed one of two terrain compilers in zone {zone}, with the edits in it."
        if made := self._needless.get(zone):
            self.fault(
                _ONE_A_ZONE,
                f"{what} {made.mod} on {made.peer} made the second at {made.time:.2f} s, before the first "
                "was built there. Make one only once the area is ready and the zone has no compiler record.",
                [made, entry],
            )
        else:
            self.games_own(_ONE_A_ZONE, f"{what} An edit was made before the other was known there.", [entry])
