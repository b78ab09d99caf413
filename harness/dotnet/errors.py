"""Exceptions on their way between C# and Python, and whose fault each is."""

import dis
import traceback
from collections.abc import Sequence
from pathlib import Path

from harness.dotnet.wire import CSharpError
from peers.game import Character, EndOfStream, Game, Player

_OUR_FOLDERS = [
    Path(__file__).parents[2] / each for each in ("harness", "netem", "peers/game", "peers/runtime")
]
_NULL = "NullReferenceException", "Object reference not set to an instance of an object"
_TYPES = (
    (EndOfStream, "EndOfStreamException"),
    (KeyError, "KeyNotFoundException"),
    (IndexError, "ArgumentOutOfRangeException"),
    (ValueError | TypeError, "ArgumentException"),
)


def as_csharp(error: Exception, arguments: Sequence[object] = ()) -> tuple[str, str]:
    """The type and the message that C# catches."""
    if isinstance(error, CSharpError):
        return error.type_name, str(error)
    if _is_null(error, arguments):
        return _NULL
    return next((name for kind, name in _TYPES if isinstance(error, kind)), ""), str(error)


def is_our_mistake(error: Exception, arguments: Sequence[object]) -> bool:
    """What our code raises on purpose, the game throws too. Anything else there is a bug in zdolab."""
    if "thrown" in vars(error) or _is_null(error, arguments):
        return False
    last = error.__traceback__
    assert last
    while last.tb_next:
        last = last.tb_next
    if "blamed_mod" in vars(error) and not _is_ours(traceback.extract_tb(last)[0].filename):
        return False  # a Python mod's code, which the call set off
    on_purpose = dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    return not on_purpose or isinstance(error, AssertionError | NotImplementedError)


def is_creature_as_player(error: Exception) -> bool:
    """The game takes any Humanoid as the user of a thing, where some of our rules know only players."""
    if not isinstance(error, AttributeError) or isinstance(error.obj, Player):
        return False
    return isinstance(error.obj, Character) and hasattr(Player, error.name or "")


def _is_ours(file: str) -> bool:
    return any(Path(file).is_relative_to(folder) for folder in _OUR_FOLDERS)


def _is_null(error: Exception, arguments: Sequence[object]) -> bool:
    if isinstance(error, AttributeError):
        # Outside a world the game's singletons are null.
        return error.obj is None or (isinstance(error.obj, Game) and error.name in Game.__annotations__)
    return isinstance(error, TypeError) and any(each is None for each in arguments)
