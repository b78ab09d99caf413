import pytest

from peers.frameworks.bepinex.load_order import Dependency, PluginInfo, plan_load
from peers.frameworks.bepinex.version import Version


def plugin(guid, *needs, version="1.0.0", **more):
    needs = [Dependency(each) if isinstance(each, str) else each for each in needs]
    return PluginInfo(guid, guid.upper(), version, needs, **more)


def load(*plugins, process="valheim"):
    plan = plan_load(plugins, process)
    return [each.guid for each in plan.order], [each.message for each in plan.skipped]


def test_versions_order_as_in_dotnet():
    texts = ["1.2", "1.2.0", "1.2.0.0", "1.9.1", "1.10.0"]
    assert [str(each) for each in sorted(map(Version.parse, reversed(texts)))] == texts
    assert Version.parse("1.2").patch == -1


@pytest.mark.parametrize("text", ["1", "1.2.3.4.5", "1.2-beta", "v1.2", "1.-2", "1.2147483648", ""])
def test_bad_versions(text):
    with pytest.raises(ValueError, match="not a version"):
        Version.parse(text)


def test_guids_sort_in_culture_order():
    guids = ["a.b", "A_b", "a1", "ab", "a-b"]
    assert load(*map(plugin, reversed(guids)))[0] == guids


def test_dependencies_come_first_and_an_absent_soft_one_is_harmless():
    soft = [Dependency("y", hard=False), Dependency("absent", hard=False)]
    assert load(plugin("a", "z", *soft), plugin("b"), plugin("y"), plugin("z")) == (["z", "y", "a", "b"], [])


def test_the_newest_copy_that_fits_the_process_loads():
    copies = [plugin("a"), plugin("a", version="2.0", processes=["valheim.exe"])]
    assert load(*copies)[1] == ["Skipping [A 1.0.0] because a newer version exists (A 2.0)"]
    assert load(*copies, process="valheim_server") == (
        ["a"],
        ["Skipping [A 2.0] because of process filters (valheim.exe)"],
    )


def test_a_failure_blocks_what_depends_on_it():
    assert load(plugin("a", Dependency("c", minimum="1.1")), plugin("b", "a"), plugin("c")) == (
        ["c"],
        [
            "Could not load [A 1.0.0] because it has missing dependencies: c (v1.1 or newer)",
            "Skipping [B 1.0.0] because it has a dependency that was not loaded. "
            "See previous errors for details.",
        ],
    )


def test_of_two_incompatible_plugins_one_stays():
    assert load(plugin("a", incompatibilities=["b"]), plugin("b", incompatibilities=["a"]))[0] == ["b"]


def test_malformed_plugins_are_skipped():
    assert load(plugin("a b"), plugin("c", version="1.0-rc"), plugin("d"))[0] == ["d"]


def test_a_cycle_stops_everything():
    order, messages = load(plugin("a", "b"), plugin("b", "a"), plugin("c"))
    assert (order, set(messages)) == ([], {"Cyclic Dependency: a -> b -> a"})
