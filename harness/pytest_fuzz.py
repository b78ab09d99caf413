"""The pytest plugin for sweeps and saved failures."""
