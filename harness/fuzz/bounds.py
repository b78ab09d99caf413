"""Drawing from the values that a `fuzz:` section allows."""

import random
from typing import Any

from harness.files import plain
from harness.scenario.fuzz_section import Options


def pick(options: Options, draw: random.Random) -> Any:
    """A range of whole numbers gives a whole number."""
    if isinstance(options, list):
        return plain(draw.choice(options))
    least, most = options["min"], options["max"]
    if isinstance(least, int) and isinstance(most, int):
        return draw.randint(least, most)
    return min(most, max(least, round(draw.uniform(least, most), 3)))


def extremes(options: Options) -> list[Any]:
    return options if isinstance(options, list) else list(options.values())
