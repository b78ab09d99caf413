"""What a mod asks the game without changing it, and whether the answer would still be the same."""

from collections.abc import Container, Iterable
from contextvars import Context
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from harness.dotnet.current import RUNNING
from harness.dotnet.declarations import declarations
from harness.dotnet.members import Function
from peers.runtime.patching import PatchPoint

if TYPE_CHECKING:
    from harness.dotnet.runtime import Runtime

ITEMS_MAX = 32

METHODS = {
    "Chainloader": "Loaded",
    "Character": "GetHealth GetLevel GetMaxHealth GetOwner GetSEMan GetZDOID InBed InGhostMode InGodMode "
    "IsBoss IsDead IsOwner IsPVPEnabled IsPlayer IsTamed IsTeleporting",
    "Container": "GetInventory IsInUse IsOwner",
    "Emulator": "IsDedicated StableHash",
    "Engine": "IsAlive IsEnabled IsInWorld NameOf",
    "Game": "GetPlayerProfile IsShuttingDown",
    "GameObject": "GameComponents",
    "Humanoid": "GetInventory GetLeftItem GetRightItem",
    "InventoryGui": "IsContainerOpen IsVisible",
    "Player": "GetAllPlayers GetCurrentBiome GetPlayerID GetPlayerName InGhostMode InGodMode InPlaceMode "
    "IsPVPEnabled",
    "SEMan": "HaveStatusEffect",
    "UnifiedPopup": "IsVisible",
    "ZDO": "GetBool GetFloat GetInt GetLong GetOwner GetPosition GetPrefab GetString GetVec3 GetZDOID "
    "HasOwner IsOwner IsValid",
    "ZNet": "GetConnectionStatus GetNrOfPlayers GetPeers GetReferencePosition GetServerPeer GetUID "
    "GetWorldName GetWorldUID IsDedicated IsServer",
    "ZNetPeer": "GetRefPos IsReady",
    "ZNetView": "GetZDO HasOwner IsOwner IsValid",
    "ZoneSystem": "GetGlobalKey GetZone",
}
"""Those that only read the machine's own state, as all fields and properties do but a socket's."""

_KEYS = ("Keyboard.Key(", "Keyboard.Any(", "Keyboard.Shortcut(")
_CLOCK = ("Time.time", "Time.timeAsDouble", "Time.deltaTime", "Time.frameCount")
_VALUES = (bool, int, float, str)
_NO_COPY = object()


class Question(NamedTuple):
    function: Function
    arguments: list[object]
    answer: object
    is_of_keys: bool


@cache
def steady_members() -> frozenset[int]:
    """The numbers of the members that can be asked again, unnoticed."""
    found = set(key_members())
    for owner in declarations().classes:
        methods = METHODS.get(owner.name, "").split()
        for member in owner.members:
            signature, title = member.signature, declarations().titles[member.number]
            is_value = signature.parameters is None and "Socket" not in owner.name and title not in _CLOCK
            if member.function and not member.returned and (is_value or signature.name in methods):
                found.add(member.number)
    return frozenset(found)


@cache
def harmless_members() -> frozenset[int]:
    """Those that change nothing. Their answers hold for the rest of a call into C#, unless it changes any."""
    return steady_members() | {*clock_numbers()}


@cache
def _getters_by_setter() -> dict[int, int]:
    """For the game's fields. Giving a field the value that it has does nothing, unlike a property."""
    members = (each for owner in declarations().classes for each in owner.members)
    fields = (each for each in members if each.setter and not each.is_property)
    return {each.setter_number: each.number for each in fields if each.number in steady_members()}


def question_behind(member: int, arguments: list[object], answer: object) -> Question | None:
    """What must stay the same for a call to be needless. For a setter, the value that it has stored."""
    functions = declarations().functions
    if member in _getters_by_setter() and isinstance(value := arguments[-1], _VALUES):
        return Question(functions[_getters_by_setter()[member]], arguments[:-1], value, False)
    if member in steady_members():
        return Question(functions[member], arguments, _copy_of(answer), member in key_members())
    return None


@cache
def key_members() -> frozenset[int]:
    """Their answers depend on the frame, and the keyboard says for how long they hold."""
    return frozenset(number for number, title in enumerate(declarations().titles) if title.startswith(_KEYS))


@cache
def clock_numbers() -> list[int]:
    """Of the members that C# works out from the frame's number."""
    return [declarations().titles.index(title) for title in _CLOCK]


def _copy_of(answer: Any) -> object:
    """What later answers are compared with. None equals the copy of one that is too long or can change."""
    if isinstance(answer, dict | list | tuple) and len(answer) > ITEMS_MAX:
        return _NO_COPY
    if type(answer) is dict:
        return {key: _copy_of(item) for key, item in answer.items()}
    if type(answer) is list:
        return [_copy_of(item) for item in answer]
    if isinstance(answer, tuple):
        items = tuple(map(_copy_of, answer))
        return answer if all(map(lambda one, other: one is other, items, answer)) else _NO_COPY
    return _NO_COPY if isinstance(answer, dict | list | bytes | bytearray) else answer


def _are_same(one: Any, other: Any) -> bool:
    if one is other:
        return True
    if type(one) is not type(other):
        return False
    if isinstance(one, _VALUES):
        return bool(one == other)
    if type(one) is dict:
        return _are_same([*one.items()], [*other.items()])
    return isinstance(one, list | tuple) and len(one) == len(other) and all(map(_are_same, one, other))


class Asker:
    """Asks again with the clock and the patches taken away, so that an answer which needs either fails."""

    def __init__(self, runtime: "Runtime") -> None:
        self._game: Any = runtime.game
        self._patches: Container[PatchPoint] = ()
        self._context = Context()
        self._context.run(RUNNING.set, runtime)

    def __contains__(self, point: PatchPoint) -> bool:
        if point in self._patches:
            raise LookupError(point.name)
        return False

    def still_hold(self, questions: Iterable[Question]) -> bool:
        """Whether each has the same answer, and keeps it until something happens on this machine."""
        return self._context.run(self._ask, questions)

    def _ask(self, questions: Iterable[Question]) -> bool:
        game = self._game
        kernel = game.loop.kernel
        now_us, self._patches = kernel.now_us, game.patches
        kernel.now_us, game.patches = None, self
        try:
            for function, arguments, answer, _ in questions:
                if (now := function(*arguments)) is not answer and not _are_same(now, answer):
                    return False
        except Exception:
            return False
        finally:
            kernel.now_us, game.patches = now_us, self._patches
        return True
