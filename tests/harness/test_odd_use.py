"""Mods that misbehave, and verbs that get in each other's way."""

from functools import partial
from typing import Literal

import pytest
import trio

from peers.frameworks.harmony import patch_all
from zdolab import BadInput, ExpectationFailed, StepFailed, World
from zdolab.events import HandlerFailed, ZoneLoaded
from zdolab.game import Fireplace, Game, Long, Player, Vector3, ZNet, ZoneSystem
from zdolab.mods import Mod, prefix, probe, verb

pytestmark = pytest.mark.zdolab(detectors=False)
HOME = (1000, 1000)


class Odd(Mod):
    @verb
    def nested(self):
        yield self.start_coroutine(self.pause(1))
        yield self.pause(2)

    @verb
    def pause(self, length: float):
        yield length

    @verb
    def junk(self):
        yield "soon"

    @verb
    def give(self, peer: Long): ...

    @verb
    def pick(self, side: Literal[1, 2]): ...

    @verb
    def brag(self):
        self.mark("bragged", who=self.game.player)

    @probe
    def clock(self):
        return self.game.znet.get_time_seconds()


async def joined(world, *mods):
    world.add_server()
    peer = world.add_peer("astrid", mods=mods, at=HOME)
    await peer.join()
    return peer


async def nothing_async():
    raise AssertionError


@pytest.mark.parametrize("check", [lambda: None, lambda: 0, nothing_async])
async def test_eventually_fails_on_what_is_not_true(world, check):
    with pytest.raises(AssertionError):
        await world.eventually(check, seconds=1)
    assert world.now == pytest.approx(1, abs=0.11)


async def test_a_coroutine_waits_for_another_and_ends_on_junk(world):
    peer = await joined(world, Odd)
    start = world.now
    await peer.do("odd.nested")
    assert world.now - start == pytest.approx(3, abs=0.15)
    await peer.do("odd.junk")
    assert "not 'soon'" in world.trace.of(HandlerFailed)[0].event.error


async def test_a_mods_verb_fails_if_its_peer_goes(world):
    peer = await joined(world, Odd)
    with pytest.raises(StepFailed, match=r"left the world during odd\.pause"):
        await world.together(partial(peer.do, "odd.pause", length=5), partial(after, 1, peer.crash))


async def after(seconds, step):
    await trio.sleep(seconds)
    await step()


@pytest.mark.parametrize(
    ("name", "error", "words"),
    [
        ("give", BadInput, "rename"),
        ("pick", BadInput, "Literal of strings"),
        ("brag", StepFailed, "mark's who"),
    ],
)
async def test_a_verb_that_cannot_work_says_why(world, name, error, words):
    peer = await joined(world, Odd)
    with pytest.raises(error, match=words):
        await peer.do(f"odd.{name}")


async def test_a_probe_that_throws_fails_the_expectation(world):
    world.add_peer("astrid", mods=[Odd])
    with pytest.raises(ExpectationFailed, match=r"odd\.clock on astrid raised"):
        await world.expect(peer="astrid", probe="odd.clock", min=0)


@pytest.mark.parametrize("members", [{"Awake": lambda self: None}, {"awake": nothing_async}])
def test_a_hook_that_would_never_run_is_refused(members):
    with pytest.raises(TypeError, match="write"):
        type("Broken", (Mod,), members)


def test_a_mod_that_throws_before_binding_shows_its_own_error(world):
    class Early(Mod):
        def awake(self):
            raise KeyError

    world.add_peer("astrid", mods=[Early.using(config={"A.B": 1})])
    assert [entry.mod for entry in world.trace.of(HandlerFailed)] == ["early"]


async def test_a_step_that_was_given_up_does_not_act_later(world):
    peer = await joined(world)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(peer.freeze, 3)
        await world.wait(0.5)
        with trio.move_on_after(1):
            await peer.crash()
    await world.wait(1)
    assert peer.spawned


async def test_freezes_overlap(world):
    peer = await joined(world)
    await world.together(partial(peer.freeze, 20), partial(peer.freeze, 20))
    await world.wait(15)
    assert peer.status == "Connected"


async def test_a_walk_or_a_logout_that_is_stopped_fails(world):
    class Clingy(Mod):
        @prefix(Game.logout)
        def stay(self, call):
            return False

    peer = await joined(world, Clingy)
    with pytest.raises(StepFailed, match="cut short"):
        await world.together(
            partial(peer.walk, (1500, 1000)), partial(after, 1, partial(peer.teleport, HOME))
        )
    with pytest.raises(StepFailed, match="still in the world"):
        await peer.leave()


async def test_a_kick_reaches_a_player_who_rejoined_after_a_crash(world):
    peer = await joined(world)
    await peer.crash()
    await peer.join()
    await peer.kick()
    assert peer.status == "ErrorKicked"


async def test_a_nan_height_does_not_hold_up_the_scene(world):
    server = world.add_server()
    server.game.zdo_man.create_new_zdo(Vector3(1000, float("nan"), 1000), world.prefab("wood_floor").traits)
    wall = world.add_object("wall", prefab="wood_floor", at=HOME)
    peer = world.add_peer("astrid", at=HOME)
    await peer.join()
    assert wall.seen_by(peer).instance


def test_a_listeners_assertion_ends_the_run():
    def listener(entry):
        raise AssertionError("heard")

    world = World()
    world.add_server()
    world.trace.subscribe(listener, ZoneLoaded)
    with pytest.raises(AssertionError, match="heard"):
        world.run(partial(world.wait, 1))


@pytest.mark.parametrize("every_frame", [False, True])
def test_logged_addresses_and_a_patched_area_test_leave_one_digest(every_frame):
    class Hasty(Mod):
        @prefix(ZoneSystem.is_active_area_loaded)
        def always(self, call):
            self.log.debug(object())
            call.result = True
            return False

    worlds = [World(), World(every_frame=every_frame)]
    for world in worlds:
        world.run(partial(joined, world, Hasty))
    assert worlds[0].digest == worlds[1].digest


def test_vectors_do_arithmetic():
    assert -(2 * Vector3(1, 2, 3) + Vector3(1, 0, 0) - Vector3(0, 0, 2)) / 2 == (-1.5, -2, -2)


def test_a_verb_that_is_never_awaited_fails_the_test():
    world = World()
    world.add_server()
    world.add_peer("astrid").join()
    with pytest.raises(ExpectationFailed, match="join was called without `await`"):
        world.check_findings()


def test_a_mod_that_does_not_load_earns_a_warning():
    world = World()
    world.add_peer("astrid", mods=[Odd.using(version="1.0-beta")])
    assert world.warnings == ["astrid: Skipping type [Odd] because its version is invalid."]


@pytest.mark.parametrize(
    "members", [{"version": 1.0}, {"dependencies": ["a.b"]}, {"processes": "valheim"}, {"name": "漢"}]
)
def test_a_wrong_declaration_is_refused(members):
    with pytest.raises(TypeError, match="Broken needs"):
        type("Broken", (Mod,), members)


def test_a_changed_prefab_stays_on_its_peer(world):
    scene = world.add_server().game.znet_scene
    scene.register_prefab(scene.get_prefab("fire_pit").changed(Fireplace, max_fuel=99.0))
    other = world.add_peer("astrid").game.prefabs[scene.get_prefab("fire_pit").hash]
    assert [each.field(Fireplace, "max_fuel") for each in (scene.get_prefab("fire_pit"), other)] == [99, 10]
    with pytest.raises(TypeError):
        other.parts[0].fields["max_fuel"] = 99


async def test_long_values_compare_exactly(world):
    world.add_server()
    world.add_object("wall", prefab="wood_floor", at=HOME, data={"who": {"long": "76561197960265729"}})
    await world.expect(object="wall", key="who", equals=76561197960265729)
    with pytest.raises(ExpectationFailed):
        await world.expect(object="wall", key="who", equals=76561197960265728)


async def test_patches_applied_late_are_called(world):
    frames = []

    class Late:
        @prefix(Player.update)
        def count(self, call):
            frames.append(call)

    class Bouncer:
        @prefix(ZNet.is_allowed)
        def nobody(self, call):
            return False

    peer = await joined(world, Odd)
    peer.mod(Odd).patch_all(Late())
    await world.wait(1)
    assert len(frames) == pytest.approx(60, abs=1)
    patch_all(world.server.game, "bouncer", Bouncer())
    await world.wait(6)
    assert peer.status == "ErrorKicked"
