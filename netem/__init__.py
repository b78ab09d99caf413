"""Virtual time, links and a reliable stream. Knows nothing of Valheim."""

from netem.datagram import Datagram, DatagramKind
from netem.kernel import NEVER, SECOND_US, Alarm, Kernel, to_us
from netem.link import Fate, Link, LinkStatistics
from netem.parameters import CROSSPLAY, STEAM, StreamParameters
from netem.randomness import random_stream
from netem.shape import LinkShape
from netem.stream import Endpoint, StreamState, connect
from netem.transfer import StreamStatistics
from netem.units import LinkSpecError
from netem.words import LINK_PRESETS, parse_link

__all__ = [
    "CROSSPLAY",
    "LINK_PRESETS",
    "NEVER",
    "SECOND_US",
    "STEAM",
    "Alarm",
    "Datagram",
    "DatagramKind",
    "Endpoint",
    "Fate",
    "Kernel",
    "Link",
    "LinkShape",
    "LinkSpecError",
    "LinkStatistics",
    "StreamParameters",
    "StreamState",
    "StreamStatistics",
    "connect",
    "parse_link",
    "random_stream",
    "to_us",
]
