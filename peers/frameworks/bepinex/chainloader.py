"""Installing mods on a machine's disk, and starting a process with them."""

from collections.abc import Iterable, Sequence

from peers.frameworks.bepinex.cfg_text import decode_cfg, set_cfg_value
from peers.frameworks.bepinex.cfg_values import spell
from peers.frameworks.bepinex.load_order import plan_load
from peers.frameworks.bepinex.mod import Mod
from peers.frameworks.harmony import patch_hook
from peers.game import Game, Prefab
from peers.game.machine import Machine
from peers.runtime.events import ProcessStarted
from peers.runtime.process import Log

BEPINEX_VERSION = "5.4.23.3"


def write_setting(disk: dict[str, bytes], path: str, name: str, value: object) -> None:
    """Edit a .cfg file as a player would. Text is written as it stands, so `0,25` stays `0,25`."""
    section, _, key = name.rpartition(".")
    text = value if isinstance(value, str) else spell(value)
    disk[path] = set_cfg_value(decode_cfg(disk.get(path, b"")), section, key, text).encode("utf-8")


def install(machine: Machine, mod: type[Mod]) -> None:
    if mod.installed_config_file is not None:
        machine.disk[mod.config_path()] = mod.installed_config_file
    for name, value in mod.installed_config.items():
        write_setting(machine.disk, mod.config_path(), name, value)


def start_process(machine: Machine, mods: Sequence[type[Mod]], prefabs: Iterable[Prefab] = ()) -> Game:
    """Start the game in its menu. With no mods there is no BepInEx either."""
    game = Game(machine)
    game.prefabs |= {each.hash: each for each in prefabs}
    executable = "valheim_server" if machine.role == "dedicated" else "valheim"
    infos = [mod.plugin_info() for mod in mods]
    plan = plan_load(infos, executable)
    order = [mods[infos.index(info)] for info in plan.order]
    game.load_order = order
    game.emit(
        ProcessStarted(game.profile.version, game.role, tuple(f"{mod.id}@{mod.version}" for mod in order))
    )
    if mods:
        log = Log(game, "BepInEx")
        log.message(f"BepInEx {BEPINEX_VERSION} - {executable}")
        log.info(plan.announcement)
        for skipped in plan.skipped:
            log.write(skipped.level, skipped.message)
        for mod in order:
            log.info(f"Loading [{mod.name} {mod.version}]")
            game.guarded(mod.id, f"{mod.name}.awake", _load, game, mod)
        log.message("Chainloader startup complete")
    game.guarded("", "Game.get_version_string", _log_version, game)
    # Menu frames lie between here and any world, though the emulator spends no time on them.
    for loaded in game.mods.values():
        game.guarded(loaded.id, f"{loaded.name}.start", loaded.start)
    game.menu.open()
    return game


def _log_version(game: Game) -> None:
    network = game.profile.network_version
    game.log.info(f"Valheim version: {game.get_version_string()} (network version {network})")


def _load(game: Game, cls: type[Mod]) -> None:
    game.mods[cls.id] = mod = cls(game)
    for prefab in cls.prefabs:
        game.prefabs[prefab.hash] = prefab
        game.prefab_mods[prefab.hash] = cls.id
    mod.patch_all(mod)
    if cls.on_world_start is not Mod.on_world_start:
        patch_hook(game, cls.id, Game.start, mod.on_world_start)
    if cls.on_world_stop is not Mod.on_world_stop:
        patch_hook(game, cls.id, Game.show_menu, mod.on_world_stop)
    game.on_quit.append(lambda: game.guarded(cls.id, f"{cls.name}.on_destroy", mod.on_destroy))
    with mod.config.batch():
        mod.awake()
    if cls.update is not Mod.update:
        mod.invoke_repeating(mod.update, 0, 0)
