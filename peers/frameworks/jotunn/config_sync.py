"""Jotunn's sync of admin-only settings and of admin status."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from pathlib import PurePosixPath

from peers.frameworks.bepinex.config import ConfigFile
from peers.frameworks.bepinex.mod import Mod
from peers.frameworks.borrowed_config import OwnValues, Setting, saving_once, set_locked
from peers.frameworks.harmony import postfix, prefix
from peers.frameworks.join_hold import JoinHold
from peers.frameworks.jotunn.custom_rpc import CustomRPC
from peers.frameworks.jotunn.mod_list import dependents
from peers.game import Call, Coroutine, Game, Long, ZNet, ZNetPeer, ZPackage
from peers.runtime.process import Log

ADMIN_POLL_SECONDS = 5.0
_INITIAL = 64
Address = tuple[str, str, str]
"""File name, section and key."""


class SynchronizationMode(IntEnum):
    """Assign one to a mod class's `synchronization_mode`."""

    ALWAYS = 0
    IF_ON_SERVER = 1
    """Leave the player's values alone on a server that lacks the mod."""


def _address(entry: Setting) -> Address:
    return PurePosixPath(entry.file.path).name, entry.section, entry.key


def _pack(entries: list[Setting], flags: int = 0) -> ZPackage:
    package = ZPackage(bytes([flags]))
    package.write_int(len(entries))
    for entry in entries:
        for text in (*_address(entry), entry.text):
            package.write_string(text)
    return package


class SynchronizationManager:
    def __init__(self, jotunn: Mod) -> None:
        self.game = jotunn.game
        self.player_is_admin = True
        self.on_synchronized: list[Callable[[bool], object]] = []
        self.on_admin_status_changed: list[Callable[[], object]] = []
        self.on_syncing: list[Callable[[], object]] = []
        self.updated_mods: list[str] = []
        """The GUIDs of the mods whose settings the last sync held."""
        self.custom_files: dict[ConfigFile, Mod] = {}
        """Files to sync besides each mod's main one."""
        self._jotunn = jotunn
        self._log = Log(self.game, "Jotunn.Managers.SynchronizationManager")
        self._config_rpc = CustomRPC(jotunn, "ConfigSync", on_server=self._take_edit, on_client=self._apply)
        self._admin_rpc = CustomRPC(jotunn, "AdminStatus", on_client=self._take_admin_status)
        self.initial_packages: list[tuple[CustomRPC, Callable[[ZNetPeer], ZPackage | None]]] = [
            (self._admin_rpc, self._admin_status),
            (self._config_rpc, lambda peer: _pack(self._synced(), _INITIAL)),
        ]
        self._own = OwnValues()
        self._own_texts: dict[Setting, str] = {}
        self._last_synced: dict[Setting, str] = {}
        self._told_admin: dict[Long, bool] = {}

    def _synced(self, mods: Iterable[Mod] | None = None) -> list[Setting]:
        mods = dependents(self.game) if mods is None else mods
        files = [file for mod in mods for file in self._files_of(mod)]
        return [entry for file in files for entry in file.entries.values() if entry.admin_only]

    def _files_of(self, mod: Mod) -> list[ConfigFile]:
        return [mod.config, *(file for file, owner in self.custom_files.items() if owner is mod)]

    @postfix(Game.start)
    def enter_world(self, call: Call) -> None:
        mods = dependents(self.game)
        for file in (file for mod in mods for file in self._files_of(mod)):
            if self._file_reloaded not in file.reloaded:
                file.reloaded.append(self._file_reloaded)
        if self.game.is_server:
            self.game.session.invoke_repeating(self._poll_admins, ADMIN_POLL_SECONDS, ADMIN_POLL_SECONDS)
        else:
            self.player_is_admin = False
            always = self._synced(mod for mod in mods if not getattr(mod, "synchronization_mode", 0))
            with saving_once(always):
                for entry in always:
                    self._borrow(entry)
                    entry.value = entry.default
        self._last_synced = {entry: entry.text for entry in self._synced(mods)}

    def _borrow(self, entry: Setting) -> None:
        self._own.remember(entry)
        entry.own_text = self._own_texts.setdefault(entry, entry.text)
        set_locked(entry, not self.player_is_admin)

    @postfix(Game.show_menu)
    def leave_world(self, call: Call) -> None:
        self.player_is_admin = True
        self._own_texts.clear()
        self._told_admin.clear()
        self._own.restore()

    @prefix(ZNet.rpc_peer_info)
    def hold_join(self, call: Call) -> None:
        call.state = JoinHold(call.rpc) if self.game.is_server else None

    @postfix(ZNet.rpc_peer_info)
    def greet(self, call: Call) -> None:
        if call.state and call.rpc.peer.is_ready():
            self.game.session.start_coroutine(self._send_initial_data(call.rpc.peer, call.state))
        elif call.state:
            self._log.info("Peer has disconnected. Skipping initial data send.")
            call.state.release()

    def _send_initial_data(self, peer: ZNetPeer, hold: JoinHold) -> Coroutine:
        self._log.info(f"Sending initial data to peer #{peer.uid}")
        for rpc, make_package in self.initial_packages:
            if (package := make_package(peer)) and len(package):
                yield from rpc.send_to_peers([peer], package)
        hold.release()

    def _is_admin(self, peer: ZNetPeer) -> bool:
        return self.game.znet.is_admin(peer.socket.get_host_name())

    def _admin_status(self, peer: ZNetPeer) -> ZPackage:
        self._told_admin[peer.uid] = is_admin = self._is_admin(peer)
        return ZPackage(bytes([is_admin]))

    def _poll_admins(self) -> None:
        for peer in self.game.znet.get_connected_peers():
            if self._told_admin.get(peer.uid) != self._is_admin(peer):
                self._admin_rpc.send_package(peer.uid, self._admin_status(peer))

    def _take_admin_status(self, sender: Long, package: ZPackage) -> None:
        self.player_is_admin = package.read_bool()
        self._log.info(
            f"Received admin status from server: {'Admin' if self.player_is_admin else 'No Admin'}"
        )
        for entry in self._own:
            set_locked(entry, not self.player_is_admin)
        for listener in self.on_admin_status_changed:
            listener()

    def _file_reloaded(self) -> None:
        for entry, text in self._own_texts.items():  # a reload skips them
            entry.own_text = text
        self.game.call_as(self._jotunn.id, self.send_changes)

    @postfix(Game.close_config_window)
    def send_changes(self, call: Call | None = None) -> None:
        if not self.game.in_world:
            return
        shared = self._synced() if self.game.is_server else list(self._own)
        if changed := [entry for entry in shared if self._last_synced.get(entry) != entry.text]:
            self._last_synced |= {entry: entry.text for entry in changed}
            self._send(_pack(changed))
            if not self.game.is_server:  # its own edit will not come back to it
                self._announce_start()
                self._announce(changed, initial=False)

    def _send(self, package: ZPackage, except_to: int = 0) -> None:
        peers = [peer for peer in self.game.znet.get_connected_peers() if peer.uid != except_to]
        self.game.session.start_coroutine(self._config_rpc.send_to_peers(peers, package))

    def _take_edit(self, sender: Long, package: ZPackage) -> None:
        if (peer := self.game.znet.get_peer(sender)) and self._is_admin(peer):
            self._apply(sender, package)
            self._send(package, except_to=sender)

    def _apply(self, sender: Long, package: ZPackage) -> None:
        entries, text = {_address(entry): entry for entry in self._synced()}, package.read_string
        initial = bool(package.read_byte() & _INITIAL)
        taken = []
        self._announce_start()
        with saving_once(entries.values()):
            for _ in range(package.read_int()):
                address, value = (text(), text(), text()), text()
                if entry := entries.get(address):
                    if not self.game.is_server:
                        self._borrow(entry)
                    entry.text = value
                    taken.append(entry)
                    self._last_synced[entry] = entry.text
                else:
                    self._log.warning("Did not find the synced setting {1}.{2} in {0}".format(*address))
        self._announce(taken, initial)

    def _announce_start(self) -> None:
        for listener in self.on_syncing:
            listener()

    def _announce(self, entries: list[Setting], initial: bool) -> None:
        files = {entry.file for entry in entries}
        mods = dependents(self.game)
        self.updated_mods = [mod.guid for mod in mods if not files.isdisjoint(self._files_of(mod))]
        for listener in self.on_synchronized:
            self.game.guarded("", "OnConfigurationSynchronized", listener, initial)
