"""N04: a character is uploaded as the player logs out, and the socket closes first."""

from zdolab.game import Call, ConnectionStatus, Game, ZNet, ZPackage, ZRpc
from zdolab.mods import Mod, postfix, prefix

PROFILE_BYTES = 300_000


class ProfileUpload(Mod):
    """Keeps characters on the server. It hands one to the socket just before the game closes that."""

    name = "ProfileUpload"
    variant = "buggy"

    @postfix(ZNet.on_new_connection)
    def listen(self, call: Call) -> None:
        call.peer.rpc.register("Profile", self.store, ZPackage)

    def store(self, rpc: ZRpc, profile: ZPackage) -> None:
        self.game.log.info(f"Stored the profile of {rpc.peer.player_name}")
        rpc.invoke("ProfileStored")

    @prefix(ZNet.shutdown)
    def on_shutdown(self, call: Call) -> None:
        self.upload()

    def upload(self) -> None:
        if server := self.game.znet.get_server_rpc():
            server.invoke("Profile", ZPackage(bytes(PROFILE_BYTES)))


class ProfileUploadFixed(ProfileUpload):
    """Holds the logout back until the server has answered."""

    variant = "fixed"
    stored = False

    @postfix(ZNet.on_new_connection)
    def await_answer(self, call: Call) -> None:
        self.stored = False
        call.peer.rpc.register("ProfileStored", self.go_on)

    def go_on(self, rpc: ZRpc) -> None:
        self.stored = True
        self.game.logout()

    @prefix(Game.logout)
    def hold(self, call: Call) -> bool:
        if self.stored or self.game.is_server or self.game.connection_status != ConnectionStatus.CONNECTED:
            return True
        self.upload()
        return False

    def on_shutdown(self, call: Call) -> None:
        pass
