"""An install in a scenario's words: each mod as its model or a stand-in, and the nearest game profile."""

import math
import re
from collections.abc import Iterable
from typing import Any

from harness.arguments.kinds import NAME_LENGTH_MAX
from harness.importers.anonymiser import Verbatim
from harness.importers.deduction import demands_a_copy
from harness.importers.install import FRAMEWORK_KEYS, Install, InstalledMod, mod_key
from harness.loading.catalogue import shipped_mods
from harness.loading.mod_files import entry_point_mods
from harness.loading.stand_in import stand_in_id
from harness.readers.config_report import Entry
from harness.world.world import World
from peers.frameworks import Mod, Version
from peers.frameworks.bepinex.cfg_values import spell
from peers.game.basics.profiles import DEFAULT_PROFILE, PROFILES

Data = dict[str, Any]


def game_number(game: str | None) -> Version | None:
    """Without the `@0.9.9` or `-Name` that mods append."""
    match = re.match(r"\d+(?:\.\d+){1,3}", game or "")
    return Version.try_parse(match[0]) if match else None


def nearest_profile(game: str | None, network_version: int | None = None) -> str:
    """The newest profile that is no newer than the game, or else the oldest."""
    names = sorted(PROFILES, key=Version.parse)
    names = [each for each in names if PROFILES[each].network_version == network_version] or names
    if number := game_number(game):
        return next((each for each in reversed(names) if Version.parse(each) <= number), names[0])
    return DEFAULT_PROFILE if DEFAULT_PROFILE in names else names[-1]


class Translator:
    def __init__(self, own_mods: Iterable[type[Mod]], names: Verbatim) -> None:
        self.own_mods = list(own_mods)
        self.names = names
        self.unmodelled_settings: dict[str, None] = {}
        self._models = [
            each for each in (*self.own_mods, *shipped_mods(), *entry_point_mods()) if not each.variant
        ]
        self._defaults: dict[tuple[str, str], dict[str, str]] = {}

    def model_of(self, mod: InstalledMod) -> type[Mod] | None:
        for model in self._models:
            by_name = mod.key in (mod_key(model.name), mod_key(model.id))
            if mod.guid == model.guid or (by_name and not mod.dll):
                return model
        return None

    def id_of(self, mod: InstalledMod) -> str:
        model = self.model_of(mod)
        return model.id if model else stand_in_id(self._shown_name(mod))

    def matters(self, mod: InstalledMod) -> bool:
        """Whether having this mod can change a run."""
        has_synced = mod.settings is not None and any(each.synced for each in mod.settings.entries)
        return bool(self.model_of(mod)) or demands_a_copy(mod.gate) or has_synced

    def game_fields(self, install: Install, server: Install) -> Data:
        """What a peer's entry needs beyond the world's profile, which is the server's."""
        world = nearest_profile(server.game, server.network_version)
        known = install if install.game or install.network_version else server
        if not (server.game or server.network_version):
            return {}
        profile = nearest_profile(known.game, known.network_version)
        network = known.network_version or PROFILES[profile].network_version
        if known.game == server.game:
            network = known.network_version or server.network_version or network
        elif not (known.network_version or server.network_version):
            # Games before network versions compared the whole text.
            network -= network == PROFILES[world].network_version
        # Across 1.0 the handshake itself differs, and the number alone stands for that.
        if PROFILES[profile].released != PROFILES[world].released:
            profile = world
        fields: Data = {"game": profile} if profile != world else {}
        return fields | ({"network_version": network} if network != PROFILES[profile].network_version else {})

    def peer(self, install: Install, server: Install) -> Data:
        kind = {"kind": "host" if install.is_host else "dedicated"} if install.is_server else {}
        return (
            kind
            | self.game_fields(install, server)
            | {"mods": [self._mod(each, install) for each in install.mods.values()]}
        )

    def _shown_name(self, mod: InstalledMod) -> str:
        return self.names.text(mod.name)[:NAME_LENGTH_MAX]

    def _mod(self, mod: InstalledMod, install: Install) -> Data:
        model = self.model_of(mod)
        entry: Data = {"mod": model.id if model else self._shown_name(mod)}
        entry |= {"version": mod.version} if mod.version else {}
        entry |= {"build_id": mod.build_id} if mod.build_id else {}
        if model:
            config = self._model_config(mod, model)
        else:
            entry["stand_in"], config = self._stand_in(mod, install)
        return entry | ({"config": config} if config else {})

    def _model_config(self, mod: InstalledMod, model: type[Mod]) -> Data:
        """A value that the game misreads stays as it was written, so that the model misreads it too."""
        config: Data = {}
        for entry in mod.config.entries if mod.config else ():
            default = self._model_defaults(model, mod.version).get(entry.name)
            if default is None and entry.changed:
                self.unmodelled_settings[f"{model.name}'s {self._name(entry)}"] = None
            elif default is not None and entry.text != default:
                is_plain = not (entry.problem or isinstance(entry.value, str)) and math.isfinite(entry.value)
                has_remark = bool(entry.problem or entry.type is None) and " " in entry.text
                config[entry.name] = (
                    self._plain(entry) if is_plain else self.names.setting(entry.name, entry.text, has_remark)
                )
        return config

    def _model_defaults(self, model: type[Mod], version: str) -> dict[str, str]:
        if (model.id, version) not in self._defaults:
            world = World(mods=self.own_mods, detectors=False)
            loaded = world.add_peer("reader", mods=[model.using(version=version or None)]).game.mods
            entries = loaded[model.id].config.entries if model.id in loaded else {}
            self._defaults[model.id, version] = {name: each.text for name, each in entries.items()}
        return self._defaults[model.id, version]

    def _stand_in(self, mod: InstalledMod, install: Install) -> tuple[Data, Data]:
        gate = mod.gate
        fields: Data = {"guid": self.names.text(mod.guid)} if mod.guid else {}
        if gate.jotunn and ("jotunn" in install.mods or install.doubts):  # the dependency may be soft
            fields["jotunn"] = dict(zip(("level", "strictness"), gate.jotunn, strict=True))
        if gate.serversync:
            required = "unknown" if gate.required is None else gate.required
            fields["serversync"] = {"required": required} | ({"minimum": mod.minimum} if mod.minimum else {})
        fields |= {name: True for name in ("version_check", "longhouse") if getattr(gate, name)}
        synced = [
            each
            for each in (mod.settings.entries if mod.settings else ())
            if each.synced and each.is_bindable and gate.serversync
        ]
        if synced:
            fields["synced"] = {self._name(each): self._default(each) for each in synced}
        changed = [each for each in synced if mod.config and each.changed]
        return fields, {self._name(each): self._value(each) for each in changed}

    def _name(self, entry: Entry) -> str:
        return self.names.setting_name(entry.section, entry.key)

    def _plain(self, entry: Entry) -> object:
        value = entry.value
        return value if isinstance(value, bool | str) else self.names.number(entry.name, value)

    def _default(self, entry: Entry) -> object:
        default = entry.bindable_default
        if isinstance(default, str):
            return self.names.setting(entry.name, default, False)
        return default if isinstance(default, bool) else self.names.number(entry.name, default)

    def _value(self, entry: Entry) -> object:
        if isinstance(entry.bindable_default, str) or not math.isfinite(float(entry.value)):
            return self.names.setting(entry.name, spell(entry.value), entry.type == "String")
        return self._plain(entry)

    def gate_ids(self, gate: str, mods: Iterable[str], *installs: Install) -> list[str]:
        """What `refused_by` calls the gate of a logged refusal."""
        if gate == "game":
            return ["game"]
        names = [FRAMEWORK_KEYS[gate]] if gate in FRAMEWORK_KEYS else list(mods)
        found = [mod for install in installs for name in names if (mod := install.find(name))]
        return [self.id_of(each) for each in found[:1]]
