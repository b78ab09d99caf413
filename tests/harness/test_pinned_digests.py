"""The shipped scenarios' digests, so that no change to a run goes unnoticed.

When a change is meant to move them, `python dev.py pin` rewrites the file. Say why in the commit.
"""

from pathlib import Path

from harness.loading.shipped import shipped_scenarios
from zdolab import run_scenario

PINNED = Path(__file__).parents[1] / "digests.txt"


def digests():
    return [f"{run_scenario(name).digest} {name}" for name in sorted(shipped_scenarios())]


def test_the_shipped_scenarios_run_as_they_did():
    assert digests() == PINNED.read_text(encoding="utf-8").splitlines(), "if meant: python dev.py pin"


if __name__ == "__main__":
    PINNED.write_text("\n".join(digests()) + "\n", encoding="utf-8", newline="\n")
