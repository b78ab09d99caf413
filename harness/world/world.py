"""World: one run. Add a server, peers and objects, then await verbs."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Annotated, Any, TypeVar

import trio

from harness.arguments import kinds
from harness.arguments.kinds import (
    Profile,
    Seconds,
    SettingValues,
    number,
)
from harness.arguments.parameters import checked
from harness.detectors import DETECTORS
from harness.errors import BadInput, ExpectationFailed, StepFailed
from harness.judging.clues import Clues
from harness.judging.expectations import Expectation
from harness.judging.findings import Declared, Judge
from harness.limits import SECONDS_MAX
from harness.loading.catalogue import Catalogue
from harness.run.actor import Actor
from harness.run.awaiting import must_be_awaited
from harness.run.events import Settled
from harness.run.garbage import seldom_collecting
from harness.run.objects import WorldObject
from harness.run.placing import ObjectPlacer
from harness.run.settling import Settling
from harness.run.stage import Stage
from harness.run.waiting import Concurrent, retry, run_together
from harness.terrain.placing import TerrainPlacer
from harness.verbs.registry import world_verb
from harness.verbs.watching import wait_until
from harness.world.crowd import Crowd
from harness.world.parts import from_part
from harness.world.peer import Peer
from harness.world.roster import Roster
from harness.world.saves import Saves
from netem import to_us
from netem.clock import OutOfTime, run_on_kernel
from peers.frameworks import Detector, Mod
from peers.game import Game
from peers.game.basics.profiles import DEFAULT_PROFILE
from peers.game.detector import Finding
from peers.runtime.deprecation import deprecated
from peers.runtime.trace import Entry

T = TypeVar("T")


class World(Stage[Peer]):
    """A server, its players and the network between them, in virtual time, from a seed.

    `mods` adds classes that can then be named in text. `every_frame` selects the slow reference
    mode, which gives the same digest.
    """

    __module__ = "zdolab"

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
        self.every_frame = every_frame
        self.crowds: dict[str, Crowd] = {}
        self.judge = Judge(self)
        self.clues = Clues(self)
        self._saves = Saves(self)
        self._placer = ObjectPlacer(self)
        self._ground = TerrainPlacer(self._placer)
        self._roster = Roster(self, self._saves)
        self.mod_listeners.append(self._add_invariants)
        self.configure(seed=seed, game=game, settings=settings)
        for detector in DETECTORS if detectors else ():
            self.add_detector(detector)

    def __repr__(self) -> str:
        return f"<zdolab.World seed {self.seed}, at {self.now:g} s: {', '.join(self.peers) or 'no peers'}>"

    def __getitem__(self, name: str) -> Peer:
        return self.peer(name)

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

    add_server = from_part("_roster", Roster.add_server)
    add_peer = from_part("_roster", Roster.add_peer)
    add_crowd = from_part("_roster", Roster.add_crowd)
    add_prefab = from_part("_placer", ObjectPlacer.add_prefab)
    add_object = from_part("_placer", ObjectPlacer.add_object)
    add_objects = from_part("_placer", ObjectPlacer.add_objects)
    add_terrain = from_part("_ground", TerrainPlacer.add_terrain)
    add_biome = from_part("_ground", TerrainPlacer.add_biome)
    add_location = from_part("_ground", TerrainPlacer.add_location)
    terrain = from_part("_ground", TerrainPlacer.terrain)
    export_save = from_part("_saves", Saves.export_save)

    @world_verb
    async def wait(self, seconds: Seconds) -> None:
        """Let simulated time pass."""
        await trio.sleep(seconds)

    wait_until = wait_until

    @world_verb
    async def skiptime(self, seconds: Annotated[float, number(0, 1e9, name="seconds")] = 240) -> None:
        """Move the server's world clock on at once, as the console command does."""

        def skip(game: Game) -> None:
            if not game.in_world:
                raise StepFailed("the server has closed its world")
            game.znet.set_net_time(game.znet.get_time_seconds() + seconds)

        await self.server.act(skip)

    @world_verb
    async def settle(self, timeout: Seconds = 120) -> None:
        """Wait until all have arrived and loaded, ownership has stood, and writes are delivered."""
        settling = Settling(self)
        if not await self.until(settling.done, seconds=timeout, every=0.25):
            raise StepFailed(f"not settled after {timeout:g} s: still waiting for {settling.waiting_for}")
        self.emit(Settled())
        self.judge.settled()

    @must_be_awaited
    async def eventually(self, check: Callable[[], T], *, seconds: float = 10) -> T:
        """Retry `check` in simulated time until it fails no assertion and its result is true.

        A function that returns nothing passes by its assertions alone; a lambda's None is false.
        """
        return await retry(self, check, seconds)

    @must_be_awaited
    async def expect(self, **fields: Any) -> None:
        """Check what a scenario file's `expect` step would, with the same fields."""
        await self.verify(Expectation(self, fields))

    async def verify(self, expectation: Expectation) -> list[str]:
        try:
            if "eventually" in expectation.fields:
                return await self.eventually(expectation.check, seconds=expectation.fields["eventually"])
            return expectation.check()
        except ExpectationFailed as error:
            self.clues.unmet = expectation
            if seconds := expectation.fields.get("eventually"):
                error.args = (f"{error}, within {seconds:g} s",)
            raise

    @must_be_awaited
    async def together(self, *steps: Concurrent) -> None:
        """Run several steps at once and wait for all: `await world.together(a.join(), b.join())`."""
        await run_together(steps)

    @property
    def digest(self) -> str:
        """A fingerprint of everything that has happened. One seed gives one digest."""
        return self.trace.digest

    @property
    def findings(self) -> list[Finding]:
        return self.judge.findings

    def add_detector(self, detector: type[Detector]) -> None:
        self.judge.add(detector)

    def _add_invariants(self, mod: type[Mod]) -> None:
        for invariant in mod.invariants:
            self.judge.add(invariant, mod=mod.id)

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

    @seldom_collecting()
    def run(self, script: Callable[[], Awaitable[T]]) -> T:
        """Run an async function in this world's time. Under pytest, the `world` fixture does this."""
        try:
            return run_on_kernel(script, self.kernel, seed=self.seed, limit_us=to_us(SECONDS_MAX))
        except OutOfTime:
            raise ExpectationFailed(
                f"still waiting after {SECONDS_MAX:,} simulated seconds, the limit"
            ) from None

    @property
    @deprecated(use="World.clues.looked_at")
    def looked_at(self) -> dict[WorldObject, Actor]:
        return self.clues.looked_at

    @property
    @deprecated(use="World.clues.unmet")
    def unmet(self) -> Expectation | None:
        return self.clues.unmet

    @property
    @deprecated(use="World.judge.trace_at_first_fault")
    def trace_at_first_fault(self) -> list[Entry]:
        return self.judge.trace_at_first_fault
