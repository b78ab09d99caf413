"""ServerSync's ConfigSync: settings and custom values that everyone shares."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from typing import Any, Generic, TypeVar

from peers.frameworks.bepinex.cfg_values import read_value, spell
from peers.frameworks.bepinex.config import ConfigEntry, ConfigFile
from peers.frameworks.bepinex.mod import Mod
from peers.frameworks.borrowed_config import OwnValues, Setting, saving_once, set_locked
from peers.frameworks.bulk_transfer import BulkTransfer
from peers.frameworks.harmony import postfix, prefix
from peers.frameworks.join_hold import JoinHold
from peers.frameworks.server_sync import values
from peers.frameworks.server_sync.version_check import VersionCheck
from peers.game import EVERYBODY, Call, Coroutine, Long, ZNet, ZNetPeer, ZPackage, ZRpc

T = TypeVar("T")
ADMIN_POLL_SECONDS = 30.0
INTERNAL = "Internal"
Item = tuple[str, str, Any]


class CustomSyncedValue(Generic[T]):
    """A shared value that is in no file: a bool, int, float, str, bytes, list of str, Vector3 or enum."""

    def __init__(self, sync: "ConfigSync", identifier: str, value: T) -> None:
        self.kind = type(value)
        values.dotnet_name(self.kind)
        self.identifier = identifier
        self.changed: list[Callable[[], object]] = [
            lambda: sync._broadcast(INTERNAL, identifier, self._value)
        ]
        self._value = value
        sync._custom[identifier] = self

    @property
    def value(self) -> T:
        """Assigning sends it to everyone, on the same terms as a setting."""
        return self._value

    @value.setter
    def value(self, value: Any) -> None:
        value = float(value) if self.kind is float and type(value) is int else value
        if type(value) is not self.kind:  # every receiver would skip it
            raise TypeError(f"{self.identifier} holds a {self.kind.__name__}, and cannot be {value!r}")
        self._value = value
        for listener in self.changed:
            listener()


class ConfigSync:
    """Make it in `awake`. It includes a `VersionCheck` with the same arguments."""

    def __init__(
        self,
        mod: Mod,
        name: str | None = None,
        *,
        display_name: str | None = None,
        current: str | None = None,
        minimum: str | None = None,
        required: bool = False,
    ) -> None:
        self._check = VersionCheck(
            mod, name, display_name=display_name, current=current, minimum=minimum, required=required
        )
        self.is_source_of_truth = True
        """False while this peer holds a server's values."""
        self._game = mod.game
        self._mod_id = mod.id
        self._rpc_name = f"{self._check.name} ConfigSync"
        self._transfer = BulkTransfer(self._game, self._rpc_name, self._deliver, self._game.log.warning)
        self._entries: dict[tuple[str, str], Setting] = {}
        self._custom: dict[str, CustomSyncedValue[Any]] = {}
        self._lock: Setting | None = None
        self._lock_exempt = False
        self._applying = False
        self._own = OwnValues()
        self._own_custom: dict[str, Any] = {}
        self._holds: dict[ZRpc, JoinHold] = {}
        self._told_admin: dict[Long, bool] = {}
        mod.patch_all(self)

    def add_config_entry(self, entry: ConfigEntry[T]) -> ConfigEntry[T]:
        """Share a setting. Those never added stay local."""
        if (entry.section, entry.key) not in self._entries:
            self._entries[entry.section, entry.key] = entry
            entry.changed.append(self._setting_changed)
        if self._file_reloaded not in entry.file.reloaded:
            entry.file.reloaded.append(self._file_reloaded)
        return entry

    def add_locking_config_entry(self, entry: ConfigEntry[T]) -> ConfigEntry[T]:
        """Share the switch that, while on, lets only admins edit. With none, anyone's edit counts."""
        if self._lock:
            raise ValueError(f"{self._check.name} already has the locking entry {self._lock.name}")
        self._lock = self.add_config_entry(entry)
        return entry

    @property
    def is_locked(self) -> bool:
        """Whether the lock is on, and this player is not exempt."""
        value = self._lock.value if self._lock else False
        return bool(value.value if isinstance(value, Enum) else value) and not self._lock_exempt

    @property
    def is_admin(self) -> bool:
        return self._lock_exempt or self.is_source_of_truth

    @postfix(ZNet.awake)
    def _enter_world(self, call: Call) -> None:
        self._game.routed_rpc.register(self._rpc_name, self._receive_from_player, ZPackage)
        if self._game.is_server:
            self._game.session.invoke_repeating(self._poll_admins, ADMIN_POLL_SECONDS, ADMIN_POLL_SECONDS)

    @postfix(ZNet.on_new_connection)
    def _listen(self, call: Call) -> None:
        if not self._game.is_server:
            call.peer.rpc.register(self._rpc_name, lambda rpc, message: self._receive(0, message), ZPackage)

    @prefix(ZNet.rpc_peer_info)
    def _hold_join(self, call: Call) -> None:
        if self._game.is_server:
            self._holds[call.rpc] = JoinHold(call.rpc)

    @postfix(ZNet.rpc_peer_info)
    def _greet(self, call: Call) -> None:
        if hold := self._holds.pop(call.rpc, None):
            self._game.session.start_coroutine(self._send_everything(call.rpc.peer, hold))

    def _send_everything(self, peer: ZNetPeer, hold: JoinHold) -> Coroutine:
        items: list[Item] = [(INTERNAL, "serverversion", self._check.current), self._exemption(peer)]
        items += [(INTERNAL, identifier, each.value) for identifier, each in self._custom.items()]
        items += [(entry.section, entry.key, entry.value) for entry in self._entries.values()]
        yield from self._transfer.send([peer], values.pack(items, partial=False))
        hold.release()

    def _is_listed_admin(self, peer: ZNetPeer) -> bool:
        return self._game.znet.is_admin(peer.socket.get_host_name())

    def _exemption(self, peer: ZNetPeer) -> Item:
        self._told_admin[peer.uid] = is_admin = self._is_listed_admin(peer)
        return INTERNAL, "lockexempt", is_admin

    def _poll_admins(self) -> None:
        for peer in self._game.znet.get_connected_peers():
            if self._told_admin.get(peer.uid) != self._is_listed_admin(peer):
                self._send([peer], self._exemption(peer))

    def _setting_changed(self, entry: Setting) -> None:
        if self._applying:
            return
        self._broadcast(entry.section, entry.key, entry.value)
        if entry in self._own:
            self._refresh_locks()
            entry.file.save()

    def _broadcast(self, *item: Any) -> None:
        game = self._game
        if game.in_world and not self._applying and (game.is_server or not self.is_locked):
            game.call_as(self._mod_id, self._send, game.znet.get_connected_peers(), item)

    def _send(self, peers: list[ZNetPeer], item: Item) -> None:
        self._game.session.start_coroutine(self._transfer.send(peers, values.pack([item], partial=True)))

    def _deliver(self, peer: ZNetPeer, message: ZPackage) -> None:
        if self._game.is_server:
            peer.rpc.invoke(self._rpc_name, message)
        else:
            self._game.routed_rpc.invoke_routed_rpc(EVERYBODY, self._rpc_name, message)

    def _receive_from_player(self, sender: Long, message: ZPackage) -> None:
        znet = self._game.znet
        if self._game.is_server and self.is_locked:
            peer = znet.get_peer(sender)
            if not peer or not self._is_listed_admin(peer):
                return
        if sender != znet.uid:
            self._receive(sender, message)

    def _receive(self, sender: int, message: ZPackage) -> None:
        if not (package := self._transfer.receive(sender, message)):
            return
        if not package.read_byte() & values.PARTIAL:
            self._give_back()
            self.is_source_of_truth = False
        settings, custom = self._read(package)
        with self._applying_quietly(), saving_once(self._entries.values()):
            for entry, value in settings.items():
                if not self._game.is_server:
                    self._own.remember(entry)
                entry.value = value
            for identifier, value in custom.items():
                if not self._game.is_server:
                    self._own_custom.setdefault(identifier, self._custom[identifier].value)
                self._custom[identifier].value = value
            self._refresh_locks()
        source = f"client {sender}" if sender else "the server"
        self._game.log.info(
            f"Received {len(settings)} configs and {len(custom)} custom values from {source} "
            f"for mod {self._check.display_name}"
        )

    def _read(self, package: ZPackage) -> tuple[dict[Setting, Any], dict[str, Any]]:
        settings: dict[Setting, Any] = {}
        custom: dict[str, Any] = {}
        for section, key, type_name, value in values.unpack(package):
            if section == INTERNAL and key in ("serverversion", "lockexempt"):
                self._lock_exempt = value if key == "lockexempt" else self._lock_exempt
                continue
            target = self._custom.get(key) if section == INTERNAL else self._entries.get((section, key))
            what = f"{section}.{key} for mod {self._check.display_name}"
            if target is None:
                self._game.log.warning(f"Received unknown config entry {what}")
            elif type_name != (expected := values.dotnet_name(target.kind)):
                self._game.log.warning(f"Got unexpected type {type_name} for {what}, expecting {expected}")
            elif isinstance(target, CustomSyncedValue):
                custom[key] = values.as_kind(value, target.kind)
            else:
                settings[target] = values.as_kind(value, target.kind)
        return settings, custom

    def _refresh_locks(self) -> None:
        """The shared value is saved for a player who may edit it; any other keeps their own in the file."""
        for entry, own in self._own.items():
            locked = self.is_locked or (entry is self._lock and not self._lock_exempt)
            set_locked(entry, locked)
            entry.own_text = spell(own) if locked else entry.text

    def _file_reloaded(self) -> None:
        """A reload changes only the remembered values."""
        for entry in self._own:
            try:
                self._own[entry] = read_value(entry.own_text or "", entry.kind)
            except ValueError:
                entry.file.warn(
                    f'Config value of setting "{entry.name}" could not be parsed and will be ignored.'
                )
        self._refresh_locks()

    @postfix(ZNet.shutdown)
    def _leave_world(self, call: Call) -> None:
        self._give_back()
        self.is_source_of_truth, self._lock_exempt = True, False
        self._told_admin.clear()

    def _give_back(self) -> None:
        """In memory only: a file that took the server's values keeps them."""
        files: dict[ConfigFile, bool] = {entry.file: entry.file.save_on_set for entry in self._own}
        with self._applying_quietly():
            for file in files:
                file.save_on_set = False
            try:
                self._own.restore()
            finally:
                for file, saved in files.items():
                    file.save_on_set = saved
            while self._own_custom:
                identifier, value = self._own_custom.popitem()
                self._custom[identifier].value = value

    @contextmanager
    def _applying_quietly(self) -> Iterator[None]:
        self._applying = True
        try:
            yield
        finally:
            self._applying = False
