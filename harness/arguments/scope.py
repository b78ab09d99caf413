"""What checking a value needs to know of the run."""

from collections.abc import Mapping
from typing import Any, Protocol

from peers.game import Prefab


class Scope(Protocol):
    """The names that a value may refer to, and a place for warnings about it."""

    warnings: list[str]

    @property
    def peers(self) -> Mapping[str, Any]: ...
    @property
    def objects(self) -> Mapping[str, Any]: ...
    def peer(self, name: Any) -> Any: ...
    def object(self, label: Any) -> Any: ...
    def prefab(self, name: Any) -> Prefab: ...
    def declare(self, label: str) -> str: ...
