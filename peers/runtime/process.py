"""One run of the game's executable: its patches, timers, log, and whose code is running."""

import re
import traceback
from collections.abc import Callable, Iterable
from pathlib import PurePath
from typing import Any

from peers.runtime.events import GapReached, HandlerFailed, Logged
from peers.runtime.frames import FrameLoop, Ticker
from peers.runtime.mod_parts import ModPart, PartKind
from peers.runtime.patching import DISPATCHER_FILE, PATCH_POINTS, Chain, Patch, PatchPoint, point_of
from peers.runtime.scripts import Scripts
from peers.runtime.trace import Origin, Trace

# A default repr's address and module vary between runs and installs, and would reach the digest.
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+|(?<=<)(?:\w+\.)+(?=\w+ object at 0x)")
_INSIDE = __name__.removesuffix("peers.runtime.process")  # "zdolab." when installed
_OURS, _MODELS = (f"{_INSIDE}peers.", f"{_INSIDE}harness."), f"{_INSIDE}peers.mods."
# A frame begins with its file, whose name may have spaces.
_FILE_AND_LINE = re.compile(r"(?:^|(?<=, from ))[^,:/\\]+\.\w+:\d+")


def _source_of(error: Exception) -> str | None:
    """The innermost line of a mod's that the error passed through."""
    if line := _FILE_AND_LINE.search(getattr(error, "place", "")):
        return line[0]
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        module = str(frame.f_globals.get("__name__", _OURS[0]))
        is_a_mods = not module.startswith(_OURS) or module.startswith(_MODELS)
        if is_a_mods and frame.f_code.co_filename != DISPATCHER_FILE:
            return f"{PurePath(frame.f_code.co_filename).name}:{number}"
    return None


class Log:
    """One source of lines in the peer's log."""

    def __init__(self, process: "Process", source: str) -> None:
        self._process = process
        self._source = source

    def write(self, level: str, text: object) -> None:
        self._process.emit(Logged(level, self._source, _ADDRESS.sub("", str(text))))

    def debug(self, text: object) -> None:
        self.write("Debug", text)

    def info(self, text: object) -> None:
        self.write("Info", text)

    def message(self, text: object) -> None:
        self.write("Message", text)

    def warning(self, text: object) -> None:
        self.write("Warning", text)

    def error(self, text: object) -> None:
        self.write("Error", text)


class Process:
    def __init__(self, name: str, loop: FrameLoop, trace: Trace, every_frame: bool) -> None:
        self.name = name
        self.loop = loop
        self.trace = trace
        self.acting = ""
        """The id of the mod whose code is running, or empty."""
        self.cause = 0
        """The trace entry being handled, or 0."""
        self.source: str | None = None
        """`File.cs:12` while a C# mod's statement is calling the game."""
        self.open_gap: str | None = None
        """What the running handler has used that zdolab lacks. Whoever calls a handler restores it."""
        self.emit = trace.emitter(self, lambda: Origin(self.source, self.open_gap))
        self.log = Log(self, "Unity Log")
        self.patches: dict[PatchPoint, Chain] = {}
        self.patch_count = 0
        self.patched_calls = 0
        """How many calls have met a patch."""
        self._every_frame = every_frame
        self._attached: dict[Ticker, list[PatchPoint]] = {}
        self._gaps: set[tuple[str, str]] = set()
        self.scripts = Scripts(self)

    @property
    def time(self) -> float:
        """Seconds on this machine's frame clock, like Unity's `Time.time`."""
        loop = self.loop
        return loop.frame * loop.frame_us / 1e6

    @property
    def delta_time(self) -> float:
        return self.loop.frame_us / 1e6

    def attach(
        self, phase: str, tick: Callable[[int], object], skips: Iterable[Callable[..., Any] | str] = ()
    ) -> Ticker:
        """Give a phase of the frame to a system.

        `skips` lists the patchable methods, or their names, that the system leaves uncalled when it knows
        that they would change nothing. A patch on any of them makes the ticker eager.
        """
        ticker = self.loop.tickers[phase]
        ticker.callback = tick
        self._attached[ticker] = [
            PATCH_POINTS[each] if isinstance(each, str) else point_of(each) for each in skips
        ]
        self._refresh_tickers()
        return ticker

    def detach(self, keep: Iterable[str] = ()) -> None:
        kept = [self.loop.tickers[phase] for phase in keep]
        for ticker in [each for each in self._attached if each not in kept]:
            ticker.detach()
            del self._attached[ticker]

    def add_patch(self, method: Callable[..., Any], patch: Patch) -> None:
        point = point_of(method)
        point.arm()
        earlier = self.patches[point].patches if point in self.patches else []
        self.patches[point] = Chain(self, point, [*earlier, patch])
        self.patch_count += 1
        self._refresh_tickers()

    def is_patched(self, method: Callable[..., Any]) -> bool:
        return (getattr(method, "patch_point", None) or point_of(method)) in self.patches

    def _refresh_tickers(self) -> None:
        for ticker, points in self._attached.items():
            if not ticker.eager and (self._every_frame or not self.patches.keys().isdisjoint(points)):
                ticker.eager = True
                ticker.wake()

    def call_as(self, mod_id: str, function: Callable[..., Any], *args: Any) -> Any:
        """Call `function` as a mod's code, so that the trace attributes its events and errors."""
        outer, outer_gap = self.acting, self.open_gap
        self.acting = mod_id or outer
        try:
            return function(*args)
        except Exception as error:
            self.blame(error)
            raise
        finally:
            self.acting, self.open_gap = outer, outer_gap

    def guarded(self, mod_id: str, during: str, function: Callable[..., Any], *args: Any) -> bool:
        """Like `call_as`, but an exception is logged, as Unity does, and gives False."""
        try:
            self.call_as(mod_id, function, *args)
        except Exception as error:
            self.report_error(error, during)
            return False
        return True

    def declare_part(self, kind: PartKind, name: str, source: str | None = None) -> ModPart:
        """Note a part of the acting mod, so that the verdict can say whether it ran."""
        return self.trace.mod_parts.declare(self.acting, kind, name, source or self.source)

    def note_gap(self, name: str, source: str | None = None) -> None:
        """Say, once a process, that the acting mod has reached something that zdolab does not emulate."""
        self.open_gap = name
        if (self.acting, name) not in self._gaps:
            self._gaps.add((self.acting, name))
            self.emit(GapReached(name, source or self.source))

    def presume(self, name: str) -> None:
        """The running handler has got a stand-in that is usually harmless. It is a gap only if that fails."""
        self.open_gap = self.open_gap or name

    def blame(self, error: Exception) -> None:
        """Remember whose code `error` first left, and the gap that this code had met."""
        if self.open_gap:
            error.__dict__.setdefault("gap", self.open_gap)
        if self.acting:
            error.__dict__.setdefault("blamed_mod", self.acting)

    def report_error(self, error: Exception, during: str) -> None:
        """Log an exception. One from another language may carry its own `place` and `type_name`."""
        if isinstance(error, AssertionError) and not (self.acting or hasattr(error, "blamed_mod")):
            raise error  # a test's own listener, or a broken promise of the emulator's
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = getattr(error, "place", None) or f"{PurePath(frame.filename).name}:{frame.lineno}"
        text = _ADDRESS.sub("", f"{getattr(error, 'type_name', type(error).__name__)}: {error}")
        outer = self.acting, self.source, self.open_gap
        self.acting, self.open_gap = getattr(error, "blamed_mod", self.acting), getattr(error, "gap", None)
        self.source = _source_of(error)
        self.emit(HandlerFailed(during, text, place))
        self.log.error(f"{text}\n  at {place}")
        self.acting, self.source, self.open_gap = outer
