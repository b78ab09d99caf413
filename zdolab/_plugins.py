"""The pytest plugins, for their entry points."""

from harness.plugins import sweeps, worlds

__all__ = ["sweeps", "worlds"]
