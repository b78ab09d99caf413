"""A mod's MonoBehaviour: which of Unity's messages it gets, and when."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from harness.dotnet.unity.game_object import GameObject
from harness.dotnet.unity.turns import Turn
from harness.dotnet.wire import Foreign
from peers.runtime.mod_parts import ModPart
from peers.runtime.scripts import Behaviour, LateStage, Timer

if TYPE_CHECKING:
    from harness.dotnet.unity.scene import Scene

FIXED_STEP_SECONDS = 0.02
_EACH_FRAME = ("FixedUpdate", "Update", "LateUpdate")


def named(name: str, function: Callable[[], object]) -> Callable[[], None]:
    """`function`, under the name by which its exceptions are reported."""

    def run() -> None:
        function()

    run.__qualname__ = name
    return run


class _LateTurn(Turn):
    is_late = True


class _FixedTurn(Turn):
    def steps(self) -> int:
        return cast(Script, self.timer.owner).steps

    def skip(self, first: int, end: int) -> None:
        if end > first:
            script = cast(Script, self.timer.owner)
            before, script.steps = (
                script.steps,
                int((end - 1) * script.game.loop.frame_us / 1e6 / FIXED_STEP_SECONDS),
            )
            self.count(script.steps - before)


class Script(Behaviour):
    def __init__(self, scene: "Scene", owner: GameObject, mod_id: str, plugin: Any = None) -> None:
        self._process = self.game = owner.game
        self.game_object = owner
        self.mod_id = mod_id
        self.plugin = plugin
        self.name = ""
        self._scene = scene
        self._source = self.game.source
        self._messages: dict[str, Foreign] = {}
        self._part: ModPart | None = None
        self._frame_timers: list[Timer] = []
        self.steps = 0
        """How many fixed steps it has had, counted from the start of the process."""
        self._enabled = True
        self._is_active = self._is_awake = self._is_running = self._has_started = False

    def introduce(self, name: str, messages: dict[str, Foreign]) -> None:
        self.name, self._messages = name, messages
        if not self.plugin or not messages.keys().isdisjoint(_EACH_FRAME):
            self.declare()

    def declare(self) -> ModPart:
        self._part = self._part or self.game.trace.mod_parts.declare(
            self.mod_id, "component", self.name, self._source
        )
        return self._part

    def count(self) -> None:
        """Its logic has run. Merely being set up is not that, except on a networked object."""
        self.declare().calls += 1

    def run(self, function: Callable[[], object]) -> object:
        """Call one of its methods for the game, as its mod."""
        self.count()
        return self.game.call_as(self.mod_id, function)

    def send(self, name: str) -> bool:
        if name not in self._messages:
            return True
        if name in _EACH_FRAME or self.game_object.view:
            self.count()
        return self.game.guarded(self.mod_id, name, self._messages[name])

    @property
    def enabled(self) -> bool:
        return self._enabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self._enabled = enabled
        self._refresh()

    def set_active(self, is_active: bool) -> None:
        """Its object has become active in the scene, or has ceased to be."""
        self._is_active = is_active
        if is_active and not self._is_awake:
            self._is_awake = True
            self._wake()
        self._refresh()

    def _wake(self) -> None:
        if self.plugin and "Awake" in self._messages:
            try:
                self._messages["Awake"]()
            except Exception:  # the loader must hear of it
                self._enabled = False
                raise
        elif not self.send("Awake"):
            self._enabled = False

    def _refresh(self) -> None:
        should_run = self._enabled and self._is_active and not self.destroyed
        if should_run == self._is_running:
            return
        self._scene.dozing.wake()
        self._is_running = should_run
        for timer in self._frame_timers:
            timer.cancel()
        self._frame_timers = self._start_frames() if should_run else []
        self.send("OnEnable" if should_run else "OnDisable")

    def _start_frames(self) -> list[Timer]:
        self.steps = int(self.game.time / FIXED_STEP_SECONDS)
        steps = {"FixedUpdate": self._fixed_update, "Update": self._update, "LateUpdate": self._late_update}
        if not self._messages.keys().isdisjoint(steps):
            self._scene.dozing.begin()
        timers = [self.invoke(self.start_once)] if "Start" in self._messages else []
        return timers + [
            self.invoke_repeating(step, 0, 0) for name, step in steps.items() if name in self._messages
        ]

    def turns_of(self, timer: Timer) -> list[Turn]:
        """The call that one of its timers makes on each frame, if that is one of Unity's messages."""
        if timer not in self._frame_timers:
            return []
        part = self.declare()
        if timer.function == self._update:
            return [Turn(timer, self._messages["Update"], part)]
        if timer.function == self._late_update:
            return [_LateTurn(timer, self._messages["LateUpdate"], part)]
        return [_FixedTurn(timer, self._messages["FixedUpdate"], part)]

    def start_once(self) -> None:
        if self._is_running and not self._has_started:
            self._has_started = True
            self.send("Start")

    def _fixed_update(self) -> None:
        while self._is_running and self.steps < int(self.game.time / FIXED_STEP_SECONDS):
            self.steps += 1
            self._scene.fixed_time = self.steps * FIXED_STEP_SECONDS
            self.send("FixedUpdate")
        self._scene.fixed_time = None

    def _update(self) -> None:
        self.send("Update")

    def _late_update(self) -> None:
        self._scene.schedule_late(
            self, LateStage.LATE_UPDATE, lambda: self._is_running and self.send("LateUpdate")
        )

    def destroy(self) -> None:
        self.set_active(False)
        if self._is_awake:
            self._is_awake = False
            self.send("OnDestroy")
        self.destroyed, self._messages = True, {}
