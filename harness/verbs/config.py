"""Reading and editing a mod's settings."""

import re
from pathlib import Path
from typing import Annotated, Any, TypeVar, overload

from harness.arguments.kinds import TEXT, Name, Scalar, Text, choice, shown
from harness.arguments.parameters import Kind
from harness.errors import BadInput, StepFailed, unknown_name
from harness.loading.catalogue import MOD_ID, ModRef
from harness.verbs.base import PeerBase
from harness.verbs.registry import peer_verb
from peers.frameworks import ConfigEntry, Mod
from peers.frameworks.bepinex.cfg_values import read_value, spell
from peers.frameworks.bepinex.chainloader import write_setting
from peers.frameworks.borrowed_config import is_locked
from peers.game import Game

M = TypeVar("M", bound=Mod)
_CONFIG_PATH = re.compile(
    r"BepInEx/config(/\w[\w.-]{0,60}){0,4}/\w[\w.-]{0,60}\.(cfg|ya?ml|json|txt|csv|xml)", re.ASCII
)


def _config_path(value: Any, stage: Any) -> str:
    path: str = TEXT.convert(value, stage)
    if not _CONFIG_PATH.fullmatch(path):
        kinds = ".cfg, .yaml, .yml, .json, .txt, .csv or .xml"
        raise BadInput(
            f"{shown(value)} is not a {kinds} file under BepInEx/config/, such as BepInEx/config/jobs.yaml"
        )
    return path


ConfigPath = Annotated[str, Kind("a path under BepInEx/config/", TEXT.schema, _config_path)]


class ConfigVerbs(PeerBase):
    @overload
    def mod(self, mod: type[M]) -> M: ...
    @overload
    def mod(self, mod: str) -> Any: ...
    def mod(self, mod: type[Mod] | str) -> Any:
        """This peer's instance of a mod."""
        mod_id = MOD_ID.convert(mod, self.stage)
        if mod_id not in self.game.mods:
            raise StepFailed(f"{self.name} has not loaded {mod_id}")
        return self.game.mods[mod_id]

    def config(self, mod: type[Mod] | str, key: str) -> Any:
        """The value in effect for a mod's `Section.Key`."""
        return self._entry(mod, key).value

    def _entry(self, mod: Any, key: str) -> ConfigEntry[Any]:
        loaded = self.mod(mod)
        if key not in loaded.config.entries:
            raise unknown_name(f"setting of {loaded.id}", key, loaded.config.entries)
        entry: ConfigEntry[Any] = loaded.config.entries[key]
        return entry

    @peer_verb
    async def set_config(
        self,
        mod: ModRef,
        key: Name,
        value: Scalar,
        via: Annotated[str, choice("way to edit", ["menu", "file", "code"])] = "menu",
    ) -> None:
        """Edit a setting in the configuration menu, in the file (which is then reloaded), or from code.

        The menu refuses a setting that a sync framework has locked.
        """

        def edit(game: Game) -> None:
            entry, loaded = self._entry(mod, key), self.mod(mod)
            if via == "file":
                write_setting(self.machine.disk, loaded.config_path(), key, value)
                loaded.config.reload()
                return
            if via == "menu" and is_locked(entry):
                raise StepFailed(f"{key} is locked in {self.name}'s menu: the server sets it, or an admin")
            try:
                entry.value = read_value(
                    value if isinstance(value, str) else spell(value), type(entry.default)
                )
            except ValueError as error:
                raise BadInput(f"{key} cannot be {shown(value)}: {error}") from None
            if via == "menu":
                game.close_config_window()

        await self.act(edit)

    @peer_verb
    async def write_file(self, path: ConfigPath, text: Text) -> None:
        """Put a file of a mod's in this peer's config folder. Most mods read theirs at the next `restart`."""

        def write(game: Game) -> None:
            self.machine.disk[path] = data = text.encode("utf-8")
            if "csharp_runtime" in vars(game) and not path.endswith(".cfg"):
                from harness.dotnet.config import real_folder

                file = Path(real_folder(game), path)
                try:
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(data)
                except OSError as error:
                    raise StepFailed(f"{self.name} could not write {path}: {error.strerror}") from None

        await self.act(write)
