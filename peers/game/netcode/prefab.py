"""Prefabs, and the components that their instances are made of."""

import functools
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from peers.game.basics.hashing import stable_hash
from peers.game.basics.origin import is_the_games
from peers.game.basics.values import Vector3
from peers.game.netcode.zdo_body import ObjectType, Traits
from peers.runtime.patching import PatchPoint, point_of
from peers.runtime.scripts import Behaviour

if TYPE_CHECKING:
    from peers.game.game import Game
    from peers.game.netcode.zdo import ZDO
    from peers.game.netcode.znet_view import ZNetView


class Component(Behaviour):
    """Code on an instance. Its fields and timers die with the instance; only the record lasts."""

    keys: ClassVar[Mapping[str, type]] = {}
    """The record keys that it uses, with their types: `{"fuel": float}`."""
    clock_key: ClassVar[str | None] = None
    """The key that holds the world time of its last update, in ticks."""
    holds_items: ClassVar[bool] = False
    """Whether its record holds countable items. If so, override `items_in`."""
    dormant: ClassVar[bool] = False
    """Whether waking only registers RPCs, so that it can wait until something needs the component.

    A subclass from outside the game is never dormant.
    """

    def __init__(self, nview: "ZNetView") -> None:
        self.nview = nview
        self.zdo = nview.zdo
        self._process = self.game = nview.game

    @classmethod
    def using(cls, **fields: Any) -> "Part":
        """This component with other values for some of its class's fields, for a `Prefab`."""
        if unknown := [name for name in fields if not hasattr(cls, name)]:
            raise TypeError(f"{cls.__name__} has no field {unknown[0]!r}")
        return Part(cls, MappingProxyType(fields))

    @classmethod
    def fields_for_copy(cls, game: "Game", prefab: "Prefab", fields: Mapping[str, Any]) -> dict[str, Any]:
        """Its fields on a copy of `prefab`. As in Unity, the two share no list."""
        return {
            name: value.copy() if isinstance(value, list | dict) else value for name, value in fields.items()
        }

    @classmethod
    def items_in(cls, zdo: "ZDO") -> dict[str, int]:
        """The items that a record holds, for `view.items` and the item ledger."""
        return {}

    @classmethod
    def values_for_items(cls, prefab: "Prefab", items: Mapping[str, int], game: "Game") -> dict[str, Any]:
        """The record values that hold a scenario's `items`. Raises ValueError if they do not fit."""
        raise ValueError(f"a {prefab.name} takes no `items`; set its keys in `data`")

    @property
    def position(self) -> Vector3:
        return self.zdo.position

    def awake(self) -> None:
        """Called as the instance is built."""

    def start(self) -> None:
        """Called in the next run of scripts, before the first `update`."""

    def update(self) -> None:
        """Called on every frame, if overridden. A timer is much cheaper."""

    def on_destroy(self) -> None:
        """Called as the instance goes."""

    def on_broken(self) -> None:
        """Called on the owner just before damage or the hammer destroys the object."""


class Part(NamedTuple):
    component: type[Component]
    fields: Mapping[str, Any]


class Prefab:
    networked = True
    """Whether it has a ZNetView. Only what a mod has made can lack one."""
    dress: "Callable[[ZNetView], Callable[[], object]] | None" = None
    """Gives a new instance what a C# mod has added to the prefab, and returns the call that wakes that."""

    def __init__(
        self,
        name: str,
        *components: type[Component] | Part,
        type: ObjectType = ObjectType.DEFAULT,
        persistent: bool = True,
        distant: bool = False,
        keys: Mapping[str, type] | None = None,
    ) -> None:
        self.name = name
        self.origin = name
        """The prefab that this one is a copy of, or else its own first name."""
        self.hash = stable_hash(name)
        self.traits = Traits(self.hash, persistent, distant, type)
        self.parts = tuple(each if isinstance(each, Part) else each.using() for each in components)
        self._own_keys = dict(keys or {})
        self._has: dict[object, bool] = {}

    def __repr__(self) -> str:
        return f"<Prefab {self.name}>"

    @functools.cached_property
    def keys(self) -> dict[str, Any]:
        """Every declared record key's type."""
        return {
            key: kind for part in self.parts for key, kind in part.component.keys.items()
        } | self._own_keys

    @functools.cached_property
    def item_holder(self) -> type[Component] | None:
        """The component that keeps items in its record, if any does."""
        return next((part.component for part in self.parts if part.component.holds_items), None)

    def changed(self, component: type[Component], **fields: Any) -> "Prefab":
        """A copy with other values for one component's fields. Prefabs are shared, so never edited."""
        parts = [
            part.component.using(**{**part.fields, **fields})
            if issubclass(part.component, component)
            else part
            for part in self.parts
        ]
        _, persistent, distant, kind, *_ = self.traits
        return Prefab(
            self.name, *parts, type=kind, persistent=persistent, distant=distant, keys=self._own_keys
        )

    def has(self, component: type[Component]) -> bool:
        if component not in self._has:
            self._has[component] = any(issubclass(part.component, component) for part in self.parts)
        return self._has[component]

    @functools.cached_property
    def dormant_unless_patched(self) -> tuple[PatchPoint, ...] | None:
        """If its components may be built on first use, the hooks that must have no patch. Else None."""
        kinds = [part.component for part in self.parts]
        if not all(kind.dormant and is_the_games(kind) for kind in kinds):
            return None
        return tuple(point_of(kind.awake) for kind in kinds)

    def field(self, component: type[Component], name: str) -> Any:
        """A component's field as this prefab sets it, with no instance needed."""
        part = next(part for part in self.parts if issubclass(part.component, component))
        return part.fields.get(name, getattr(part.component, name))


class BundledPrefab(Prefab):
    """What a prefab in a mod's asset bundle is made of. A peer has it only once the mod registers it."""

    scripts: tuple[str, ...] = ()
    """The mod's own MonoBehaviours on it, by class name."""


def by_hash(prefabs: Iterable[Prefab]) -> dict[int, Prefab]:
    return {prefab.hash: prefab for prefab in prefabs}


def the_games_own(prefab: Prefab | None) -> Prefab | None:
    """None for a `BundledPrefab`, which only describes what a mod has yet to register."""
    return None if isinstance(prefab, BundledPrefab) else prefab
