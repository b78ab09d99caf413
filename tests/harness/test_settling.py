import pytest

from zdolab import StepFailed
from zdolab.game import ZoneSystem
from zdolab.mods import Mod, prefix


class LoadsAroundPlayers(Mod):
    @prefix(ZoneSystem.create_local_zones)
    def leave_the_origin_alone(self, call):
        if not self.game.znet.get_connected_peers():
            return False
        call.ref_point = self.game.znet.get_connected_peers()[0].ref_pos
        return None if call.ref_point.x else False


class LoadsNothing(Mod):
    @prefix(ZoneSystem.create_local_zones)
    def skip(self, call):
        return False


async def test_a_dedicated_server_need_not_load_the_origin_if_a_mod_loads_other_zones(world):
    server = world.add_server(mods=[LoadsAroundPlayers])
    await world.add_peer("astrid", at=(1000, 1000)).join()
    await world.settle(timeout=20)
    assert (0, 0) not in server.game.zone_system.zones
    assert (16, 16) in server.game.zone_system.zones


async def test_a_host_whose_zones_never_load_does_not_settle(world):
    world.add_server(kind="host", mods=[LoadsNothing])
    with pytest.raises(StepFailed, match="not settled"):
        await world.settle(timeout=10)
