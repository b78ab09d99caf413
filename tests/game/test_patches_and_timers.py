"""Harmony's order and Unity's timers."""

import pytest

from zdolab.events import HandlerFailed
from zdolab.game import Game, ZDOMan, ZNet, ZNetScene, patchable
from zdolab.mods import Dependency, Mod, Priority, finalizer, postfix, prefix

pytestmark = pytest.mark.zdolab(detectors=False)


class Anvil:
    def __init__(self, game):
        self.game = game
        self.calls = []

    @patchable
    def strike(self, force: int, times: int = 2) -> int:
        self.calls.append("original")
        return 12 // force * times


def noting(name, returns=None, **options):
    """A mod with a prefix and a postfix that say that they ran."""

    @prefix(Anvil.strike, **options)
    def before(self, call):
        call.instance.calls.append(f"{name}<")
        call.state = name
        return returns

    @postfix(Anvil.strike, **options)
    def after(self, call):
        call.instance.calls.append(f"{call.state}>")

    return type(name, (Mod,), {"before": before, "after": after})


def test_patches_run_by_priority_then_load_order_unless_constrained(world):
    mods = [noting("d", before=["b"]), noting("c", priority=Priority.FIRST), noting("b"), noting("a")]
    anvil = Anvil(world.add_server(mods=mods).game)
    assert anvil.strike(3) == 8
    assert anvil.calls == ["c<", "a<", "d<", "b<", "original", "c>", "a>", "d>", "b>"]


def test_a_false_prefix_skips_only_the_original_and_only_on_its_peer(world):
    modded = Anvil(world.add_server(mods=[noting("a", returns=False), noting("b")]).game)
    vanilla = Anvil(world.add_peer("bjorn").game)
    assert (modded.strike(3), vanilla.strike(3)) == (0, 8)
    assert (modded.calls, vanilla.calls) == (["a<", "b<", "a>", "b>"], ["original"])


def test_patches_change_arguments_and_results(world):
    class Smith(Mod):
        @prefix(Anvil.strike)
        def harder(self, call):
            call.times += 1

        @postfix(Anvil.strike)
        def polish(self, call):
            call.result += call.force

    assert Anvil(world.add_server(mods=[Smith]).game).strike(force=4) == 3 * 3 + 4


@pytest.mark.parametrize("swallow", [True, False])
def test_an_exception_skips_postfixes_and_reaches_finalizers(world, swallow):
    class Guard(Mod):
        @finalizer(Anvil.strike)
        def catch(self, call):
            call.instance.calls.append(type(call.exception).__name__)
            call.exception = None if swallow else KeyError()

    anvil = Anvil(world.add_server(mods=[noting("a"), Guard]).game)
    if swallow:
        anvil.strike(0)
    else:
        with pytest.raises(KeyError):
            anvil.strike(0)
    assert anvil.calls == ["a<", "original", "ZeroDivisionError"]


def test_patching_what_is_not_patchable_names_the_choices():
    with pytest.raises(TypeError, match=r"Game\.quit cannot be patched; these can: .*Game\.start"):
        prefix(Game.quit)


@pytest.mark.parametrize(
    ("method", "a_second"),
    [(ZNet.update, 30), (ZNetScene.create_destroy_objects, 30), (ZDOMan.release_zdos, 0.5)],
    ids=["frame", "scene", "pass"],
)
async def test_an_idle_system_still_calls_a_patched_method(world, method, a_second):
    calls = []

    class Counter(Mod):
        @prefix(method)
        def count(self, call):
            calls.append(call)

    world.add_server(mods=[Counter])
    await world.wait(20.1)
    assert len(calls) / 20 == pytest.approx(a_second, rel=0.01)


async def test_timers_and_coroutines_count_frames_and_pause_in_a_freeze(world):
    times = {"repeat": [], "coroutine": []}

    class Ticking(Mod):
        def awake(self):
            self.invoke_repeating(lambda: times["repeat"].append(round(world.now, 1)), 1, 2)
            self.start_coroutine(self.steps())

        def steps(self):
            for wait in (None, 2.0, lambda: len(times["repeat"]) == 3):
                yield wait
                times["coroutine"].append(round(world.now, 1))

    peer = world.add_peer("astrid", mods=[Ticking])
    await world.wait(1.5)
    await peer.freeze(10)
    await world.wait(4)
    assert times == {"repeat": [1, 13, 15], "coroutine": [0, 12, 15]}


@pytest.mark.filterwarnings("ignore:zdolab.*Could not load")
async def test_a_mod_that_throws_is_logged_and_blamed_and_the_rest_go_on(world):
    class Clumsy(Mod):
        def awake(self):
            self.invoke_repeating(lambda: {}["missing"], 1, 1)

    class Needy(Mod):
        dependencies = (Dependency("not.installed"),)

    peer = world.add_peer("astrid", mods=[Clumsy, Needy])
    await world.wait(2.5)
    assert [(entry.mod, entry.event.error) for entry in world.trace.of(HandlerFailed)] == [
        ("clumsy", "KeyError: 'missing'")
    ] * 2
    assert "Could not load [Needy 1.0.0] because it has missing dependencies: not.installed" in peer.log


async def test_rejoining_keeps_the_process_and_a_restart_only_the_disk(world):
    class Visits(Mod):
        count = 0

        def awake(self):
            self.total = self.config.bind("Visits", "Total", 0)

        def on_world_start(self):
            self.count += 1
            self.total.value += 1

    world.add_server()
    peer = world.add_peer("astrid", mods=[Visits])
    for _ in range(2):
        await peer.join(until="connected")
        await peer.leave()
    assert peer.mod(Visits).count == 2
    await peer.restart()
    assert (peer.mod(Visits).count, peer.config(Visits, "Visits.Total")) == (0, 2)


def test_a_method_that_uses_super_or_yields_can_be_patched_and_only_where_the_mod_is(world):
    class Forge(Anvil):
        @patchable
        def strike(self, force):
            return super().strike(force) + 1

        @patchable
        def sparks(self, count=2):
            yield from range(count)

    class Bellows(Mod):
        @prefix(Forge.strike)
        def harder(self, call):
            call.force = 0.5

        @prefix(Forge.sparks)
        def brighter(self, call):
            call.count += 1

    modded, plain = Forge(world.add_server(mods=[Bellows]).game), Forge(world.add_peer("astrid").game)
    assert modded.strike(4) == plain.strike(0.5) != plain.strike(4)
    assert (list(modded.sparks()), list(plain.sparks())) == ([0, 1, 2], [0, 1])
