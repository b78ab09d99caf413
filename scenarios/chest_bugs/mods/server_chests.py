"""F05: chests that a dedicated server owns never answer."""

from zdolab.game import ZDO, ZDOID, Call, Container, Coroutine, Inventory, ItemDrop, Long, ZNetView
from zdolab.mods import Mod, postfix, prefix, probe, verb

CHEST = "piece_chest_wood"
PATIENCE_SECONDS = 5


class ServerChests(Mod):
    """Keeps chests on the server, and listens for requests on their instances."""

    name = "ServerChests"
    variant = "buggy"
    answered = 0

    def on_world_start(self) -> None:
        self.game.routed_rpc.register("ServerChests_Reply", self.receive, int)

    @prefix(ZDO.set_owner)
    def keep_chests(self, call: Call) -> None:
        game = self.game
        if game.role == "dedicated" and game.zdo_man.in_ownership_pass and call.instance.prefab_name == CHEST:
            call.uid = game.znet.uid

    @postfix(Container.awake)
    def listen(self, call: Call) -> None:
        """A dedicated server builds no chest, so this never runs there."""
        zdo = call.instance.zdo
        call.instance.nview.register("ServerChests_Take", lambda sender: self.serve(sender, zdo.uid))

    @verb
    def withdraw(self, chest: Container) -> None:
        """Ask a chest's owner for one wood."""
        if self.game.player:
            self.ask(chest)

    def ask(self, chest: Container) -> None:
        chest.nview.invoke_rpc("ServerChests_Take")

    def serve(self, sender: Long, uid: ZDOID) -> None:
        zdo, contents, count = self.game.zdo_man.get_zdo(uid), Inventory(self.game), 0
        if zdo and zdo.is_owner():
            contents.load(Container.read_items(zdo))
            if count := min(1, contents.count_items("Wood")):
                contents.remove_item("Wood", count)
                Container.write_items(zdo, contents.save())
                if zdo.instance and (chest := zdo.instance.get_component(Container)):
                    chest.load()
        self.game.routed_rpc.invoke_routed_rpc(sender, "ServerChests_Reply", count)

    def receive(self, sender: Long, count: int) -> None:
        self.answered += 1
        if (player := self.game.player) and not player.inventory.add_item("Wood", count):
            ItemDrop.drop_item(self.game, "Wood", count, player.position)

    @probe
    def replies(self) -> int:
        return self.answered


class ServerChestsFixed(ServerChests):
    """Names the chest in a global call. The game's own calls need an instance, so it lends the chest out."""

    variant = "fixed"

    def on_world_start(self) -> None:
        super().on_world_start()
        self.game.routed_rpc.register("ServerChests_TakeFrom", self.serve, ZDOID)
        self.game.routed_rpc.register("ServerChests_Borrow", self.lend, ZDOID)

    def ask(self, chest: Container) -> None:
        routed = self.game.routed_rpc
        owner = chest.zdo.owner or routed.get_server_peer_id()
        routed.invoke_routed_rpc(owner, "ServerChests_TakeFrom", chest.zdo.uid)

    def is_dedicated_server(self, session: int) -> bool:
        game = self.game
        has_body = any(player.character_id.user_id == session for player in game.znet.get_player_list())
        return not game.is_server and session == game.routed_rpc.get_server_peer_id() and not has_body

    @prefix(ZNetView.invoke_rpc_on)
    def borrow_first(self, call: Call) -> bool:
        view = call.instance
        if view.prefab.name != CHEST or not self.is_dedicated_server(call.target_id):
            return True
        self.game.routed_rpc.invoke_on_server("ServerChests_Borrow", view.zdo.uid)
        self.start_coroutine(self.call_once_lent(view, call.target_id, call.args[1:]))
        return False

    def lend(self, sender: Long, uid: ZDOID) -> None:
        if (zdo := self.game.zdo_man.get_zdo(uid)) and zdo.is_owner():
            zdo.set_owner(sender)

    def call_once_lent(self, view: ZNetView, server: int, arguments: list) -> Coroutine:
        deadline = self.game.time + PATIENCE_SECONDS
        yield lambda: view.zdo.owner != server or self.game.time > deadline
        if view.is_valid() and view.zdo.owner != server:
            if view.is_owner():
                view.get_component(Container).load()
            view.invoke_rpc(*arguments)
