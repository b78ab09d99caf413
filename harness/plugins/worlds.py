"""The pytest plugin: the `world` fixture. It imports the emulator only once a test asks for it."""

import inspect
import os
import sys
import zlib
from collections.abc import Generator, Iterator
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from harness.explain.report import ReportRecorder
    from harness.judging.assessment import Assessment
    from harness.world.world import World

WORLD = pytest.StashKey["World"]()
RECORDER: "pytest.StashKey[ReportRecorder]" = pytest.StashKey()
STOPPED = pytest.StashKey[bool]()
COMPLAINED = pytest.StashKey[bool]()
"""The test's own code ended well, and this plugin failed it."""
_INCONCLUSIVE_SHOWN_MAX = 10
_INSIDE = __name__.partition("harness.")[0]  # "zdolab." when installed
_OWN_PACKAGES = (*(f"{_INSIDE}{name}." for name in ("harness", "peers", "netem")), "trio.", "tenacity.")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("zdolab_patience", "processor seconds in one simulated instant after which a mod has hung")
    group = parser.getgroup("zdolab")
    group.addoption("--zdolab-seed", type=int, metavar="N", help="the seed of every `world` (default 0)")
    group.addoption("--zdolab-every-frame", action="store_true", help="run in the slow reference mode")
    group.addoption("--zdolab-strict", action="store_true", help="fail a test whose run is inconclusive")
    group.addoption("--zdolab-report", metavar="DIR", help="write an HTML report there for each `world`")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("--zdolab-report") and _report_folder(config).is_file():
        raise pytest.UsageError(f"--zdolab-report takes a folder, and {_report_folder(config)} is a file")
    config.addinivalue_line(
        "markers", "zdolab(seed, game, settings, mods, detectors): options of the `world` fixture"
    )


@pytest.fixture
def world(request: pytest.FixtureRequest) -> "World":
    """A new emulated game. An async test that takes it runs in its virtual time."""
    from harness.world.world import World

    options: dict[str, Any] = {}
    for marker in reversed(list(request.node.iter_markers("zdolab"))):
        options |= marker.kwargs
    if (seed := request.config.getoption("--zdolab-seed")) is not None:
        options["seed"] = seed
    options.setdefault("every_frame", request.config.getoption("--zdolab-every-frame"))
    request.node.stash[WORLD] = new = World(**options)
    if request.config.getoption("--zdolab-report"):
        from harness.explain.report import ReportRecorder

        request.node.stash[RECORDER] = ReportRecorder(new)
    return new


def _users_frames(error: BaseException, test_code: object) -> TracebackType | None:
    """From the test's own frame on, and for an error that we raised on purpose, up to our first frame."""
    from harness.errors import BadInput, ExpectationFailed

    frames: list[TracebackType] = []
    step = error.__traceback__
    while step:
        if frames or step.tb_frame.f_code is test_code:
            frames.append(step)
        step = step.tb_next
    if not frames:
        return error.__traceback__
    if isinstance(error, BadInput | ExpectationFailed):
        while f"{frames[-1].tb_frame.f_globals.get('__name__')}.".startswith(_OWN_PACKAGES):
            frames.pop()
        frames[-1].tb_next = None
    return frames[0]


def _run_with_trio(item: pytest.Function) -> None:
    """Have pytest-trio run the test on the world's clock, whatever trio marks it already has."""

    test_code = getattr(inspect.unwrap(item.obj), "__code__", None)

    def run(test: Any, **options: object) -> object:
        __tracebackhide__ = True
        try:
            # The item keeps this closure until the session ends, so it must not hold the world.
            return item.stash[WORLD].run(test)
        except BaseException as error:
            raise error.with_traceback(_users_frames(error, test_code))  # noqa: B904

    own_mark, iter_markers = pytest.mark.trio(run=run).mark, item.iter_markers

    def with_own_mark(name: str | None = None) -> Iterator[pytest.Mark]:
        return iter([own_mark]) if name == "trio" else iter_markers(name)

    item.iter_markers = with_own_mark  # type: ignore[method-assign]


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    __tracebackhide__ = True
    world = item.stash.get(WORLD, None)
    if world is None:
        return (yield)
    from harness.scenario.watchdog import PATIENCE_SECONDS, Runaway, Watchdog

    if isinstance(item, pytest.Function) and inspect.iscoroutinefunction(item.obj):
        _run_with_trio(item)
    watchdog = Watchdog(float(item.config.getini("zdolab_patience") or PATIENCE_SECONDS), loops_only=True)
    watchdog.watch(world)
    try:
        with watchdog:
            yield
        complaint = _findings_complaint(world)
    except Runaway:
        item.stash[STOPPED], complaint = True, watchdog.message
    if complaint:
        item.stash[COMPLAINED] = True
        pytest.fail(complaint, pytrace=False)
    if item.config.getoption("--zdolab-strict") and (reasons := _assessment(item, False).reasons):
        item.stash[COMPLAINED] = True
        pytest.fail("\n".join(["INCONCLUSIVE", *reasons]), pytrace=False)


def _assessment(item: pytest.Item, failed: bool) -> "Assessment":
    from harness.judging.assessing import assess

    world = item.stash[WORLD]
    return assess(world, world.judge, failed and COMPLAINED not in item.stash, STOPPED in item.stash)


def _findings_complaint(world: "World") -> str:
    from harness.errors import BadInput, ExpectationFailed
    from harness.files import printable

    try:
        world.check_findings()
    except (BadInput, ExpectationFailed) as error:
        return "\n".join(map(printable, str(error).split("\n")))
    return ""


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if WORLD not in item.stash:
        return report
    world = item.stash[WORLD]
    if call.when == "call":
        report.user_properties.append(("zdolab_digest", world.digest))
        assessment = _assessment(item, report.failed)
        report.user_properties.append(("zdolab_verdict", assessment.verdict))
        if assessment.verdict == "inconclusive":
            report.user_properties.append(("zdolab_inconclusive", "; ".join(assessment.reasons)))
        for warning in world.warnings:
            item.warn(pytest.PytestWarning(f"zdolab: {warning}"))
        if report.failed or RECORDER in item.stash:
            try:
                _explain(item, assessment, call, report)
            except Exception as error:  # raised from this hook, it would end the whole session
                item.warn(pytest.PytestWarning(f"zdolab could not explain this run: {error!r}"))
    elif call.when == "teardown":
        del item.stash[WORLD]  # pytest keeps every item until the session ends
        if RECORDER in item.stash:
            del item.stash[RECORDER]
        vars(item).pop("iter_markers", None)
    return report


def pytest_terminal_summary(terminalreporter: Any) -> None:
    lines = [
        f"{report.nodeid} {outcome}, but {why}"
        for outcome in ("passed", "failed")
        for report in terminalreporter.stats.get(outcome, ())
        if (why := dict(getattr(report, "user_properties", ())).get("zdolab_inconclusive"))
    ]
    if lines:
        from harness.files import printable

        terminalreporter.section(f"zdolab: {len(lines)} INCONCLUSIVE", sep="-", yellow=True)
        for line in lines[:_INCONCLUSIVE_SHOWN_MAX]:
            terminalreporter.line(printable(line))


def _report_folder(config: pytest.Config) -> Path:
    return config.invocation_params.dir / str(config.getoption("--zdolab-report"))


def _shortest_path(path: Path) -> str:
    try:
        return os.path.relpath(path)
    except ValueError:  # on another drive
        return str(path)


def _encodable(text: str) -> str:
    """For one letter that a Windows code page lacks, pytest would escape all of the text, line ends too."""
    encoding = getattr(sys.__stdout__, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def _explain(
    item: pytest.Item, assessment: "Assessment", call: pytest.CallInfo[None], report: pytest.TestReport
) -> None:
    from harness.errors import BadInput
    from harness.explain.judgement import Judgement
    from harness.explain.why import Explainer
    from harness.files import printable, safe_filename, write_atomic

    world = item.stash[WORLD]
    error = call.excinfo.value if report.failed and call.excinfo else None
    causes = Explainer(world).causes_of_test(error if isinstance(error, Exception) else None)
    test = printable(_shortest_path(item.path) + "::" + item.nodeid.partition("::")[2])
    lines = [f'seed {world.seed}; to rerun: pytest "{test}" --zdolab-seed {world.seed}', *map(str, causes)]
    lines += map(printable, assessment.lines())
    if recorder := item.stash.get(RECORDER, None):
        recorder.finish()
        failures = [each for each in str(error).split("\n") if each.strip()][:3] or [repr(error)]
        # Tests in different files, or with odd parameters, may share a file name but for the checksum.
        name = f"{safe_filename(item.name)}-{zlib.crc32(ascii(item.nodeid).encode()):08x}.html"
        path = _report_folder(item.config) / name
        try:
            write_atomic(
                path, recorder.page(Judgement(item.name, failures if error else [], causes, assessment))
            )
            lines.append(printable(f"report: {path}"))
        except BadInput as unwritable:
            item.warn(pytest.PytestWarning(printable(f"zdolab: {unwritable}")))
    if report.failed:
        report.sections.append(("zdolab", _encodable("\n".join(lines))))
