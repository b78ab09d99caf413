"""RPC arguments: written by their Python type, read by the types that the handler registered."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from peers.game.basics.origin import is_the_games
from peers.game.basics.values import ZDOID, Double, Long, Quaternion, UInt, Vector3
from peers.game.basics.zpackage import ZPackage
from peers.game.events import ArgumentSkipped
from peers.runtime.mod_parts import ModPart

if TYPE_CHECKING:
    from peers.game.game import Game

Reader = Callable[[ZPackage], Any]

_CODECS: dict[type, tuple[Callable[[ZPackage, Any], None], Reader]] = {
    int: (ZPackage.write_int, ZPackage.read_int),
    UInt: (ZPackage.write_uint, ZPackage.read_uint),
    Long: (ZPackage.write_long, ZPackage.read_long),
    float: (ZPackage.write_float, ZPackage.read_float),
    Double: (ZPackage.write_double, ZPackage.read_double),
    bool: (ZPackage.write_bool, ZPackage.read_bool),
    str: (ZPackage.write_string, ZPackage.read_string),
    list: (ZPackage.write_string_list, ZPackage.read_string_list),
    ZPackage: (ZPackage.write_package, ZPackage.read_package),
    Vector3: (ZPackage.write_vector3, ZPackage.read_vector3),
    Quaternion: (ZPackage.write_quaternion, ZPackage.read_quaternion),
    ZDOID: (ZPackage.write_zdoid, ZPackage.read_zdoid),
}


def pack_arguments(game: "Game", method: str, arguments: tuple[Any, ...]) -> bytes:
    """A value with `serialize(package)` writes itself. The game skips any other type in silence."""
    if len(arguments) == 1 and type(arguments[0]) is ZPackage:  # nearly all traffic
        data = arguments[0].get_array()
        return len(data).to_bytes(4, "little") + data
    package = ZPackage()
    for value in arguments:
        if codec := _CODECS.get(type(value)):
            codec[0](package, value)
        elif hasattr(value, "serialize"):
            value.serialize(package)
        else:
            game.emit(ArgumentSkipped(method, type(value).__name__))
    return package.get_array()


class Handler(NamedTuple):
    function: Callable[..., object]
    readers: tuple[Reader, ...]
    mod_id: str
    part: ModPart | None = None

    def read_arguments(self, package: ZPackage) -> list[Any]:
        """Read the arguments of a call, and count it."""
        if self.part:
            self.part.calls += 1
        readers = self.readers
        return [readers[0](package)] if len(readers) == 1 else [read(package) for read in readers]


def reader_of(name: str, wire_type: Any) -> Reader:
    if wire_type not in _CODECS and not hasattr(wire_type, "deserialize"):
        known = ", ".join(each.__name__ for each in _CODECS)
        raise TypeError(f"{name}: the game cannot send a {wire_type!r}; it sends {known}")
    return _CODECS[wire_type][1] if wire_type in _CODECS else wire_type.deserialize


def make_handler(
    game: "Game", name: str, function: Callable[..., object], types: tuple[Any, ...], most: int
) -> Handler:
    if len(types) > most:
        raise ValueError(f"{name} takes {len(types)} arguments, and the game allows {most}; use a ZPackage")
    readers = [reader_of(name, wire_type) for wire_type in types]
    # Game code that a mod merely set in motion registers the game's handlers, not the mod's.
    mod_id = "" if is_the_games(function) else game.acting
    return Handler(function, tuple(readers), mod_id, game.declare_part("handler", name) if mod_id else None)
