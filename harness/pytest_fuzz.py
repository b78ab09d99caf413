"""The pytest plugin for sweeps and saved failures."""

FAILURES_FOLDER = "zdolab-failures"
