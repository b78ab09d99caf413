"""F15: a performance mod that replaces the ownership pass, to spread handoffs over time."""

from zdolab.game import ZDO, Character, ZDOMan, area_around, zone_of
from zdolab.mods import Mod, prefix, probe

MOVES_A_PASS = 4
NEARER_BY_METRES = 30


class CalmPass(Mod):
    """Gives abandoned objects an owner at once, and rations only a creature's move to a nearer player."""

    name = "CalmPass"
    variant = "fixed"
    rations_everything = False

    def players(self):
        znet = self.game.znet
        remote = [(peer.uid, peer.ref_pos) for peer in znet.get_connected_peers()]
        return [(znet.uid, znet.reference_position), *remote]

    def records_around(self, position):
        records = []
        area = area_around(zone_of(position), self.game.znet.simulation_distance)
        self.game.zdo_man.find_sector_objects(area, records)
        return [zdo for zdo in records if zdo.persistent]

    def reaches(self, position, zdo: ZDO):
        return self.game.znet_scene.in_active_area(zdo.position, zone_of(position))

    def is_better_placed(self, position, owner_position, zdo: ZDO):
        prefab = self.game.znet_scene.get_prefab(zdo.prefab)
        gain = zdo.position.distance(owner_position) - zdo.position.distance(position)
        return prefab is not None and prefab.has(Character) and gain > NEARER_BY_METRES

    @prefix(ZDOMan.release_zdos)
    def run_pass(self, call):
        positions, moves_left = dict(self.players()), MOVES_A_PASS
        for uid, position in positions.items():
            for zdo in self.records_around(position):
                if not self.reaches(position, zdo):
                    if zdo.owner == uid:
                        zdo.set_owner(0)
                    continue
                abandoned = zdo.owner not in positions or not self.reaches(positions[zdo.owner], zdo)
                if abandoned and not self.rations_everything:
                    zdo.set_owner(uid)
                elif moves_left and (abandoned or self.is_better_placed(position, positions[zdo.owner], zdo)):
                    moves_left -= 1
                    zdo.set_owner(uid)
        return False

    @probe
    def unowned(self) -> int:
        """How many objects within some player's reach have no owner."""
        return len(
            {
                zdo.uid
                for _, position in self.players()[1:]
                for zdo in self.records_around(position)
                if self.reaches(position, zdo) and not zdo.has_owner()
            }
        )


class CalmPassBuggy(CalmPass):
    """Rations every assignment, even of what nobody owns."""

    variant = "buggy"
    rations_everything = True
