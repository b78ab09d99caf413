"""Starts .NET inside this process, once, and carries messages to and from it."""

import ctypes
import faulthandler
import marshal
import os
import signal
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness.dotnet.sdk import DotnetMissing

_MARSHAL_VERSION = 2
_Door = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
# A message says where it ends, so a view of it needs no length of its own.
_view = (ctypes.c_char * (2**31 - 1)).from_address
# How far into a `bytes` object its data lies. Asking ctypes each time would cost as much as the call.
_BYTES_BEGIN = bytes.__basicsize__ - 1


def require_loader() -> Any:
    try:
        import clr_loader
    except ImportError:
        raise DotnetMissing(
            'C# mods need the dotnet extra; run: pip install "path/to/zdolab[dotnet]"'
        ) from None
    return clr_loader


class _FaultHandlers:
    """On POSIX, .NET turns these signals into exceptions. Restarting `faulthandler` takes its handlers away,
    as pytest does, and the next NullReferenceException would then end the process.

    On Windows `faulthandler` sees each NullReferenceException first, and prints it as a fatal error.
    """

    def __init__(self) -> None:
        names = () if os.name == "nt" else ("SIGSEGV", "SIGFPE", "SIGBUS")
        self._libc = ctypes.CDLL(None) if names else None
        self._actions = {int(getattr(signal, name)): ctypes.create_string_buffer(512) for name in names}
        for number, action in self._actions.items():
            self._call(number, None, action)

    def restore(self) -> None:
        if os.name == "nt":
            faulthandler.disable()
        for number, action in self._actions.items():
            self._call(number, action, None)

    def _call(self, number: int, new: object, old: object) -> None:
        assert self._libc
        self._libc.sigaction(number, new, old)


class Host:
    """`serve(message)` answers the calls that C# makes. It must not raise an Exception."""

    def __init__(self, root: Path, config: Path, serve: Callable[[Any], object]) -> None:
        self._serve = serve
        self._mine = threading.local()
        # Otherwise each process opens a debugger's pipes and socket, and may leave them behind.
        os.environ.setdefault("DOTNET_EnableDiagnostics", "0")
        self._runtime = require_loader().get_coreclr(runtime_config=config, dotnet_root=root)
        start = self._runtime.get_assembly(config.with_name("Zdolab.dll")).get_function(
            "Zdolab.Bridge", "Start"
        )
        self._door = _Door(self._answer)
        slot = ctypes.cast(self._door, ctypes.c_void_p)
        start(memoryview(slot).cast("B"))
        self._enter = _Door(slot.value or 0)
        self.fault_handlers = _FaultHandlers()

    def send(self, process: int, message: Any) -> Any:
        address = self._enter(process, marshal.dumps(message, _MARSHAL_VERSION))
        if interruption := self._mine.__dict__.pop("interruption", None):
            raise interruption
        return marshal.loads(_view(address))

    def _answer(self, process: int, address: int) -> int | None:
        try:
            reply = self._serve(marshal.loads(_view(address)))
            self._mine.reply = data = marshal.dumps(reply, _MARSHAL_VERSION)  # type: ignore[arg-type]
            return id(data) + _BYTES_BEGIN
        except BaseException as interruption:  # Ctrl+C cannot pass through C#, so it is raised again beyond
            self._mine.interruption = interruption
            return None
