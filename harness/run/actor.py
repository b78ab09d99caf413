"""A peer, as the rooms below the verbs see it. `Peer` is the one class that fits."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from netem import Link
from peers.frameworks import Mod
from peers.game import Component, Game, ZNetView
from peers.game.machine import Machine

T = TypeVar("T")
C = TypeVar("C", bound=Component)


class Actor(Protocol):
    name: str
    machine: Machine
    mods: list[type[Mod]]
    refused_by: list[str]
    uplink: Link
    downlink: Link

    @property
    def game(self) -> Game: ...
    @property
    def in_world(self) -> bool: ...
    @property
    def spawned(self) -> bool: ...
    def mod(self, mod: Any) -> Any: ...
    def instance_of(self, subject: Any) -> ZNetView: ...
    def component_of(self, subject: Any, kind: type[C]) -> C: ...
    async def act(self, action: Callable[[Game], T]) -> T: ...
