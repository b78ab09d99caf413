"""`--pcap`: every datagram of a run, as its sender emits it."""

from ipaddress import IPv4Address
from itertools import islice
from typing import IO, TYPE_CHECKING

from harness.explain.capture.notes import NOTES_ADDRESS, SERVER_ADDRESS, Note, pack_notes
from harness.explain.recorder import Recorder
from harness.explain.wiretap import tap_links
from harness.run.stage import SERVER
from netem import Datagram
from netem.capture.files import CaptureWriter, UdpPacket
from peers.game.basics.hashing import stable_hash
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.world.world import World

_FIRST_CLIENT = IPv4Address("198.51.100.1")
_FIRST_PORT, _PORTS = 49152, 16384
_NAME_FIELDS = {"MessageSent": ("name", "routed"), "ZdoWritten": ("key",), "ZdoCreated": ("prefab",)}


class Capture(Recorder):
    def __init__(self, world: "World", stream: IO[bytes]) -> None:
        super().__init__(world)
        self._writer = CaptureWriter(stream)
        self._clients: dict[str, IPv4Address] = {}
        self._notes: list[Note] = [("peer", SERVER_ADDRESS[0], SERVER)]
        self._hashed = {"", "ping"}
        self._sessions = self._labels = 0
        self._loaded_world = False
        tap_links(world, self.guarded(self._write))

    def record(self, entry: Entry) -> None:
        for field in _NAME_FIELDS.get(entry.kind, ()):
            self._note_hash(getattr(entry.event, field))
        if entry.kind == "SessionStarted" and entry.peer == SERVER:
            short = self.world.server.machine.profile.released
            self._notes.append(("option", "counts", "short" if short else "byte"))
            # A world that is loaded from a save leaves no event for its keys.
            self._loaded_world = True

    def _note_hash(self, name: str) -> None:
        if name not in self._hashed:
            self._hashed.add(name)
            self._notes.append(("hash", stable_hash(name), name))

    def _note_new_names(self) -> None:
        names, notes = self.world.trace.names, self._notes
        if self._loaded_world and self.world.server.in_world:
            self._loaded_world = False
            for zdo in self.world.server.game.zdo_man.objects.values():
                for name in (zdo.prefab_name, *zdo.data()):
                    self._note_hash(name)
        if (len(names.sessions), len(names.labels)) != (self._sessions, self._labels):
            notes += (("session", *each) for each in islice(names.sessions.items(), self._sessions, None))
            labels = islice(names.labels.items(), self._labels, None)
            notes += (("object", f"{uid[0]}:{uid[1]}", label) for uid, label in labels)
            self._sessions, self._labels = len(names.sessions), len(names.labels)

    def _write(self, client: str, from_client: bool, datagram: Datagram) -> None:
        now_us = self.world.kernel.now_us
        if client not in self._clients:
            self._clients[client] = _FIRST_CLIENT + len(self._clients)
            self._notes.append(("peer", self._clients[client], client))
        self._note_new_names()
        if self._notes:
            for payload in pack_notes(self._notes):
                self._writer.write(UdpPacket(now_us, NOTES_ADDRESS, NOTES_ADDRESS, payload))
            self._notes.clear()
        address = self._clients[client], _FIRST_PORT + datagram.connection % _PORTS
        source, destination = (address, SERVER_ADDRESS) if from_client else (SERVER_ADDRESS, address)
        self._writer.write(UdpPacket(now_us, source, destination, datagram.encode()))
