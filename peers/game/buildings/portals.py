"""The part of `Game` that pairs portals by their tags. Only the server does it."""

from typing import TYPE_CHECKING

from peers.game.basics.hashing import stable_hash
from peers.game.basics.values import NO_ID, ZDOID
from peers.game.netcode.zdo import ZDO
from peers.runtime.patching import patchable_as

if TYPE_CHECKING:
    from peers.game.game import Game

PORTAL = 1
"""The kind of a portal's connection."""
PORTAL_PREFABS = ("portal_wood", "portal_stone")
CONNECT_SECONDS = 5.0
game_method = patchable_as("Game")


def target_of(portal: ZDO) -> ZDOID:
    return portal.get_connection_zdoid(PORTAL)


class Portals:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._connecting: dict[ZDOID, ZDOID] = {}
        """The links that the last round asked for."""
        game.zdo_man.portal_prefabs.update(map(stable_hash, PORTAL_PREFABS))
        game.routed_rpc.register("RPC_SetConnection", self.rpc_set_connection, ZDOID, ZDOID)
        self._rounds = (
            game.session.invoke_repeating(self.connect_portals, 0, CONNECT_SECONDS)
            if game.is_server
            else None
        )

    def stop_connecting(self) -> None:
        """End the rounds, for a mod that runs its own."""
        if self._rounds:
            self._rounds.cancel()

    @patchable_as("ZDOMan")
    def get_portals(self) -> list[ZDO]:
        return list(self.game.zdo_man.portals.values())

    @game_method
    def connect_portals(self) -> None:
        self._force_overdue_links()
        portals, get_zdo = self.get_portals(), self.game.zdo_man.get_zdo
        for portal in filter(target_of, portals):
            target = get_zdo(target_of(portal))
            if target is None or target.get_string("tag") != portal.get_string("tag"):
                self.set_connection(portal, NO_ID)
        for portal in filter(self._is_free, portals):
            if other := self.find_random_unconnected_portal(portals, portal, portal.get_string("tag")):
                for one, two in ((portal, other), (other, portal)):
                    self._connecting[one.uid] = two.uid
                    self.set_connection(one, two.uid)

    def _is_free(self, portal: ZDO) -> bool:
        return not target_of(portal) and portal.uid not in self._connecting

    def _force_overdue_links(self) -> None:
        """An owner has had one round in which to make its link."""
        asked, self._connecting = self._connecting, {}
        get_zdo = self.game.zdo_man.get_zdo
        for uid, target in asked.items():
            wanted = target if get_zdo(target) else NO_ID
            if (portal := get_zdo(uid)) and target_of(portal) != wanted:
                self.set_connection(portal, wanted, True)

    @game_method
    def find_random_unconnected_portal(self, portals: list[ZDO], skip: ZDO, tag: str) -> ZDO | None:
        free = [each for each in portals if each.get_string("tag") == tag and each is not skip]
        free = list(filter(self._is_free, free))
        return self.game.machine.random_stream("portals").choice(free) if free else None

    @game_method
    def set_connection(self, portal: ZDO, connection: ZDOID, force: bool = False) -> None:
        """A connected owner is asked to. Otherwise the server takes the portal and does it."""
        game = self.game
        if force or not portal.owner or game.znet.get_peer(portal.owner) is None:
            self._link(portal, connection)
        else:
            game.routed_rpc.invoke_routed_rpc(portal.owner, "RPC_SetConnection", portal.uid, connection)

    @game_method
    def rpc_set_connection(self, sender: int, portal_id: ZDOID, connection_id: ZDOID) -> None:
        if portal := self.game.zdo_man.get_zdo(portal_id):
            self._link(portal, connection_id)

    def _link(self, portal: ZDO, target: ZDOID) -> None:
        portal.set_owner(portal.manager.session_id)
        portal.set_connection(PORTAL, target)
        portal.manager.force_send_zdo(portal.uid)
