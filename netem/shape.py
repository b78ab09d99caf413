"""What a link does to datagrams, as plain data."""

from dataclasses import dataclass, field

from netem.chance import Chance, Delay, FourState, GilbertElliott
from netem.kernel import SECOND_US


@dataclass(frozen=True)
class Rate:
    """`rate RATE OVERHEAD CELLSIZE CELLOVERHEAD`."""

    bytes_per_second: float
    overhead_bytes: int = 0
    cell_bytes: int = 0
    cell_overhead_bytes: int = 0

    def time_us(self, frame_bytes: int) -> float:
        size = frame_bytes + self.overhead_bytes
        if self.cell_bytes:
            size = -(-size // self.cell_bytes) * (self.cell_bytes + self.cell_overhead_bytes)
        return max(size, 0) * SECOND_US / self.bytes_per_second


@dataclass(frozen=True)
class LinkShape:
    """One direction's faults. `parse_link` makes these. Shapes that act alike are equal."""

    text: str = field(default="clean", compare=False)
    """Words that `parse_link` turns into this shape again."""
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """Where the words do not do what they seem to say."""
    delay: Delay = field(default_factory=Delay)
    loss: Chance | GilbertElliott | FourState | None = None
    duplicate: Chance | None = None
    corrupt: Chance | None = None
    reorder: Chance | None = None
    gap: int = 1
    rate: Rate | None = None
    limit: int = 1000

    @property
    def mean_loss(self) -> float:
        """The share of datagrams, from 0 to 1, that `loss` takes in the long run."""
        return self.loss.mean if self.loss else 0.0

    @property
    def mean_delay_us(self) -> int:
        """The mean of `delay`, one way, before `reorder` and `rate` have their say."""
        return round(self.delay.mean_us)

    def __str__(self) -> str:
        return self.text
