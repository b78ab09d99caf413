import pytest

import zdolab

HOME = (1000, 1000)


@pytest.fixture(scope="module")
def workshop(mods_folder):
    return ["jotunn", zdolab.load_mod(mods_folder / "Workshop")]


@pytest.fixture
def astrid(world, workshop):
    world.add_server(mods=workshop)
    peer = world.add_peer("astrid", mods=workshop, at=HOME, inventory={"Wood": 1})
    world.run(peer.join)
    return peer


def call(peer, method):
    return peer.mod("workshop").call(f"Workshop.{method}")


async def notes_after(world, action):
    peers = world.server, *world.clients
    for peer in peers:
        call(peer, "Notes")
    await action
    await world.wait(2)
    return [call(peer, "Notes") for peer in peers]


async def test_each_event_comes_at_its_stage_of_each_scene(world, astrid):
    vanilla, registered = "vanilla|$item_wood|50|Plank", ["prefabs|True", "items|True", "pieces|1"]
    in_a_world = [*registered, "gui|True", "synced|True|workshop|7"]
    assert call(world.server, "Notes") == [vanilla, *registered]
    assert call(astrid, "Notes") == ["gui|True", vanilla, *in_a_world]

    await astrid.leave()
    await astrid.join()
    assert call(astrid, "Notes") == ["gui|True", *in_a_world]
    assert call(astrid, "Effects") == 1


def test_a_scenario_can_name_a_piece_that_only_a_player_has(workshop):
    story = {
        "format": 1,
        "peers": {"astrid": {"mods": ["jotunn", "workshop"], "at": list(HOME)}},
        "steps": [
            {"peer": "astrid", "do": "join"},
            {"peer": "astrid", "do": "build", "prefab": "piece_crate"},
        ],
    }
    world = zdolab.run_scenario(zdolab.Scenario(story), mods=workshop[1:]).world
    assert len(world.peers["astrid"].game.zdo_man.get_all_zdos_with_prefab("piece_crate")) == 1


async def test_a_custom_item_is_crafted_and_pays_for_a_custom_piece(world, astrid):
    await astrid.build("piece_workbench")
    with pytest.raises(zdolab.StepFailed, match="2 Plank"):
        await astrid.build("piece_crate", pay=True)
    await astrid.make("Plank")
    assert astrid.inventory == {"Plank": 2}

    crate = await astrid.build("piece_crate", pay=True)
    await world.settle()
    assert (astrid.inventory, crate.seen_by(world.server).record) == ({}, True)


async def test_a_kiln_takes_a_custom_item(world, astrid):
    kiln = await astrid.build("charcoal_kiln")
    await astrid.make("Plank")
    await astrid.use_item(kiln, "Plank")
    await world.wait(20)
    await world.settle()
    assert astrid.inventory == {"Plank": 1}
    assert len(astrid.game.zdo_man.get_all_zdos_with_prefab("Coal")) == 1


async def test_a_button_gains_its_mods_guid(world, astrid):
    assert await notes_after(world, astrid.press("J")) == [[], ["Whistle!workshop"]]


async def test_everybody_leaves_out_the_sender_and_an_rpc_is_added_once(world, astrid):
    assert call(astrid, "AddAgain")
    broadcast = world.server.act(lambda game: call(world.server, "Broadcast"))
    assert await notes_after(world, broadcast) == [[], ["received|0"]]
    assert await notes_after(world, astrid.act(lambda game: call(astrid, "Initiate"))) == [["received|1"], []]


async def test_a_server_gets_no_event_for_its_own_edit(world, astrid):
    edit = world.server.set_config(mod="workshop", key="1 - Prices.Plank", value=5)
    assert await notes_after(world, edit) == [[], ["synced|False|workshop|7"]]
