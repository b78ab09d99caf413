"""Prefabs that one process may change. The game's own are shared by all peers, and so never edited."""

import functools
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from peers.game.basics.hashing import stable_hash
from peers.game.netcode.prefab import Component, Part, Prefab

if TYPE_CHECKING:
    from peers.game.game import Game

C = TypeVar("C", bound=Component)


class Template:
    """A component as it sits on a prefab. It never wakes, so what an instance would make there is None."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return None


@functools.cache
def _template_class(component: type) -> Any:
    # In slots, so that the template's dictionary holds only what instances are to get.
    return type(component.__name__, (component, Template), {"__slots__": ("game", "_process", "on_prefab")})


class OwnPrefab(Prefab):
    """A change to one of its `templates` reaches the instances that are built afterwards."""

    def __init__(self, game: "Game", source: Prefab) -> None:
        super().__init__(source.name, keys=source._own_keys)
        self.game = game
        self.source = source
        self.origin, self.traits, self.networked = source.origin, source.traits, source.networked
        self.templates: list[Component] = []

    def clone(self) -> "OwnPrefab":
        made = OwnPrefab(self.game, self)
        for part in self.parts:
            made.add(part.component, part.component.fields_for_copy(self.game, self, part.fields))
        return made

    def rename(self, name: str) -> None:
        self.name, self.hash = name, stable_hash(name)
        self.traits = self.traits._replace(prefab=self.hash)

    def add(self, component: type[C], fields: Mapping[str, Any] | None = None) -> C:
        kind: type = component
        template = object.__new__(_template_class(kind))
        template.game = template._process = self.game
        template.on_prefab = self
        vars(template).update(fields or {})
        self.templates.append(template)
        self._set_parts((*self.parts, Part(component, vars(template))))
        assert isinstance(template, component)
        return template

    def remove(self, template: Component) -> None:
        self.templates.remove(template)
        self._set_parts(tuple(part for part in self.parts if part.fields is not vars(template)))

    def template(self, component: type[C]) -> C | None:
        return next((each for each in self.templates if isinstance(each, component)), None)

    def _set_parts(self, parts: tuple[Part, ...]) -> None:
        self.parts = parts
        self._has.clear()
        for derived in ("keys", "item_holder", "dormant_unless_patched"):
            vars(self).pop(derived, None)


def own_prefab(game: "Game", prefab: Prefab) -> OwnPrefab:
    """This process's changeable form of a prefab, which from now on takes the shared one's place."""
    if isinstance(prefab, OwnPrefab) and prefab.game is game:
        return prefab
    tables = [game.prefabs, *([game.znet_scene.prefabs] if "znet_scene" in vars(game) else [])]
    for table in tables:
        if isinstance(found := table.get(prefab.hash), OwnPrefab) and found.source is prefab:
            return found
    made = OwnPrefab(game, prefab)
    for part in prefab.parts:
        made.add(part.component, part.fields)
    for table in [each for each in tables if each.get(prefab.hash) is prefab] or tables[:1]:
        table[prefab.hash] = made
    return made


def prefab_of(component: Component) -> Prefab:
    """The prefab that a template sits on, or that a live component's instance was built from."""
    found: Prefab = component.on_prefab if isinstance(component, Template) else component.nview.prefab
    return found
