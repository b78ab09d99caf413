"""One seed, one run."""

import os
import subprocess
import sys

from harness.loading.shipped import shipped_scenarios
from zdolab import Scenario, load_scenario, run_scenario
from zdolab.events import Resent

DIGESTS = (
    "import sys, zdolab; print(*sorted(name + zdolab.run_scenario(name).digest for name in sys.argv[1:]))"
)


def test_every_shipped_scenario_has_one_digest_across_processes_hash_seeds_and_run_order():
    names = list(shipped_scenarios())
    runs = [
        subprocess.Popen(
            [sys.executable, "-c", DIGESTS, *order],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        for hash_seed, order in (("1", names), ("2", names[::-1]))
    ]
    first, second = (run.communicate()[0].split() for run in runs)
    assert len(first) == len(names)
    assert first == second


def test_another_seed_gives_another_digest():
    assert len({run_scenario("fire-vanilla-owner", seed=seed).digest for seed in (1, 2, 2)}) == 2


def test_adding_a_peer_leaves_the_others_draws_alone():
    story = load_scenario("fire-vanilla-owner").data
    larger = {**story, "peers": {"carl": {"link": "loss 50%"}, **story["peers"]}}
    resends = [
        [entry.time_us for entry in run_scenario(Scenario(data)).world.trace.of(Resent)]
        for data in (story, larger)
    ]
    assert resends[0]
    assert resends[0] == resends[1]
