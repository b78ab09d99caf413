"""What every peer verb is built from: the machine, its links, and acting on its next frame."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

import trio

from harness.errors import BadInput, StepFailed, unknown_name
from harness.run.awaiting import must_be_awaited
from harness.run.objects import WorldObject
from harness.verbs.registry import current_step
from netem import Link, LinkShape, random_stream
from peers.frameworks import Mod
from peers.frameworks.bepinex.chainloader import install, start_process
from peers.game import Component, Game, Player, ZNetView
from peers.game.machine import Machine
from peers.runtime.events import HandlerFailed, Logged

if TYPE_CHECKING:
    from harness.run.stage import Stage

T = TypeVar("T")
C = TypeVar("C", bound=Component)
_LATE_BINDING_SECONDS = 2
_ALARMING = ("Warning", "Error", "Fatal")


class PeerBase:
    def __init__(self, stage: "Stage", machine: Machine, link: LinkShape) -> None:
        self.stage = stage
        self.machine = machine
        self.name = machine.name
        self.mods: list[type[Mod]] = []
        """What is installed, with dependencies."""
        self.refused_by: list[str] = []
        """The gates that refused its last join: mods by id, and `game` for the game's own checks."""
        self.uplink, self.downlink = (
            Link(stage.kernel, link, random_stream(stage.seed, "link", self.name, direction))
            for direction in ("up", "down")
        )
        self._connections = 0

    def __repr__(self) -> str:
        return f"<Peer {self.name}>"

    def __str__(self) -> str:
        return self.name

    @property
    def game(self) -> Game:
        """Its running process."""
        if self.machine.game is None:
            raise StepFailed(f"{self.name} is not running: it has crashed")
        return self.machine.game

    @property
    def in_world(self) -> bool:
        return self.machine.game is not None and self.machine.game.in_world

    @property
    def spawned(self) -> bool:
        return self.machine.game is not None and self.machine.game.player is not None

    def boot(self, mods: Sequence[type[Mod]] | None = None) -> None:
        """Start the process, first installing `mods` in place of the present ones."""
        if mods is not None:
            self.mods = list(mods)
            for mod in mods:
                install(self.machine, mod)
        self.machine.biome_areas = self.stage.biome_areas
        start = self.stage.trace.count
        game = start_process(self.machine, self.mods, self.stage.extra_prefabs.values())
        game.use_script = _use_script
        game.guarded("", "Console.awake", game.console.awake)
        game.prefabs |= {
            key: each for key, each in self.stage.extra_prefabs.items() if key in game.prefab_mods
        }
        startup = self.stage.trace.since(start)
        threw = {entry.mod for entry in startup if isinstance(entry.event, HandlerFailed)}
        for line in [entry.event for entry in startup if isinstance(entry.event, Logged)]:
            warning = f"{self.name}: {line.text}"
            if line.source == "BepInEx" and line.level in _ALARMING and warning not in self.stage.warnings:
                self.stage.warnings.append(warning)  # a mod that did not load would test nothing
        if game.is_server:
            game.enter_world()
        for mod in [each for each in mods or () if each.id not in threw and each.id in game.mods]:
            self._check_settings(mod)

    def _check_settings(self, mod: type[Mod]) -> None:
        if not mod.installed_config:
            return
        if "csharp_runtime" in vars(self.game) and not self._bound_settings(mod):
            vars(self.game)["csharp_runtime"].invoke(
                lambda: self._warn_of_settings(mod), _LATE_BINDING_SECONDS
            )
        elif error := self._unknown_setting(mod):
            raise error

    def _warn_of_settings(self, mod: type[Mod]) -> None:
        """A C# mod that had bound none as it woke may have been waiting for the world."""
        if error := self._unknown_setting(mod):
            self.stage.warnings.append(
                f"{self.name}, {_LATE_BINDING_SECONDS} s after it started: {error.message}"
            )

    def _unknown_setting(self, mod: type[Mod]) -> BadInput | None:
        bound = self._bound_settings(mod)
        unknown = [name for name in mod.installed_config if name not in bound]
        return unknown_name(f"setting of {mod.id}", unknown[0], dict.fromkeys(bound)) if unknown else None

    def _bound_settings(self, mod: type[Mod]) -> list[str]:
        """Some settings are bound only as a world loads, so a client's may be those of the server's copy."""
        servers = (peer.machine.game for peer in self.stage.peers.values() if peer.machine.role != "client")
        copies = [game.mods[mod.id] for game in (self.game, *servers) if game and mod.id in game.mods]
        return [name for copy in copies for name in copy.config.entries]

    @must_be_awaited
    async def act(self, action: Callable[[Game], T]) -> T:
        """Call `action(game)` at the start of this peer's next frame, and give its result."""
        done, step = trio.Event(), current_step.get()
        results: list[T] = []
        errors: list[Exception] = []

        def run() -> None:
            if done.is_set():
                return  # the step was given up before its frame came
            game = self.machine.game
            try:
                self.game.cause = step
                results.append(action(self.game))
            except Exception as error:
                if game and hasattr(error, "blamed_mod"):  # a mod's bug, which the game would only log
                    game.report_error(error, "a player's action")
                    error = StepFailed(f"{self.name}'s action was cut short by {error!r} in a mod")
                errors.append(error)
            if game:
                game.cause = 0
            self.stage.wake(done)

        self.machine.on_next_frame(run)
        try:
            await done.wait()
        finally:
            done.set()
        if errors:
            raise errors[0]
        return results[0]

    async def act_as_player(self, action: Callable[[Player], T]) -> T:
        """Like `act`, for a peer whose character has spawned."""

        def run(game: Game) -> T:
            if game.player is None:
                why = "is a dedicated server" if game.role == "dedicated" else "has not spawned; join first"
                raise StepFailed(f"{self.name} {why}")
            if game.player.is_dead():
                raise StepFailed(f"{self.name} is dead; wait for its next PlayerSpawned event")
            return action(game.player)

        return await self.act(run)

    async def wait_for(self, condition: Callable[[], object], seconds: float) -> bool:
        """Wait for a condition that is tested whenever the machine calls `notify`."""
        stage, changed = self.stage, trio.Event()

        def test() -> None:
            if condition():
                stage.wake(changed)

        self.machine.listeners.append(test)
        try:
            with trio.move_on_after(seconds):
                while not condition():
                    changed = trio.Event()
                    await changed.wait()
        finally:
            self.machine.listeners.remove(test)
        return bool(condition())

    def instance_of(self, subject: WorldObject) -> ZNetView:
        zdo = self.game.zdo_man.get_zdo(subject.uid) if self.in_world else None
        if zdo is None or zdo.instance is None:
            lacks = "instance" if zdo else "ZDO"
            raise StepFailed(f"{self.name} has no {lacks} of {subject}; go near it and settle first")
        return zdo.instance

    def component_of(self, subject: WorldObject, kind: type[C]) -> C:
        view = self.instance_of(subject)
        component = view.get_component(kind)
        if component is None:
            raise StepFailed(f"{subject} is a {view.prefab.name}, which has no {kind.__name__}")
        return component


def _use_script(
    view: ZNetView, script: str | None, method_name: str, arguments: Sequence[object]
) -> bool | None:
    runtime = vars(view.game).get("csharp_runtime")
    if runtime is None:
        return None
    method = "Interact" if method_name == "interact" else "UseItem"
    taken: bool | None = runtime.call(
        f"Zdolab.Buttons.{method}", runtime.scene.object_of(view), script, *arguments
    )
    return taken
