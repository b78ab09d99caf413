"""A machine's disk, and the world saves on it."""
