"""The run's clock and seed, for the shims in `ShimsReplay.cs`."""

from harness.dotnet.faces import Face, declare
from peers.game import Game


def _seed(game: Game) -> int:
    return game.machine.random_stream("System.Random", str(game.loop.frame)).getrandbits(31)


replay: Face[None] = declare("static class Replay", namespace="Zdolab")
replay.static.method("internal long Microseconds()", lambda game: game.loop.kernel.now_us)
replay.static.method("internal int Seed()", _seed)
