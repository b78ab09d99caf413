"""Finds the GameObject of each thing that C# meets, and sees to its life and death."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from harness.dotnet.unity.game_object import GameObject, ViewTemplate, prefab_name
from harness.dotnet.unity.script import Script, named
from harness.dotnet.unity.turns import Turn
from harness.dotnet.wire import Foreign
from peers.game import (
    Component,
    EnvMan,
    Game,
    Heightmap,
    Prefab,
    Vector3,
    ZNet,
    ZNetScene,
    ZNetView,
    ZoneSystem,
)
from peers.game.buildings import Minimap
from peers.game.scene.fejd_startup import FejdStartup
from peers.game.scene.own_prefab import OwnPrefab, Template, own_prefab, prefab_of
from peers.game.terrain.tools import TerrainTool
from peers.runtime.patching import Patch
from peers.runtime.scripts import Behaviour, LateStage, Timer

if TYPE_CHECKING:
    from harness.dotnet.runtime import Runtime

_OF_ONE_WORLD = {
    ZNet: "znet",
    ZNetScene: "znet_scene",
    ZoneSystem: "zone_system",
    EnvMan: "env_man",
    Minimap: "minimap",
}
_BEFORE_ANY_PATCH = 1_000_000


class Scene:
    def __init__(self, runtime: "Runtime") -> None:
        self._runtime = runtime
        self._game = game = runtime.game
        self.dozing = runtime.dozing
        self._objects: dict[object, GameObject] = {}
        """By instance, prefab or singleton."""
        self._dying: dict[ZNetView, None] = {}
        self._scripts: dict[Script, None] = {}
        self.fixed_time: float | None = None
        """The time of the step, while a `FixedUpdate` runs."""
        self.force_disable_init = False
        self.manager = GameObject(game, "BepInEx_Manager")
        game.place_tool = self._place_tool
        game.add_patch(Game.awake, Patch("prefix", self._enter_world, "", _BEFORE_ANY_PATCH))
        game.add_patch(Game.show_menu, Patch("postfix", self._leave_world, "", -_BEFORE_ANY_PATCH))

    def _enter_world(self, call: object) -> None:
        self._game.znet_scene.on_instance_removed.append(self._note_removal)

    def _leave_world(self, call: object) -> None:
        self._bury()
        for each in [each for each in self._objects.values() if each.singleton]:
            if not self.is_alive(each.singleton):
                self._tear_down(each)
        self._runtime.call("Zdolab.Hierarchy.LeaveWorld")

    def is_alive(self, thing: Any) -> bool:
        """Whether Unity's `==` tells it from null."""
        kind: type = type(thing)
        return _test_of_life(kind)(self, thing)

    def _is_view_alive(self, view: ZNetView) -> bool:
        known = self._objects.get(view)
        return not known.destroyed if known else view.is_valid() or view in self._dying

    def _is_component_alive(self, component: Component) -> bool:
        return component in component.nview.components and self._is_view_alive(component.nview)

    def _is_object_alive(self, owner: GameObject) -> bool:
        return not owner.destroyed and (not owner.view or self._is_view_alive(owner.view))

    def _is_heightmap_alive(self, heightmap: Heightmap) -> bool:
        return self._game.in_world and self._game.zone_system.heightmaps.get(heightmap.zone) is heightmap

    def object_of(self, thing: Any) -> GameObject:
        if isinstance(thing, GameObject):
            return thing
        if isinstance(thing, Script | ViewTemplate):
            return thing.game_object
        if isinstance(thing, Component):
            if isinstance(thing, Template):
                return self._object_for(prefab_of(thing))
            thing = thing.nview
        if thing not in self._objects:
            if isinstance(thing, ZNetView):
                self._objects[thing] = GameObject(self._game, f"{thing.prefab.name}(Clone)", thing)
            else:
                self._objects[thing] = made = GameObject(self._game, type(thing).__name__)
                made.singleton, made.position = thing, getattr(thing, "position", None)
        return self._objects[thing]

    def prefab_object(self, prefab: Prefab | None) -> GameObject | None:
        """From here on the process has its own form of the prefab, which C# may change."""
        return self._object_for(prefab) if prefab else None

    def _object_for(self, prefab: Prefab) -> GameObject:
        own = own_prefab(self._game, prefab)
        if own not in self._objects:
            self._objects[own] = made = GameObject(self._game, own.name)
            made.prefab, made.is_asset = own, True
        return self._objects[own]

    def prefab_of(self, owner: GameObject) -> OwnPrefab:
        """The prefab that an object stands for, once a mod has put it in one of the game's lists."""
        if owner.view:
            return own_prefab(self._game, owner.view.prefab)
        if owner.prefab is None:
            self._give(owner, OwnPrefab(self._game, Prefab(owner.name, persistent=False)))
            assert owner.prefab
            owner.prefab.networked = False
        return owner.prefab

    def _give(self, owner: GameObject, prefab: OwnPrefab) -> None:
        owner.prefab, self._objects[prefab] = prefab, owner
        prefab.rename(owner.name)
        if owner.is_dressed:
            self.dress(owner)

    def prefab_objects(self) -> list[GameObject]:
        return [each for each in self._objects.values() if each.prefab and not each.destroyed]

    def dress(self, owner: GameObject) -> None:
        """C# has put a component or a child on this object, which its instances are to get too."""

        def dress(view: ZNetView) -> Callable[[], object]:
            if view in self._objects:  # C# is making this one, and has already copied all
                return lambda: None
            copy = ("Zdolab.Hierarchy.Dress", owner, self.object_of(view))
            wake: Callable[[], object] = self._runtime.call(*copy)
            return wake

        owner.is_dressed = True
        if owner.prefab and not owner.prefab.dress:
            owner.prefab.dress = dress

    def copy(self, source: GameObject, name: str, goes_live: bool) -> GameObject:
        made = GameObject(self._game, name)
        made.is_from_bundle = source.is_from_bundle
        if source.made_from:
            prefab = self.prefab_of(source)
            if goes_live and prefab.networked and self._can_spawn():
                made.spawns_as = prefab
            else:
                self._give(made, prefab.clone())
        return made

    def _can_spawn(self) -> bool:
        return self._game.in_world and not self.force_disable_init

    def wake_record(self, owner: GameObject, position: Vector3, rotation: Vector3, adopt: Foreign) -> None:
        """The object has become active. If it has a ZNetView, that now makes a record or removes itself."""
        prefab = owner.prefab or owner.spawns_as
        if not prefab or not prefab.networked:
            return
        if not self._can_spawn():
            prefab.networked = False
            return
        if self._objects.get(prefab) is owner:
            del self._objects[prefab]
            prefab.rename(prefab_name(owner.name))
        usual = prefab.dress

        def become(view: ZNetView) -> Callable[[], object]:
            prefab.dress = usual
            owner.prefab = owner.spawns_as = None
            owner.view, owner.is_ghost = view, self._game.znet_scene.ghost_init
            self._objects[view] = owner
            adopt()
            return usual(view) if usual else lambda: None

        prefab.dress = become
        try:
            self._game.znet_scene.instantiate(prefab, position, rotation)
        finally:
            prefab.dress = usual

    def _place_tool(self, prefab: OwnPrefab, point: Vector3) -> None:
        self._runtime.call("Zdolab.Hierarchy.Place", self._object_for(prefab), point)

    def wake_tool(self, owner: GameObject, position: Vector3) -> bool:
        """The object has become active. Whether it is a terrain tool, which has struck and is to go."""
        tool = owner.prefab and owner.prefab.template(TerrainTool)
        if not tool or owner.has_struck:
            return False
        owner.has_struck = True
        tool.strike(prefab_name(owner.name), position)
        return not self._game.object_db.terrain_tools.are_disabled

    def add_game_component(self, owner: GameObject, kind: type | None) -> object:
        if kind is ZNetView and not owner.view:
            self.prefab_of(owner).networked = True
            return owner.components()[0]
        if kind is None or not issubclass(kind, Component):
            return None
        return owner.view.add_component(kind) if owner.view else self.prefab_of(owner).add(kind)

    def new_script(self, owner: GameObject, mod_id: str, plugin: Any = None) -> Script:
        script = Script(self, owner, mod_id or self._game.acting, plugin)
        self._scripts[script] = None
        return script

    def add_script(self, owner: GameObject, kind: Foreign | None, plugin: Any = None) -> Script:
        script = self.new_script(owner, "", plugin)
        self._runtime.call("Zdolab.Scripts.Attach", owner, kind, script)
        return script

    def start_scripts(self) -> None:
        for script in list(self._scripts):
            script.start_once()

    def quit(self, mod_id: str) -> None:
        for script in [each for each in self._scripts if each.mod_id == mod_id]:
            script.send("OnApplicationQuit")
            self.discard(script)

    def live_objects(self) -> list[GameObject]:
        """The game's singletons and instances."""
        game = self._game
        if not game.in_world:
            return []
        singletons = (game, game.znet, game.znet_scene, game.zone_system, game.env_man)
        views = (*game.znet_scene.instances.values(), *self._dying)
        return [self.object_of(each) for each in (*singletons, *views) if self.is_alive(each)]

    def objects_within(self, centre: Vector3, radius: float) -> list[GameObject]:
        """An instance stands for its colliders, as a point. The game's invisible helpers have none."""
        views = (*self._game.znet_scene.instances.values(), *self._dying) if self._game.in_world else ()
        near = (view for view in views if view.zdo.position.distance(centre) <= radius)
        return [self.object_of(view) for view in near if view.prefab.name[0] != "_" and self.is_alive(view)]

    def _note_removal(self, view: ZNetView) -> None:
        """Its record is detached at once, but the object lasts until the end of the frame."""
        if not self._dying:
            self.schedule_late(self._runtime, LateStage.DESTROY, self._bury)
        self._dying[view] = None
        if known := self._objects.get(view):
            known.position, known.rotation = known.get_position(), known.get_rotation()

    def _bury(self) -> None:
        outer, self._game.acting = self._game.acting, ""
        while self._dying:
            view = next(iter(self._dying))
            if known := self._objects.get(view):
                self._tear_down(known)
            self._objects.pop(view, None)
            del self._dying[view]
        self._game.acting = outer

    def _tear_down(self, owner: GameObject) -> None:
        if owner.tear_down:
            owner.tear_down()
        owner.destroyed = True
        self._objects.pop(owner.singleton, None)

    def discard(self, thing: Any) -> None:
        """Python's part of destroying something."""
        if isinstance(thing, Script):
            self._scripts.pop(thing, None)
            thing.destroy()
        elif isinstance(thing, ViewTemplate):
            thing.prefab.networked = False
        elif isinstance(thing, Component):
            thing.on_prefab.remove(thing) if isinstance(thing, Template) else thing.nview.remove_component(
                thing
            )
            thing.destroyed = True
        elif isinstance(thing, GameObject):
            self._discard_object(thing)
        elif self.is_alive(thing):
            self._game.note_gap(f"destroying the game's {type(thing).__name__}")

    def _discard_object(self, owner: GameObject) -> None:
        if owner.view and owner.view.is_valid() and owner.is_ghost:
            self._game.znet_scene.remove_instance(owner.view, "unloaded")
            self._game.znet_scene.note_record(owner.view.zdo)
        elif owner.view and owner.view.is_valid():
            self._game.znet_scene.destroy_behind_its_back(owner.view, self._game.source)
        elif owner.singleton:
            self.discard(owner.singleton)
        for template in owner.own:
            template.destroyed = True
        owner.destroyed, owner.tear_down = True, None

    def _timer_owner(self, thing: Any) -> Behaviour:
        return thing if isinstance(thing, Behaviour) else self.object_of(thing)

    def schedule(self, thing: Any, function: Foreign, name: str, delay: float, interval: float) -> Timer:
        """A timer that stops when `thing` is destroyed."""
        owner = self._timer_owner(thing)
        run = self._counted(owner, function, name)
        return owner.invoke_repeating(run, delay, interval) if interval > 0 else owner.invoke(run, delay)

    def on_each_frame(self, thing: Any, step: Foreign, name: str) -> Timer:
        """The timer of a coroutine that waits one frame after another."""
        owner = self._timer_owner(thing)
        run = self._counted(owner, step, name)
        timer = self._game.scripts.resume_each_frame(owner, run)
        vars(run)["turn"] = partial(
            Turn, call=step, part=owner.declare() if isinstance(owner, Script) else None
        )
        self.dozing.begin()
        return timer

    def resume_after(self, thing: Any, step: Foreign, name: str, seconds: float) -> None:
        owner = self._timer_owner(thing)
        self._game.scripts.resume_after(owner, self._counted(owner, step, name), seconds)

    def at_end_of_frame(self, thing: Any, function: Foreign, name: str) -> None:
        owner = self._timer_owner(thing)
        self.schedule_late(owner, LateStage.END_OF_FRAME, self._counted(owner, function, name))

    @staticmethod
    def _counted(owner: Behaviour, function: Foreign, name: str) -> Callable[[], None]:
        if not isinstance(owner, Script):
            return named(name, function)
        owner.declare()
        return named(name, lambda: owner.run(function))

    def destroy_later(self, destroy: Foreign, delay: float) -> None:
        run = named("Object.Destroy", destroy)
        if delay > 0:
            self._runtime.invoke(lambda: self.schedule_late(self._runtime, LateStage.DESTROY, run), delay)
        else:
            self.schedule_late(self._runtime, LateStage.DESTROY, run)

    def schedule_late(self, owner: Behaviour, stage: LateStage, function: Callable[[], object]) -> None:
        scripts = self._game.scripts
        scripts.schedule_late(scripts.new_timer(owner, function), stage)


@cache
def _test_of_life(kind: type) -> Callable[[Scene, Any], bool]:
    """Mods compare with null all the time, so this is chosen once for each class."""
    if name := next((name for each, name in _OF_ONE_WORLD.items() if issubclass(kind, each)), ""):
        return lambda scene, thing: scene._game.in_world and getattr(scene._game, name, None) is thing
    tests: dict[type, Callable[[Scene, Any], bool]] = {
        ViewTemplate: lambda _, view: (
            view in view.game_object.components() and not view.game_object.destroyed
        ),
        ZNetView: Scene._is_view_alive,
        Template: _is_undestroyed,
        Component: Scene._is_component_alive,
        GameObject: Scene._is_object_alive,
        Game: lambda _, game: game.in_world,
        FejdStartup: lambda _, menu: menu.is_open,
        Heightmap: Scene._is_heightmap_alive,
    }
    return next((test for each, test in tests.items() if issubclass(kind, each)), _is_undestroyed)


def _is_undestroyed(scene: Scene, thing: object) -> bool:
    return not getattr(thing, "destroyed", False)
