"""TeleportWorld, and the members of Game and ZDOMan that pair portals."""

from harness.dotnet.faces import ASSIGN, declare, extend
from peers.game import Game, ZDOMan
from peers.game.buildings import Portals, TeleportWorld
from peers.game.buildings.portals import CONNECT_SECONDS
from peers.game.buildings.teleport_world import TeleportWorldTrigger


def _game(portals: Portals) -> Game:
    return portals.game


portal = declare("class TeleportWorld : MonoBehaviour", TeleportWorld)
portal.field("ZNetView m_nview", lambda portal: portal.nview)
portal.field("float m_activationRange", lambda portal: portal.activation_range, ASSIGN)
portal.field("float m_exitDistance", lambda portal: portal.exit_distance, ASSIGN)
portal.field("bool m_allowAllItems", lambda portal: portal.allow_all_items, ASSIGN)
portal.field("bool m_hadTarget", lambda portal: portal.had_target, ASSIGN)
portal.method("void Awake()", TeleportWorld.awake)
portal.method("void UpdatePortal()", TeleportWorld.update_portal)
portal.method("bool HaveTarget()", TeleportWorld.have_target)
portal.method("bool TargetFound()", TeleportWorld.target_found)
portal.method("bool Interact(Humanoid human, bool hold, bool alt)", TeleportWorld.interact)
portal.method("bool UseItem(Humanoid user, ItemDrop.ItemData item)", TeleportWorld.use_item)
portal.method("string GetText()", TeleportWorld.get_text)
portal.method("void SetText(string text)", TeleportWorld.set_text)
portal.method("void Teleport(Player player)", TeleportWorld.teleport)
portal.method("void RPC_SetTag(long sender, string tag, string authorId)", TeleportWorld.rpc_set_tag)
portal.method("void RPC_SetConnected(long sender, ZDOID portalID)", TeleportWorld.rpc_set_connected)

trigger = declare("class TeleportWorldTrigger : MonoBehaviour", TeleportWorldTrigger)
trigger.field("TeleportWorld m_teleportWorld", lambda trigger: trigger.nview.get_component(TeleportWorld))
trigger.hook("void OnTriggerEnter(Collider colliderIn)", TeleportWorldTrigger.on_trigger_enter, takes="_")

game = extend("Game", Game)
game.property(
    "List<int> PortalPrefabHash",
    lambda game: sorted(game.zdo_man.portal_prefabs),
    lambda game, hashes: setattr(game.zdo_man, "portal_prefabs", set(hashes)),
)
game.property("internal float PortalRoundSeconds", lambda game: CONNECT_SECONDS)
game.method("internal void StopConnectingPortals()", lambda game: game.portals.stop_connecting())
game.method(
    "void ConnectPortals()",
    lambda game: game.portals.connect_portals(),
    point=Portals.connect_portals,
    instance=_game,
)
game.method(
    "ZDO FindRandomUnconnectedPortal(List<ZDO> portals, ZDO skip, string tag)",
    lambda game, portals, skip, tag: game.portals.find_random_unconnected_portal(portals, skip, tag),
    point=Portals.find_random_unconnected_portal,
    instance=_game,
)
game.method(
    "void SetConnection(ZDO portal, ZDOID connection, bool forceImmediateConnection = false)",
    lambda game, portal, connection, force: game.portals.set_connection(portal, connection, force),
    point=Portals.set_connection,
    instance=_game,
)
game.method(
    "void RPC_SetConnection(long sender, ZDOID portalID, ZDOID connectionID)",
    lambda game, sender, portal, target: game.portals.rpc_set_connection(sender, portal, target),
    point=Portals.rpc_set_connection,
    instance=_game,
)

manager = extend("ZDOMan", ZDOMan)
manager.field(
    "List<ZDO> m_portalObjects",
    lambda manager: list(manager.portals.values()),
    lambda manager, portals: setattr(manager, "portals", {each.uid: each for each in portals}),
)
manager.method(
    "List<ZDO> GetPortals()",
    lambda manager: manager.game.portals.get_portals(),
    point=Portals.get_portals,
    instance=lambda portals: portals.game.zdo_man,
)
