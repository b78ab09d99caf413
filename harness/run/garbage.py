"""Keeping Python's garbage collector out of a run's way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS_PER_COLLECTION = 500_000


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Records live long and are rarely garbage. At its usual pace the collector takes a quarter of a run.

    Around a world's whole life, it also lets the collector free that world at its first look.
    """
    thresholds = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION, *thresholds[1:])
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
