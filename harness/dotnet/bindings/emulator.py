"""What the facade's own C# asks of the emulator."""

from harness.dotnet.current import current_runtime
from harness.dotnet.faces import declare
from peers.game import Game, stable_hash
from peers.runtime.scripts import Timer


def _random_seed(game: Game) -> int:
    return game.machine.random_stream("UnityEngine.Random", str(game.loop.frame)).getrandbits(63)


timer = declare("class Timer : Remote", Timer, namespace="Zdolab")
timer.method("void Cancel()", Timer.cancel)
timer.property("bool IsActive", lambda timer: timer.active)

emulator = declare("static class Emulator", namespace="Zdolab").static
emulator.method("int StableHash(string text)", lambda game, text: stable_hash(text))
emulator.method("long RandomSeed()", _random_seed)
emulator.method("bool IsDedicated()", lambda game: game.role == "dedicated")
emulator.method("void WriteGap(string text)", Game.note_gap)
emulator.method("void Presume(string text)", Game.presume)
emulator.method(
    "void WriteLog(string level, string source, string text)",
    lambda game, level, source, text: current_runtime().log(level, source, text),
)
emulator.method(
    "void Later(double seconds, Callback action)",
    lambda game, seconds, action: current_runtime().invoke(action, seconds),
)
emulator.method(
    "void Guarded(string during, Callback action)",
    lambda game, during, action: game.guarded("", during, action),
)
emulator.method(
    "internal void Forget(int[] handles)", lambda game, handles: current_runtime().forget(handles)
)
