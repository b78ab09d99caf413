"""Sorting a log's lines into connections. Many lines name no peer, so order has to decide."""

from harness.readers.logs.lines import Line, seconds_between
from harness.readers.logs.model import Join, Refusal, Run, SyncVersions
from harness.readers.logs.rules import Rules
from peers.frameworks.bepinex.version import Version

MOST_FACTS = 2000  # of one sort, for one run or one connection
_MOST_OPEN = 64
# A socket is named within seconds. A person can sit at the password prompt for much longer.
_UNNAMED_SECONDS = 60
_UNDECIDED_SECONDS = 900

rules = Rules()


class Connections:
    """The connections of one run. Each pattern's method moves one of them along."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._open: list[Join] = []
        self._outgoing: Join | None = None
        self._ending: str | None = None  # why the next socket to close is closing
        self._check: tuple[str | None, int | None] = (None, None)  # logged just before the game's verdict
        self._guessed: Join | None = None

    @property
    def any_undecided(self) -> bool:
        return any(each.outcome != "accepted" for each in self._open)

    def finish(self) -> None:
        for join in filter(None, (*self._open, self._outgoing)):
            self._deduce_suspects(join)

    def current(self, line: Line) -> Join:
        """The connection that a line without an id is most likely about: the newest not yet admitted."""
        if self._outgoing:
            return self._outgoing
        waiting = self._waiting(line)
        if not waiting:
            # A client's Jotunn logs its findings back in the menu.
            last = self.run.joins[-1] if self.run.joins else None
            return last if last and last.outgoing and last.outcome == "refused" else self._start(line)
        undecided = [each for each in waiting if each.outcome == "unknown"]
        if len(undecided) > 1:
            for each in undecided:
                each.overlapped = True
        return waiting[-1]

    def current_outgoing(self, line: Line) -> Join:
        if self._outgoing is None:
            # A cut log can open with lines that both ends write.
            if self._open and not self._open[-1].shook_hands and self._open[-1].outcome == "unknown":
                self._outgoing = self._open.pop()
                self._outgoing.outgoing, self._outgoing.peer = True, None
            else:
                self._outgoing = Join(line.number, line.stamp, outgoing=True)
                self.run.joins.append(self._outgoing)
        return self._outgoing

    def named(self, line: Line, peer: str, what: str) -> Join:
        """The connection that a refusal names. `what` is as for `once`."""
        if self._outgoing:
            return self._outgoing
        join = self._find(peer)
        if join and join is self._guessed and (others := self._undecided(line)):
            join.outcome, others[0].outcome, self._guessed = "unknown", "accepted", None
        if join is None or join.outcome == "accepted":
            join = self._identify(line, peer, is_new=False)
        meant = self.once(join, line, what)
        meant.socket, meant.peer = join.socket, join.peer
        return meant

    def once(self, join: Join, line: Line, what: str) -> Join:
        """The connection for a line that each has once at most.

        By default BepInEx leaves the game's lines out of its log. Then only a repeat shows a new connection.
        """
        if join.shook_hands or join.outgoing:
            return join
        if what in join.said or len(join.said) >= MOST_FACTS:
            self._close(join, line, "unlogged")
            join = self._start(line)
        join.said.add(what)
        return join

    def refuse(self, join: Join, refusal: Refusal | None) -> None:
        join.outcome = "refused"
        if refusal and len(join.refusals) < MOST_FACTS and refusal not in join.refusals:
            join.refusals.append(refusal)

    def _start(self, line: Line) -> Join:
        if len(self._open) >= _MOST_OPEN:
            self._close(self._open[0], line, "unlogged")
        join = Join(line.number, line.stamp)
        self._open.append(join)
        self.run.joins.append(join)
        return join

    def _find(self, peer: str) -> Join | None:
        peer = peer.removeprefix("Steam_")
        return next((each for each in reversed(self._open) if peer in (each.peer, each.socket)), None)

    def _waiting(self, line: Line) -> list[Join]:
        """A connection that broke off before its handshake must not take a later one's lines."""
        waiting = self._unadmitted(line, _UNDECIDED_SECONDS)
        if any(each.shook_hands and each.outcome == "unknown" for each in waiting):
            return [each for each in waiting if each.shook_hands or each.outcome != "unknown"]
        return waiting

    def _unadmitted(self, line: Line, seconds: float) -> list[Join]:
        waiting = [each for each in self._open if each.outcome != "accepted"]
        if len(waiting) < 2:
            return waiting
        return [each for each in waiting if (seconds_between(each.time, line.stamp) or 0) <= seconds]

    def _undecided(self, line: Line) -> list[Join]:
        return [each for each in self._waiting(line) if each.outcome == "unknown"]

    def _identify(self, line: Line, peer: str, is_new: bool = True) -> Join:
        if earlier := self._find(peer):
            self._close(earlier, line, "unlogged")
        unnamed = [each for each in self._unadmitted(line, _UNNAMED_SECONDS) if each.socket is None]
        unnamed = [each for each in unnamed if each.outcome == "unknown" or not is_new]
        join = unnamed[0] if unnamed else self._start(line)
        join.socket = join.peer = peer.removeprefix("Steam_")
        return join

    def _close(self, join: Join, line: Line, end: str) -> None:
        join.end, join.end_line = end, line.number
        self._deduce_suspects(join)
        if join is self._outgoing:
            self._outgoing = None
        else:
            self._open.remove(join)

    def _deduce_suspects(self, join: Join) -> None:
        """ServerSync can refuse without a word, but the versions that it exchanged are in the log."""
        if join.outcome == "accepted" or join.refusals:
            return
        for name, theirs in join.remote_sync.items():
            ours = self.run.own_sync.get(name)
            if ours and not (_suits(ours, theirs) and _suits(theirs, ours)):
                server, client = (theirs, ours) if join.outgoing else (ours, theirs)
                join.suspects.append(
                    Refusal("serversync", "version", (name,), server.version, client.version)
                )

    # The server's side.

    @rules.on(r"Accepting connection(?! k_EResult(?!OK))")
    def _accepting(self, line: Line) -> None:
        self._start(line)

    @rules.on(r"PlayFab listen socket child connected to remote player (?P<player>\w+)")
    def _crossplay_connected(self, line: Line, player: str) -> None:
        self._identify(line, f"playfab/{player}")

    @rules.on(r"PlayFab socket with remote ID (?P<socket>\S+) received local Platform ID (?P<peer>\S+)")
    def _crossplay_named(self, line: Line, socket: str, peer: str) -> None:
        if join := self._find(socket):
            join.peer = peer.removeprefix("Steam_")

    @rules.on(r"Got connection SteamID (?P<peer>\d+)")
    def _connected(self, line: Line, peer: str) -> None:
        if self._outgoing:
            self._outgoing.shook_hands = True
        else:
            self._identify(line, peer)

    @rules.on(r"Got handshake from client (?P<peer>\S+)")
    def _handshake(self, line: Line, peer: str) -> None:
        if self._outgoing:
            self._close(self._outgoing, line, "unlogged")
        join = self._find(peer)
        if join is None or join.shook_hands:
            join = self._identify(line, peer)
        join.shook_hands = True

    @rules.on(
        r"Network version check, their: ?(?P<network>\d{1,9}), mine: ?(?P<own_network>\d{1,9})",
        r"VERSION check their: ?(?P<game>\S+) mine: ?(?P<own_game>\S+)",
    )
    def _version_check(self, line: Line, **found: str) -> None:
        network = int(found["network"]) if "network" in found else None
        # A mod may add its suffix only after the game has logged its version.
        self.run.game = found.get("own_game") or self.run.game
        if "own_network" in found:
            self.run.network_version = int(found["own_network"])
        if self._outgoing:  # a client gets this far only when the server has admitted it
            self._outgoing.remote_game, self._outgoing.remote_network = found.get("game"), network
            self._admitted_by_server(line)
        else:
            self._check = (found.get("game"), network)

    @rules.on(r"Server: New peer connected")
    def _accepted(self, line: Line) -> None:
        candidates = self._undecided(line)
        if not candidates:  # a line that only sounded like a refusal
            candidates = [each for each in self._waiting(line) if _only_hearsay(each)]
        join = candidates[0] if candidates else self._start(line)
        join.outcome, join.shook_hands, join.refusals = "accepted", True, []
        self._apply_check(join)
        self._guessed = join if len(candidates) > 1 else None
        for each in candidates if self._guessed else ():
            each.overlapped = True

    def _apply_check(self, join: Join) -> None:
        if not join.outgoing:
            (join.remote_game, join.remote_network), self._check = self._check, (None, None)

    @rules.on(
        r"Peer (?P<peer>\S+) has incompatible version, mine: ?(?P<mine>\S+)"
        r"(?: \(network version (?P<own_network>\d{1,9})\))? remote (?P<theirs>\S+)"
        r"(?: \(network version (?P<network>\d{1,9})\))?"
    )
    def _wrong_game(
        self, line: Line, peer: str, mine: str, theirs: str, own_network: str | None, network: str | None
    ) -> None:
        join = self.named(line, peer, "game")
        self._apply_check(join)
        self.run.game = mine if own_network is None else self.run.game or mine
        self.run.network_version = int(own_network) if own_network else self.run.network_version
        join.remote_game, join.remote_network = theirs, int(network) if network else join.remote_network
        server, client = (theirs, mine) if join.outgoing else (mine, theirs)
        self.refuse(join, Refusal("game", "version", (), server, client, line.number))

    @rules.on(
        r"Peer (?P<peer>\S+) has wrong (?P<problem>password)",
        r"Peer (?P<peer>\S+) disconnected due to server is (?P<problem>full)",
        r"Player .{0,100}: ?(?P<peer>\S{1,60}) is blacklisted or not in whitelist",
    )
    def _turned_away(self, line: Line, peer: str, problem: str = "banned") -> None:
        join = self.named(line, peer, "game")
        self._apply_check(join)
        self.refuse(join, Refusal("game", problem.lower(), line=line.number))

    @rules.on(r"Got character ZDOID from (?P<name>.+) : -?\d+:\d+")
    def _character(self, line: Line, name: str) -> None:
        if len(self.run.characters) < MOST_FACTS:
            self.run.characters.add(name)
        admitted = [each for each in self._open if each.outcome == "accepted"]
        if all(each.character != name for each in admitted):
            for join in [each for each in admitted if each.character is None][:1]:
                join.character = name

    @rules.on(r"RPC_Disconnect")
    def _peer_said_goodbye(self, line: Line) -> None:
        self._ending = "left"

    @rules.on(r"ZRpc timeout detected")
    def _peer_timed_out(self, line: Line) -> None:
        self._ending = "timeout"

    @rules.on(r"Closing socket (?P<peer>\S+)")
    def _socket_closed(self, line: Line, peer: str) -> None:
        # Socket 0 never got a name. Any other unnamed one had its first lines cut off.
        unnamed = (
            each
            for each in self._open
            if each.socket is None and (peer == "0") == (each.outcome == "unknown")
        )
        if join := self._find(peer) or next(unnamed, None):
            self._close(join, line, self._ending or "closed")
        self._ending = None

    @rules.on(r"ZPlayFabSocket::Dispose\. State: CONNECT")
    def _crossplay_closed(self, line: Line) -> None:
        crossplay = [each for each in self._open if (each.socket or "").startswith("playfab/")]
        likeliest = [each for each in crossplay if each.outcome == "refused"] or crossplay
        if likeliest and (len(likeliest) == 1 or likeliest[0].outcome == "refused"):
            self._close(likeliest[0], line, self._ending or "closed")
        self._ending = None

    # The client's side.

    @rules.on(r"Connecting to server")
    def _connecting(self, line: Line) -> None:
        for join in filter(None, (*self._open, self._outgoing)):
            self._close(join, line, "unlogged")
        self.current_outgoing(line)

    @rules.on(r"Starting to connect to")
    def _dialling(self, line: Line) -> None:
        self.current_outgoing(line)

    @rules.on(r"Received \d+ configs and \d+ custom values from the server")
    def _admitted_by_server(self, line: Line) -> None:
        if self._outgoing and not self._outgoing.refusals:
            self._outgoing.outcome, self._outgoing.shook_hands = "accepted", True

    @rules.on(r"Got connect(?:oi|io)n error msg (?P<status>Error\w+)")
    def _error_from_server(self, line: Line, status: str) -> None:
        join = self.current_outgoing(line)
        join.shook_hands = True
        self._fail(join, status)

    @rules.on(r"Lost connection to server: ?(?P<status>Error\w+)")
    def _lost_server(self, line: Line, status: str) -> None:
        join = self.current_outgoing(line)
        self._fail(join, status)
        self._close(join, line, "timeout" if self._ending == "timeout" else "closed")
        self._ending = None

    def _fail(self, join: Join, status: str) -> None:
        join.status = status
        if join.outcome == "unknown" and status == "ErrorDisconnected":
            return  # which also ends a good session whose start was cut off
        if join.outcome != "accepted" or status == "ErrorVersion":
            self.refuse(join, None)

    @rules.on(r"Sending disconnect msg")
    def _said_goodbye(self, line: Line) -> None:
        if self._outgoing:
            self._close(self._outgoing, line, "left")


def _suits(side: SyncVersions, other: SyncVersions) -> bool:
    version, minimum = Version.try_parse(side.version), Version.try_parse(other.minimum)
    return version is None or minimum is None or version >= minimum


def _only_hearsay(join: Join) -> bool:
    return all(each.gate == "custom" for each in join.refusals)
