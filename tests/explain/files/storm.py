"""A mod that makes many events of every kind that the report keeps, cheaply."""

from zdolab.mods import Mod, verb


class Storm(Mod):
    def on_world_start(self):
        self.game.routed_rpc.register("Storm_Gust", lambda sender: None)

    @verb
    def rage(self):
        self.gusts = 0
        self.invoke_repeating(self.gust, 0, 0.1)

    def gust(self):
        self.gusts += 1
        for _ in range(8):
            self.game.routed_rpc.invoke_on_server("Storm_Gust")
        self.game.player.zdo.set("gusts", self.gusts)
        for index in range(280):
            self.log.info(f"gust {self.gusts} blows {index} <leaves> about")
