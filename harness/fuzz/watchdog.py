"""Stops a run in which a mod loops for ever or floods the game."""

import ctypes
import faulthandler
import sys
import threading
import time
from pathlib import PurePath
from typing import ClassVar, Self

from harness.world.world import World
from netem import SECOND_US, to_us
from peers.game.events import MessageSent, RpcInvoked, ZdoCreated, ZdoWritten
from peers.runtime.events import Logged, Marked
from peers.runtime.trace import Entry

ENDLESS_LOOP, FLOOD, OVERTIME = "endless-loop", "flood", "overtime"
FLOOD_EVENTS = 50_000
FLOOD_SECONDS = 10
_LOOK_SECONDS = 0.1
_BUSY_SECONDS = 0.003
_LAST_RESORT_FACTOR = 6


class Runaway(BaseException):
    """Not an Exception, since the emulated game catches those and carries on, as Unity does."""


class Watchdog:
    """Raises `Runaway` in the block that it guards. `kind`, `subject` and `message` then say why.

    A loop is `patience` seconds of processor time in one simulated instant, so a busy machine is no loop.
    """

    may_end_process: ClassVar[bool] = False
    """Set in a worker. Native code and blocking calls take no exception, so the process has to go."""

    def __init__(self, patience: float, seconds_max: float | None = None) -> None:
        self.kind = self.subject = self.message = ""
        self._patience = patience
        self._seconds_max = seconds_max
        self._world: World | None = None
        self._window = self._events = 0
        self._guarded = threading.get_ident()
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._look_out, name="zdolab watchdog", daemon=True)

    def watch(self, world: World) -> None:
        self._world = world
        world.trace.subscribe(self._count, MessageSent, RpcInvoked, ZdoCreated, ZdoWritten, Logged, Marked)
        if self._seconds_max is not None:
            world.kernel.alarm(self._time_is_up).ring_by(to_us(self._seconds_max))

    def __enter__(self) -> Self:
        self._put_off_last_resort()
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._over.set()
        self._thread.join()
        if self.may_end_process:
            faulthandler.cancel_dump_traceback_later()
        if self.kind:  # whatever became of the exception on its way out
            raise Runaway from None

    def _trip(self, kind: str, subject: str, message: str) -> None:
        if not self.kind:
            self.kind, self.subject, self.message = kind, subject, message

    def _time_is_up(self) -> None:
        self._trip(OVERTIME, "the run", f"the steps had not ended after {self._seconds_max:g} simulated s")
        raise Runaway

    def _count(self, entry: Entry) -> None:
        if not entry.mod:
            return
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
        instant, since, spent = -1, 0.0, 0.0
        while not self._over.wait(_LOOK_SECONDS):
            now_us = self._world.kernel.now_us if self._world else 0
            before, spent = spent, time.process_time()
            if now_us != instant:
                instant, since = now_us, spent
            if spent - since > self._patience:
                self._blame_loop(now_us)
                since = spent
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(self._guarded), ctypes.py_object(Runaway)
                )
            elif not self.kind and (since == spent or spent - before > _BUSY_SECONDS):
                self._put_off_last_resort()

    def _blame_loop(self, now_us: int) -> None:
        games = self._world.games.values() if self._world else ()
        mod, peer = next(((game.acting, game.name) for game in games if game.acting), ("", ""))
        code = sys._current_frames()[self._guarded].f_code
        who = f"{mod} on {peer}" if mod else "the run"
        place = f"{code.co_name} ({PurePath(code.co_filename).name})"
        self._trip(
            ENDLESS_LOOP, mod or "the run", f"{who} never got past {now_us / SECOND_US:.2f} s, in {place}"
        )
