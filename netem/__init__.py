"""Virtual time, links and a reliable stream. Knows nothing of Valheim."""

from netem.kernel import NEVER, SECOND_US, Alarm, Kernel, to_us
from netem.randomness import random_stream

__all__ = ["NEVER", "SECOND_US", "Alarm", "Kernel", "random_stream", "to_us"]
