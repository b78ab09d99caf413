"""World: one run. Add a server, peers and objects, then await verbs."""

import dataclasses
import gc
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Annotated, Any, TypeVar

from harness.arguments import kinds
from harness.arguments.kinds import (
    Flag,
    Items,
    LinkText,
    Name,
    Number,
    Point,
    Profile,
    SettingValues,
    Text,
    number,
)
from harness.arguments.parameters import checked
from harness.detectors import DETECTORS
from harness.errors import BadInput, ExpectationFailed
from harness.judging.findings import Declared
from harness.limits import PEERS_MAX, SECONDS_MAX
from harness.loading.catalogue import Catalogue, ModList
from harness.run.stage import SERVER
from harness.terrain.placing import TerrainPlacing
from harness.world.crowd import Crowd, invent_names
from harness.world.peer import Peer
from harness.world.saves import PATH
from netem import parse_link, random_stream, to_us
from netem.clock import OutOfTime, run_on_kernel
from peers.frameworks import Detector, Mod
from peers.game import ConnectionStatus, Vector3
from peers.game.basics.profiles import DEFAULT_PROFILE, PROFILES
from peers.game.events import JoinRefused, StatusChanged
from peers.game.items.inventory import pack_items
from peers.game.machine import Machine, Role
from peers.runtime.detector import Finding
from peers.runtime.settings import Settings
from peers.runtime.trace import Entry

T = TypeVar("T")
DEFAULT_LINK = "delay 20ms"
DEDICATED_FPS = 30.0
_ALLOCATIONS_PER_COLLECTION = 200_000
NetworkVersion = Annotated[int, number(0, 2**32 - 1, whole=True)]


class World(TerrainPlacing):
    """A server, its players and the network between them, in virtual time, from a seed.

    `mods` adds classes that can then be named in text. `every_frame` selects the slow reference
    mode, which gives the same digest.
    """

    def __init__(
        self,
        *,
        seed: int = 0,
        game: str = DEFAULT_PROFILE,
        settings: Mapping[str, Any] | None = None,
        mods: Iterable[type[Mod]] = (),
        detectors: bool = True,
        every_frame: bool = False,
    ) -> None:
        super().__init__(seed, Catalogue(mods))
        self.game = DEFAULT_PROFILE
        self.settings: dict[str, Any] = {}
        self.every_frame = every_frame
        self.crowds: dict[str, Crowd] = {}
        self.configure(seed=seed, game=game, settings=settings)
        self.trace.subscribe(self._note_refusal, JoinRefused, StatusChanged)
        for detector in DETECTORS if detectors else ():
            self.add_detector(detector)

    @checked
    def configure(
        self,
        seed: Annotated[int | None, kinds.SEED] = None,
        game: Profile | None = None,
        settings: SettingValues | None = None,
    ) -> None:
        """Change the seed, the game profile or settings for everyone, before adding any peer."""
        if self.peers:
            raise BadInput("configure the world before adding a server or peers")
        self.seed = self.seed if seed is None else seed
        self.game = game or self.game
        self.settings |= settings or {}

    @checked
    def add_server(
        self,
        kind: Annotated[str, kinds.choice("kind of server", ["dedicated", "host"])] = "dedicated",
        mods: ModList = (),
        at: Point | None = None,
        reference_position: Point | None = None,
        inventory: Items | None = None,
        password: Text = "",
        crossplay: Flag = False,
        time: Annotated[float | None, number(0, 1e10, name="seconds")] = None,
        game: Profile | None = None,
        network_version: NetworkVersion | None = None,
        settings: SettingValues | None = None,
        save: Annotated[Any, PATH] | None = None,
    ) -> Peer:
        """Start the server, named `server`. A host plays `at` a point; a dedicated one is pinned.

        `save` is a file from `export_save` to start the world from.
        """
        saved = None if save is None else self._read_save(save)
        if kind == "dedicated" and (at or inventory):
            raise BadInput("a dedicated server has no player; use `reference_position`, or `kind: host`")
        if kind == "host" and reference_position:
            raise BadInput("a host's reference position is its player's; use `at`")
        role: Role = "host" if kind == "host" else "dedicated"
        server = self._add(SERVER, role, parse_link(""), at, inventory, game, network_version, settings)
        machine = server.machine
        machine.password, machine.crossplay = password, crossplay
        machine.pinned_position = Vector3(*reference_position or ())
        if saved:
            self._install_save(machine, saved)
        server.boot(mods)
        if time is not None:
            machine.start_time = time
            server.game.znet.set_net_time(time)
        return server

    @checked
    def add_peer(
        self,
        name: Name,
        mods: ModList = (),
        at: Point | None = None,
        link: LinkText | None = None,
        inventory: Items | None = None,
        admin: Flag = False,
        banned: Flag = False,
        permitted: Flag = False,
        password: Text | None = None,
        game: Profile | None = None,
        network_version: NetworkVersion | None = None,
        settings: SettingValues | None = None,
    ) -> Peer:
        """Start a player's game, in its menu. `at` is its logout point; with none it starts at the temple."""
        if name == SERVER:
            raise BadInput(f"{SERVER!r} is the server's name; call this player something else")
        peer = self._add(
            name, "client", link or parse_link(DEFAULT_LINK), at, inventory, game, network_version, settings
        )
        if password is not None or SERVER in self.peers:
            peer.machine.password = self.server.machine.password if password is None else password
        for on, listed in (("admin", admin), ("banned", banned), ("permitted", permitted)):
            if listed:
                peer.put_on_list(on)
        peer.boot(mods)
        return peer

    def _add(
        self,
        name: str,
        role: Role,
        link: Any,
        at: Any,
        inventory: Mapping[str, int] | None,
        game: str | None,
        network_version: int | None,
        own_settings: Mapping[str, Any] | None,
    ) -> Peer:
        if name in self.peers:
            raise BadInput(f"there is already a peer named {name!r}")
        if len(self.peers) > PEERS_MAX:
            raise BadInput(f"a world takes at most {PEERS_MAX} players")
        profile = PROFILES[game or self.game]
        if network_version is not None:
            profile = dataclasses.replace(profile, network_version=network_version)
        usual: dict[str, Any] = {"fps": DEDICATED_FPS} if role == "dedicated" else {}
        settings = Settings(**usual | self.settings | dict(own_settings or {}))
        machine = Machine(name, role, profile, settings, self.kernel, self.trace, self.seed, self.every_frame)
        machine.character.position = at
        machine.character.inventory = pack_items(dict(inventory or {}))
        self.peers[name] = peer = Peer(self, machine, link)
        return peer

    @checked
    def add_crowd(
        self,
        count: Annotated[int, number(1, PEERS_MAX, whole=True)],
        mods: ModList = (),
        without_mods: Annotated[float, number(0, 1, name="a share")] = 0,
        around: Point = (1000, 1000),
        spread: Number = 100,
        link: LinkText | None = None,
        inventory: Items | None = None,
    ) -> Crowd:
        """Add seeded players within `spread` metres of a point on each axis, a share of them unmodded."""
        draw, crowd = random_stream(self.seed, "crowd", str(len(self.peers))), Crowd(self)
        unmodded = draw.sample(range(count), round(count * without_mods))
        for index, name in enumerate(invent_names(count, draw, {*self.peers, SERVER})):
            x, z = (round(centre + draw.uniform(-spread, spread), 1) for centre in (around[0], around[-1]))
            own = () if index in unmodded else mods
            crowd.append(self.add_peer(name, mods=own, at=(x, z), link=link, inventory=inventory))
        return crowd

    def __getitem__(self, name: str) -> Peer:
        return self.peer(name)

    def _note_refusal(self, entry: Entry) -> None:
        if isinstance(entry.event, JoinRefused):
            refused = self.peers[entry.event.who]
        elif entry.mod and entry.event.status == str(ConnectionStatus.ERROR_VERSION):
            refused = self.peers[entry.peer]
        else:
            return
        if (gate := entry.mod or "game") not in refused.refused_by:
            refused.refused_by.append(gate)

    @property
    def digest(self) -> str:
        """A fingerprint of everything that has happened. One seed gives one digest."""
        return self.trace.digest

    @property
    def findings(self) -> list[Finding]:
        return self.judge.findings

    def add_detector(self, detector: type[Detector]) -> None:
        self.judge.add(detector)

    def expect_finding(self, kind: str, subject: str | None = None) -> None:
        """The test fails unless the run has this finding, which then is no failure itself."""
        self.judge.expected.append(Declared(kind, subject))

    def allow_finding(self, kind: str, subject: str | None = None) -> None:
        """This fault, if it happens, does not fail the test."""
        self.judge.allowed.append(Declared(kind, subject))

    def check_findings(self) -> None:
        """End the detectors' watch, and fail on an undeclared fault or a missing expected finding."""
        if forgotten := self.unawaited.take():
            raise ExpectationFailed(f"{forgotten[0]} was called without `await`, so it did nothing")
        for declared in self.judge.expected + self.judge.allowed:
            self.judge.check_kind(declared.kind)
        self.judge.finish()
        if complaints := self.judge.complaints():
            raise ExpectationFailed("\n".join(complaints))

    def run(self, script: Callable[[], Awaitable[T]]) -> T:
        """Run an async function in this world's time. Under pytest, the `world` fixture does this."""
        thresholds = gc.get_threshold()
        # Records live long and are rarely garbage. At its usual pace the collector takes a quarter of a run.
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION, *thresholds[1:])
        try:
            return run_on_kernel(script, self.kernel, seed=self.seed, limit_us=to_us(SECONDS_MAX))
        except OutOfTime:
            raise ExpectationFailed(
                f"still waiting after {SECONDS_MAX:,} simulated seconds, the limit"
            ) from None
        finally:
            gc.set_threshold(*thresholds)
