"""Attaches C# patches to the emulator's patch points. `EmulatorPatch.cs` is the other side."""

import inspect
from types import SimpleNamespace
from typing import Any, cast

from harness.dotnet.current import current_game, current_runtime
from harness.dotnet.declarations import declarations
from harness.dotnet.outlines import outline_of
from harness.dotnet.unity.turns import PatchCall
from harness.dotnet.wire import Foreign
from peers.game import Game
from peers.runtime.mod_parts import ModPart, PartKind
from peers.runtime.patching import PATCH_POINTS, Call, Patch, PatchKind, in_order
from peers.runtime.trace import OwnError

_INSTANCE, _RESULT, _EXCEPTION, _RUN_ORIGINAL, _STATE, _ELAPSED, _REST, _FIRST_ARGUMENT = range(8)
_ATTRIBUTES = ("instance", "result", "exception", "run_original", "state")


class CompiledPart:
    """A patch or a stand-in, of the plugin whose assembly holds it or that brought that library."""

    def __init__(self, game: Game, kind: PartKind, assembly: str, name: str, source: str | None) -> None:
        builds = {mod.id: build for mod in game.mods.values() if (build := getattr(mod, "_build", None))}
        holders = [each for each, build in builds.items() if build.name == assembly]
        users = [
            each for each, build in builds.items() if any(one.name == assembly for one in build.libraries)
        ]
        owners = holders or users or [game.acting]
        self.owner = game.acting if game.acting in owners else owners[0]
        # That a library's patch ran does not show that the mod's own code did.
        self.part = ModPart(self.owner, kind, name, source)
        if holders:
            self._declare(game)

    def _declare(self, game: Game) -> None:
        self.part = game.trace.mod_parts.declare(self.owner, self.part.kind, self.part.name, self.part.source)

    def run(self, action: Foreign) -> None:
        self.part.calls += 1
        # A gap that it meets stays open, since the C# that it was called from goes on.
        game = current_game()
        outer, game.acting = game.acting, self.owner
        try:
            action()
        finally:
            game.acting = outer

    def leave_unattached(self, target: str) -> None:
        self._declare(current_game())
        self.part.unattached = target


def declare_patches(game: Game, patches: list[list[str]]) -> None:
    for name, source in patches:
        game.trace.mod_parts.declare(game.acting, "patch", name, source)


def _ranked(kind: PatchKind, function: Any, owner: str, rank: list[Any]) -> Patch:
    harmony_id, priority, before, after, passes_result = rank
    return Patch(kind, function, owner, priority, tuple(before), tuple(after), passes_result, harmony_id)


def patch_order(game: Game, ranks: list[list[Any]]) -> list[int]:
    patches = [_ranked("prefix", index, "", rank) for index, rank in enumerate(ranks)]
    return [cast(int, each.function) for each in in_order(patches)]


def add_patch(
    game: Game,
    compiled: CompiledPart,
    point_name: str,
    face: str,
    kind: PatchKind,
    run: Foreign,
    wanted: list[int],
    rank: list[Any],
) -> None:
    """`wanted` lists the slots of a call that the patch reads; only those cross."""
    runtime, part, passes_result = current_runtime(), compiled.part, rank[-1]
    member = declarations().patched_as(face, point_name)
    size = max([_REST, *wanted]) + 1
    rest = len(PATCH_POINTS[point_name].positions) - 1
    last_calls: dict[object, float] = {}

    def read(call: Call, slot: int) -> object:
        if slot == _ELAPSED:
            last, last_calls[call.instance] = last_calls.get(call.instance), game.time
            return game.loop.frame_us / 1e6 if last is None else game.time - last
        if slot == _REST:
            return [[type(each).__name__, each] for each in call.args[rest:]]
        if slot == _INSTANCE and member and member.instance:
            return member.instance(call.instance)
        return getattr(call, _ATTRIBUTES[slot]) if slot < _ELAPSED else call.args[slot - _FIRST_ARGUMENT]

    def apply(call: Call) -> object:
        slots: list[Any] = [None] * size
        try:
            for slot in wanted:
                slots[slot] = read(call, slot)
        except LookupError as error:
            raise OwnError(f"a patch on {point_name} could not be given its arguments: {error!r}") from error
        if kind == "finalizer":
            slots[_EXCEPTION] = runtime.from_error(call.exception)
        part.calls += 1
        changes = run(*slots)
        if changes is None:
            part.calls -= 1
            changes = []
        outcome = None
        for slot, value in zip(changes[::2], changes[1::2], strict=True):
            if slot >= _FIRST_ARGUMENT:
                _set_argument(call, slot - _FIRST_ARGUMENT, value)
            elif slot == _REST:
                call.args[rest:] = value
            elif slot == _EXCEPTION:
                call.exception = value and runtime.to_error(value)
            elif slot == _RUN_ORIGINAL and not value:
                outcome = False
            else:
                setattr(call, _ATTRIBUTES[slot], value)
        return call.result if passes_result else outcome

    if set(wanted) <= {_INSTANCE} and not (member and member.instance):
        vars(apply)["call"] = PatchCall(run, size, bool(wanted), part)
    if point_name.endswith(".update") and hasattr(PATCH_POINTS[point_name].method, "idle"):
        runtime.dozing.begin()

    # A patch names Python models by their GUIDs, and the emulator knows them by id.
    ids = {getattr(mod, "guid", name): name for name, mod in game.mods.items()}
    rank[2:4] = ([*names, *(ids[each] for each in names if each in ids)] for names in rank[2:4])
    patch = _ranked(kind, member.seen_from_csharp(apply) if member else apply, compiled.owner, rank)
    game.add_patch(cast(Any, SimpleNamespace(patch_point=PATCH_POINTS[point_name])), patch)


def _set_argument(call: Call, position: int, value: object) -> None:
    if isinstance(value, list) and isinstance(call.args[position], list):
        call.args[position][:] = value  # the caller may be waiting for its list to be filled
    else:
        call.args[position] = value


def call_unpatched(game: Game, point_name: str, call: Foreign) -> None:
    """For a reverse patch. `call` makes one call of the method."""
    if chain := game.patches.get(PATCH_POINTS[point_name]):
        chain.skips_next_call = True
    try:
        call()
    finally:
        if chain:
            chain.skips_next_call = False


def edit_step(
    game: Game, compiled: CompiledPart, method: str, parameters: int, number: int, run: Foreign
) -> None:
    """Run what transpilers have put in the place of one step of a method's outline."""
    outline = outline_of(method, parameters)
    assert outline
    step = outline.steps[number]
    assert step.point

    def apply(call: Call) -> object:
        return run(outline.this(game), step.inputs(call))

    caller = inspect.unwrap(step.caller).__code__ if step.caller else None
    game.add_patch(step.point, Patch("transpiler", apply, compiled.owner, caller=caller))
