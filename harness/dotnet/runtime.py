"""The C# side of one peer's process, as Python sees it. `Bridge.cs` is the other end."""

import itertools
import threading
import weakref
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import cache
from typing import Any, NoReturn, TypeVar

from harness.dotnet.build import Build, Toolchain
from harness.dotnet.config import portable
from harness.dotnet.current import RUNNING
from harness.dotnet.declarations import declarations
from harness.dotnet.errors import as_csharp, is_creature_as_player, is_our_mistake
from harness.dotnet.host import Host
from harness.dotnet.lines import line_table
from harness.dotnet.questions import Asker, harmless_members
from harness.dotnet.unity import Scene
from harness.dotnet.unity.dozing import Dozing
from harness.dotnet.wire import CSharpError, Foreign, Objects
from peers.game import Game
from peers.runtime.process import Log
from peers.runtime.scripts import Behaviour
from peers.runtime.trace import OwnError

S = TypeVar("S")


class _Request(IntEnum):
    OPEN, CLOSE, STATIC, CALLBACK, DRAIN, TRY_AHEAD, CATCH_UP, IS_STILL_IDLE = range(8)


_CALLBACK = int(_Request.CALLBACK)
_MAYBE_CHANGED, _UNCHANGED, _FAILED = range(3)
_HALTED = ["OperationCanceledException", "zdolab has stopped this run", None]

_numbers = itertools.count(1)
_collected: list[int] = []
_hosts: list[Host] = []
_host_lock = threading.Lock()


def _serve(message: list[Any]) -> list[object]:
    """C# calls only from within a call that Python has made, and for the same process."""
    return RUNNING.get().serve(message)


def start_host(tools: Toolchain) -> Host:
    """A process can hold only one .NET, and every facade that this code builds is the same."""
    with _host_lock:
        if not _hosts:
            _hosts.append(Host(tools.sdk.root, tools.runtime_config, _serve))
    return _hosts[0]


@cache
def _face_of(kind: type) -> str:
    return declarations().face_of(kind)


class Runtime(Behaviour):
    """Lives as long as its `Game` object. Its C# side is closed once that has been collected."""

    def __init__(self, game: Game, tools: Toolchain, installed: Sequence[Build]) -> None:
        self.game = self._process = game
        self._states: dict[object, Any] = {}
        self._warnings: set[str] = set()
        builds = [each for build in installed for each in (build, *build.libraries)]
        self.is_shared = not any(each.report["unshared"] for each in builds)
        """Whether it uses the one loaded copy of its mods. If not, their code may run on other threads."""
        self.dozing = Dozing(self)
        self.scene = self.state(Scene)
        self.released: list[int] = []
        self._host = start_host(tools)
        self._host.fault_handlers.restore()
        self._functions = declarations().functions
        self._harmless = frozenset() if game.machine.every_frame else harmless_members()
        self._objects = Objects(self, _face_of)
        self._opened: set[str] = set()
        self._plugins: dict[str, list[str]] = {}
        """The ids of the loaded plugins, by their assembly."""
        self._drain_is_due = False
        self._number = next(_numbers)
        # A collection can come in the middle of a message, so the closing waits for the next process.
        weakref.finalize(self, _collected.append, self._number)
        files = [[each.name, str(each.path), str(each.origin)] for each in builds]
        self._host.send(self._number, [files, self.is_shared])
        with suppress(IndexError):
            while True:
                self._host.send(_collected.pop(), [int(_Request.CLOSE), None, [], []])
        if game.settings.offline:
            self.call("Zdolab.Offline.TurnOn")

    @classmethod
    def of(cls, game: Game, tools: Toolchain, installed: Sequence[Build]) -> "Runtime":
        if "csharp_runtime" not in vars(game):
            vars(game)["csharp_runtime"] = cls(game, tools, installed)
        runtime: Runtime = vars(game)["csharp_runtime"]
        return runtime

    def state(self, kind: "Callable[[Runtime], S]") -> S:
        """This process's one `kind(runtime)`, made on first use."""
        if kind not in self._states:
            self._states[kind] = kind(self)
        found: S = self._states[kind]
        return found

    def open(self, build: Build) -> None:
        self._plugins.setdefault(build.name, []).append(self.game.acting)
        for each in (build, *build.libraries):
            if each.name not in self._opened:
                self._opened.add(each.name)
                lines, members = line_table(self.game.trace, each), each.game_members
                request = each.name, each.report["module_key"], lines, members and str(members)
                self._enter(int(_Request.OPEN), None, request)
                if not self.is_shared and any(item["detail"] == "threads" for item in each.report["items"]):
                    self.invoke_repeating(self.drain, 0, 0)  # another thread cannot wake this one

    def call(self, method: str, *arguments: object) -> Any:
        """Call a static method of the facade, by its full name."""
        return self._enter(int(_Request.STATIC), method, arguments)

    def call_back(self, delegate: Foreign, arguments: Iterable[object]) -> Any:
        return self._enter(_CALLBACK, (delegate.number,), arguments)

    def drain(self) -> None:
        """Run what was posted to the main thread."""
        self._drain_is_due = False
        self.game.guarded("", "code after an await", self._enter, int(_Request.DRAIN), None, ())

    def try_ahead(self, *request: object) -> Any:
        return self._enter(int(_Request.TRY_AHEAD), None, request)

    def is_still_idle(self) -> bool:
        return bool(self._enter(int(_Request.IS_STILL_IDLE), None, ()))

    def catch_up(self, turns: int) -> None:
        self._enter(int(_Request.CATCH_UP), None, (turns,))

    def has_shown(self, thing: object) -> bool:
        """Whether C# has met this object already."""
        return self._objects.has_handle(thing)

    def _enter(self, request: int, target: object, arguments: Iterable[object]) -> Any:
        objects, game = self._objects, self.game
        if isinstance(game.patches, Asker):
            raise LookupError("an answer that needs C# cannot be watched")
        if self.dozing.turns:
            self.dozing.disturb()
        encoded = list(map(objects.encode, arguments))
        released, self.released = self.released, []
        outer, source, gap = RUNNING.set(self), game.source, game.open_gap
        game.source = None
        try:
            has_news, result, *failure = self._host.send(self._number, [request, target, encoded, released])
            if game.trace.halted:
                raise game.trace.halted
            if has_news and not self._drain_is_due:
                self._drain_is_due = True
                self.invoke(self.drain)
            if failure:
                error = self.to_error(objects.decode(failure[0]))
                game.blame(error)
                raise error.with_traceback(None) if "place" in vars(error) else error
            return objects.decode(result)
        finally:
            game.source, game.open_gap = source, gap
            RUNNING.reset(outer)

    def serve(self, message: list[Any]) -> list[object]:
        """The answer, what the call has done to the game, and perhaps the number that it is watched by."""
        objects, game = self._objects, self.game
        if game.trace.halted:
            return [_HALTED, _FAILED]
        number, game.source, this, *arguments = message
        patched_calls = game.patched_calls
        try:
            given = [game if this is None else objects.decode(this)]
            if arguments:
                given += map(objects.decode, arguments)
            answer = self._functions[number](*given)
            is_harmless = number in self._harmless and game.patched_calls == patched_calls
            reply = [objects.encode(answer), _UNCHANGED if is_harmless else _MAYBE_CHANGED]
            if self.dozing.is_listening and (question := self.dozing.note(number, given, answer)) is not None:
                reply.append(question)
            return reply
        except Exception as error:
            title = declarations().titles[number]
            if is_creature_as_player(error):
                return [objects.encode(self.from_error(self._gap(f"{title} for a creature"))), _FAILED]
            if is_our_mistake(error, arguments):
                game.trace.halted = OwnError(f"the binding of {title} raised {error!r}")
                game.trace.halted.__cause__ = error
                return [_HALTED, _FAILED]
            return [objects.encode(self.from_error(error, arguments)), _FAILED]
        finally:
            game.source = None

    def forget(self, handles: list[int]) -> None:
        """C# has dropped its faces of these objects."""
        self._objects.forget(handles)

    def to_error(self, description: list[Any]) -> Exception:
        """A Python exception that only passed through C# stays itself, and gains its place there."""
        type_name, message, frames, assembly, thrown, original = description
        error: Exception = original or CSharpError(type_name, portable(self.game, message))
        details = vars(error)
        details["thrown"] = thrown
        if frames and "place" not in details:
            details["place"] = ", from ".join(frames[:4])
            if (plugins := self._plugins.get(assembly)) and self.game.acting not in plugins:
                details.setdefault("blamed_mod", plugins[0])
        return error

    def from_error(self, error: Exception | None, arguments: Sequence[object] = ()) -> object:
        if error is None or "thrown" in vars(error):
            return error and vars(error)["thrown"]
        return [*as_csharp(error, arguments), error]

    def lacks(self, name: str) -> NoReturn:
        raise self._gap(name)

    def _gap(self, name: str) -> CSharpError:
        self.game.note_gap(name)
        return CSharpError("MissingMemberException", f"zdolab lacks {name}")

    def log(self, level: str, source: str, text: str) -> None:
        Log(self.game, source).write(level, portable(self.game, text or ""))

    def warn_once(self, text: str) -> None:
        if text not in self._warnings:
            self._warnings.add(text)
            self.log("Warning", "zdolab", text)
