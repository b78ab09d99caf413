"""The pytest plugin for sweeps and saved failures. It imports the emulator only once a test needs it."""

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from harness.errors import BadInput

if TYPE_CHECKING:
    from harness.fuzz.sweep_case import SweepCase

FAILURES_FOLDER = "zdolab-failures"
_MARKER, _FIXTURE, _PROPERTY = "zdolab_sweep", "sweep_case", "zdolab_sweep"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("zdolab_failures", "names of folders of saved failures", "args", [FAILURES_FOLDER])
    parser.addini("zdolab_mods", "mods of your own that scenario files name, as for --mod", "paths", [])


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", f"{_MARKER}(scenario=None, **axes): run once for each combination")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix == ".yaml" and file_path.parent.name in parent.config.getini("zdolab_failures"):
        return FailureFile.from_parent(parent, path=file_path)
    return None


class FailureFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield SavedFailure.from_parent(self, name="replay")


class SavedFailure(pytest.Item):
    """A regression test: it passes once the scenario no longer fails."""

    def runtest(self) -> None:
        from harness.fuzz.failures import replay

        try:
            replay(self.path, mods=self.config.getini("zdolab_mods"))
            return
        except BadInput as error:
            hint = "\nUnder pytest, list your mods in the setting zdolab_mods." * ("--mod" in error.message)
            complaint = _printable(f"{error}{hint}")
        except AssertionError as error:
            complaint = str(error)
        pytest.fail(complaint, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name


def _printable(text: str) -> str:
    from harness.files import printable

    return "\n".join(map(printable, text.split("\n")))


def _cases(metafunc: pytest.Metafunc, marker: pytest.Mark) -> list["SweepCase"]:
    from harness.fuzz.axes import combinations
    from harness.fuzz.failures import as_scenario
    from harness.fuzz.sweep_case import SweepCase
    from harness.fuzz.sweeping import check_axes, plan_sweep
    from harness.fuzz.workers import mod_classes

    axes = dict(marker.kwargs)
    mods = [*axes.pop("mods", ()), *metafunc.config.getini("zdolab_mods")]
    scenario = marker.args[0] if marker.args else axes.pop("scenario", None)
    if scenario is None:
        if not axes:
            raise BadInput('give a scenario or an axis, such as link=["lan", "mobile"]')
        if "join_order" in axes and _FIXTURE not in metafunc.fixturenames:
            raise BadInput(f"for join_order, take the fixture {_FIXTURE} and call its `join(*peers)`")
        return [SweepCase(each, None) for each in combinations(check_axes(axes))]
    if isinstance(scenario, str | Path) and (beside := metafunc.definition.path.parent / scenario).is_file():
        scenario = beside
    return [SweepCase(*each, mods) for each in plan_sweep(as_scenario(scenario), mod_classes(mods), axes)]


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if marker := metafunc.definition.get_closest_marker(_MARKER):
        try:
            cases = _cases(metafunc, marker)
        except BadInput as error:
            complaint = _printable(f"{metafunc.definition.name}: {_MARKER}: {error}")
            raise pytest.Collector.CollectError(complaint) from None
        if _FIXTURE not in metafunc.fixturenames:
            metafunc.fixturenames.insert(0, _FIXTURE)
        metafunc.parametrize(_FIXTURE, cases, indirect=True, ids=str)


@pytest.fixture
def sweep_case(request: pytest.FixtureRequest) -> Iterator["SweepCase"]:
    """The combination that this run of a `zdolab_sweep` test has. It also shapes the test's `world`."""
    if not hasattr(request, "param"):
        pytest.fail(f"{_FIXTURE} is for tests with the marker {_MARKER}", pytrace=False)
    case: SweepCase = request.param
    world = request.getfixturevalue("world") if "world" in request.fixturenames else None
    if world:
        case.shape(world)
    others = {name: value for name, value in request.node.callspec.params.items() if name != _FIXTURE}
    test = request.node.nodeid.partition("[")[0] + "".join(
        f" {name}={value!r}" for name, value in others.items()
    )
    request.node.user_properties.append((_PROPERTY, [test, case.combination.shown()]))
    yield case


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> Generator[None, object, object]:
    """A misspelt name on an axis would change nothing, and so pass."""
    __tracebackhide__ = True
    result = yield
    given: dict[str, Any] = pyfuncitem.funcargs
    if pyfuncitem.get_closest_marker(_MARKER) and "world" in given:
        given[_FIXTURE].combination.check_names(given["world"].peers)
    return result


def pytest_terminal_summary(terminalreporter: Any) -> None:
    sweeps: dict[str, list[tuple[dict[str, str], str]]] = {}
    for outcome in ("passed", "failed", "xfailed", "xpassed"):
        for report in terminalreporter.stats.get(outcome, ()):
            if swept := dict(getattr(report, "user_properties", ())).get(_PROPERTY):
                sweeps.setdefault(swept[0], []).append((swept[1], outcome))
    for test, results in sweeps.items():
        from harness.fuzz.outcomes import Row, table

        terminalreporter.section(_printable(f"sweep of {test}"), sep="-")
        terminalreporter.line(table([Row(*each) for each in results]))
