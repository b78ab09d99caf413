"""The Python side of a GameObject."""

import re
from typing import Any

from harness.dotnet.wire import Foreign
from peers.game import (
    Character,
    Component,
    Game,
    ItemDrop,
    Player,
    Prefab,
    Ship,
    Vector3,
    WearNTear,
    ZNetView,
)
from peers.game.scene.own_prefab import OwnPrefab
from peers.runtime.scripts import Behaviour

_LAYERS = ((ItemDrop, "item"), (Ship, "vehicle"), (Player, "character"), (Character, "character"))
_MOVERS = tuple(kind for kind, _ in _LAYERS)


def prefab_name(object_name: str) -> str:
    """What the game takes for an object's prefab: `hearth` for `hearth(Clone)`."""
    return re.split(r"[( ]", object_name)[0]


class ViewTemplate(ZNetView):
    """The ZNetView on a prefab, which has no record."""

    def __init__(self, owner: "GameObject") -> None:
        assert owner.prefab
        super().__init__(owner.game, None, owner.prefab)  # type: ignore[arg-type]
        self.game_object = owner

    def __repr__(self) -> str:
        return f"<the ZNetView of the prefab {self.prefab.name}>"

    def is_valid(self) -> bool:
        return False

    def is_owner(self) -> bool:
        return False


class GameObject(Behaviour):
    """An instance, a prefab, or an object that only a mod knows. It owns the timers of the game's parts."""

    def __init__(self, game: Game, name: str, view: ZNetView | None = None) -> None:
        self._process = self.game = game
        self._name = name
        self.view = view
        self.prefab: OwnPrefab | None = None
        """Holds the game's components while it is no instance."""
        self.spawns_as: OwnPrefab | None = None
        """Another object's prefab, in the moment between `Instantiate` and the making of the record."""
        self.singleton: object = None
        self.maker = game.acting
        self.is_asset = False
        """A prefab that is in no scene, and so never wakes."""
        self.is_from_bundle = False
        self.is_dressed = False
        self.is_ghost = False
        self.has_struck = False
        """A terrain tool that has woken."""
        self.tear_down: Foreign | None = None
        """Destroys its C# side, if that holds anything."""
        self.position: Vector3 | None = None
        self.rotation: Vector3 | None = None
        """These two stand in for the record's, once that no longer moves the object."""
        self._view_template: ViewTemplate | None = None

    @property
    def name(self) -> str:
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self._name = name
        if self.prefab:
            self.prefab.rename(name)

    @property
    def own(self) -> list[Component]:
        """A prefab's components."""
        return self.prefab.templates if self.prefab else []

    @property
    def made_from(self) -> Prefab | None:
        return self.view.prefab if self.view else self.prefab

    def components(self) -> list[Any]:
        """The game's own. C# keeps the rest."""
        if self.view:
            return [self.view, *self.view.get_components()]
        if self.prefab and self.prefab.networked:
            self._view_template = self._view_template or ViewTemplate(self)
            return [self._view_template, *self.own]
        return [self.singleton] if self.singleton else self.own

    def layer_name(self) -> str:
        prefab = self.made_from
        name = next(
            (name for kind, name in (*_LAYERS, (WearNTear, "piece")) if prefab and prefab.has(kind)), ""
        )
        is_replica = name == "character" and self.view and not self.view.is_owner()
        return "character_net" if is_replica else name or "Default"

    def get_position(self) -> Vector3:
        if self.position is None and self.view:
            return self.view.zdo.position
        return self.position or Vector3()

    def get_rotation(self) -> Vector3:
        if self.rotation is None and self.view:
            return self.view.zdo.traits.rotation
        return self.rotation or Vector3()

    def _follows_its_record(self) -> bool:
        """What can move in the game has a ZSyncTransform. Moving anything else tells no other peer."""
        return bool(self.view and self.view.is_valid() and any(map(self.view.prefab.has, _MOVERS)))

    def move(self, position: Vector3) -> None:
        if not self.view or not self._follows_its_record():
            self.position = position
        elif self.game.player and self.game.player.nview is self.view:
            self.game.player.move(position)
        elif self.view.is_owner():
            self.view.zdo.set_position(position)

    def turn(self, rotation: Vector3) -> None:
        if not self.view or not self._follows_its_record():
            self.rotation = rotation
        elif self.view.is_owner():
            self.view.zdo.set_traits(rotation=rotation)
