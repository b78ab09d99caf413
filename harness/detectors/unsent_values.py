"""Values that each peer keeps for itself, and that must match the server's though none is ever sent."""

from collections.abc import Iterator
from typing import NamedTuple

from peers.game import Game


class Mismatch(NamedTuple):
    name: str
    own: object
    servers: object
    harm: str


def mismatches(client: Game, server: Game) -> Iterator[Mismatch]:
    """A system of the game lists such attributes in `must_agree`, each with the harm of a difference."""
    for place, system in vars(server).items():
        for attribute, harm in getattr(type(system), "must_agree", {}).items():
            servers = getattr(system, attribute)
            own = getattr(getattr(client, place, None), attribute, servers)
            if own != servers:
                yield Mismatch(f"{type(system).__name__}.{attribute}", own, servers, harm)
