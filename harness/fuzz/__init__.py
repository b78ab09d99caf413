"""Sweeps, the fuzzer and the shrinker. Import the module that you need: workers load only `trial`."""

FAILURES_FOLDER = "zdolab-failures"
