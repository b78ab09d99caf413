"""What is known of the IL of some of the game's methods, so that transpilers can run. `Outline.cs` reads it.

Each step is one instruction, with unknown code before and after it. docs/harmony.md gives the sources.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from peers.game import Game
from peers.game.characters.players import Players
from peers.game.netcode.zdo_man import ZDOMan
from peers.game.netcode.zdo_sending import ZDOSending
from peers.game.netcode.znet import ZNet
from peers.game.netcode.zrpc import ZRpc
from peers.game.netcode.zsocket import ZSocket
from peers.runtime.patching import Call


class Step(NamedTuple):
    instruction: str
    point: Callable[..., Any] | None
    """The patchable method that does here what the instruction does in the game.

    None for a `newobj` of an object that Python makes. What replaces it runs as C# first meets the object.
    """
    caller: Callable[..., Any] | None = None
    """Only this function's own calls of it are the step. None if it has no other caller."""
    stack: Callable[[Call], Sequence[object]] = lambda call: ()
    """What the instruction takes from the stack."""
    then: tuple[str, ...] = ()
    """The instructions right after it, which a transpiler may search for but not change."""
    locals_after: Mapping[int, str] | None = None
    """If given, the instruction stays, `point` comes right after it, and code can be inserted only there.

    That code may read these locals: by number, the argument of `point` that holds each.
    """

    def lines(self) -> list[str]:
        lines = [self.instruction, *(f"= {each}" for each in self.then)]
        if self.point is None:
            lines.append("*")
        if self.locals_after is not None:
            lines.append(" ".join(["+", *map(str, self.locals_after)]))
        return [*lines, "..."]

    def inputs(self, call: Call) -> Sequence[object]:
        if self.locals_after is None:
            return self.stack(call)
        return [getattr(call, name) for name in self.locals_after.values()]


class Outline(NamedTuple):
    steps: list[Step]
    this: Callable[[Game], object] = lambda game: None
    parameters: int | None = None
    """How many, where that tells the method from its overloads."""


def _player_search(caller: Callable[..., Any], parameters: int | None = None) -> Outline:
    return Outline([Step("ldsfld Player.s_players", Players.get_all_players, caller)], parameters=parameters)


_IS_DEDICATED = "ZNet.IsDedicated"
_OUTLINES = {
    "ZNet.RPC_PeerInfo": Outline([Step("ldc.i4.s 10", ZNet.player_cap)], lambda game: game.znet),
    "ZSteamSocket.RegisterGlobalCallbacks": Outline([Step("ldc.i4 153600", ZSocket.send_rate)]),
    "ZDOMan.Update": Outline(
        [
            Step(
                "call ZDOMan.SendZDOToPeers2",
                ZDOSending.send_zdo_to_peers,
                ZDOSending._send_tick,
                lambda call: (call.instance, call.instance.game.loop.frame_us / 1e6),
            )
        ],
        lambda game: game.zdo_man,
    ),
    "ZDOMan.SendZDOs": Outline(
        [
            Step("ldc.i4 10240", ZDOSending.queue_limit),
            Step("ldc.i4 10240", ZDOSending.send_window),
            Step("ldc.i4 2048", ZDOSending.least_budget),
            Step(
                "callvirt ZRpc.Invoke",
                ZRpc.invoke,
                ZDOSending.send_zdos,
                lambda call: (call.instance, call.method, call.args[1:]),
            ),
        ],
        lambda game: game.zdo_man,
    ),
    "ZDOMan.RPC_ZDOData": Outline(
        [Step("callvirt ZDO.Deserialize", ZDOMan.after_deserialize, locals_after={12: "zdo", 13: "is_new"})],
        lambda game: game.zdo_man,
    ),
    "ZDOPool.Get": Outline([Step("newobj ZDO", None)]),
    "Player.GetClosestPlayer": _player_search(Players.get_closest_player),
    "Player.IsPlayerInRange": _player_search(Players.is_player_in_range, parameters=2),
}


def declare_outline(method: str, outline: Outline) -> None:
    """For a module in `bindings/`, whose own helpers the steps may need."""
    _OUTLINES[method] = outline


def outline_of(method: str, parameters: int) -> Outline | None:
    outline = _OUTLINES.get(method)
    return outline if outline and outline.parameters in (None, parameters) else None


def text_of(game: Game, method: str, parameters: int) -> list[str] | None:
    """One instruction a line, with `...` for unknown code and `=` before one that must stay.

    After a step, `*` says that it has no point, and `+` that code can only follow it, with these locals.
    """
    if method == _IS_DEDICATED:  # the whole method: the server's build differs from the client's
        return [f"ldc.i4.{game.role == 'dedicated':d}"]
    outline = outline_of(method, parameters)
    return outline and ["...", *(line for step in outline.steps for line in step.lines())]


def has_outline(method: str) -> bool:
    """Whether a transpiler on this `Class.Method` is tried at all."""
    return method == _IS_DEDICATED or method in _OUTLINES
