"""Mod: a BepInEx plugin, instantiated once in each process that has it."""

import functools
import inspect
import random
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Self, TypeVar

from peers.frameworks.bepinex.config import ConfigEntry, ConfigFile
from peers.frameworks.bepinex.load_order import Dependency, PluginInfo
from peers.frameworks.harmony import patch_all
from peers.game import ZDO, Game, Prefab
from peers.game.detector import Detector
from peers.runtime.events import ConfigChanged, Marked
from peers.runtime.process import Log
from peers.runtime.scripts import Behaviour

F = TypeVar("F", bound=Callable[..., Any])

_HOOKS_IN_CSHARP = {"Awake": "awake", "Start": "start", "Update": "update", "OnDestroy": "on_destroy"}


def verb(method: F) -> F:
    """Make a method a step, `mod.method`, for tests, scenario files and the fuzzer.

    Annotate each parameter: `int`, `float`, `bool`, `str`, `Vector3` for a place, `Long` for a peer's
    session id, and `ZDOID`, `ZDO`, `ZNetView` or a component class for an object. A generator runs as a
    coroutine, and the step lasts until it ends.
    """
    method.is_verb = True  # type: ignore[attr-defined]
    return method


def probe(method: F) -> F:
    """Let `expect` read this method's result, as `probe: mod.method`. It must change nothing."""
    method.is_probe = True  # type: ignore[attr-defined]
    return method


class Mod(Behaviour):
    """Subclass it. With no identity given, the class's name serves for `name`, `id` and `guid`."""

    id: ClassVar[str] = ""
    """What scenario files and the trace call it."""
    guid: ClassVar[str] = ""
    name: ClassVar[str] = ""
    version: ClassVar[str] = "1.0.0"
    variant: ClassVar[str] = ""
    """Tells apart several models of one mod, chosen as `id@variant`."""
    build_id: ClassVar[str] = ""
    dependencies: ClassVar[Sequence["type[Mod] | Dependency"]] = ()
    """A class is a hard dependency."""
    incompatibilities: ClassVar[Sequence[str]] = ()
    processes: ClassVar[Sequence[str]] = ()
    prefabs: ClassVar[Sequence[Prefab]] = ()
    invariants: ClassVar[Sequence[type[Detector]]] = ()
    """They watch the whole run, unmodded peers too, as soon as any peer has this mod."""
    sometimes: ClassVar[Sequence[str]] = ()
    """Names of marks that some run should reach. The fuzzer lists those that none did."""
    installed_config: ClassVar[Mapping[str, object]] = {}
    """Values to write into its .cfg file when it is installed. See `using`."""
    installed_config_file: ClassVar[bytes | None] = None
    _has_identity: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        for name, member in vars(cls).items():
            if inspect.iscoroutinefunction(member):
                raise TypeError(
                    f"{cls.__name__}.{name} is async, and the game cannot await; write a generator"
                )
            if name in _HOOKS_IN_CSHARP:
                raise TypeError(
                    f"{cls.__name__}.{name} would never be called; write {_HOOKS_IN_CSHARP[name]}"
                )
        own = {name: vars(cls)[name] for name in ("name", "id", "guid") if name in vars(cls)}
        if own or not cls._has_identity:
            cls._has_identity = bool(own)
            cls.name = own.get("name", cls.__name__)
            cls.id = own.get("id", re.sub(r"[^a-z0-9._-]", "", cls.name.lower()))
            cls.guid = own.get("guid", cls.id)
        _check_declarations(cls)

    @classmethod
    def using(
        cls,
        *,
        version: str | None = None,
        build_id: str | None = None,
        config: Mapping[str, object] | None = None,
        config_file: bytes | None = None,
    ) -> type[Self]:
        """This mod as one peer has it: another version or build, or values by `Section.Key` in its .cfg."""
        changes = {
            "name": cls.name,
            "id": cls.id,
            "guid": cls.guid,
            "version": cls.version if version is None else version,
            "build_id": cls.build_id if build_id is None else build_id,
            "installed_config": {**cls.installed_config, **(config or {})},
            "installed_config_file": cls.installed_config_file if config_file is None else config_file,
            "__module__": cls.__module__,
            "__doc__": cls.__doc__,
        }
        return type(cls.__name__, (cls,), changes)

    @classmethod
    def plugin_info(cls) -> PluginInfo:
        needs = [each if isinstance(each, Dependency) else Dependency(each.guid) for each in cls.dependencies]
        return PluginInfo(cls.guid, cls.name, cls.version, needs, cls.incompatibilities, cls.processes)

    @classmethod
    def config_path(cls) -> str:
        return f"BepInEx/config/{cls.guid}.cfg"

    def __init__(self, game: Game) -> None:
        self._process = self.game = game
        self.mod_id = self.id
        self.log = Log(game, self.name)
        self.config = ConfigFile(
            game.machine.disk,
            self.config_path(),
            plugin_name=self.name,
            plugin_version=self.version,
            plugin_guid=self.guid,
            warn=Log(game, "BepInEx").warning,
        )
        self.config.setting_changed.append(self._trace_setting)

    def _trace_setting(self, entry: ConfigEntry[Any]) -> None:
        self.game.emit(ConfigChanged(self.id, entry.name, entry.text))

    @functools.cached_property
    def random(self) -> random.Random:
        """This mod's own seeded stream on this peer. Any other source of chance breaks replay."""
        return self.game.machine.random_stream("mod", self.id)

    def awake(self) -> None:
        """Called as the plugin loads, in the menu. Bind config here."""

    def start(self) -> None:
        """Called once every plugin has loaded, still in the menu."""

    def update(self) -> None:
        """Called on every frame, if overridden. A timer is much cheaper."""

    def on_world_start(self) -> None:
        """A world scene has loaded, before any connection. Register routed RPCs here."""

    def on_world_stop(self) -> None:
        """The peer has left the world cleanly, or lost its connection."""

    def on_destroy(self) -> None:
        """The process is quitting. A crash does not call it."""

    def patch_all(self, patches: object) -> None:
        """Apply another object's patches as this mod's. The mod's own are applied before `awake`."""
        patch_all(self.game, self.id, patches)

    def mark(self, name: str, about: ZDO | None = None, **details: float | str | bool | None) -> None:
        """Put an event of your own in the trace, for expectations, invariants and the fuzzer's coverage."""
        for key, value in details.items():
            if not isinstance(value, int | float | str | None):
                raise TypeError(f"a mark's {key} is a {type(value).__name__}; give a number, text or None")
        self.game.call_as(self.id, self.game.emit, Marked(name, details, about.uid if about else None))


def _check_declarations(mod: type[Mod]) -> None:
    def is_need(each: object) -> bool:
        return isinstance(each, Dependency) or (isinstance(each, type) and issubclass(each, Mod))

    wrong = {
        "an `id` of ASCII letters": not mod.id,
        'its `version` in quotes, such as "1.0.0"': not isinstance(mod.version, str),
        "`dependencies` to be a list of Mod classes and Dependency(guid)": not all(
            map(is_need, mod.dependencies)
        ),
        "`processes` and `incompatibilities` to be lists": str
        in (type(mod.processes), type(mod.incompatibilities)),
        "`prefabs` to be a list of Prefab": not all(isinstance(each, Prefab) for each in mod.prefabs),
    }
    for need, is_wrong in wrong.items():
        if is_wrong:
            raise TypeError(f"{mod.__name__} needs {need}")
