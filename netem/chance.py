"""tc-netem's random processes: when an event fires, and how far a delay strays.

The rules are those of Linux's `sch_netem.c`. Each model is a frozen description; `start` gives one
run of it, which draws only from the generator passed in.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from random import Random

Trial = Callable[[], bool]

DISTRIBUTIONS = ("uniform", "normal", "pareto", "paretonormal")
_TABLE_SIZE = 4096
_TABLE_SCALE = 8192
_GRID = 1000


def smoothed(rng: Random, correlation: float) -> Callable[[], float]:
    """netem's "correlated" numbers: a running blend, which crowds around 0.5."""
    if not correlation:
        return rng.random
    last = rng.random()

    def draw() -> float:
        nonlocal last
        last = (1 - correlation) * rng.random() + correlation * last
        return last

    return draw


@dataclass(frozen=True)
class Chance:
    """An event with a probability and, optionally, netem's correlation."""

    probability: float
    correlation: float = 0.0

    @property
    def mean(self) -> float:
        """The share of trials that fire in the long run. Correlation moves it."""
        if not (0 < self.correlation < 1 and 0 < self.probability < 1):
            return self.probability
        return _smoothed_share_below(self.probability, self.correlation)

    def start(self, rng: Random) -> Trial:
        draw, probability = smoothed(rng, self.correlation), self.probability
        return lambda: draw() < probability


@dataclass(frozen=True)
class GilbertElliott:
    """`loss gemodel`: good and bad spells, each with its own loss."""

    to_bad: float
    to_good: float
    loss_when_bad: float = 1.0
    loss_when_good: float = 0.0

    @property
    def mean(self) -> float:
        if not self.to_bad:
            return self.loss_when_good
        lost = self.to_bad * self.loss_when_bad + self.to_good * self.loss_when_good
        return lost / (self.to_bad + self.to_good)

    def start(self, rng: Random) -> Trial:
        bad = False

        def lose() -> bool:
            nonlocal bad
            loss = self.loss_when_bad if bad else self.loss_when_good  # judged before the move
            if rng.random() < (self.to_good if bad else self.to_bad):
                bad = not bad
            return rng.random() < loss

        return lose


@dataclass(frozen=True)
class FourState:
    """`loss state`: 1 delivers, 2 delivers within a burst, 3 loses within a burst, 4 is a lone loss."""

    p13: float
    p31: float
    p32: float = 0.0
    p23: float = 1.0
    p14: float = 0.0

    @property
    def mean(self) -> float:
        if not self.p13:
            return self.p14 / (1 + self.p14)
        if self.p32 and not self.p23:
            return 0.0  # it ends up in state 2 for good
        # The time spent in each state, scaled so that P31 = 0 divides nothing.
        in_2 = self.p13 * self.p32 / self.p23 if self.p32 else 0.0
        lost = self.p13 + self.p14 * self.p31
        return lost / (self.p31 + in_2 + lost)

    def start(self, rng: Random) -> Trial:
        state = 1

        def lose() -> bool:
            nonlocal state
            draw = rng.random()
            if state == 1:
                state = 4 if draw < self.p14 else 3 if draw < self.p14 + self.p13 else 1
            elif state == 2:
                state = 3 if draw < self.p23 else 2
            elif state == 3:
                state = 2 if draw < self.p32 else 1 if draw < self.p32 + self.p31 else 3
            else:
                state = 1
            return state >= 3

        return lose


@dataclass(frozen=True)
class Delay:
    """`delay TIME JITTER CORRELATION` with its `distribution`."""

    base_us: int = 0
    jitter_us: int = 0
    correlation: float = 0.0
    distribution: str = "uniform"

    @property
    def mean_us(self) -> float:
        """Draws below zero count as zero, so wide jitter raises this above `base_us`."""
        base, jitter = self.base_us, self.jitter_us
        if self.distribution != "uniform":
            return math.fsum(max(0.0, base + jitter * z) for z in _table(self.distribution)) / _TABLE_SIZE
        return base if jitter <= base else (base + jitter) ** 2 / (4 * jitter)

    def start(self, rng: Random) -> Callable[[], int]:
        """Draws of the delay in microseconds, which may be negative."""
        base, jitter = self.base_us, self.jitter_us
        draw = smoothed(rng, self.correlation)
        # netem takes a 32-bit number modulo the range, which undoes nearly all of the smoothing.
        if self.distribution != "uniform":
            table = _table(self.distribution)
            return lambda: base + round(jitter * table[int(draw() * 2**32) % _TABLE_SIZE])
        lowest, width = base - jitter, 2 * jitter
        if self.correlation and width * 1000 < 2**32:
            return lambda: lowest + int(draw() * 2**32) % (width * 1000) // 1000
        return lambda: lowest + int(draw() * width)


@cache
def _table(distribution: str) -> tuple[float, ...]:
    from statistics import NormalDist  # slow to import, and few links need it

    normal_share = {"normal": 1.0, "pareto": 0.0, "paretonormal": 0.25}[distribution]
    values = []
    for index in range(_TABLE_SIZE):
        quantile = (index + 0.5) / _TABLE_SIZE
        pareto = min(4.0, 4 / 3 * ((1 - quantile) ** (-1 / 3) - 1.5))
        z = normal_share * NormalDist().inv_cdf(quantile) + (1 - normal_share) * pareto
        # Fixed point, as in netem's tables: it also hides the last bits of the platform's maths library.
        values.append(round(z * _TABLE_SCALE) / _TABLE_SCALE)
    return tuple(values)


@lru_cache(maxsize=256)
def _smoothed_share_below(limit: float, correlation: float) -> float:
    """P(x < limit) in the steady state of x = (1-c)·u + c·x, by iterating its distribution function."""
    spread = math.sqrt((1 - correlation) / (12 * (1 + correlation)))

    def bell(x: float) -> float:
        return math.erfc((0.5 - x) / (spread * math.sqrt(2))) / 2

    if correlation > 0.9:  # a sum of so many terms is as good as normal, and iterating would be slow
        return bell(limit)
    shares = [bell(index / _GRID) for index in range(_GRID + 1)]
    for _ in range(4 + math.ceil(-3 / math.log(correlation))):
        share_below = _blend_once(shares, correlation)
        shares = [share_below(index / _GRID) for index in range(_GRID + 1)]
    return min(1.0, max(0.0, share_below(limit)))


def _blend_once(shares: list[float], correlation: float) -> Callable[[float], float]:
    """The distribution function of (1-c)·u + c·x, given that of x on a grid."""
    areas = [0.0, *accumulate((left + right) / (2 * _GRID) for left, right in pairwise(shares))]

    def area(x: float) -> float:
        if x <= 0:
            return 0.0
        if x >= 1:
            return areas[-1] + x - 1
        index = int(x * _GRID)
        part = x * _GRID - index
        return areas[index] + part * (shares[index] + part * (shares[index + 1] - shares[index]) / 2) / _GRID

    fresh = 1 - correlation
    return lambda x: correlation / fresh * (area(x / correlation) - area((x - fresh) / correlation))
