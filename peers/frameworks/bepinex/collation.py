"""The order in which Mono's invariant culture sorts names: `a.b a_b a1 ab a-b`."""

from functools import lru_cache

_SYMBOL_RANKS = {symbol: rank for rank, symbol in enumerate(' !"#$%&()*,./:;?@[\\]^_`{|}~+<=>')}
_TIE_BREAKERS = "'-"


@lru_cache(maxsize=4096)
def culture_key(name: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A sort key that ignores case. Hyphens and apostrophes count only between otherwise equal names."""
    lowered = name.lower()
    weights = (_SYMBOL_RANKS.get(each, 100 + ord(each)) for each in lowered if each not in _TIE_BREAKERS)
    ties = (place for place, each in enumerate(lowered) if each in _TIE_BREAKERS)
    return tuple(weights), tuple(ties)
