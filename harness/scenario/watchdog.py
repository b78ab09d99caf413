"""Stops a run in which a mod loops for ever, exits, or floods the game."""

import ctypes
import faulthandler
import sys
import threading
import time
import traceback
from pathlib import PurePath
from typing import ClassVar, Self

from harness.world.world import World
from netem import SECOND_US, to_us
from netem.clock import lone_error
from peers.frameworks import Mod
from peers.game.events import MessageSent, RpcInvoked, ZdoCreated, ZdoWritten
from peers.runtime.events import Logged, Marked
from peers.runtime.trace import Entry

ENDLESS_LOOP, FLOOD, OVERTIME, EXITED = "endless-loop", "flood", "overtime", "exit"
PATIENCE_SECONDS = 10.0
"""For a run that someone wrote, whose mods may do more at once than the fuzzer lets them."""
FLOOD_EVENTS = 50_000
FLOOD_SECONDS = 10
_LOOK_SECONDS = 0.1
_BUSY_SECONDS = 0.003
_LAST_RESORT_FACTOR = 6
_HEEDING_SECONDS = 0.5
"""Processor time for a run that was told to stop to unwind by itself."""
_INTERRUPTIONS_MAX = 5


class Runaway(BaseException):
    """Not an Exception, since the emulated game catches those and carries on, as Unity does."""


class Watchdog:
    """Raises `Runaway` in the block that it guards. `kind`, `subject` and `message` then say why.

    A loop is `patience` seconds of processor time in one simulated instant, so a busy machine is no loop.
    `loops_only` counts only the time in a mod's code, and lets it be as busy as it likes otherwise.
    """

    may_end_process: ClassVar[bool] = False
    """Set in a worker. Native code and blocking calls take no exception, so the process has to go."""

    def __init__(self, patience: float, seconds_max: float | None = None, loops_only: bool = False) -> None:
        self.kind = self.subject = self.message = ""
        self._patience, self._loops_only = patience, loops_only
        self._seconds_max = seconds_max
        self._world: World | None = None
        self._window = self._events = 0
        self._guarded = threading.get_ident()
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._look_out, name="zdolab watchdog", daemon=True)

    def watch(self, world: World) -> None:
        self._world = world
        if not self._loops_only:
            counted = MessageSent, RpcInvoked, ZdoCreated, ZdoWritten, Logged, Marked
            world.trace.subscribe(self._count, *counted, mods_only=True)
        if self._seconds_max is not None:
            world.kernel.alarm(self._time_is_up).ring_by(to_us(self._seconds_max))

    def __enter__(self) -> Self:
        self._put_off_last_resort()
        try:
            self._thread.start()
        except KeyboardInterrupt:  # `__exit__` will not be called
            self._over.set()
            raise
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> None:
        self._over.set()
        self._thread.join()
        if self.may_end_process:
            faulthandler.cancel_dump_traceback_later()
        if error and isinstance(lone := lone_error(error), SystemExit):
            self._blame_exit(lone)
        if self.kind:  # whatever became of the exception on its way out
            raise Runaway from None

    def _trip(self, kind: str, subject: str, message: str) -> None:
        if not self.kind:
            self.kind, self.subject, self.message = kind, subject, message
        if self._world:
            self._world.trace.halted = Runaway()

    def _time_is_up(self) -> None:
        self._trip(OVERTIME, "the run", f"the steps had not ended after {self._seconds_max:g} simulated s")
        raise Runaway

    def _count(self, entry: Entry) -> None:
        window = entry.time_us // (FLOOD_SECONDS * SECOND_US)
        self._window, self._events = window, self._events + 1 if window == self._window else 1
        if self._events > FLOOD_EVENTS:
            message = (
                f"mods sent, wrote or logged over {FLOOD_EVENTS:,} times within {FLOOD_SECONDS} s; "
                f"the last was {entry.mod} on {entry.peer} at {entry.time:.2f} s"
            )
            self._trip(FLOOD, entry.mod, message)
            raise Runaway

    def _put_off_last_resort(self) -> None:
        if self.may_end_process:
            seconds = self._patience * _LAST_RESORT_FACTOR
            faulthandler.dump_traceback_later(seconds, exit=True, file=sys.stderr)

    def _look_out(self) -> None:
        instant, since, spent, interruptions = -1, 0.0, 0.0, 0
        while not self._over.wait(_LOOK_SECONDS) and interruptions < _INTERRUPTIONS_MAX:
            now_us = self._world.kernel.now_us if self._world else 0
            before, spent = spent, time.process_time()
            if now_us != instant:
                instant, since = now_us, spent
            elif self._loops_only and not self.kind and not any(self._acting()):
                since += spent - before
            if self.kind and spent - since > _HEEDING_SECONDS and self._interrupt():
                since, interruptions = spent, interruptions + 1
            elif not self.kind and spent - since > self._patience:
                self._blame_loop(now_us)
                since = spent
            elif not self.kind and (since == spent or spent - before > _BUSY_SECONDS):
                self._put_off_last_resort()

    def _interrupt(self) -> bool:
        """For Python code, which does not look at `halted`. Never in the code that has to tidy up."""
        frame = sys._current_frames().get(self._guarded)
        module = str(frame.f_globals.get("__name__")) if frame else __name__
        if module == __name__ or module.partition(".")[0] in ("trio", "threading") or self._over.is_set():
            return False
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._guarded), ctypes.py_object(Runaway))
        return True

    def _acting(self) -> tuple[str, str, str]:
        """The mod whose code is running, its peer, and its C# line."""
        peers = list(self._world.peers.values()) if self._world else []
        games = (peer.machine.game for peer in peers)
        return next(((g.acting, g.name, g.source or "") for g in games if g and g.acting), ("", "", ""))

    def _blame_loop(self, now_us: int) -> None:
        mod, peer, source = self._acting()
        code = sys._current_frames()[self._guarded].f_code
        who = f"{mod} on {peer}" if mod else "the run"
        place = source or f"{code.co_name} ({PurePath(code.co_filename).name})"
        self._trip(
            ENDLESS_LOOP, mod or "the run", f"{who} never got past {now_us / SECOND_US:.2f} s, in {place}"
        )

    def _blame_exit(self, error: SystemExit) -> None:
        """An exit that came through no mod's code is the test's own, and is left alone."""
        frames = list(traceback.walk_tb(error.__traceback__))[::-1]
        mods = list(self._world.mods_in_play.values()) if self._world else []
        by_instance = (
            owner.id for frame, _ in frames if isinstance(owner := frame.f_locals.get("self"), Mod)
        )
        modules = [frame.f_globals.get("__name__") for frame, _ in frames]
        by_module = (mod.id for module in modules for mod in mods if module == mod.__module__)
        if mod := next(by_instance, None) or self._acting()[0] or next(by_module, None):
            place = f"{PurePath(frames[0][0].f_code.co_filename).name}:{frames[0][1]}"
            self._trip(EXITED, mod, f"{mod} called sys.exit({error.code!r}) at {place}, which ends the game")
