"""A labelled object lies in a dedicated server's own area, which the sources place differently."""

from harness.detectors.looking import SERVER
from peers.game import ZDOID
from peers.game.detector import Detector


class ServerArea(Detector):
    kind = "server-area"

    def settled(self) -> None:
        server = self.game_of(SERVER)
        if server is None or server.role != "dedicated" or server.znet.area.centre != (0, 0):
            return
        for uid, label in self.names.labels.items():
            zdo = server.zdo_man.objects.get(ZDOID(*uid))
            if zdo and zdo.sector in server.znet.area.near:
                self.note(
                    label,
                    f"{label} is near the origin, so the dedicated server builds it and may own it. Some "
                    "sources put that server far outside the world, where it would do neither. Move the "
                    "object, or also run with the server's reference_position at [1000000, 1000000].",
                )

    finish = settled
