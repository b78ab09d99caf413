"""N03: a server mod that answers `!roll` in chat, by writing the game's own `Say` message itself."""

from zdolab.game import EVERYBODY, TalkerType, UserInfo, ZPackage, ZRoutedRpc
from zdolab.mods import Mod, postfix


class Dice(Mod):
    """Players need nothing installed: the answer comes from the roller's own character."""

    name = "Dice"
    variant = "fixed"

    def speaker(self):
        return UserInfo("Dice", "Steam_0")

    @postfix(ZRoutedRpc.route_rpc)
    def overhear(self, call):
        data = call.rpc_data
        if not self.game.is_server or data.method != "Say" or data.sender_peer_id == self.game.znet.uid:
            return
        said = ZPackage(data.parameters.get_array())
        said.read_int()
        UserInfo.deserialize(said)
        if said.read_string() == "!roll":
            answer = (int(TalkerType.NORMAL), self.speaker(), f"rolled {self.random.randint(1, 6)}")
            self.game.routed_rpc.invoke_on(EVERYBODY, data.target_zdo, "Say", *answer)


class DiceBuggy(Dice):
    """Written before the game's message gained the speaker's account id."""

    variant = "buggy"

    def speaker(self):
        return "Dice"
