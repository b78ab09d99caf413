"""The pytest plugin for sweeps and saved failures. It imports the emulator only once a test needs it."""

from collections.abc import Container, Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from harness.errors import BadInput
from harness.fuzz import FAILURES_FOLDER

if TYPE_CHECKING:
    from harness.fuzz.sweep_case import SweepCase

_MARKER, _FIXTURE, _PROPERTY = "zdolab_sweep", "sweep_case", "zdolab_sweep"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("zdolab_failures", "names of folders of saved failures", "args", [FAILURES_FOLDER])
    parser.addini("zdolab_scenarios", "folders whose scenario files are tests", "paths", [])
    parser.addini("zdolab_mods", "mods of your own that scenario files name, as for --mod", "paths", [])


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", f"{_MARKER}(scenario=None, **axes): run once for each combination")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix == ".yaml" and file_path.parent.name in parent.config.getini("zdolab_failures"):
        return FailureFile.from_parent(parent, path=file_path)
    is_listed = any(file_path.is_relative_to(each) for each in parent.config.getini("zdolab_scenarios"))
    if file_path.suffix in (".yaml", ".yml") and (is_listed or parent.session.isinitpath(file_path)):
        from harness.scenario.folders import is_scenario_file

        return ScenarioFile.from_parent(parent, path=file_path) if is_scenario_file(file_path) else None
    return None


class FailureFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield SavedFailure.from_parent(self, name="replay")


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ScenarioTest.from_parent(self, name="run")


class ScenarioTest(pytest.Item):
    def play(self) -> None:
        from harness.fuzz.workers import mod_classes
        from harness.scenario import run_scenario

        option = self.config.getoption
        mods = mod_classes(self.config.getini("zdolab_mods"))
        result = run_scenario(
            self.path, mods=mods, seed=option("--zdolab-seed"), every_frame=option("--zdolab-every-frame")
        )
        doubts = result.assessment.reasons if result.verdict == "inconclusive" else []
        self.user_properties += [
            ("zdolab_verdict", result.verdict),
            ("zdolab_inconclusive", "; ".join(doubts)),
        ]
        if result.failures or (doubts and option("--zdolab-strict")):
            raise AssertionError(_printable("\n".join([result.verdict.upper(), *result.failures, *doubts])))

    def runtest(self) -> None:
        try:
            self.play()
            return
        except BadInput as error:
            hint = "\nUnder pytest, list your mods in the setting zdolab_mods." * ("--mod" in error.message)
            complaint = _printable(f"{error}{hint}")
        except AssertionError as error:
            complaint = str(error)
        pytest.fail(complaint, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name


class SavedFailure(ScenarioTest):
    """A regression test: it passes once the scenario no longer fails."""

    def play(self) -> None:
        from harness.fuzz.failures import replay

        replay(self.path, mods=self.config.getini("zdolab_mods"))


def _printable(text: str) -> str:
    from harness.files import printable

    return "\n".join(map(printable, text.split("\n")))


def _carrier(fixtures: Container[str]) -> str:
    """The fixture whose parameter is the test's combination."""
    return _FIXTURE if _FIXTURE in fixtures else "world"


def _case_of(item: Any) -> "SweepCase | None":
    swept = hasattr(item, "callspec") and item.get_closest_marker(_MARKER)
    return item.callspec.params[_carrier(item.fixturenames)] if swept else None


def _cases(metafunc: pytest.Metafunc, marker: pytest.Mark) -> list["SweepCase"]:
    from harness.fuzz.axes import combinations
    from harness.fuzz.failures import as_scenario
    from harness.fuzz.sweep_case import SweepCase
    from harness.fuzz.sweeping import check_axes, plan_sweep
    from harness.fuzz.workers import mod_classes

    axes = dict(marker.kwargs)
    mods = [*axes.pop("mods", ()), *metafunc.config.getini("zdolab_mods")]
    scenario = marker.args[0] if marker.args else axes.pop("scenario", None)
    if _carrier(metafunc.fixturenames) not in (metafunc.fixturenames if scenario is None else [_FIXTURE]):
        raise BadInput(f"the test must take the fixture {'world or ' * (scenario is None)}{_FIXTURE}")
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
        metafunc.parametrize(_carrier(metafunc.fixturenames), cases, indirect=True, ids=str)


@pytest.fixture
def sweep_case(request: pytest.FixtureRequest) -> "SweepCase":
    """The combination that this run of a `zdolab_sweep` test has."""
    if (case := _case_of(request.node)) is None:
        pytest.fail(f"{_FIXTURE} is for tests with the marker {_MARKER}", pytrace=False)
    return case


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef: Any, request: pytest.FixtureRequest) -> Generator[None, Any, Any]:
    __tracebackhide__ = True
    value = yield
    if fixturedef.argname == "world" and (case := _case_of(request.node)):
        case.shape(value)
    return value


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem: Any) -> Generator[None, object, object]:
    __tracebackhide__ = True
    if case := _case_of(pyfuncitem):
        others = [
            f"{name}={value!r}" for name, value in pyfuncitem.callspec.params.items() if value is not case
        ]
        test = " ".join([pyfuncitem.nodeid.partition("[")[0], *others])
        pyfuncitem.user_properties.append((_PROPERTY, [test, case.combination.shown()]))
    result = yield
    if case and "world" in pyfuncitem.funcargs:  # a misspelt name would change nothing, and so pass
        case.combination.check_names(pyfuncitem.funcargs["world"].peers)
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
