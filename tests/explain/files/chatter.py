"""A mod that sends, writes and logs whatever a test tells it to."""

from zdolab.game import ZDOID, Long, Quaternion, Vector3, ZPackage
from zdolab.mods import Mod, verb


class Chatter(Mod):
    def awake(self):
        self.config.bind("General", "Motto", "skål", "Any text.")

    @verb
    def say(self, text: str):
        self.log.warning(text)
        self.game.routed_rpc.invoke_routed_rpc(0, text)
        self.game.player.zdo.set(text, text)

    @verb
    def fill(self, size: int):
        """Every kind of value in one record, with enough ints to need a two-byte count."""
        zdo = self.game.player.zdo
        for index, value in enumerate([1.5, Vector3(1, 2, 3), Quaternion(), Long(2**40), "Ägir", "", b""]):
            zdo.set(f"value{index}", value)
        for index in range(130):
            zdo.set(f"int{index}", index)
        zdo.set("blob", bytes(size))
        zdo.set_traits(rotation=Vector3(0, 90, 0), connection=(1, ZDOID(7, 7)))

    @verb
    def babble(self):
        """Arguments that fit none of the game's layouts, under a name that the game has."""
        self.game.znet.get_server_peer().rpc.invoke("NetTime", True)
        self.game.routed_rpc.invoke_routed_rpc(0, "Chatter_Big", ZPackage(bytes(5000)))
