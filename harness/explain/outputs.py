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
    from harness.explain.outcome import Outcome
    from harness.explain.report import ReportRecorder
    from harness.world import World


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

    @property
    def paths(self) -> dict[str, Path]:
        return {name: path for name in ("report", "pcap", "trace", "logs") if (path := getattr(self, name))}

    def check_paths(self, *inputs: str | None) -> None:
        """Refuse two outputs in one place, and an output in the place of an input."""
        taken = {os.path.realpath(each): "an input" for each in inputs if each}
        for name, path in self.paths.items():
            if (other := taken.setdefault(os.path.realpath(path), f"--{name}")) != f"--{name}":
                raise BadInput(f"--{name} would overwrite {other}; choose another name", str(path))
        if self.logs and any(each.is_file() for each in (self.logs, *self.logs.parents)):
            raise BadInput("--logs takes a folder, and a file is in its place", str(self.logs))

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

            self._recorders.append(Logs(world, self.logs))
        if self.report:
            from harness.explain.report import ReportRecorder

            self._page = self._files.enter_context(open_atomic(self.report))
            self._report = ReportRecorder(world)
            self._recorders.append(self._report)

    def finish(self, outcome: "Outcome") -> None:
        for recorder in self._recorders:
            recorder.finish()
        if self._report:
            self._page.write(self._report.page(outcome))
