import json
import random
from pathlib import Path

import pytest

from zdolab import BadInput, StepFailed, World, run_scenario
from zdolab.events import HandlerFailed
from zdolab.game import Game, Long, Prefab, Quaternion, Vector3, WorldSaved
from zdolab.mods import Mod, postfix

FORMAT_1 = Path(__file__).parent / "files" / "format-1.json"


def records(server):
    persistent = [zdo for zdo in server.game.zdo_man.objects.values() if zdo.persistent]
    return [
        (zdo.traits, zdo.position, {k: v for k, v in zdo.data().items() if k != "InUse"})
        for zdo in persistent
    ]


@pytest.mark.parametrize("game", ["1.0.21", "0.221"])
async def test_a_reload_gives_back_every_persistent_record(world, camp, game):
    world.configure(game=game)
    world.add_prefab(Prefab("spark", persistent=False))
    server, astrid, _ = camp.cast(inventory={"Wood": 5})
    chest = camp.add("piece_chest_wood", "chest")
    spark = camp.add("spark", owner=server)
    world.add_objects("wood_floor", 300, around=camp.HERE, spread=400)
    draw = random.Random(3)
    for zdo in server.game.zdo_man.get_all_zdos_with_prefab("wood_floor"):
        values = [
            draw.random(),
            draw.randrange(99),
            Long(2**40),
            "Ægir",
            draw.randbytes(9),
            Vector3(1, 2, 3),
            Quaternion(),
        ]
        for index in draw.sample(range(7), 3):
            zdo.set(f"key{index}", values[index])
        zdo.set_traits(rotation=Vector3(0, draw.randrange(4) * 90, 0))
    await astrid.join()
    wall = await astrid.build("wood_wall", label="wall")
    await astrid.open(chest)
    await astrid.put(chest, "Wood")
    await astrid.set_global_key("rate 2")
    await world.skiptime(seconds=5000)
    await world.settle()
    before, old_id, time = records(server), chest.uid, server.game.znet.get_time_seconds()
    assert chest.seen_by(server)["InUse"] and spark.seen_by(server)

    await server.restart()

    assert records(server) == before and len(server.game.zdo_man.objects) == len(before) > 380
    assert {zdo.owner for zdo in server.game.zdo_man.objects.values()} == {0}
    assert chest.uid != old_id and "InUse" not in chest.seen_by(server).data
    assert wall.seen_by(server) and not spark.seen_by(server)
    assert server.game.znet.get_time_seconds() == pytest.approx(time, abs=0.1)

    await world.wait(seconds=1)
    await astrid.join()
    await world.settle()
    assert len(records(server)) == len(before)  # no zone was generated twice
    assert astrid.global_keys == ["rate 2"]
    await astrid.open(chest)
    assert await astrid.take(chest, "Wood") == 5
    assert camp.found("item-ledger") == []


async def test_a_connection_follows_its_target_to_the_new_id(world, camp):
    server, *_ = camp.cast()
    here, there = camp.add("wood_wall", "here"), camp.add("wood_wall", "there")
    here.record_on(server).set_traits(connection=(1, there.uid))

    await server.restart()

    assert here.record_on(server).traits.connection == (1, there.uid)


@pytest.mark.parametrize(
    ("saves", "in_chest", "found"), [(True, {}, []), (False, {"Wood": 5}, [("note", "Wood")])]
)
async def test_a_crash_goes_back_to_the_last_save_or_to_the_start(world, camp, saves, in_chest, found):
    server, astrid, _ = camp.cast(time=9000)
    chest = camp.add("piece_chest_wood", items={"Wood": 5})
    await astrid.join()
    await astrid.take_all(chest)
    await world.wait(seconds=1)

    if saves:
        await server.save()
    await server.crash()
    await server.restart()
    await world.settle()

    assert (chest.seen_by(server).items, astrid.inventory) == (in_chest, {"Wood": 5})
    assert server.game.znet.get_time_seconds() >= 9000
    assert camp.found("item-ledger") == found


async def test_the_server_saves_every_half_hour(world):
    world.add_server()
    await world.wait(seconds=3700)

    assert [round(entry.time) for entry in world.trace.of(WorldSaved)] == [1800, 3600]


class Diary(Mod):
    """Counts saves in a file of its own, which it overwrites in place."""

    path = "worlds/diary.txt"

    @postfix(Game.load_world)
    def read(self, call):
        self.text = self.game.machine.disk.get(self.path, b"")

    @postfix(Game.save_world)
    def write(self, call):
        self.text += b"saved;"
        self.game.machine.disk[self.path] = self.text


async def test_an_interrupted_write_leaves_the_previous_save_whole(world, camp):
    server, *_ = camp.cast(mods=[Diary])
    wall = camp.add("wood_wall", data={"health": 1})
    await server.save()
    size = len(server.machine.disk["worlds/world.json"])

    for after_bytes in (0, 1, size // 2, size - 1):
        wall.record_on(server).set_float("health", 2)
        await server.crash_while_saving(after_bytes=after_bytes)
        await server.restart()
        assert wall.seen_by(server)["health"] == 1
        assert server.mod("diary").text == b"saved;"


async def test_the_same_cut_ruins_a_file_that_is_written_in_place(world, camp):
    server, *_ = camp.cast(mods=[Diary])
    await server.save()

    await server.crash_while_saving(after_bytes=len(server.machine.disk["worlds/world.json"]) + 3)
    await server.restart()

    assert server.mod("diary").text == b"sav"


async def test_only_the_server_can_crash_while_saving(camp):
    _, astrid, _ = camp.cast()
    await astrid.join(until="connected")
    with pytest.raises(StepFailed, match="not the server"):
        await astrid.crash_while_saving()


def test_an_exported_save_starts_another_world_with_labels_and_mods_files(tmp_path):
    first, second = World(), World(seed=5)
    server = first.add_server(mods=[Diary])
    first.add_object("chest", prefab="piece_chest_wood", at=(1000, 1000), items={"Iron": 31})
    first.run(server.save)
    first.export_save(tmp_path / "base.json")

    again = second.add_server(mods=[Diary], save=tmp_path / "base.json")

    assert second.object("chest").seen_by(again).items == {"Iron": 31}
    assert again.mod("diary").text == b"saved;"


def test_a_format_1_save_loads_from_a_scenario_file(tmp_path):
    (tmp_path / "base.json").write_bytes(FORMAT_1.read_bytes())
    (tmp_path / "story.yaml").write_text(
        """
format: 1
server: {save: base.json}
peers: {astrid: {at: [1000, 1000]}}
steps:
  - {do: expect, peer: server, clock: seconds, equals: 9000}
  - {peer: astrid, do: join}
  - {do: expect, peer: astrid, global_keys: [defeated_eikthyr]}
  - {do: expect, object: fire, key: fuel, equals: 7, tolerance: 0.01}
  - {do: expect, object: fire, key: keeper, equals: Ægir}
  - {peer: astrid, do: take_all, object: chest}
  - {do: expect, peer: astrid, inventory: {Iron: 31, Wood: 2}}
""",
        encoding="utf-8",
    )

    assert run_scenario(tmp_path / "story.yaml").failures == []


def edited(**changes):
    return json.dumps(json.loads(FORMAT_1.read_bytes()) | changes)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (lambda: edited(format=2), "has format 2, and this zdolab reads up to 1"),
        (lambda: edited()[:200], "cut short"),
        (lambda: "[" * 100_000, "not a world save"),
        (lambda: "[]", "not a world that zdolab saved"),
        (lambda: edited(time=None), "damaged"),
        (lambda: edited(records=[[1, 1, 0, 0, 0, "AAE=", ""]]), "damaged"),
        (lambda: edited(records=[[1, 1, 1e99, 0, 0, "AAEAAAAA", ""]]), "damaged"),
        (lambda: edited(files={"adminlist.txt": ""}), "only mods' files under worlds/"),
    ],
)
def test_a_bad_save_is_refused_by_name(tmp_path, content, complaint):
    (tmp_path / "bad.json").write_text(content(), encoding="utf-8")
    world = World()

    with pytest.raises(BadInput, match=f"bad.json: .*{complaint}"):
        world.add_server(save=tmp_path / "bad.json")
    assert world.peers == {}


def test_a_save_that_cannot_be_read_is_never_overwritten():
    world, future = World(detectors=False), edited(format=2).encode()
    server = world.add_server()
    world.run(server.crash)
    server.machine.disk["worlds/world.json"] = future

    world.run(server.restart)
    world.run(server.save)

    assert "has format 2" in world.trace.of(HandlerFailed)[0].event.error
    assert server.machine.disk["worlds/world.json"] == future
