"""Where the shipped scenarios are, installed or in a checkout."""

from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]


def scenarios_folder() -> Path:
    checkout = (_ROOT / "pyproject.toml").exists() and (_ROOT / "scenarios").is_dir()
    return _ROOT / "scenarios" if checkout else _ROOT / "zdolab" / "scenarios"


def shipped_scenarios() -> dict[str, Path]:
    """Each shipped scenario file by its name, topic by topic."""
    return {file.stem: file for file in sorted(scenarios_folder().rglob("*.yaml"))}
