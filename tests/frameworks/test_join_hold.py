"""What Jotunn's and ServerSync's holding of the join reply does to the game's other messages."""

import pytest

from zdolab.events import MessageIgnored, MessageReceived
from zdolab.mods import ConfigSync, Jotunn, Mod


class Synced(Mod):
    def awake(self):
        ConfigSync(self)


@pytest.mark.parametrize(
    ("mods", "held"),
    [([], False), ([Jotunn], True), ([Synced], True)],
    ids=["vanilla", "jotunn", "serversync"],
)
async def test_the_admin_list_overtakes_a_held_peer_info_and_is_lost_until_the_next_join(world, mods, held):
    world.add_server(mods=mods)
    astrid = world.add_peer("astrid", mods=mods, admin=True)

    await astrid.join()
    await world.wait(seconds=10)

    received, ignored = (
        [entry.event.name for entry in world.trace.of(kind) if entry.peer == "astrid"]
        for kind in (MessageReceived, MessageIgnored)
    )
    assert (received.index("AdminList") < received.index("PeerInfo")) is held
    assert ignored == ["PlayerList", "HistoricalPlayerList", "AdminList"] * held
    assert "PlayerList" in received[received.index("PeerInfo") :]
    assert astrid.game.znet.local_player_is_admin_or_host() is not held

    await world.add_peer("bjorn", mods=mods).join()
    assert astrid.game.znet.local_player_is_admin_or_host()
