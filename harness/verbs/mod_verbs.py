"""A mod's own verbs and probes, named `mod.method`."""

import inspect
from typing import TYPE_CHECKING, Any

from harness.errors import StepFailed
from harness.limits import SECONDS_MAX
from harness.run.actor import Actor
from harness.run.mod_methods import ModMethod as ModMethod
from harness.verbs.registry import Verb
from peers.game import Game

if TYPE_CHECKING:
    from harness.run.stage import Stage


def mod_verb(stage: "Stage", name: str) -> Verb:
    method = ModMethod.find(stage, name, "verb")

    async def perform(peer: Actor, /, **arguments: Any) -> Any:
        def begin(game: Game) -> Any:
            if not game.in_world:
                raise StepFailed(f"{peer} is not in the world")
            call, mod = method.prepare(peer, arguments), peer.mod(method.mod_id)
            result = game.call_as(mod.id, call)
            return (
                game.call_as(mod.id, mod.start_coroutine, result) if inspect.isgenerator(result) else result
            )

        result = await peer.act(begin)
        if not inspect.isgeneratorfunction(method.function):
            return result
        game = peer.machine.game

        def gone() -> bool:
            return peer.machine.game is not game or not peer.in_world

        await stage.until(lambda: not result.active or gone(), seconds=SECONDS_MAX)
        if result.active:
            raise StepFailed(f"{peer} left the world during {name}")
        return None

    perform.__doc__ = method.function.__doc__
    return Verb(f"{method.mod_id}.{method.name}", True, method.parameters, perform)
