"""stale-id. A control passes by having no fault."""

import pytest

from zdolab.game import ZDOID, ZPackage


def packed(uid):
    package = ZPackage()
    package.write_zdoid(uid)
    return package.get_array()


def parsed(text):
    return ZDOID(*map(int, text.split(":")))


STORES = {
    "id": (lambda zdo, uid: zdo.set_zdoid("link", uid), lambda zdo: zdo.get_zdoid("link")),
    "text": (lambda zdo, uid: zdo.set_string("link", str(uid)), lambda zdo: parsed(zdo.get_string("link"))),
    "bytes": (
        lambda zdo, uid: zdo.set_bytes("link", packed(uid)),
        lambda zdo: ZPackage(zdo.get_bytes("link")).read_zdoid(),
    ),
    "file": (
        lambda zdo, uid: zdo.game.machine.disk.update({"links.txt": str(uid).encode()}),
        lambda zdo: parsed(zdo.game.machine.disk["links.txt"].decode()),
    ),
    "connection": (lambda zdo, uid: zdo.set_connection(1, uid), lambda zdo: zdo.get_connection_zdoid(1)),
}


async def link_and_reload(camp, keep):
    await camp.open()
    await camp.tinker(camp.astrid, lambda zdo: keep(zdo, camp.fire.uid), camp.wall)
    await camp.world.settle()
    await camp.server.restart()
    await camp.world.wait(1)
    await camp.astrid.join()
    await camp.world.settle()


@pytest.mark.parametrize("store", STORES)
async def test_an_id_does_not_survive_a_reload_and_a_connection_does(camp, world, store):
    keep, read = STORES[store]
    await link_and_reload(camp, keep)
    found = []
    await camp.tinker(camp.astrid, lambda zdo: found.append(zdo.manager.get_zdo(read(zdo))), camp.wall)
    await world.wait(3)
    assert (found[0] is not None) is (store == "connection")
    if store != "connection":
        place = "astrid's file links.txt" if store == "file" else "wall.link"
        message = camp.fault("stale-id").message
        assert "looked for fire" in message and f"kept in {place}," in message


async def test_a_mod_that_mends_the_link_has_no_finding(camp, world):
    def mend(zdo):
        if zdo.game.znet_scene.find_instance(zdo.get_zdoid("link")) is None:
            zdo.set_zdoid("link", camp.fire.uid)

    await link_and_reload(camp, STORES["id"][0])
    await camp.tinker(camp.astrid, mend, camp.wall)
    await world.wait(3)
    world.judge.finish()
    assert [each for each in world.findings if each.kind == "stale-id"] == []


async def test_an_id_that_nobody_looks_up_is_a_note(camp, world):
    await link_and_reload(camp, STORES["id"][0])
    world.judge.finish()
    assert [each.subject for each in camp.found("stale-id", "note")] == ["wall"]


@pytest.mark.parametrize("looker", ["astrid", "server"])
async def test_an_id_may_linger_in_memory_but_a_new_process_had_it_from_a_file(camp, world, looker):
    remembered = []
    await link_and_reload(camp, lambda zdo, uid: remembered.append(uid))

    def prune(game):
        game.session.invoke(lambda: game.zdo_man.get_zdo(remembered[0]))

    await camp.tinker(getattr(camp, looker), prune)
    await world.wait(3)
    if looker == "server":
        assert camp.fault("stale-id").subject == "fire"
