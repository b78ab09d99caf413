"""Stage: the state of one run, and the waiting that verbs are built from. `World` adds the public methods."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

import trio

from harness.errors import BadInput, unknown_name
from harness.files import as_text
from harness.loading.catalogue import Catalogue
from harness.run.actor import Actor
from harness.run.awaiting import Unawaited
from harness.run.objects import WorldObject
from netem import SECOND_US, Alarm, Kernel, to_us
from peers.frameworks import Mod
from peers.game import Game, Prefab
from peers.game.basics.profiles import DEFAULT_PROFILE
from peers.game.game import PREFABS
from peers.game.terrain.biomes import BiomeArea
from peers.runtime.trace import Trace

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    P_co = TypeVar("P_co", bound=Actor, covariant=True, default=Actor)
else:  # a default needs Python 3.13
    from typing import TypeVar

    P_co = TypeVar("P_co", covariant=True)

SERVER = "server"


class Stage(Generic[P_co]):
    """The rooms below the verbs know a peer as an `Actor`. A world is a `Stage[Peer]`."""

    # The stage is the actor of the harness's own trace entries.
    name = acting = ""
    cause = 0

    def __init__(self, seed: int, catalogue: Catalogue) -> None:
        self.seed = seed
        self.kernel = Kernel()
        self.trace = Trace(self.kernel)
        self.emit = self.trace.emitter(self)
        self.catalogue = catalogue
        self.game = DEFAULT_PROFILE
        self.settings: dict[str, Any] = {}
        self.every_frame = False
        self.peers: dict[str, P_co] = {}
        self.objects: dict[str, WorldObject] = {}
        self.extra_prefabs: dict[int, Prefab] = {}
        self.biome_areas: list[BiomeArea] = []
        self.mods_in_play: dict[str, type[Mod]] = {}
        self.warnings: list[str] = []
        self.folder = Path()
        """What relative paths in the scenario start from."""
        self.mod_listeners: list[Callable[[type[Mod]], None]] = []
        """Called with each mod that some peer has, or will have."""
        self.look_listeners: list[Callable[[WorldObject, Actor], None]] = []
        """Called whenever a test reads a peer's copy of an object."""
        self.unawaited = Unawaited()
        self._spare_alarms: list[Alarm] = []

    @property
    def now(self) -> float:
        """Simulated seconds since the run began."""
        return self.kernel.now_us / SECOND_US

    @property
    def games(self) -> dict[str, Game]:
        return {name: game for name, peer in self.peers.items() if (game := peer.machine.game)}

    @property
    def server(self) -> P_co:
        if SERVER not in self.peers:
            raise BadInput("this world has no server yet; call world.add_server() first")
        return self.peers[SERVER]

    @property
    def clients(self) -> list[P_co]:
        return [peer for name, peer in self.peers.items() if name != SERVER]

    def peer(self, name: Any) -> P_co:
        """A peer by its name."""
        text = getattr(name, "name", None) or as_text(name)
        if text not in self.peers:
            raise unknown_name("peer", text, self.peers)
        return self.peers[text]

    def object(self, label: Any) -> WorldObject:
        """An object by its label."""
        if isinstance(label, WorldObject):
            return label
        if as_text(label) not in self.objects:
            raise unknown_name("object", as_text(label), self.objects)
        return self.objects[as_text(label)]

    def declare(self, label: str) -> str:
        """Reserve a label for an object that a step will make, so that later steps can name it."""
        self.objects.setdefault(label, WorldObject(self, label))
        return label

    def prefab(self, name: Any) -> Prefab:
        """A prefab that the game, the scenario or any mod in play has."""
        if isinstance(name, Prefab):
            return name
        tables = [game.znet_scene.prefabs for game in self.games.values() if game.in_world]
        from_mods = [prefab for mod in self.mods_in_play.values() for prefab in mod.prefabs]
        from_mods += [prefab for game in self.games.values() for prefab in game.menu.promised_prefabs]
        known = {
            prefab.name: prefab
            for prefabs in (
                PREFABS.values(),
                self.extra_prefabs.values(),
                from_mods,
                *(t.values() for t in tables),
            )
            for prefab in prefabs
        }
        if as_text(name) not in known:
            raise unknown_name("prefab", as_text(name), known)
        return known[as_text(name)]

    def note_mod(self, mod: type[Mod]) -> None:
        """Some peer has, or will have, this mod."""
        self.mods_in_play.setdefault(mod.id, mod)
        for listener in self.mod_listeners:
            listener(mod)

    def mod_class(self, name: str) -> type[Mod]:
        """A mod in play, or else in the catalogue, by its id or GUID."""
        in_play = (mod for mod in self.mods_in_play.values() if name.lower() in (mod.id, mod.guid.lower()))
        found = next(in_play, None) or next((mod for mod in self.catalogue if mod.id == name.lower()), None)
        if found is None:
            raise unknown_name("mod", name, self.mods_in_play)
        return found

    def wake(self, event: trio.Event) -> None:
        """Wake a task from inside a frame. It runs once this microsecond is complete."""
        event.set()
        self.kernel.interrupt()

    async def until(self, condition: Callable[[], Any], *, seconds: float, every: float = 0.05) -> bool:
        """Wait until `condition` is true, testing it every so often, and say whether it was in time."""
        if condition():
            return True
        kernel, done, end_us = self.kernel, trio.Event(), self.kernel.now_us + to_us(seconds)
        outcome: list[bool | Exception] = []

        def test() -> None:
            try:
                if (holds := bool(condition())) or kernel.now_us >= end_us:
                    outcome.append(holds)
            except Exception as error:
                outcome.append(error)
            if outcome:
                self.wake(done)
            else:
                alarm.ring_by(min(end_us, kernel.now_us + to_us(every)))

        alarm = self._spare_alarms.pop() if self._spare_alarms else kernel.alarm(test)
        alarm.callback = test
        alarm.ring_by(min(end_us, kernel.now_us + to_us(every)))
        try:
            await done.wait()
        finally:
            alarm.cancel()
            self._spare_alarms.append(alarm)
        if isinstance(outcome[0], Exception):
            raise outcome[0]
        return outcome[0]
