"""The most that one run takes. More is refused at once."""

PEERS_MAX = 200
OBJECTS_MAX = 500_000
STEPS_MAX = 100_000
SECONDS_MAX = 86_400
"""Simulated time in one run. `skiptime` moves only the world's clock, and does not count."""
COORDINATE_MAX = 2_000_000
