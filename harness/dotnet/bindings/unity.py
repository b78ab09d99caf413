"""What `facade/UnityEngine` asks of Python."""

from functools import cache
from types import SimpleNamespace
from typing import Any

from harness.dotnet.current import RUNNING, state
from harness.dotnet.faces import ASSIGN, CLASSES, declare, extend
from harness.dotnet.unity import GameObject, Scene, Script
from harness.dotnet.unity.prefab_table import PrefabTable
from harness.dotnet.unity.script import FIXED_STEP_SECONDS
from harness.dotnet.wire import Foreign
from peers.game import Component, Game
from peers.runtime.patching import PATCH_POINTS, Patch

UNITY = "UnityEngine"


def _scene() -> Scene:
    return RUNNING.get().scene


def _python_class(full_name: str) -> type | None:
    return next(iter(_python_classes(full_name)), None)


@cache
def _python_classes(full_name: str) -> tuple[type, ...]:
    return tuple(kind for each in CLASSES.values() if each.full_name == full_name for kind in each.python)


def _set_enabled(game: Game, thing: Any, enabled: bool) -> None:
    if isinstance(thing, Script):
        thing.enabled = enabled
    elif not enabled:
        game.note_gap(f"disabling the game's {type(thing).__name__}")


def _time(game: Game) -> float:
    return _scene().fixed_time or game.time


def _hook(game: Game, point: str, is_prefix: bool, priority: int, action: Foreign, owner: str) -> None:
    def run(call: object) -> None:
        action()

    method: Any = SimpleNamespace(patch_point=PATCH_POINTS[point])
    game.add_patch(method, Patch("prefix" if is_prefix else "postfix", run, owner, priority))


declare("class Object : Remote", namespace=UNITY)
declare("class Component : Object", namespace=UNITY)
declare("class Behaviour : Component", namespace=UNITY)
declare("class MonoBehaviour : Behaviour", Component, Script, namespace=UNITY)

thing = declare("class GameObject : Object", GameObject, namespace=UNITY)
thing.property("internal string StoredName", lambda thing: thing.name, ASSIGN)
thing.property("internal bool IsStoredAsAsset", lambda thing: thing.is_asset, ASSIGN)
thing.property("internal bool IsFromBundle", lambda thing: thing.is_from_bundle, ASSIGN)
thing.property("internal bool HasRecord", lambda thing: thing.view is not None)
thing.property("internal string UsualLayer", GameObject.layer_name)
thing.property("internal Vector3 StoredPosition", GameObject.get_position, GameObject.move)
thing.property("internal Vector3 StoredRotation", GameObject.get_rotation, GameObject.turn)
thing.method("internal Component[] GameComponents()", GameObject.components)
thing.method("internal void Anchor(Callback tearDown)", lambda thing, call: setattr(thing, "tear_down", call))
thing.method("internal void NoteDressed()", lambda thing: _scene().dress(thing))
thing.method(
    "internal Component AddGameComponent(string type)",
    lambda thing, kind: _scene().add_game_component(thing, _python_class(kind)),
)
thing.method(
    "internal GameObject CopyStored(string name, bool goesLive)",
    lambda thing, name, goes_live: _scene().copy(thing, name, goes_live),
)
thing.method(
    "internal void WakeRecord(Vector3 position, Vector3 rotation, Callback adopt)",
    lambda thing, position, rotation, adopt: _scene().wake_record(thing, position, rotation, adopt),
)
thing.method("internal bool WakeTool(Vector3 position)", lambda thing, at: _scene().wake_tool(thing, at))
thing.method("internal Raw NewScript(string mod)", lambda thing, mod: _scene().new_script(thing, mod))

engine = declare("static class Engine", namespace=UNITY).static
engine.method("internal Raw NewObject(string name)", GameObject)
engine.method("internal bool IsAlive(Object thing)", lambda game, thing: RUNNING.get().scene.is_alive(thing))
engine.method("internal GameObject OwnerOf(Object thing)", lambda game, thing: _scene().object_of(thing))
engine.method("internal GameObject[] LiveObjects()", lambda game: _scene().live_objects())
engine.method("internal GameObject Manager()", lambda game: _scene().manager)
engine.method("internal GameObject[] GamePrefabs()", lambda game: state(PrefabTable).everything())
engine.method(
    "internal GameObject[] GamePrefabsThatMayHave(string[] components)",
    lambda game, names: state(PrefabTable).may_have(
        [kind for each in names for kind in _python_classes(each)]
    ),
)
engine.method(
    "internal GameObject[] Within(Vector3 centre, float radius)",
    lambda game, centre, radius: _scene().objects_within(centre, radius),
)
engine.method(
    "internal Vector3 ViewPoint()",
    lambda game: game.player.position.moved(y=2.0, z=-4.0) if game.player else (0.0, 0.0, 0.0),
)
engine.method("internal void Discard(Object thing)", lambda game, thing: _scene().discard(thing))
engine.method(
    "internal void DestroyLater(Callback destroy, float delay)",
    lambda game, destroy, delay: _scene().destroy_later(destroy, delay),
)
engine.method(
    "internal void AtEndOfFrame(Object owner, Callback action, string name)",
    lambda game, owner, action, name: _scene().at_end_of_frame(owner, action, name),
)
engine.method(
    "internal Timer OnEachFrame(Object owner, Callback step, string name)",
    lambda game, owner, step, name: _scene().on_each_frame(owner, step, name),
)
engine.method(
    "internal void ResumeAfter(Object owner, Callback step, string name, double seconds)",
    lambda game, owner, step, name, seconds: _scene().resume_after(owner, step, name, seconds),
)
engine.method("internal bool IsEnabled(Object thing)", lambda game, thing: getattr(thing, "enabled", 1) != 0)
engine.method("internal void SetEnabled(Object thing, bool enabled)", _set_enabled)
engine.method("internal string ModOf(Object script)", lambda game, script: script.mod_id)
engine.method(
    "internal void SetActive(Object script, bool on)", lambda game, script, on: script.set_active(on)
)
engine.method(
    "internal void Run(Object script, Callback action)", lambda game, script, action: script.run(action)
)
engine.method(
    "internal void Introduce(Object script, string name, Dictionary<string, Callback> messages)",
    lambda game, script, name, messages: script.introduce(name, messages),
)
engine.method("internal string NameOf(Object asset)", lambda game, asset: getattr(asset, "name", None))
engine.method(
    "internal void Rename(Object asset, string name)", lambda game, asset, name: setattr(asset, "name", name)
)
engine.method("internal bool IsInWorld()", lambda game: game.in_world)
engine.method("internal string Acting()", lambda game: game.acting)
engine.method(
    "internal void RunAs(string mod, string during, Callback action)",
    lambda game, mod, during, action: game.guarded(mod, during, action),
)
engine.method(
    "internal void Hook(string point, bool isPrefix, int priority, Callback action, string mod)", _hook
)

extend("Emulator", namespace="Zdolab").static.method(
    "Timer Schedule(Remote owner, Callback action, string name, double delay, double interval)",
    lambda game, owner, action, name, delay, interval: _scene().schedule(
        owner, action, name, delay, interval
    ),
)

time = declare("static class Time", namespace=UNITY).static
time.property("float time", _time)
time.property("double timeAsDouble", _time)
time.property("float deltaTime", lambda game: FIXED_STEP_SECONDS if _scene().fixed_time else game.delta_time)
time.property("int frameCount", lambda game: game.loop.frame)
