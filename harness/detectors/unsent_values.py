"""Values that each peer keeps for itself, and that must match the server's though none is ever sent."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from peers.game import Game


class Mismatch(NamedTuple):
    name: str
    own: object
    servers: object
    harm: str


def mismatches(client: Game, server: Game) -> Iterator[Mismatch]:
    for place in _places(tuple(vars(server)), tuple(map(type, vars(server).values()))):
        system = getattr(server, place)
        for attribute, harm in system.must_agree.items():
            servers = getattr(system, attribute)
            own = getattr(getattr(client, place, None), attribute, servers)
            if own != servers:
                yield Mismatch(f"{type(system).__name__}.{attribute}", own, servers, harm)


@lru_cache(maxsize=32)
def _places(names: tuple[str, ...], kinds: tuple[type, ...]) -> list[str]:
    """A system of the game lists such attributes in `must_agree`, each with the harm of a difference."""
    return [name for name, kind in zip(names, kinds, strict=True) if hasattr(kind, "must_agree")]
