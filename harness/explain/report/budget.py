"""Keeping the page small however long the run was."""

import heapq
import json
import math
from collections.abc import Iterable
from typing import Any, TypeVar

T = TypeVar("T")
KB = 1000
_TEXT_MAX = 2000
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


def to_script(value: Any) -> str:
    """JSON in ASCII that no text in it can end the script element with."""
    return _encode(value).replace("<", "\\u003c")


def fit(items: Iterable[T], most_bytes: int) -> list[T]:
    """As many of the first items as fit."""
    kept = []
    for item in items:
        most_bytes -= len(to_script(item)) + 1
        if most_bytes < 0:
            break
        kept.append(item)
    return kept


def clip(text: str, most: int = _TEXT_MAX) -> str:
    return text if len(text) <= most else f"{text[:most]}... ({len(text) - most:,} more characters)"


def to_ms(time_us: int) -> int:
    return (time_us + 500) // 1000


def metres(value: float) -> float:
    return round(value, 1) if math.isfinite(value) else 0.0


class Series:
    """Points of a time and values. A long one is thinned to even steps, keeping its largest jumps."""

    __slots__ = ("points", "thinned")

    def __init__(self) -> None:
        self.points: list[tuple[Any, ...]] = []
        self.thinned = False

    def add(self, *point: Any) -> None:
        points = self.points
        if not points or points[-1][1:] != point[1:]:
            points.append(point)
            if len(points) > 2000:
                self.thin(600)

    def thin(self, most: int) -> list[tuple[Any, ...]]:
        points = self.points
        if len(points) > most:
            jumps = heapq.nlargest(most // 5, range(1, len(points)), key=self._jump)
            kept = {len(points) - 1, *jumps, *(index - 1 for index in jumps)}
            step, due = (points[-1][0] - points[0][0]) / (most // 2) or 1, -1.0
            for index, point in enumerate(points):
                if point[0] >= due:
                    kept.add(index)
                    due = point[0] + step
            self.points, self.thinned = [points[index] for index in sorted(kept)], True
        return self.points

    def _jump(self, index: int) -> float:
        pairs = zip(self.points[index][1:], self.points[index - 1][1:], strict=True)
        numbers = int, float
        return sum(abs(a - b) if isinstance(a, numbers) and isinstance(b, numbers) else 1 for a, b in pairs)
