"""`--trace`: every event as JSON Lines, between a header and a closing line."""

import json
import math
from collections.abc import Iterator
from importlib.metadata import version
from typing import IO, TYPE_CHECKING, Any

from harness.errors import BadInput
from harness.explain.recorder import Recorder
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.world.world import World

FORMAT = 1
_BATCH, _LINE_MAX = 1024, 2**24
_FIELDS = {"number": int, "time_us": int, "peer": str, "mod": str, "kind": str, "event": dict, "text": str}
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode

Row = dict[str, Any]


def finite(value: Any) -> Any:
    """JSON has no NaN or infinity, so those become text."""
    if isinstance(value, dict):
        return {key: finite(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [finite(each) for each in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


class TraceFile(Recorder):
    def __init__(self, world: "World", stream: IO[str], title: str) -> None:
        super().__init__(world)
        self._stream = stream
        self._title: str | None = title
        # Lines wait a little, since an object gets its label just after its first events.
        self._waiting: list[Entry] = []

    def record(self, entry: Entry) -> None:
        if len(self._waiting) >= _BATCH and entry.kind not in ("ZdoCreated", "ZdoWritten"):
            self._flush()
        self._waiting.append(entry)

    def _flush(self) -> None:
        world, names = self.world, self.names
        if self._title is not None:
            about = {
                "version": version("zdolab"),
                "title": self._title,
                "seed": world.seed,
                "game": world.game,
            }
            self._write({"zdolab": "trace", "format": FORMAT, **about})
            self._title = None
        for entry in self._waiting:
            row, event = entry._asdict(), entry.event
            row |= {"event": event._asdict(), "text": event.describe(names)}
            if uid := getattr(event, "uid", None):
                row["object"] = names.object(uid)
            self._write(row)
        self._waiting.clear()

    def _write(self, row: Row) -> None:
        try:
            line = _encode(row)
        except ValueError:
            line = _encode(finite(row))
        self._stream.write(line + "\n")

    def finish(self) -> None:
        super().finish()
        self._flush()
        world = self.world
        findings = [
            {name: getattr(finding, name) for name in ("kind", "severity", "subject", "time", "message")}
            for finding in world.findings
        ]
        totals = {"events": world.trace.count, "sim_seconds": world.now, "digest": world.digest}
        self._write({"zdolab": "end", **totals, "sessions": self.names.sessions, "findings": findings})


class TraceReader:
    """Iterate over it once for the events. `end` is then the closing line."""

    def __init__(self, stream: IO[bytes], file: str | None = None) -> None:
        self._stream, self._file, self._line = stream, file, 0
        self.end: Row = {}
        self.header = self._next()
        found = self.header.get("format")
        if self.header.get("zdolab") != "trace":
            raise self._error("this is no trace file; write one with `zdolab run --trace FILE`")
        if found != FORMAT:
            remedy = "upgrade zdolab" if isinstance(found, int) and found > FORMAT else "write it again"
            raise self._error(f"trace format {str(found)[:20]} is not one that this zdolab reads; {remedy}")

    def _error(self, message: str) -> BadInput:
        return BadInput(message, self._file, self._line)

    def _next(self) -> Row:
        self._line += 1
        line = self._stream.readline(_LINE_MAX)
        if not line:
            raise self._error("the trace ends before its closing line; write it again")
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise self._error(
                "this line is no JSON object: the trace is damaged or cut short; write it again"
            )
        return row

    def __iter__(self) -> Iterator[Row]:
        while not self.end:
            row = self._next()
            if row.get("zdolab") == "end":
                self.end = row
                return
            for name, kind in _FIELDS.items():
                if not isinstance(row.get(name), kind):
                    raise self._error(
                        f"this event has no valid `{name}`: the trace is damaged; write it again"
                    )
            yield row
