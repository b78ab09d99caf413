"""The trace is stored in batches. Each way of reading it must give what a listener heard."""

import random

import pytest

from zdolab import World
from zdolab.events import Logged, ZdoCreated
from zdolab.mods import Mod


def heard_world(seed, bursts, most):
    draw, world, heard = random.Random(seed), World(), []
    world.trace.subscribe(heard.append)
    log = world.add_server().game.log
    for burst in range(bursts):
        world.add_objects("wood_floor", count=draw.randint(1, most), around=(5000, 5000))
        log.info(burst)
    return world, heard


@pytest.mark.parametrize("seed", range(3))
def test_every_way_of_reading_gives_what_was_heard(seed):
    world, heard = heard_world(seed, bursts=8, most=900)
    trace = world.trace
    assert list(trace) == heard
    assert list(reversed(trace)) == heard[::-1]
    assert trace.of(Logged) == [entry for entry in heard if entry.kind == "Logged"]
    for after in (0, 1, 1023, 1024, 1025, 2048, len(heard) - 1, len(heard)):
        assert trace.since(after) == heard[after:]
        for kind in (Logged, ZdoCreated):
            later = [entry for entry in heard[after:] if type(entry.event) is kind]
            assert trace.latest({kind}, after) == (later[-1] if later else None)


def test_a_long_run_keeps_its_latest_100_000_entries():
    world = World()
    log = world.add_server().game.log
    for line in range(103_000):
        log.info(line)
    kept = list(world.trace)
    assert 100_000 <= len(kept) < 102_000
    assert [entry.number for entry in kept] == list(range(kept[0].number, world.trace.count + 1))
    assert kept[-1].event.text == "102999"
    assert world.trace.since(5) == kept


def test_a_digest_that_was_put_off_is_the_same():
    def digest(unhashed_max, count):
        world = World()
        world.trace.unhashed_max = unhashed_max
        world.add_server()
        world.add_objects("wood_floor", count=count, around=(5000, 5000))
        return world.digest

    assert digest(0, 4000) == digest(1500, 4000) == digest(10_000, 4000) != digest(0, 4001)


def test_a_listener_may_leave_out_the_games_own_events():
    class Chatty(Mod):
        def awake(self):
            self.log.info("hello")

    world, of_all, of_mods = World(), [], []
    world.trace.subscribe(of_all.append, Logged)
    world.trace.subscribe(of_mods.append, Logged, mods_only=True)
    world.add_server(mods=[Chatty])
    assert "hello" in [entry.event.text for entry in of_mods]
    assert of_mods == [entry for entry in of_all if entry.mod] != of_all
