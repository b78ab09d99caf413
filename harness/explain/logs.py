"""`--logs`: each peer's log as BepInEx would write it."""

import io
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from harness.explain.recorder import Recorder
from harness.files import printable, safe_filename, write_atomic
from harness.readers.logs.lines import looks_like_log
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.world.world import World

_START = datetime(2000, 1, 1)
_GAME = "Unity Log"


def log_line(entry: Entry) -> str:
    """A `Logged` event's text. Its later lines are indented, and none can pass for a message of its own."""
    level, source, text = entry.event
    first, *later = map(printable, text.replace("\r\n", "\n").split("\n"))
    # The game stamps what it logs itself. Mods' calls of Debug.Log, and exceptions, have no stamp.
    if source == _GAME and not entry.mod and not later:
        first = f"{_START + timedelta(microseconds=entry.time_us):%m/%d/%Y %H:%M:%S}: {first}"
    rest = (
        f"\\n{line}" if looks_like_log(line) else f"\n{line}" if line.startswith(" ") else f"\n  {line}"
        for line in later
    )
    return f"[{printable(level):<7}:{printable(source).replace(']', ')'):>10}] {first}{''.join(rest)}"


class Logs(Recorder):
    def __init__(self, world: "World", folder: Path) -> None:
        super().__init__(world)
        self._folder = folder
        self._texts: dict[str, io.StringIO] = defaultdict(io.StringIO)

    def record(self, entry: Entry) -> None:
        if entry.kind == "Logged":
            print(log_line(entry), file=self._texts[entry.peer])

    def files(self) -> dict[str, Path]:
        """Each peer's log file. No two folders' names differ only by case."""
        files: dict[str, Path] = {}
        taken: set[str] = set()
        for peer in self.world.peers:
            name = safe_filename(peer)
            while name.casefold() in taken:
                name += "_"
            taken.add(name.casefold())
            files[peer] = self._folder / name / "LogOutput.log"
        return files

    def finish(self) -> None:
        super().finish()
        for peer, path in self.files().items():
            write_atomic(path, self._texts[peer].getvalue())
