"""World saves as real files, and labels across a reload."""

import os

from harness.arguments.kinds import TEXT
from harness.arguments.parameters import Kind
from harness.errors import BadInput
from harness.files import read_text, write_atomic
from harness.files.reading import StrPath
from harness.limits import OBJECTS_MAX
from harness.run.stage import Stage
from peers.game import WorldLoaded
from peers.game.machine import Machine
from peers.game.saves import world_save
from peers.game.saves.save_format import BadSave, WorldSave
from peers.game.saves.world_save import SAVE_PATH
from peers.runtime.trace import Entry

SAVE_BYTES_MAX = 256 * 1024 * 1024
_WORLD_FOLDER = "worlds/"
PATH = Kind(
    "a file's path",
    {"type": "string"},
    lambda value, stage: value if isinstance(value, os.PathLike) else TEXT.convert(value, stage),
)


class Saves:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.stage.trace.subscribe(self._rebind_labels, WorldLoaded)

    def _rebind_labels(self, entry: Entry) -> None:
        records = self.stage.server.game.zdo_man.objects
        for label, uid in entry.event.labels.items():
            self.stage.objects[self.stage.declare(label)].bind(uid, records[uid].position)

    def export_save(self, path: StrPath) -> None:
        """Write the server's last save to a file, with the files that mods keep under `worlds/`."""
        machine = self.stage.server.machine
        try:
            world = world_save.stored(machine) or WorldSave(machine.start_time)
        except BadSave as error:
            raise BadInput(f"the server's {SAVE_PATH}: {error}") from None
        world.files = {name: content for name, content in machine.disk.items() if _is_a_mods(name)}
        write_atomic(path, world.encode())

    def install(self, machine: Machine, world: WorldSave) -> None:
        machine.disk.update(world.files)
        world.files = {}
        machine.disk[SAVE_PATH] = world.encode()

    def read(self, path: StrPath) -> WorldSave:
        name = os.fspath(self.stage.folder / path)
        try:
            world = WorldSave.decode(read_text(name, SAVE_BYTES_MAX))
        except BadSave as error:
            raise BadInput(str(error), name) from None
        if len(world.records) > OBJECTS_MAX:
            raise BadInput(f"a world takes at most {OBJECTS_MAX:,} objects", name)
        if stray := [each for each in world.files if not _is_a_mods(each)]:
            raise BadInput(
                f"a save holds only mods' files under {_WORLD_FOLDER}, and not {stray[0]!r:.80}", name
            )
        return world


def _is_a_mods(path: str) -> bool:
    return path.startswith(_WORLD_FOLDER) and not path.startswith(SAVE_PATH)
