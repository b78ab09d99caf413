"""BepInEx's chainloader and config files."""

from harness.dotnet import config
from harness.dotnet.config import CompiledEntry
from harness.dotnet.current import current_game, current_runtime
from harness.dotnet.faces import ASSIGN, declare, extend
from peers.frameworks.bepinex import cfg_text, cfg_values
from peers.frameworks.bepinex.config import ConfigFile
from peers.game import Game

_CONFIGURATION = "BepInEx.Configuration"


def _config_of(game: Game, guid: str) -> ConfigFile | None:
    return next((mod.config for mod in game.mods.values() if mod.guid == guid), None)


loader = declare("static class Chainloader", namespace="BepInEx.Bootstrap").static
loader.property("GameObject ManagerObject", lambda game: current_runtime().scene.manager)
loader.method(
    "internal string[][] Loaded()",
    lambda game: [[mod.guid, mod.name, mod.version] for mod in game.mods.values()],
)
loader.method("internal BepInEx.Configuration.ConfigFile ConfigOf(string guid)", _config_of)

file = declare("class ConfigFile : Remote", ConfigFile, namespace=_CONFIGURATION)
file.property("bool SaveOnConfigSet", lambda file: file.save_on_set, ASSIGN)
file.method("internal void Write()", lambda file: config.save(current_game(), file))
file.method("void Reload()", lambda file: config.reload(current_game(), file))
file.method("internal string RealPath()", lambda file: config.real_path(current_game(), file.path))
file.static.method("internal string FaultOf(string name)", lambda game, name: cfg_text.name_fault(name))
file.static.method("internal Raw Open(string path, string[] owner)", config.open_config)
file.method(
    "internal void OnReloaded(Callback listener)", lambda file, listener: file.reloaded.append(listener)
)
file.method(
    "internal void Register(Callback introduce, string typeName, Callback normalise, string[] names, "
    "string section, string key, object value, string description, object[] limits, object[] choices, "
    "bool adminOnly)",
    config.bind,
)
file.method("internal void Drop(string name)", lambda file, name: config.drop(file, name))
file.method(
    "internal string[][] Orphans()", lambda file: [[*name, text] for name, text in file.orphans.items()]
)
file.method("internal void SetOrphans(string[][] orphans)", config.set_orphans)

entry = declare("abstract class ConfigEntryBase : Remote", CompiledEntry, namespace=_CONFIGURATION)
entry.method("string GetSerializedValue()", CompiledEntry.get_serialized_value)
entry.method("void SetSerializedValue(string value)", CompiledEntry.set_serialized_value)
entry.property("internal object Stored", lambda entry: entry.value, ASSIGN)
entry.method("internal string Comments()", CompiledEntry.comments)
entry.method(
    "internal void OnChanged(Callback listener)", lambda entry, listener: entry.changed.append(listener)
)

converter = declare("static class TomlTypeConverter", namespace=_CONFIGURATION).static
converter.method("internal string Spell(object value)", lambda game, value: cfg_values.spell(value))
converter.method(
    "internal object Read(string text, object example)",
    lambda game, text, example: cfg_values.read_value(text, type(example)),
)

emulator = extend("Emulator", namespace="Zdolab").static
emulator.method("string RealFolder()", config.real_folder)
emulator.method("bool IsOnDisk(string path)", config.is_on_disk)
