"""Where the shipped scenarios are, installed or in a checkout."""

from pathlib import Path


def scenarios_folder() -> Path:
    """It lies beside `harness` in both."""
    return Path(__file__).resolve().parents[2] / "scenarios"


def shipped_scenarios() -> dict[str, Path]:
    """Each shipped scenario file by its name, topic by topic."""
    return {file.stem: file for file in sorted(scenarios_folder().rglob("*.yaml"))}
