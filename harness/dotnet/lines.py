"""Which lines of a C# mod a run has reached."""

import ctypes
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from harness.dotnet.build import Build
from peers.runtime.trace import Trace

if TYPE_CHECKING:
    from harness.dotnet.runtime import Runtime

_tables: "WeakKeyDictionary[Trace, dict[int, ctypes.Array[ctypes.c_char]]]" = WeakKeyDictionary()


def watch_lines(runtime: "Runtime", build: Build) -> None:
    """All of a run's peers write to one table, which lives as long as they do."""
    key = build.report["module_key"]
    tables = _tables.setdefault(runtime.game.trace, {})
    table = tables.setdefault(key, ctypes.create_string_buffer(len(build.report["lines"])))
    runtime.call("Zdolab.Lines.Attach", key, ctypes.addressof(table))


def lines_reached(trace: Trace, build: Build) -> dict[tuple[str, int], bool]:
    table = _tables.get(trace, {}).get(build.report["module_key"])
    hits = bytes(len(build.report["lines"])) if table is None else table.raw
    return {
        (line["file"], line["number"]): bool(hit)
        for line, hit in zip(build.report["lines"], hits, strict=True)
    }
