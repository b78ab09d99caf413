"""What differs between versions of the game, as data."""

from dataclasses import dataclass, replace
from typing import Literal

CompilerRule = Literal["earlier-removed", "owned-newcomer-wins", "earlier-claimed", "most-operations"]


@dataclass(frozen=True, slots=True)
class GameProfile:
    version: str
    network_version: int
    released: bool
    """1.0 or later: distance levels, a longer handshake, short counts, `RPC_` names, items as bytes."""
    invalidates_by_old_position: bool
    """The sector invalidation test sees where a record was, so a teleport leaves a frozen copy."""
    duplicate_compilers: CompilerRule
    terrain_data_version: int = 1


_EARLY_ACCESS = GameProfile("0.221.12", 36, False, False, "earlier-removed")
_RELEASE = GameProfile("1.0.7", 39, True, True, "earlier-removed")
_1_0_12 = replace(_RELEASE, version="1.0.12", network_version=40)
_1_0_16 = replace(_1_0_12, version="1.0.16", duplicate_compilers="most-operations")

PROFILES = {
    "0.221": _EARLY_ACCESS,
    "1.0.7": _RELEASE,
    "1.0.12": _1_0_12,
    "1.0.14": replace(_1_0_12, version="1.0.14", duplicate_compilers="owned-newcomer-wins"),
    "1.0.15": replace(_1_0_12, version="1.0.15", duplicate_compilers="earlier-claimed"),
    "1.0.16": _1_0_16,
    "1.0.21": replace(_1_0_16, version="1.0.21", network_version=41),
    "1.0.30": replace(
        _1_0_16,
        version="1.0.30",
        network_version=42,
        invalidates_by_old_position=False,
        terrain_data_version=2,
    ),
}
DEFAULT_PROFILE = "1.0.21"
