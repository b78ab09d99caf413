import faulthandler
import gc
import os
import subprocess
import sys

import pytest

import zdolab
from zdolab.events import Logged

RUN = """
import sys, zdolab
world = zdolab.World(seed=int(sys.argv[2]), mods=zdolab.load_mods(sys.argv[1]), detectors=False)
mods = ["probe.statics", "probe.rpc", "probe.components"]
world.add_server(mods=mods)
astrid = world.add_peer("astrid", mods=mods, at=(1000, 1000), link="delay 40ms 10ms loss 2%")
async def script():
    await astrid.join()
    await world.wait(5)
world.run(script)
print(world.digest, [line for line in astrid.log if line.startswith("random=")])
"""


async def test_statics_last_as_long_as_their_own_process(world, probes, said):
    server = world.add_server(mods=[probes["statics"]])
    astrid = world.add_peer("astrid", mods=[probes["statics"]])
    await astrid.join()
    await astrid.leave()
    await astrid.join()
    await astrid.restart()
    await astrid.join()
    assert said(astrid, "awakes") == ["1", "1"]
    assert said(astrid, "worlds") == ["1", "2", "1"]
    assert said(server, "awakes") == said(server, "worlds") == ["1"]


def test_statics_are_fresh_in_each_run(probes, said):
    for _ in range(2):
        assert said(zdolab.World().add_server(mods=[probes["statics"]]), "awakes") == ["1"]


def test_digests_repeat_across_processes(probes, mods_folder):
    def run(seed, hash_seed):
        command = [sys.executable, "-c", RUN, str(mods_folder / "Probes"), seed]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout

    first, again, other = run("1", "1"), run("1", "2"), run("2", "1")
    assert first == again
    assert first.split()[0] != other.split()[0] and first.split()[1] != other.split()[1]


def test_a_finished_runs_statics_are_freed(probes):
    def start():
        return zdolab.World().add_server(mods=[probes["statics"]])

    def still_held():
        gc.collect()
        return start().mod(probes["statics"]).call("Statics.CountHeld")

    before = still_held()
    servers = [start() for _ in range(20)]
    assert still_held() >= 20 + 1
    servers.clear()
    assert still_held() <= before


def test_a_mod_can_neither_print_to_our_output_nor_end_our_process(world, probes, capfd):
    server = world.add_server(mods=[probes["world"]])
    with pytest.raises(Exception, match=r"zdolab lacks Environment\.Exit"):
        server.mod(probes["world"]).call("Workings.Quit")
    assert "bye" in server.log
    assert capfd.readouterr().out == ""


def test_a_null_reference_is_an_exception_even_after_faulthandler_restarts(world, probes):
    faulthandler.disable()
    faulthandler.enable(sys.__stderr__)
    server = world.add_server(mods=[probes["world"]])
    with pytest.raises(Exception, match="Object reference not set"):
        server.mod(probes["world"]).call("Workings.Length", None)


def test_an_interrupt_passes_through_csharp(world, probes):
    def interrupt(entry):
        raise KeyboardInterrupt

    server = world.add_server(mods=[probes["world"]])
    world.trace.subscribe(interrupt, Logged)
    with pytest.raises(KeyboardInterrupt):
        server.mod(probes["world"]).call("Workings.Quit")
