"""F12: a ship is taken from the player who is using its hold."""

from zdolab.game import ZDOID, Call, Ship
from zdolab.mods import Mod, prefix

CHECK_SECONDS = 4


class ServerShips(Mod):
    """On the server: every 4 s, gives each ship to its helmsman, or else takes it."""

    name = "ServerShips"
    variant = "buggy"

    def on_world_start(self) -> None:
        if self.game.is_server:
            self.game.session.invoke_repeating(self.check_ships, CHECK_SECONDS, CHECK_SECONDS)

    @prefix(Ship.update_owner)
    def replace_games_rule(self, call: Call) -> bool:
        return not self.game.is_server

    def check_ships(self) -> None:
        for ship in self.game.znet_scene.components(Ship):
            if self.may_move(ship):
                helmsmen = [each for each in ship.players_aboard() if each.get_player_id() == ship.get_user()]
                ship.zdo.set_owner(helmsmen[0].zdo.owner if helmsmen else self.game.znet.uid)

    def may_move(self, ship: Ship) -> bool:
        return True


class ServerShipsFixed(ServerShips):
    """Leaves a ship alone while its hold is in use, or may be: InUse arrives later than the handoff."""

    variant = "fixed"

    def on_world_start(self) -> None:
        super().on_world_start()
        self.last_seen: dict[ZDOID, int] = {}

    def may_move(self, ship: Ship) -> bool:
        zdo = ship.zdo
        stood = self.last_seen.get(zdo.uid) == zdo.owner_revision
        self.last_seen[zdo.uid] = zdo.owner_revision
        return stood and not zdo.get_bool("InUse")
