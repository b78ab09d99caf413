"""What in a mod's own code would differ from run to run, leave the machine, or end the process."""

import socket
import sys

import pytest

import zdolab
from zdolab.events import GapReached

pytestmark = pytest.mark.filterwarnings("ignore::zdolab.CoverageWarning")


@pytest.fixture
def unruly(mods_folder):
    return zdolab.load_mod(mods_folder / "Unruly")


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def was_reached(listener):
    try:
        listener.accept()[0].close()
    except BlockingIOError:
        return False
    return True


def test_chance_comes_from_the_seed_and_the_peer(unruly):
    def draws(seed):
        world = zdolab.World(seed=seed)
        peers = world.add_server(mods=[unruly]), world.add_peer("astrid", mods=[unruly])
        return [peer.mod(unruly).call("Unruly.Chance") for peer in peers for _ in range(2)]

    assert draws(1) == draws(1)
    assert len({word for draw in draws(1) + draws(2) for word in draw.split()}) == 16


async def test_clocks_keep_the_runs_time(world, unruly):
    mod = world.add_server(mods=[unruly]).mod(unruly)
    await world.wait(90)
    assert mod.call("Unruly.Seconds") == pytest.approx(90, abs=0.01)
    assert mod.call("Unruly.SecondsSinceNoon") == pytest.approx(90, abs=0.01)


def test_offline_refuses_and_reports_what_would_leave_the_process(unruly, listener):
    world = zdolab.World(settings={"offline": True})
    mod, port = world.add_server(mods=[unruly]).mod(unruly), listener.getsockname()[1]
    assert mod.call("Unruly.Connect", port) == "SocketException"
    assert mod.call("Unruly.Download", port) == "WebException"
    assert mod.call("Unruly.Launch", sys.executable) == "Win32Exception"
    assert not was_reached(listener)
    assert [(each.event.name.split(" (")[0], each.event.source) for each in world.trace.of(GapReached)] == [
        ("new TcpClient", "Unruly.cs:34"),
        ("WebClient.DownloadString", "Unruly.cs:36"),
        ("Process.Start", "Unruly.cs:38"),
    ]


def test_without_the_setting_a_socket_is_real(world, unruly, listener):
    mod = world.add_server(mods=[unruly]).mod(unruly)
    assert mod.call("Unruly.Connect", listener.getsockname()[1]) == "done"
    assert was_reached(listener)


def test_a_runaway_is_an_exception_and_the_process_lives(world, unruly):
    mod = world.add_server(mods=[unruly]).mod(unruly)
    with pytest.raises(Exception, match="the stack overflowed"):
        mod.call("Unruly.Recurse", 0)
    with pytest.raises(Exception, match="a loop went round"):
        mod.call("Unruly.Spin")
    assert mod.call("Unruly.Sign", 1) == "not negative"


def test_each_run_knows_which_lines_it_reached(unruly):
    def reached(number):
        world = zdolab.World()
        world.add_server(mods=[unruly]).mod(unruly).call("Unruly.Sign", number)
        return {line: hit for (_, line), hit in unruly.lines(world.trace).items() if line > 40}

    assert reached(-1) == {42: True, 43: True, 44: False}
    assert reached(1) == {42: True, 43: False, 44: True}
