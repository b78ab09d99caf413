"""The game itself removed a persistent object, as unknown or as a duplicate."""

from harness.detectors.looking import GRACE_SECONDS, SERVER, copy_on
from harness.detectors.recent import Recent
from peers.game import ZDOID, CompilerRemoved, Zone, zone_of
from peers.game.detector import Detector, on
from peers.game.events import SessionStarted, ZdoCreated, ZdoDestroyed
from peers.runtime.trace import Entry

_ONE_A_ZONE = "_TerrainCompiler"


class WorldDataLoss(Detector):
    kind = "world-data-loss"

    def start(self) -> None:
        self._prefab_mods: dict[int, str] = {}
        """Which mod has registered each prefab, on any peer at any time."""
        self._arrivals: dict[str, int] = {}
        self._made: Recent[ZDOID, Entry] = Recent()
        self._needless: Recent[Zone, Entry] = Recent()

    @on(SessionStarted)
    def note_arrival(self, entry: Entry) -> None:
        self._arrivals[entry.peer] = entry.number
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
            is_rival = other.prefab_name == _ONE_A_ZONE and other.uid != entry.event.uid
            if is_rival and self._could_know(entry.peer, other.uid):
                self._needless[zone] = entry

    def _could_know(self, name: str, uid: ZDOID) -> bool:
        """Waiting does not tell a peer of a compiler that another player has only just made."""
        made = self._made.get(uid)
        if made is None or copy_on(self.run.game(name), uid) or self.now - made.time > GRACE_SECONDS:
            return True
        maker = self.run.game(made.peer)
        return made.number < self._arrivals.get(name, 0) or (maker is not None and maker.role == "dedicated")

    @on(ZdoDestroyed)
    def check_unknown(self, entry: Entry) -> None:
        if not entry.event.persistent or entry.event.reason != "unknown prefab":
            return
        uid, host = entry.event.uid, self.games[entry.peer]
        zdo = host.zdo_man.objects[uid]
        for name in self.games:
            self._learn_prefabs(name)
        mod = self._prefab_mods.get(zdo.prefab)
        what = (
            f"{entry.peer} destroyed {self.names.object(uid)} for good: it has no prefab {zdo.prefab_name}."
        )
        if mod in host.mods:
            fix = "Register it whenever the mod is loaded, before the world is."
            self.fault(self.subject(uid), f"{what} {mod} is loaded, and did not register it. {fix}", [entry])
        elif any(mod in game.mods for game in self.games.values()):
            self.fault(self.subject(uid), f"{what} It is {mod}'s. Require {mod} on the host.", [entry])
        else:
            why = f"{mod} is no longer installed." if mod else "No mod in this run has registered it."
            self.games_own(self.subject(uid), f"{what} {why}", [entry])

    @on(CompilerRemoved)
    def check_duplicate(self, entry: Entry) -> None:
        removal = entry.event
        if not removal.destroyed:
            return
        zone, made = removal.zone, self._needless.get(removal.zone)
        what = f"{entry.peer} removed a second terrain compiler in zone {zone}, and {removal.cells} edits."
        if made is None:
            self.games_own(_ONE_A_ZONE, f"{what} An edit was made before the other was known there.", [entry])
            return
        (self.fault if removal.cells else self.note)(
            _ONE_A_ZONE,
            f"{what} {made.mod} on {made.peer} made one at {made.time:.2f} s, before the other was "
            "built there. Make one only once the area is ready and the zone has no compiler ZDO.",
            [made, entry],
        )
