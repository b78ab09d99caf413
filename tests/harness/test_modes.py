import contextlib
import os
import random
from functools import partial

import pytest

from harness.loading.shipped import shipped_scenarios
from zdolab import StepFailed, World, run_scenario
from zdolab.events import HandlerFailed, OwnerChanged


def assert_same_run(lazy, eager):
    for ours, reference in zip(lazy.trace, eager.trace, strict=False):
        assert ours == reference
    assert lazy.digest == eager.digest


@pytest.mark.parametrize("name", shipped_scenarios())
def test_the_event_driven_and_every_frame_modes_agree(name):
    assert_same_run(*(run_scenario(name, every_frame=mode).world for mode in (False, True)))


def busy_world(seed, every_frame):
    """Backlogs, distant objects, each shape of area, odd frames, and players who come and go."""
    draw = random.Random(seed)
    settings = {
        "simulation_distance": draw.randrange(4),
        "ties": draw.choice(["oldest", "newest"]),
        "frame_order": draw.sample(["network", "zones", "scene", "scripts"], 4),
        "terrain_build_seconds": draw.choice([0, 0.3]),
        "ownership_phase": draw.uniform(0, 2),
        "fps": draw.choice([9, 14, 22]),
    }
    game = draw.choice(["0.221", "1.0.21", "1.0.30"])
    world = World(seed=seed, game=game, settings=settings, every_frame=every_frame)
    host = draw.random() < 0.5
    server = world.add_server(**{"kind": "host", "at": (150, 100)} if host else {})
    peers = [world.add_peer(name, at=(96, 96), link="delay 60ms 20ms loss 4%") for name in "abc"]
    for prefab, count in (("wood_floor", 500), ("Beech1", 30), ("fire_pit", 5), ("piece_walltorch", 5)):
        world.add_objects(prefab, count=count, around=(96, 96), spread=60 if count > 100 else 250)

    async def live(peer, own):
        for _ in range(6):
            spot = (own.uniform(-200, 400), own.uniform(-200, 400))
            moves = [
                ("teleport", {"to": spot}),
                ("wander", {"seconds": 3, "speed": 40}),
                ("freeze", {"seconds": 1}),
            ]
            moves += [("build", {"prefab": "fire_pit", "at": spot})]
            moves += [("leave", {}), ("crash", {})] if peer is not server else []
            verb, arguments = own.choice(moves) if peer.spawned else ("join", {})
            with contextlib.suppress(StepFailed):
                await peer.do(verb, **arguments)

    actors = [*peers, server] if host else peers
    world.run(
        partial(world.together, *(partial(live, peer, random.Random(draw.random())) for peer in actors))
    )
    return world


@pytest.mark.parametrize("seed", range(int(os.environ.get("ZDOLAB_MODE_SEEDS", "4"))))
def test_the_modes_agree_on_a_busy_world(seed):
    lazy, eager = busy_world(seed, False), busy_world(seed, True)
    assert_same_run(lazy, eager)
    assert lazy.trace.of(OwnerChanged)
    assert lazy.trace.of(HandlerFailed) == []


def test_the_modes_agree_on_the_order_of_a_long_backlog():
    def run(every_frame):
        world = World(every_frame=every_frame, settings={"fps": 10})
        world.add_server()
        peer = world.add_peer("astrid", link="delay 150ms")
        for prefab in ("wood_floor", "piece_walltorch"):
            world.add_objects(
                prefab, count=2400 if prefab == "wood_floor" else 20, around=(600, 0), spread=100
            )

        async def script():
            await peer.join()
            await peer.teleport(to=(560, 0))
            await peer.wander(seconds=12, speed=12)

        world.run(script)
        return world

    assert_same_run(run(False), run(True))


@pytest.mark.parametrize(("seed", "is_revised"), [(0, True), (1, False)])
def test_the_modes_agree_when_objects_move_while_they_wait_to_be_sent_and_built(seed, is_revised):
    def run(every_frame):
        draw = random.Random(seed)
        world = World(seed=seed, every_frame=every_frame, settings={"fps": 10})
        server = world.add_server()
        peer = world.add_peer("astrid", at=(600, 0), link="delay 150ms")
        world.add_objects("wood_floor", count=1200, around=(600, 0), spread=100)
        floors = server.game.zdo_man.get_all_zdos_with_prefab("wood_floor")

        async def shift_some():
            for _ in range(60):
                await world.wait(0.2)
                for floor in draw.sample(floors, 15):
                    floor.move_to(floor.position.moved(x=draw.uniform(-20, 20)).rounded())
                    if is_revised:
                        floor.increase_data_revision()

        world.run(partial(world.together, peer.join, shift_some))
        return world

    assert_same_run(run(False), run(True))
