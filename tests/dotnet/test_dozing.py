"""Quiet frames of a mod's scripts are skipped, and nothing shows it but the time that a run takes."""

import pytest

import zdolab
from harness.dotnet.declarations import declarations
from harness.dotnet.host import Host
from harness.dotnet.questions import METHODS
from harness.dotnet.runtime import Runtime
from zdolab.game import Player
from zdolab.mods import Mod, postfix

pytestmark = pytest.mark.filterwarnings("ignore::zdolab.CoverageWarning")
HOME = (1000, 1000)


@pytest.fixture
def play(monkeypatch):
    """Runs some steps in one stepping mode. Gives all that they show, and how often C# was entered."""
    entries, send = [], Host.send
    monkeypatch.setattr(Host, "send", lambda *arguments: entries.append(None) or send(*arguments))

    def run(mods, steps, every_frame):
        world, seen = zdolab.World(seed=3, every_frame=every_frame), []
        world.add_server(mods=mods)
        astrid, bjorn = (world.add_peer(name, mods=mods, at=HOME) for name in ("astrid", "bjorn"))

        def look():
            seen.extend(astrid.mod(mod).call(f"{mod.__name__}.Counts") for mod in mods)

        entries.clear()
        world.run(lambda: steps(world, astrid, bjorn, look))
        calls = {part.name: part.calls for part in world.trace.mod_parts.values()}
        return (world.digest, seen, calls, [mod.lines(world.trace) for mod in mods]), len(entries)

    return run


@pytest.mark.parametrize(
    "names",
    [["clockwork"], ["watcher"], ["waiter"], ["setter"], ["watcher", "clockwork", "fidget", "waiter"]],
    ids="+".join,
)
def test_skipping_frames_changes_nothing(play, sharing, names):
    async def steps(world, astrid, bjorn, look):
        await astrid.join()
        await world.wait(2.01)
        look()
        await bjorn.join()
        await astrid.press("K")
        await world.wait(1.3)
        await astrid.press("J", seconds=1.1)
        await astrid.act(lambda game: game.player.nview.zdo.set("fed", 1))
        await world.wait(0.7)
        astrid.game.player.nview.zdo.set("fed", 0)
        await world.wait(0.4)
        await astrid.freeze(0.8)
        if "clockwork" in names:
            await astrid.set_config("test.clockwork", "General.Interval", 1.5)
        await world.wait(2)
        await bjorn.crash()
        await astrid.act(lambda game: look())
        await astrid.leave()
        await world.wait(1)
        look()

    mods = [sharing[name] for name in names]
    (shown, entries), (reference, all_entries) = (play(mods, steps, each) for each in (False, True))
    assert shown == reference
    assert entries < all_entries / 4


@pytest.mark.parametrize("habit", ["list", "array", "queue", "generic", "library", "laps", "clock", "field"])
def test_a_frame_that_could_not_be_taken_back_or_foreseen_is_run(play, sharing, habit):
    async def steps(world, astrid, bjorn, look):
        await astrid.join()
        look()
        await astrid.set_config("test.fidget", "General.Habit", habit)
        await world.wait(2.5)
        look()

    (shown, _), (reference, _) = (play([sharing["fidget"]], steps, each) for each in (False, True))
    assert shown == reference


async def test_each_wait_of_a_coroutine_ends_on_its_frame(world, sharing):
    world.add_server()
    astrid = world.add_peer("astrid", mods=[sharing["waiter"]], at=HOME, settings={"fps": 50})
    await astrid.join()
    await world.wait(8)
    await astrid.act(lambda game: game.player.nview.zdo.set("fed", 1))
    fed_in = astrid.game.loop.frame
    await world.wait(1)
    *ends, laps = astrid.mod(sharing["waiter"]).call("Waiter.Counts").split()
    frames = {name: int(frame) for name, frame in (each.split("@") for each in ends)}
    assert frames["slept"] - frames["heard"] == int(laps) == pytest.approx(35, abs=1)
    assert frames["listed"] - frames["slept"] == 4
    assert frames["fed"] == fed_in


@pytest.mark.parametrize(
    ("method", "noted"),
    [
        ("Nested", "abababab"),
        ("Parent", "cpcp"),
        ("Timed", "ntnt"),
        ("Frames", "20"),
        ("Boxed", "20"),
        ("Forwarded", "20"),
    ],
)
def test_coroutines_go_on_in_the_order_of_their_yields(play, sharing, method, noted):
    async def steps(world, astrid, bjorn, look):
        for _ in range(2):  # a line that has never run is not skipped
            await world.wait(1)
            await astrid.act(lambda game: astrid.mod(sharing["sequencer"]).call(f"Sequencer.{method}"))
        await world.wait(1)
        look()

    (shown, _), (reference, _) = (play([sharing["sequencer"]], steps, each) for each in (False, True))
    assert shown == reference and shown[1] == [noted * 2]


async def test_idle_scripts_notice_a_call_from_between_frames(world, sharing):
    plugin = world.add_server(mods=[sharing["sequencer"]]).mod(sharing["sequencer"])
    await world.until(
        lambda: 1 < world.now < 1.3 and not plugin.call("Sequencer.Poke"), seconds=2, every=0.31
    )
    assert plugin.call("Sequencer.Counts") == "1"


async def test_a_question_is_asked_once_until_the_game_changes(world, sharing, monkeypatch):
    world.add_server()
    astrid = world.add_peer("astrid", mods=[sharing["setter"]], at=HOME)
    await astrid.join()
    calls, serve = [], Runtime.serve
    monkeypatch.setattr(Runtime, "serve", lambda *arguments: calls.append(None) or serve(*arguments))
    assert astrid.mod(sharing["setter"]).call("Setter.AskAround", 100) == [100, 5, 2]
    assert len(calls) < 20


async def test_a_patch_hears_every_question(world, sharing):
    class Haunt(Mod):
        id = "haunt"
        calls = 0

        @postfix(Player.in_ghost_mode)
        def every_other_time(self, call):
            self.calls += 1
            call.result = self.calls % 2 == 0

    world.add_server()
    astrid = world.add_peer("astrid", mods=[sharing["setter"], Haunt], at=HOME)
    await astrid.join()
    assert astrid.mod(sharing["setter"]).call("Setter.CountGhosts", 10) == 5


def test_each_method_that_is_said_to_change_nothing_is_bound():
    bound = {(owner.name, each.signature.name) for owner in declarations().classes for each in owner.members}
    assert {(owner, name) for owner, names in METHODS.items() for name in names.split()} <= bound
