"""A pytest plugin that prints each failure at once, so that a time limit or a crash loses none."""

import pytest


@pytest.hookimpl(trylast=True)
def pytest_runtest_logreport(report):
    if report.failed:
        print("\n" + report.longreprtext.encode("ascii", "backslashreplace").decode(), flush=True)
