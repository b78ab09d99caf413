"""The files that a run was asked to write."""

import os
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from harness.errors import BadInput
from harness.explain.recorder import Recorder
from harness.files import open_atomic

if TYPE_CHECKING:
    from harness.explain.judgement import Judgement
    from harness.explain.logs import Logs
    from harness.explain.report import ReportRecorder
    from harness.world.world import World

# A mod's folder or project brings in files that the command line never names.
SOURCE_SUFFIXES = (".cs", ".csproj", ".props", ".targets", ".dll", ".pdb", ".py", ".yaml", ".yml")


def _place(path: str | Path) -> str:
    """The same for all names of one file, also on Windows and macOS, where case does not matter."""
    return os.path.realpath(path).casefold()


@dataclass
class Outputs:
    """Use it in a `with` block around a run. The files appear only if the block ends without an error."""

    title: str
    report: Path | None = None
    pcap: Path | None = None
    trace: Path | None = None
    logs: Path | None = None
    _files: ExitStack = field(default_factory=ExitStack, init=False)
    _recorders: list[Recorder] = field(default_factory=list, init=False)
    _report: "ReportRecorder | None" = field(default=None, init=False)
    _logs: "Logs | None" = field(default=None, init=False)
    _taken: dict[str, str] = field(default_factory=dict, init=False)

    @property
    def paths(self) -> dict[str, Path]:
        return {name: path for name in ("report", "pcap", "trace", "logs") if (path := getattr(self, name))}

    def check_paths(self, *inputs: str | None) -> None:
        """Refuse an output in the place of an input, of source code or of another output."""
        self._taken = {_place(each): "an input" for each in inputs if each}
        for name, path in self.paths.items():
            self._claim(name, path, is_folder=name == "logs")

    def _claim(self, name: str, path: Path, is_folder: bool = False) -> None:
        place = _place(path)
        if other := self._taken.get(place):
            raise BadInput(f"--{name} would overwrite {other}; choose another name", str(path))
        if path.suffix.lower() in SOURCE_SUFFIXES and os.path.isfile(path):  # noqa: PTH113 (never raises)
            raise BadInput(f"--{name} would overwrite a mod or a scenario; choose another name", str(path))
        if os.path.isfile(path) if is_folder else os.path.isdir(path):  # noqa: PTH112, PTH113
            wanted, found = ("folder", "file") if is_folder else ("file", "folder")
            raise BadInput(
                f"this is a {found}, and --{name} needs a {wanted}; choose another name", str(path)
            )
        files = {_place(each) for option, each in self.paths.items() if option != "logs"}
        for parent in path.parents:
            if os.path.isfile(parent) or _place(parent) in files:  # noqa: PTH113
                raise BadInput(
                    f"--{name} needs a folder in this file's place; choose another name", str(parent)
                )
        self._taken[place] = f"--{name}"

    def __enter__(self) -> "Outputs":
        return self

    def __exit__(self, *error: object) -> None:
        self._files.__exit__(*error)  # type: ignore[arg-type]

    def watch(self, world: "World") -> None:
        """Start recording a world that is still empty. A path that cannot be written fails now."""
        if self.pcap:
            from harness.explain.capture.writing import Capture

            self._recorders.append(Capture(world, self._files.enter_context(open_atomic(self.pcap, "wb"))))
        if self.trace:
            from harness.explain.trace_file import TraceFile

            self._recorders.append(
                TraceFile(world, self._files.enter_context(open_atomic(self.trace)), self.title)
            )
        if self.logs:
            from harness.explain.logs import Logs

            self._logs = Logs(world, self.logs)
            self._recorders.append(self._logs)
        if self.report:
            from harness.explain.report import ReportRecorder

            self._page = self._files.enter_context(open_atomic(self.report))
            self._report = ReportRecorder(world)
            self._recorders.append(self._report)

    def finish(self, outcome: "Judgement") -> None:
        if self._logs:  # the peers are known only now, and no log is written unless all can be
            for path in self._logs.files().values():
                self._claim("logs", path)
        for recorder in self._recorders:
            recorder.finish()
        if self._report:
            self._page.write(self._report.page(outcome))
