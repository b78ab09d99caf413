"""Whether an object that nobody simulates is in that state by a mod's doing."""

import math
from typing import NamedTuple

from harness.detectors.blame import Blame
from harness.detectors.looking import GRACE_SECONDS, SERVER, copy_on, covers, in_touch, in_world, with_session
from peers.game import ZDO, ZDOID, Game
from peers.runtime.detector import Observed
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
    cause: Entry
    """The mod's patch or assignment."""
    owner: int
    owner_revision: int
    player: str

    def continues(self, earlier: "Neglect | None") -> bool:
        """Whether the pass has had its chance since an earlier look, and a mod stood in its way."""
        if earlier is None or (self.owner, self.player) != (earlier.owner, earlier.player):
            return False
        reassigned = self.cause.kind == "OwnerChanged" and self.cause.number > earlier.cause.number
        return reassigned or self.owner_revision == earlier.owner_revision


def neglect_of(run: Observed, uid: ZDOID, player: Game | None) -> Neglect | None:
    """One look: the game's own pass would give the object to `player`, and a mod meddles with ownership.

    That is normal for up to two seconds, so look twice, `GRACE_SECONDS` apart, and test `continues`.
    """
    server = in_world(run, SERVER)
    zdo = copy_on(server, uid)
    if server is None or zdo is None or player is None or not zdo.persistent or not in_touch(run, player):
        return None
    if not _is_covered(server, zdo, player.znet.uid) or _is_covered(server, zdo, zdo.owner):
        return None
    blame = run.shared(Blame)
    assignment = blame.owner_change(uid, math.inf)
    if assignment and assignment.event.new == zdo.owner and run.now - assignment.time <= GRACE_SECONDS:
        return Neglect(assignment, zdo.owner, zdo.owner_revision, player.name)
    patch = blame.patch(SERVER, _OWNERSHIP_METHODS, GRACE_SECONDS)
    return Neglect(patch, zdo.owner, zdo.owner_revision, player.name) if patch else None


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
