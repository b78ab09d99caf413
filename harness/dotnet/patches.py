"""Attaches a C# patch to one of the emulator's patch points. `BoundPatch.cs` is the other side."""

from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from harness.dotnet.wire import Foreign
from peers.runtime.patching import PATCH_POINTS, Call, Patch, PatchKind

if TYPE_CHECKING:
    from harness.dotnet.runtime import Runtime

_INSTANCE, _RESULT, _EXCEPTION, _RUN_ORIGINAL, _STATE, _FIRST_ARGUMENT = range(6)
_ATTRIBUTES = ("instance", "result", "exception", "run_original", "state")


def add_patch(
    runtime: "Runtime",
    point_name: str,
    face: str,
    kind: PatchKind,
    run: Foreign,
    wanted: list[int],
    harmony_id: str,
    priority: int,
    before: list[str],
    after: list[str],
    passes_result: bool,
) -> None:
    """`wanted` lists the parts of a call that the patch reads; only those cross."""
    game = runtime.game
    size = max([_STATE, *wanted]) + 1
    # Some of a singleton's Unity messages are borrowed from the nearest stage of another class.
    singleton = runtime.scene.SINGLETONS.get(face) if not point_name.startswith(f"{face}.") else None

    def apply(call: Call) -> object:
        parts: list[Any] = [None] * size
        for part in wanted:
            parts[part] = (
                getattr(call, _ATTRIBUTES[part])
                if part < _FIRST_ARGUMENT
                else call.args[part - _FIRST_ARGUMENT]
            )
        parts[_EXCEPTION] = runtime.from_error(parts[_EXCEPTION])
        if singleton:
            parts[_INSTANCE] = getattr(game, singleton)
        changes = run(*parts)
        outcome = call.result if passes_result else None
        for part, value in zip(changes[::2], changes[1::2], strict=True):
            if part >= _FIRST_ARGUMENT:
                _set_argument(call, part - _FIRST_ARGUMENT, value)
            elif part == _EXCEPTION:
                call.exception = value and runtime.to_error(value)
            elif part == _RESULT and passes_result:
                outcome = value
            elif part == _RUN_ORIGINAL:
                outcome = value if kind == "prefix" else outcome
            else:
                setattr(call, _ATTRIBUTES[part], value)
        return outcome

    # The emulator orders patches by mod. Most mods give Harmony their GUID, but any id will do.
    owner = runtime.harmony_ids.setdefault(harmony_id, game.acting)
    ids = {getattr(mod, "guid", name): name for name, mod in game.mods.items()} | runtime.harmony_ids
    earlier, later = (tuple(ids.get(each, each) for each in names) for names in (before, after))
    method: Any = SimpleNamespace(patch_point=PATCH_POINTS[point_name])
    game.add_patch(method, Patch(kind, apply, owner, priority, earlier, later, passes_result))


def _set_argument(call: Call, position: int, value: object) -> None:
    if isinstance(value, list) and isinstance(call.args[position], list):
        call.args[position][:] = value  # the caller may be waiting for its list to be filled
    else:
        call.args[position] = value
