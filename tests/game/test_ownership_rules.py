"""Whom the ownership pass gives each ZDO to, when it runs, and how little it looks at."""

import itertools
import math
import random

import pytest

from zdolab import World
from zdolab.events import OwnerChanged
from zdolab.game import Prefab, Vector3, ZDOMan, ZNetScene, zone_of

pytestmark = pytest.mark.zdolab(detectors=False)
PASS = 2.0001
GONE = 12345


def is_active(position, centre, level):
    """Level None is the rule from before 1.0."""
    if level is None:
        return all(abs(ours - theirs) <= 1 for ours, theirs in zip(zone_of(position), centre, strict=True))
    east, north = abs(position.x - 64 * centre[0]), abs(position.z - 64 * centre[1])
    return max(east, north) <= (96 if level else 64) and (level != 1 or math.hypot(east, north) < 112)


def owner_after_a_pass(zdo, centres, level):
    owner = zdo.owner
    for uid, centre in centres.items() if zdo.persistent else ():
        east, north = (abs(ours - theirs) for ours, theirs in zip(zdo.sector, centre, strict=True))
        if max(east, north) > (1 if level == 0 else 2) or (level == 1 and east == north == 2):
            continue
        if not is_active(zdo.position, centre, level):
            owner = 0 if owner == uid else owner
        elif owner not in centres or not is_active(zdo.position, centres[owner], level):
            owner = uid
    return owner


@pytest.mark.parametrize(
    "level", [None, 0, 1, 2, pytest.param(2, marks=pytest.mark.zdolab(every_frame=True))]
)
async def test_each_pass_ends_as_the_rule_says_whatever_has_changed(world, stage, level):
    options = {"game": "0.221"} if level is None else {"settings": {"simulation_distance": level}}
    puppets, rng = await stage.open(2, **options), random.Random(level or 0)
    znet, edges = stage.game.znet, [0, 31.8, 64, 64.1, 79, 80, 95.8, 95.9, 96, 96.125, 96.2, 150]

    def somewhere():
        east, north = (rng.choice([-1, 1]) * rng.choice(edges) for _ in range(2))
        return Vector3(1024 + east, 0, 1216 + north)

    def some_zone():
        return Vector3(1024 + 64 * rng.randint(-2, 2), 0, 1216 + 64 * rng.randint(-2, 2))

    for puppet in puppets:
        puppet.move(1024, 1216)
    records = [stage.zdo_man.create_new_zdo(somewhere(), stage.traits) for _ in range(120)]
    owners = [0, GONE, znet.uid, *(puppet.uid for puppet in puppets)]
    changes = [
        lambda: rng.choice(records).set_position(somewhere()),
        lambda: [zdo.set_position(somewhere()) for zdo in records],
        lambda: [zdo.set_owner(rng.choice(owners)) for zdo in records],
        lambda: [zdo.set_owner(0) for zdo in records],
        lambda: rng.choice(records).put_traits(persistent=False),
        lambda: setattr(rng.choice(puppets).peer, "ref_pos", some_zone()),
        lambda: znet.set_reference_position(some_zone()),
    ]
    for change in changes[:4] + rng.choices(changes, k=14):
        change()
        centres = {znet.uid: zone_of(znet.reference_position)}
        centres |= {puppet.uid: zone_of(puppet.peer.ref_pos) for puppet in puppets}
        expected = [owner_after_a_pass(zdo, centres, level) for zdo in records]
        await world.wait(PASS)
        assert [zdo.owner for zdo in records] == expected


def body_of(zdo):
    return zdo.position, zdo.serialize()


LONE_CHANGES = {
    "set": lambda zdo, puppet: zdo.set_owner(0),
    "set internally": lambda zdo, puppet: zdo.set_owner_internal(0),
    "received": lambda zdo, puppet: puppet.send_zdo(zdo.uid, 0, 9, 0, *body_of(zdo)),
}


@pytest.mark.parametrize("how", LONE_CHANGES)
async def test_in_a_world_at_rest_the_next_pass_undoes_a_release(world, stage, events, how):
    (astrid,) = await stage.open()
    zdo = stage.add()
    await stage.rest()
    LONE_CHANGES[how](zdo, astrid)
    events(OwnerChanged)
    await world.wait(PASS)
    assert events(OwnerChanged) == [(zdo.uid, 0, astrid.uid, zdo.owner_revision, "pass")]
    zdo.set_owner(GONE)
    assert [event.how for event in events(OwnerChanged)] == ["set"]


@pytest.mark.parametrize("how", ["set_traits", "put_traits", "received"])
async def test_a_zdo_is_reassigned_once_it_becomes_persistent(world, stage, how):
    (astrid,) = await stage.open()
    zdo, model = stage.add(persistent=False), stage.add()
    zdo.set_owner(GONE)
    await stage.rest()
    assert zdo.owner == GONE
    if how == "received":
        astrid.send_zdo(zdo.uid, 1, 1, GONE, *body_of(model))
    else:
        getattr(zdo, how)(persistent=True)
    await world.wait(PASS)
    assert zdo.owner == astrid.uid


@pytest.mark.parametrize(("game", "least", "most"), [("1.0.21", -96, 96), ("0.221", -96.125, 95.8125)])
async def test_what_lies_on_the_very_edge_is_taken_and_a_finger_further_is_released(
    world, stage, game, least, most
):
    (astrid,) = await stage.open(game=game)
    astrid.move(-1024, -1024)
    await stage.rest()
    edges = [(least, 0), (most, 0), (0, least), (0, most)]
    inside, outside = (
        [stage.add(east * scale - 2048, north * scale - 2048) for east, north in edges]
        for scale in (1, 1.001)
    )
    for zdo in inside:
        zdo.set_owner(0)
    for zdo in outside:
        zdo.set_owner(astrid.uid)
    await world.wait(PASS)
    assert [zdo.owner for zdo in inside + outside] == [astrid.uid] * 4 + [0] * 4


@pytest.mark.parametrize("who", ["player", "server"])
async def test_whoever_arrives_in_a_world_at_rest_takes_what_is_there(world, stage, who):
    (astrid,) = await stage.open()
    zdo, znet = stage.add(), stage.game.znet
    await stage.rest()
    astrid.move(1024 + 128, 1024)
    await stage.rest()
    assert zdo.owner == 0
    astrid.move(1024, 1024) if who == "player" else znet.set_reference_position(zdo.position)
    await world.wait(PASS)
    assert zdo.owner == (astrid.uid if who == "player" else znet.uid)


@pytest.mark.zdolab(every_frame=True)
async def test_an_owner_whose_area_covers_a_zdo_keeps_it_even_if_it_joined_later(world, stage, events):
    _, bjorn = await stage.open(2)
    servers, his = stage.add(), stage.add()
    stage.game.znet.set_reference_position(servers.position)
    his.set_owner(bjorn.uid)
    events(OwnerChanged)
    await world.wait(PASS)
    assert [event for event in events(OwnerChanged) if event.uid in (servers.uid, his.uid)] == []


async def test_a_step_over_the_edge_within_one_zone_releases(world, stage):
    (astrid,) = await stage.open()
    zdo = stage.add(96)
    await stage.rest()
    assert zdo.owner == astrid.uid
    zdo.set_position(Vector3(1024 + 96.5, 0, 1024))
    await world.wait(PASS)
    assert zdo.owner == 0


@pytest.mark.parametrize("goes", ["leaves", "teleports"])
async def test_the_earliest_joiner_owns_until_it_goes_and_what_nobody_reaches_keeps_its_owner(
    world, stage, goes
):
    astrid, bjorn = await stage.open(2)
    bjorn.move(1024 + 128, 1024)
    shared, hers = stage.add(64), stage.add(-64)
    await stage.rest()
    assert (shared.owner, hers.owner) == (astrid.uid, astrid.uid)
    stage.game.znet.disconnect(astrid.peer) if goes == "leaves" else astrid.move(5000, 5000)
    await world.wait(PASS)
    assert (shared.owner, hers.owner) == (bjorn.uid, astrid.uid)


@pytest.mark.parametrize("every_frame", [False, True])
@pytest.mark.parametrize(("phase", "frames"), [(0, [51, 102]), (1, [76, 127]), (2, [101])])
def test_a_pass_runs_once_more_than_2_s_have_built_up(phase, frames, every_frame):
    world = World(detectors=False, every_frame=every_frame)
    game = world.add_server(settings={"fps": 25, "ownership_phase": phase}).game
    zdo, ran = game.zdo_man.create_new_zdo(Vector3(), Prefab("stone_marker").traits), []
    world.trace.subscribe(
        lambda entry: entry.event.how == "pass" and ran.append(game.loop.frame), OwnerChanged
    )

    async def keep_releasing():
        for _ in range(12):
            zdo.set_owner(0)
            await world.wait(0.5)

    world.run(keep_releasing)
    assert sorted(set(ran)) == frames


async def test_a_world_at_rest_has_no_passes(world, stage, calls_of):
    await stage.open()
    passing = stage.add(persistent=False)
    stage.add()
    await stage.rest()
    passes = calls_of(ZDOMan, "release_zdos")
    passing.set_position(Vector3(1100, 0, 1024))
    passing.set_owner(0)
    await world.wait(10)
    assert passes == []


@pytest.mark.parametrize(("game", "held_to"), [("1.0.21", 96), ("0.221", 95)])
async def test_a_pass_judges_nothing_that_is_well_inside_its_owners_area_or_outside_all(
    world, stage, calls_of, game, held_to
):
    (astrid,) = await stage.open(game=game)
    astrid.move(1024, 1216)
    offsets = [-130, -96.5, -held_to, 0, held_to, 96.5, 130]
    records = [stage.add(east, 192 + north) for east, north in itertools.product(offsets, offsets)]
    for zdo in records:
        zdo.set_owner(GONE)
    await stage.rest()
    judged = calls_of(ZNetScene, "in_active_area")
    for zdo in records:
        zdo.set_position(zdo.position._replace(y=1))
    records[24].set_owner(0)
    await world.wait(PASS)
    assert [position for _, position, _ in judged] == [records[24].position]
