"""F17: a server mod that saves bandwidth by relaying players' broadcasts only to those nearby."""

from zdolab.game import EVERYBODY, RoutedRPCData, ZNetView, ZPackage, ZRoutedRpc
from zdolab.mods import Mod, prefix, verb

RANGE_METRES = 500
PIECES = ("wood_wall", "wood_floor")


class NearCast(Mod):
    """Limits only calls on an object, which a distant player has no instance to handle."""

    name = "NearCast"
    variant = "fixed"

    def origin_of(self, data: RoutedRPCData):
        """Where a broadcast matters, or None if it does everywhere."""
        zdo = self.game.zdo_man.get_zdo(data.target_zdo)
        return zdo.position if zdo else None

    @prefix(ZRoutedRpc.route_rpc)
    def relay_nearby(self, call):
        data = call.rpc_data
        is_relayed = self.game.is_server and data.target_peer_id == EVERYBODY
        if not is_relayed or (origin := self.origin_of(data)) is None:
            return True
        package = ZPackage()
        data.serialize(package)
        for peer in self.game.znet.get_connected_peers():
            if peer.uid != data.sender_peer_id and peer.ref_pos.distance(origin) <= RANGE_METRES:
                peer.rpc.invoke("RoutedRPC", package)
        return False

    @verb
    def demolish(self, piece: ZNetView):
        """Destroy a wall or a floor, if this peer owns it."""
        if piece.is_owner() and piece.prefab.name in PIECES:
            piece.destroy()


class NearCastBuggy(NearCast):
    """Limits every broadcast of a player's, destroy notices too."""

    variant = "buggy"

    def origin_of(self, data: RoutedRPCData):
        sender = self.game.znet.get_peer(data.sender_peer_id)
        return sender.ref_pos if sender else None
