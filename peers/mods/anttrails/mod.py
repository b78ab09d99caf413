"""The plugin: its settings, its timers, and who handles each message.

Players report the tiles that they cross (`footsteps`). The server counts them (`wear`) and offers paint
(`dispatch`). Whoever owns the zone's terrain compiler paints and acks (`painter`).
"""

import functools
from collections.abc import Callable

from zdolab.game import Call, Coroutine, Game, TerrainComp, Vector3, ZPackage, zone_of
from zdolab.mods import (
    CompatibilityLevel,
    ConfigEntry,
    Jotunn,
    Mod,
    NetworkCompatibility,
    Version,
    VersionStrictness,
    postfix,
    probe,
)

from . import messages, painter
from .dispatch import ClientsPaint, Dispatch, ServerPaints
from .footsteps import REPORT_SECONDS, Footsteps, tile_at
from .invariants import AckedIsPainted, ChangedInFlight, OneCompiler
from .wear import Counters, Wear


class AntTrails(Mod):
    """Walking wears paths. `version` picks the behaviour: 1.0.0, 1.1.0, 1.2.0, 1.2.1 or 1.2.2."""

    name = "AntTrails"
    guid = "com.ragemedia.anttrails"
    version = "1.2.2"
    dependencies = (Jotunn,)
    network_compatibility = NetworkCompatibility(
        CompatibilityLevel.EVERYONE_MUST_HAVE_MOD, VersionStrictness.MINOR
    )
    invariants = (AckedIsPainted, ChangedInFlight, OneCompiler)

    counters: Counters | None = None
    """Only a server has them."""
    dispatch: Dispatch | None = None

    def since(self, release: str) -> bool:
        return Version.parse(self.version) >= Version.parse(release)

    def awake(self) -> None:
        local = self.config.bind

        def number(name: str, default: float, least: float, most: float, about: str) -> ConfigEntry[float]:
            section, key = name.split(".")
            return local(
                section, key, float(default), about, range=(float(least), float(most)), admin_only=True
            )

        self.enabled = local("General", "Enabled", True, "Wear paths.", admin_only=True)
        self.steps_to_path = number("Formation.StepsToPath", 25, 1, 2000, "Crossings that make a path.")
        self.formation_days = number(
            "Formation.FormationWindowDays", 12, 0.25, 200, "Days for progress to fade."
        )
        self.revert_days = number("Decay.RevertDays", 30, 0.1, 2000, "Days for a path to fade to its trace.")
        self.residual_trace = number("Decay.ResidualTrace", 0.3, 0, 1, "The dirt that an old path keeps.")
        self.stone_steps = number("Stone.StoneSteps", 400, 1, 100_000, "Crossings before stone can appear.")
        self.stone_chance = number("Stone.StoneChance", 0.01, 0, 1, "Each later crossing's chance of stone.")
        self.respect_bases = local(
            "Eligibility", "RespectBuildPrivilege", True, "Spare workbench and ward range.", admin_only=True
        )
        self.flush_seconds = number("Performance.FlushIntervalSeconds", 5, 1, 120, "Time between batches.")
        self.sweep_seconds = number("Performance.DecaySweepSeconds", 60, 5, 600, "Time between decay sweeps.")
        self.sample_seconds = local(
            "Performance", "SampleIntervalSeconds", 0.25, "Time between position samples.", range=(0.05, 2.0)
        )
        self.verbose = local("General", "VerboseLogging", False, "Log what the mod is waiting for.")

    def on_world_start(self) -> None:
        game = self.game
        game.routed_rpc.register(messages.STEPS, self.on_steps, ZPackage)
        if self.since("1.1.0"):
            game.routed_rpc.register(messages.PAINT, self.on_paint, ZPackage)
            game.routed_rpc.register(messages.ACK, self.on_ack, ZPackage)
        if game.role != "dedicated":
            footsteps = Footsteps(self)
            self.every(lambda: self.sample_seconds.value, footsteps.sample)
            self.every(lambda: REPORT_SECONDS, footsteps.report)
        if game.is_server:
            self.counters = Counters(self)
            self.dispatch = (ClientsPaint if self.since("1.1.0") else ServerPaints)(self, self.counters)
            self.every(lambda: self.sweep_seconds.value, self.dispatch.sweep)
            self.every(lambda: self.flush_seconds.value, self.dispatch.flush)

    def every(self, seconds: Callable[[], float], work: Callable[[], None]) -> None:
        """Repeat `work` until this peer leaves the world, at an interval that a setting may change."""

        def repeat() -> Coroutine:
            while True:
                yield seconds()
                if self.enabled.value:
                    work()

        self.game.session.start_coroutine(repeat())

    def on_steps(self, sender: int, package: ZPackage) -> None:
        if self.counters and self.enabled.value:
            for tile in messages.read_tiles(package, most=4096):
                self.counters.credit(tile)

    def on_paint(self, sender: int, package: ZPackage) -> None:
        strokes = messages.read_strokes(package, with_previous=self.since("1.2.0"))
        if done := painter.paint_what_is_owned(self, strokes):
            self.game.routed_rpc.invoke_routed_rpc(sender, messages.ACK, messages.write_tiles(done))

    def on_ack(self, sender: int, package: ZPackage) -> None:
        if self.dispatch:
            self.dispatch.confirm(messages.read_tiles(package, most=messages.TILES_PER_PACKET))

    @postfix(TerrainComp.awake)
    def on_compiler_awake(self, call: Call) -> None:
        compiler: TerrainComp = call.instance
        if self.counters and self.enabled.value:
            self.counters.decay(zone_of(compiler.position))
        if not self.since("1.1.0"):  # 1.0.0 sends paint to the compiler's owner, as the hoe does
            compiler.nview.register(
                messages.PAINT, functools.partial(self.on_compiler_paint, compiler), ZPackage
            )

    def on_compiler_paint(self, compiler: TerrainComp, sender: int, package: ZPackage) -> None:
        if compiler.is_owner() and compiler.heightmap:
            painter.paint(self, compiler, messages.read_strokes(package, with_previous=False, most=65 * 65))

    @postfix(Game.save_world)
    def save_counters(self, call: Call) -> None:
        if self.counters:
            self.counters.save()

    def _wear_at(self, point: Vector3) -> Wear:
        return (self.counters and self.counters.get(tile_at(point))) or Wear(0.0)

    @probe
    def crossings(self, at: Vector3) -> int:
        """How often a tile has been crossed, by everyone."""
        return self._wear_at(at).crossings

    @probe
    def painted(self, at: Vector3) -> float:
        """The dirt that the server believes a tile has."""
        return self._wear_at(at).painted

    @probe
    def painted_tiles(self) -> int:
        """How many tiles the server believes have any dirt."""
        zones = self.counters.zones.values() if self.counters else ()
        return sum(wear.painted > 0 for tiles in zones for wear in tiles.values())

    @probe
    def backlog(self) -> int:
        """How many tiles wait for paint."""
        return len(self.counters.backlog) if self.counters else 0
