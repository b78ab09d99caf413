"""The shipped pytest suites give the same digests in both modes, under different hash seeds."""

import os
import subprocess
import sys

import pytest

from harness.loading.shipped import scenarios_folder

TOPICS = sorted({file.parent.name for file in scenarios_folder().glob("*/test_*.py")})
RUN = """
import sys, pytest
class Digests:
    def pytest_runtest_logreport(self, report):
        for name, value in report.user_properties:
            print("\\nDIGEST", report.nodeid, value)
sys.exit(pytest.main(sys.argv[1:], plugins=[Digests()]))
"""


def digests(topic, hash_seed, *options):
    done = subprocess.run(
        [
            sys.executable,
            "-c",
            RUN,
            "-q",
            "-p",
            "no:cacheprovider",
            str(scenarios_folder() / topic),
            *options,
        ],
        env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout
    return [line for line in done.stdout.splitlines() if line.startswith("DIGEST")]


@pytest.mark.parametrize("topic", TOPICS)
def test_a_suite_gives_the_same_digests_in_both_modes(topic):
    lazy = digests(topic, "1")
    assert lazy
    assert digests(topic, "2", "--zdolab-every-frame") == lazy
