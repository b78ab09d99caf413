"""Which lines of a C# mod a run has reached."""

import ctypes
from weakref import WeakKeyDictionary

from harness.dotnet.build import Build
from peers.runtime.trace import Trace

_tables: "WeakKeyDictionary[Trace, dict[int, ctypes.Array[ctypes.c_char]]]" = WeakKeyDictionary()


def line_table(trace: Trace, build: Build) -> int:
    """The address of the table that all of a run's peers write to. It lives as long as they do."""
    table = ctypes.create_string_buffer(len(build.report["lines"]))
    return ctypes.addressof(_tables.setdefault(trace, {}).setdefault(build.report["module_key"], table))


def lines_reached(trace: Trace, build: Build) -> dict[tuple[str, int], bool]:
    table = _tables.get(trace, {}).get(build.report["module_key"])
    hits = bytes(len(build.report["lines"])) if table is None else table.raw
    return {
        (line["file"], line["number"]): bool(hit)
        for line, hit in zip(build.report["lines"], hits, strict=True)
    }
