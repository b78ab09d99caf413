"""Peers and runs use one loaded copy of a mod, and none sees another's statics."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import zdolab
from harness.dotnet.build import build_mod
from zdolab.events import Logged

pytestmark = pytest.mark.filterwarnings("ignore::zdolab.CoverageWarning")


def counted(times):
    """What `Tally.Count` gives in a process that has called it so often."""
    starts = (0, 0, 4, 0, 5, 6, 6, 0, 100, 0, 10, 20, 30)
    return " ".join(map(str, (1 + times, 1, *(start + times for start in starts), "exact+forced")))


def start(mod):
    return zdolab.World().add_server(mods=[mod]).mod(mod)


def test_each_peer_has_its_own_of_every_kind_of_static(world, sharing):
    mod = sharing["tally"]
    server, astrid = world.add_server(mods=[mod]).mod(mod), world.add_peer("astrid", mods=[mod]).mod(mod)
    assert server.call("Tally.Identity") == astrid.call("Tally.Identity")
    calls = [each.call("Tally.Count") for each in (server, server, astrid, server, astrid)]
    assert calls == [counted(times) for times in (1, 2, 1, 3, 2)]
    assert astrid.call("Reached.count") == 40
    assert astrid.call("Tally.ByName") == server.call("Tally.ByName") == 50


def test_each_run_starts_afresh_and_an_earlier_one_goes_on(sharing):
    first = start(sharing["tally"])
    for times in (1, 2, 3):
        later = start(sharing["tally"])
        assert later.call("Tally.Identity") == first.call("Tally.Identity")
        assert (first.call("Tally.Count"), later.call("Tally.Count")) == (counted(times), counted(1))


def test_patterns_that_are_kept_between_runs_keep_their_options(sharing):
    assert [start(sharing["tally"]).call("Tally.Matches") for _ in range(2)] == ["b Bb Bb"] * 2


def test_a_failed_static_constructor_stays_failed_in_its_own_process_alone(sharing):
    failed, sound = start(sharing["tally"]), start(sharing["tally"])
    for fails in (True, False):
        with pytest.raises(Exception, match="broken") as caught:
            failed.call("Tally.Construct", fails)
        assert caught.value.type_name == "InvalidOperationException"
        assert sound.call("Tally.Construct", False) == 5


def test_a_call_to_another_peer_in_the_middle_of_one_disturbs_neither(world, sharing):
    mod, inner = sharing["tally"], []
    server, astrid = world.add_server(mods=[mod]).mod(mod), world.add_peer("astrid", mods=[mod]).mod(mod)
    world.trace.subscribe(lambda entry: inner.append(astrid.call("Tally.Count")), Logged)
    assert server.call("Tally.Around") == 77
    assert inner == [counted(1)]


def test_runs_on_several_threads_keep_apart(sharing):
    def count(plugin):
        return [plugin.call("Tally.Count") for _ in range(20)]

    with ThreadPoolExecutor(3) as threads:
        results = list(threads.map(count, [start(sharing["tally"]) for _ in range(3)]))
    assert results == [[counted(times) for times in range(1, 21)]] * 3


def test_a_mod_with_threads_is_loaded_for_each_process(mods_folder):
    mod = zdolab.load_mod(mods_folder / "Sharing" / "Threaded")
    one, other = start(mod), start(mod)
    assert one.call("Threaded.Identity") != other.call("Threaded.Identity")
    assert [each.call("Threaded.Count") for each in (one, one, other)] == [11, 12, 11]
    assert one.call("Threaded.ByName") == 20


def test_a_way_to_a_static_that_no_shim_sees_is_a_cause_to_load_afresh(mods_folder):
    (library,) = build_mod(mods_folder / "Sharing" / "Tally").libraries
    assert {"Errands.ByName", "Errands.Getter", "Errands.Run"} <= set(library.report["unshared_if_called"])
    assert "Ledger.Add" not in library.report["unshared_if_called"]
