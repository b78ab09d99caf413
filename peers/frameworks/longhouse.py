"""Longhouse Core: one gate and one config push for the mods that register with it."""

import struct
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from peers.frameworks.bepinex.mod import Mod
from peers.frameworks.borrowed_config import OwnValues, Setting, saving_once
from peers.frameworks.harmony import postfix, prefix
from peers.game import Call, ConnectionStatus, ZNet, ZPackage, ZRpc

MANIFEST, CONFIG = "Ezomic_Core_Manifest", "Ezomic_Core_Config"


class Requirement(IntEnum):
    EVERYONE = 0
    HOST_ONLY = 1


class _Listed(NamedTuple):
    version: str
    requirement: int
    build_id: str
    data_hash: str


class _Registered(NamedTuple):
    mod: Mod
    listed: _Listed
    local: tuple[Setting, ...]

    def synced(self) -> dict[str, Setting]:
        return {name: entry for name, entry in self.mod.config.entries.items() if entry not in self.local}


def data_hash(text: str) -> str:
    """FNV-1a (32 bits) of the text as .NET holds it, in UTF-16. Line endings make no difference."""
    value = 0x811C9DC5
    data = text.replace("\r\n", "\n").replace("\r", "\n").encode("utf-16-le", "surrogatepass")
    for (unit,) in struct.iter_unpack("<H", data):
        value = (value ^ unit) * 0x01000193 & 0xFFFFFFFF
    return f"{value:08x}"


class Longhouse(Mod):
    """Longhouse Core: refuses players whose mods differ from the host's, and pushes the host's settings."""

    id = "longhouse"
    name = "Core"
    guid = "ezomic.valheim.core"

    @staticmethod
    def register(
        mod: Mod,
        requirement: Requirement = Requirement.EVERYONE,
        *,
        local: Iterable[Setting] = (),
        data: str | None = None,
    ) -> None:
        """Call it in `awake`; without Core it does nothing. `data` is a file's text that must match too."""
        if core := mod.game.mods.get(Longhouse.id):
            listed = _Listed(mod.version, requirement, mod.build_id, "" if data is None else data_hash(data))
            core._registered[mod.guid] = _Registered(mod, listed, tuple(local))
            mod.config.setting_changed.append(core._snap_back)

    def awake(self) -> None:
        bind = self.config.bind
        self.enforce_versions = bind(
            "Multiplayer", "EnforceVersions", True, "Refuse players whose mods differ."
        )
        self.enforce_builds = bind("Multiplayer", "EnforceBuilds", True, "Compare builds and data files too.")
        self.enforce_config = bind("Multiplayer", "EnforceConfig", True, "Give players the host's settings.")
        self._registered: dict[str, _Registered] = {}
        self._manifests: dict[ZRpc, dict[str, _Listed]] = {}
        self._own = OwnValues()
        self._imposed: dict[Setting, object] = {}

    @prefix(ZNet.on_new_connection)
    def send_manifest(self, call: Call) -> None:
        rpc, package = call.peer.rpc, ZPackage()
        rpc.register(MANIFEST, self._receive_manifest, ZPackage)
        if not self.game.is_server:
            rpc.register(CONFIG, self._receive_config, ZPackage)
        package.write_int(len(self._registered))
        for guid, (_, listed, _) in self._registered.items():
            package.write_string(guid)
            package.write_string(listed.version)
            package.write_int(listed.requirement)
            package.write_string(listed.build_id)
            package.write_string(listed.data_hash)
        rpc.invoke(MANIFEST, package)

    def _receive_manifest(self, rpc: ZRpc, package: ZPackage) -> None:
        text, number = package.read_string, package.read_int
        theirs = {text(): _Listed(text(), number(), text(), text()) for _ in range(number())}
        if self.game.is_server:
            self._manifests[rpc] = theirs
        elif problems := self._problems(theirs):
            self.log.warning("\n  ".join(["This server does not match your mods:", *problems]))

    @prefix(ZNet.rpc_peer_info)
    def judge_client(self, call: Call) -> bool:
        problems = self._problems(self._manifests.pop(call.rpc, {})) if self.game.is_server else []
        if problems:
            self.log.warning("\n  ".join(["Refused a connection:", *problems]))
            self.game.znet.refuse(call.rpc, ConnectionStatus.ERROR_VERSION, *problems)
        return not problems

    def _problems(self, theirs: dict[str, _Listed]) -> list[str]:
        if not self.enforce_versions.value:
            return []
        problems = [self._problem(each, theirs.get(guid)) for guid, each in self._registered.items()]
        problems += [
            f"{guid} {listed.version} is on the other end but not this one."
            for guid, listed in theirs.items()
            if guid not in self._registered and (self.game.is_server or not listed.requirement)
        ]
        return [problem for problem in problems if problem]

    def _problem(self, registered: _Registered, theirs: _Listed | None) -> str:
        name, ours = registered.mod.name, registered.listed
        if theirs is None:
            return "" if ours.requirement else f"{name} {ours.version} is missing on the other end."
        if theirs.version != ours.version:
            return f"{name}: they have {theirs.version}, this end has {ours.version}."
        for what, own, other in (
            ("build", ours.build_id, theirs.build_id),
            ("data file", ours.data_hash, theirs.data_hash),
        ):
            if self.enforce_builds.value and own and other and own != other:
                return (
                    f"{name} {ours.version} is the same version on both ends but a different {what} "
                    f"(theirs {other}, this end {own})."
                )
        return ""

    @postfix(ZNet.rpc_peer_info)
    def push_config(self, call: Call) -> None:
        """A postfix runs after a refusal too, so refused players also get this."""
        if not self.game.is_server or not self.enforce_config.value:
            return
        rows = [
            (guid, name, entry.text)
            for guid, registered in self._registered.items()
            for name, entry in registered.synced().items()
        ]
        package = ZPackage()
        package.write_int(len(rows))
        for row in rows:
            for text in row:
                package.write_string(text)
        call.rpc.invoke(CONFIG, package)

    def _receive_config(self, rpc: ZRpc, package: ZPackage) -> None:
        """Each change is saved as usual, so the host's values are in the file until the restore."""
        if not self.enforce_config.value:
            return
        entries = {
            (guid, name): entry
            for guid, each in self._registered.items()
            for name, entry in each.synced().items()
        }
        with saving_once(entries.values()):
            for _ in range(package.read_int()):
                guid, name, text = (package.read_string() for _ in range(3))
                if entry := entries.get((guid, name)):
                    self._own.remember(entry)
                    self._imposed.pop(entry, None)
                    entry.text = text
                    self._imposed[entry] = entry.value

    def _snap_back(self, entry: Setting) -> None:
        if entry in self._imposed:
            self.game.call_as(self.id, setattr, entry, "value", self._imposed[entry])

    @postfix(ZNet.shutdown)
    def restore_config(self, call: Call) -> None:
        self._imposed.clear()
        self._manifests.clear()
        self._own.restore()
