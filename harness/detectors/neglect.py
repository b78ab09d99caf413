"""Whether an object that nobody simulates is in that state by a mod's doing."""

from collections import Counter
from typing import NamedTuple

from harness.detectors.blame import Blame
from harness.detectors.looking import GRACE_SECONDS, SERVER, copy_on, covers, in_touch, in_world, with_session
from peers.game import ZDO, ZDOID, Game
from peers.game.detector import Observed
from peers.game.events import AreaMoved
from peers.runtime.trace import Entry

_OWNERSHIP_METHODS = (
    "ZDOMan.release_zdos",
    "ZDOMan.release_nearby_zdos",
    "ZDOMan.is_in_peer_active_area",
    "ZDOMan.find_sector_objects",
    "ZNetScene.in_active_area",
    "ZDO.set_owner",
)


class Neglect(NamedTuple):
    mod: str
    cause: Entry | None
    """The mod's assignment, or its patch if that left an event."""
    owner: int
    owner_revision: int
    player: str
    moves: tuple[int, int]
    """How often the server has seen the player and the owner change zone."""

    def continues(self, earlier: "Neglect | None") -> bool:
        """Whether the pass has had its chance since an earlier look, and a mod stood in its way."""
        if earlier is None or (self.owner, self.player, self.moves) != (
            earlier.owner,
            earlier.player,
            earlier.moves,
        ):
            return False
        reassigned = (
            self.cause is not None and self.cause.kind == "OwnerChanged" and self.cause != earlier.cause
        )
        return reassigned or self.owner_revision == earlier.owner_revision


class _ZoneChanges:
    def __init__(self, run: Observed) -> None:
        self.counts = Counter[int]()
        run.trace.subscribe(self._count, AreaMoved)

    def _count(self, entry: Entry) -> None:
        self.counts[entry.event.session] += entry.peer == SERVER


def neglect_of(run: Observed, uid: ZDOID, player: Game | None) -> Neglect | None:
    """One look: the game's own pass would give the object to `player`, and a mod meddles with ownership.

    That is normal for up to two seconds, so look twice, `GRACE_SECONDS` apart, and test `continues`.
    """
    server = in_world(run, SERVER)
    zdo = copy_on(server, uid)
    if server is None or zdo is None or player is None or not zdo.persistent:
        return None
    if not _is_covered(server, zdo, player.znet.uid) or _is_covered(server, zdo, zdo.owner):
        return None
    blame = run.shared(Blame)
    cause = blame.owner_change(uid, GRACE_SECONDS)
    if cause is None or cause.event.new != zdo.owner:
        cause = blame.patch(SERVER, _OWNERSHIP_METHODS, GRACE_SECONDS)
    patchers = (
        chain.patches[0].owner for point, chain in server.patches.items() if point.name in _OWNERSHIP_METHODS
    )
    mod = cause.mod if cause else next(patchers, "")
    if not mod or not in_touch(run, player):
        return None
    counts = run.shared(_ZoneChanges).counts
    return Neglect(
        mod, cause, zdo.owner, zdo.owner_revision, player.name, (counts[player.znet.uid], counts[zdo.owner])
    )


def _is_covered(server: Game, zdo: ZDO, session: int) -> bool:
    if session == server.znet.uid:
        return covers(server, server.znet.area.centre, zdo.position)
    peer = server.znet.get_peer(session)
    return peer is not None and covers(server, peer.zone, zdo.position)


def describe_owner(run: Observed, owner: int) -> str:
    """Why this owner runs nothing, as the end of a sentence."""
    game, name = with_session(run, owner), run.trace.names.session(owner)
    if not owner:
        return "it has no owner"
    if game is None:
        return f"its owner, {name}, has left"
    if game.role == "dedicated":
        return "its owner is the dedicated server, which builds no instances near players"
    return f"its owner, {name}, has no instance of it or has not heard that it is the owner"
