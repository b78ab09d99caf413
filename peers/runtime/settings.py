"""What the sources leave open about a machine."""

from dataclasses import dataclass, field
from typing import Any

FRAME_PARTS = ("network", "zones", "scene", "scripts")


def _setting(default: Any, about: str, **bounds: Any) -> Any:
    return field(default=default, metadata={"about": about, **bounds})


@dataclass(frozen=True, slots=True)
class Settings:
    """Each field's metadata holds its meaning (`about`) and its `range`, `choices` or `order_of`."""

    fps: float = _setting(60.0, "frames a second; a dedicated server's default is 30", range=(5, 500))
    frame_order: tuple[str, ...] = _setting(
        FRAME_PARTS, "the order of the parts of a frame", order_of=FRAME_PARTS
    )
    terrain_build_seconds: float = _setting(0.02, "background build of one zone's ground", range=(0, 10))
    asset_load_seconds: float = _setting(0.5, "asynchronous load of one soft-referenced asset", range=(0, 60))
    position_interval: float = _setting(0.05, "seconds between a walker's position writes", range=(0.01, 2))
    ownership_phase: float = _setting(0.0, "delay of the server's first ownership pass", range=(0, 2))
    report_phase: float = _setting(0.0, "delay of the first position or clock report", range=(0, 2))
    ties: str = _setting(
        "oldest", "which of two equally placed ZDOs is sent or built first", choices=("oldest", "newest")
    )
    compiler_ties: str = _setting(
        "newcomer",
        "which of two terrain compilers with equal operation counts stays, from 1.0.16",
        choices=("earlier", "newcomer"),
    )
    simulation_distance: int = _setting(2, "the game's simulation distance level", range=(0, 6))
    offline: bool = _setting(False, "make a C# mod's web requests, sockets and new processes fail")
    player_cap: int = _setting(10, "players that a server admits", range=(1, 1000))
