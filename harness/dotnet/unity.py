"""Game objects, components and scripts in Unity's shape, over the emulator's instances and prefabs."""

import copy
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from harness.dotnet.wire import Foreign
from peers.game import Component, Game, Heightmap, Prefab, Vector3, ZNetView
from peers.game.scene.prefab import Part
from peers.runtime.patching import Patch
from peers.runtime.scripts import Behaviour, Timer

if TYPE_CHECKING:
    from harness.dotnet.runtime import Runtime

FIXED_STEP_SECONDS = 0.02


class Script(Component):
    """A mod's MonoBehaviour. Without a `kind` it only holds timers."""

    kind: Foreign | None = None
    runtime: "Runtime"
    game_object: "GameObject | None" = None
    plugin: Any = None
    _enabled = True
    _messages: dict[str, Foreign]

    def awake(self) -> None:
        self._messages = {}
        self._has_started = False
        if self.kind:
            self._messages = self.runtime.call("Zdolab.Scripts.Create", self.kind, self)
        self._steps = int(self.game.time / FIXED_STEP_SECONDS)
        if "Start" in self._messages:
            self.invoke(self.start_once)
        for name in ("FixedUpdate", "Update", "LateUpdate"):
            if name in self._messages:
                self.invoke_repeating(self._each_frame(name), 0, 0)
        self.send("Awake")
        self.send("OnEnable")

    def send(self, name: str) -> None:
        if name in self._messages and (self._enabled or name in ("Awake", "OnDestroy", "OnDisable")):
            self._messages[name]()

    def start_once(self) -> None:
        if self._enabled and not self._has_started:
            self._has_started = True
            self.send("Start")

    def _each_frame(self, name: str) -> Callable[[], None]:
        def run() -> None:
            count = 1
            if name == "FixedUpdate":
                count = int(self.game.time / FIXED_STEP_SECONDS) - self._steps
                self._steps += count
            for _ in range(count):
                self.send(name)

        run.__qualname__ = name
        return run

    @property
    def enabled(self) -> bool:
        return self._enabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        if enabled != self._enabled:
            self._enabled = enabled
            self.send("OnEnable" if enabled else "OnDisable")
            self.invoke(self.start_once)

    def on_destroy(self) -> None:
        self.destroyed = False  # in Unity an object is not yet null in its own OnDestroy
        try:
            if self._enabled:
                self.send("OnDisable")
            self.send("OnDestroy")
        finally:
            self.destroyed = True


class Transform:
    """There is no hierarchy: each object is its own root."""

    def __init__(self, game_object: "GameObject") -> None:
        self.game_object = game_object
        self.position = Vector3()

    def get_position(self) -> Vector3:
        view = self.game_object.view
        return view.zdo.position if view else self.position

    def get_euler_angles(self) -> Vector3:
        view = self.game_object.view
        return view.zdo.traits.rotation if view else Vector3()


class Collider:
    """Stands for a whole instance, as a point."""

    def __init__(self, game_object: "GameObject") -> None:
        self.game_object = game_object


class GameObject:
    """An instance, a prefab, or an object that only a mod knows."""

    def __init__(self, name: str, view: ZNetView | None = None, prefab: Prefab | None = None) -> None:
        self.name = name
        self.view = view
        self.prefab = prefab
        self.transform = Transform(self)
        self.collider = Collider(self)
        self.own: list[Any] = []
        self.destroyed = False

    def components(self) -> list[Any]:
        held = [self.view, *self.view.get_components()] if self.view else self.own
        return [self.transform, *(each for each in held if not getattr(each, "destroyed", False))]


class Scene:
    SINGLETONS: ClassVar = {
        "Game": "game",
        "ZNet": "znet",
        "ZNetScene": "znet_scene",
        "ZoneSystem": "zone_system",
    }

    def __init__(self, runtime: "Runtime") -> None:
        self._runtime = runtime
        self._game = runtime.game
        self._owners: dict[object, GameObject] = {}
        self._prefabs: dict[int, GameObject] = {}
        self._timer_holders: dict[object, Script] = {}
        self._loose: list[GameObject] = []
        self._mortal: list[GameObject] | None = None
        """The loose objects that go when the peer leaves the world."""
        self.manager = self.new_object("BepInEx_Manager")

    def is_alive(self, thing: Any) -> bool:
        if isinstance(thing, Transform | Collider):
            thing = thing.game_object
        if isinstance(thing, GameObject) and thing.view:
            thing = thing.view
        if isinstance(thing, ZNetView):
            return thing.is_valid()
        if isinstance(thing, Game):
            return thing.in_world
        if hasattr(thing, "destroyed"):
            return not thing.destroyed
        return any(thing is each for each in vars(self._game).values()) or self._is_loaded_ground(thing)

    def _is_loaded_ground(self, thing: object) -> bool:
        return (
            self._game.in_world
            and isinstance(thing, Heightmap)
            and self._game.zone_system.heightmaps.get(thing.zone) is thing
        )

    def object_of(self, thing: Any) -> GameObject:
        if isinstance(thing, GameObject):
            return thing
        if found := getattr(thing, "game_object", None) or self._owners.get(thing):
            return found
        if view := thing if isinstance(thing, ZNetView) else getattr(thing, "nview", None):
            if view not in self._owners:
                self._owners[view] = GameObject(f"{view.prefab.name}(Clone)", view)
            return self._owners[view]
        self._owners[thing] = made = self.new_object(type(thing).__name__)
        made.own.append(thing)
        made.transform.position = getattr(thing, "position", Vector3())
        return made

    def new_object(self, name: str) -> GameObject:
        self._loose.append(made := GameObject(name))
        if self._game.in_world:
            if self._mortal is None:
                self._mortal = []
                self._game.add_patch(Game.show_menu, Patch("prefix", self._leave_world, self._game.acting))
            self._mortal.append(made)
        return made

    def keep(self, thing: Any) -> None:
        if self._mortal and (kept := self.object_of(thing)) in self._mortal:
            self._mortal.remove(kept)

    def _leave_world(self, call: object) -> None:
        gone, self._mortal = self._mortal or [], []
        for each in gone:
            self.destroy_now(each)
        self._owners.pop(self._game, None)

    def prefab_object(self, prefab: Prefab | None) -> GameObject | None:
        """From here on the process has its own copy of the prefab, which C# may change."""
        if prefab is None:
            return None
        if prefab.hash in self._prefabs:
            return self._prefabs[prefab.hash]
        own = copy.copy(prefab)
        own.parts = tuple(Part(part.component, dict(part.fields)) for part in prefab.parts)
        self._prefabs[own.hash] = made = GameObject(own.name, prefab=own)
        for part in own.parts:
            template = object.__new__(part.component)
            template.__dict__ = part.fields  # type: ignore[assignment]
            made.own.append(template)
            self._owners[template] = made
        self._game.prefabs[own.hash] = own
        if self._game.in_world:
            self._game.znet_scene.prefabs[own.hash] = own
        return made

    def add_script(self, owner: GameObject, kind: Foreign | None, **fields: object) -> Script | None:
        game = self._game
        fields |= {"kind": kind, "runtime": self._runtime, "mod_id": game.acting}
        if owner.prefab:
            owner.prefab.parts += (Part(Script, fields),)
            return None
        if owner.view:
            return owner.view.add_component(Script, **fields)
        script = object.__new__(Script)
        vars(script).update(fields, game=game, _process=game, game_object=owner)
        owner.own.append(script)
        if "plugin" in fields:
            script.awake()  # the loader must hear of a failure
        else:
            game.guarded("", "Awake", script.awake)
        return script

    def _loose_scripts(self) -> list[Script]:
        scripts = (each for owner in self._loose for each in owner.own if isinstance(each, Script))
        return [each for each in scripts if not each.destroyed]

    def start_scripts(self) -> None:
        for script in self._loose_scripts():
            self._game.guarded(script.mod_id, "Start", script.start_once)

    def quit(self, mod_id: str) -> None:
        for script in self._loose_scripts():
            if script.mod_id == mod_id:
                self._game.guarded(mod_id, "OnApplicationQuit", script.send, "OnApplicationQuit")
                self.destroy_now(script)

    def all_components(self) -> list[Any]:
        views = self._game.znet_scene.instances.values() if self._game.in_world else ()
        singletons = [vars(self._game)[name] for name in self.SINGLETONS.values() if self._game.in_world]
        found = [each for view in views for each in (view, *view.get_components())]
        return [*singletons, *(each for each in found if self.is_alive(each)), *self._loose_scripts()]

    def overlap_sphere(self, centre: Vector3, radius: float) -> list[Collider]:
        views = self._game.znet_scene.instances.values() if self._game.in_world else ()
        return [
            self.object_of(view).collider for view in views if view.zdo.position.distance(centre) <= radius
        ]

    def instantiate(self, original: Any, position: Vector3, rotation: Vector3) -> GameObject:
        source = self.object_of(original)
        prefab = source.prefab or (
            source.view.prefab if source.view else self._runtime.lacks("copying an object that a mod made")
        )
        view = self._game.znet_scene.instantiate(prefab, position)
        view.zdo.set_traits(rotation=rotation)
        return self.object_of(view)

    def move(self, transform: Transform, position: Vector3) -> None:
        if transform.game_object.view:
            self._runtime.lacks("moving an instance by its Transform")
        transform.position = position

    def destroy(self, thing: Any, delay: float) -> None:
        """As in Unity, the object lasts until the scripts of this frame or the next have run."""
        self._runtime.invoke(lambda: self.destroy_now(thing), delay)

    def destroy_now(self, thing: Any) -> None:
        if thing is None or not self.is_alive(thing):
            return
        if isinstance(thing, Component):
            thing.destroyed = True
            self._game.guarded(thing.mod_id, "OnDestroy", thing.on_destroy)
        elif not isinstance(thing, GameObject) or thing.prefab:
            self._runtime.lacks(f"destroying a {type(thing).__name__} that the game owns")
        elif thing.view:
            # The record stays, so the scene builds the instance again.
            self._game.znet_scene.remove_instance(thing.view, "destroyed")
        else:
            for each in thing.own:
                if isinstance(each, Script):
                    self.destroy_now(each)
            thing.destroyed = True
            self._loose.remove(thing)

    def schedule(self, thing: Any, function: Foreign, name: str, delay: float, interval: float) -> Timer:
        """A timer that stops when `thing` is destroyed."""
        if not isinstance(thing, Behaviour):
            if thing not in self._timer_holders or self._timer_holders[thing].destroyed:
                holder = self.add_script(self.object_of(thing), None)
                assert holder
                self._timer_holders[thing] = holder
            thing = self._timer_holders[thing]

        def run() -> None:
            function()

        run.__qualname__ = name
        timer: Timer = (
            thing.invoke_repeating(run, delay, interval) if interval > 0 else thing.invoke(run, delay)
        )
        return timer
