"""The logged joins and leaves as a scenario's peers and steps. Each join is tried before it is promised."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from harness.importers.casting import Attempt, Cast
from harness.importers.entries import Data, Translator, nearest_profile
from harness.importers.trial_join import Trial, try_join
from harness.readers.logs import Join
from harness.readers.logs.model import GATE_NAMES
from harness.readers.report import some
from harness.verbs.session import STATUSES
from peers.game.basics.profiles import PROFILES

_STATUS_OF_PROBLEM = {"password": "ErrorPassword", "banned": "ErrorBanned", "full": "ErrorFull"}
_PASSWORD = "right"
_PAST_THE_TIMEOUT_SECONDS = {False: 35, True: 95}  # by whether it is crossplay
_USUAL_PLAYER_CAP = 10


class Step(NamedTuple):
    fields: Data | None = None  # None for a comment alone
    comment: str = ""
    is_live: bool = True


@dataclass
class JoinResult:
    peer: str
    line: int | None
    logged: str | None  # a status, or None if no log shows how it ended
    emulated: str | None

    @property
    def reproduced(self) -> bool | None:
        return None if self.logged is None else self.logged == self.emulated


def logged_status(join: Join) -> str | None:
    if join.outcome != "refused":
        return "Connected" if join.outcome == "accepted" else None
    if join.status in STATUSES:
        return join.status
    return _STATUS_OF_PROBLEM.get(join.refusals[0].problem if join.refusals else "", "ErrorVersion")


class Story:
    def __init__(self, cast: Cast, translator: Translator) -> None:
        self._cast = cast
        self._translator = translator
        server = cast.server
        self.game = nearest_profile(server.game, server.network_version)
        self.server = translator.peer(server, server)
        self.peers: dict[str, Data] = {}
        self.peer_comments: dict[str, str] = {}
        self.steps: list[Step] = []
        self.results: list[JoinResult] = []
        self._labels: dict[str, list[str]] = {}  # by player, one for each install that it had
        self._connected: dict[str, tuple[str, Join | None]] = {}  # by player
        self._trials: dict[str, Trial] = {}
        statuses = {logged_status(each.join) for each in cast.attempts if each.join}
        self._has_password = "ErrorPassword" in statuses
        if self._has_password:
            self.server["password"] = _PASSWORD
        if any((each.join.socket or "").startswith("playfab/") for each in cast.attempts if each.join):
            self.server["crossplay"] = True
        self._player_cap = max(1, self._most_connected() + server.is_host)
        if "ErrorFull" in statuses or self._player_cap > _USUAL_PLAYER_CAP:
            self.server["settings"] = {"player_cap": self._player_cap}
        for attempt, is_end in self._events():
            self._end(attempt) if is_end else self._join(attempt)
        if any("network_version" in each for each in self.peers.values()):  # shows what to correct it to
            self.server.setdefault("network_version", PROFILES[self.game].network_version)

    def _events(self) -> Iterator[tuple[Attempt, bool]]:
        events = []
        for attempt in self._cast.attempts:
            join = attempt.join
            events.append(((attempt.log_number, join.line if join else 0), attempt, False))
            if join and join.end_line:
                events.append(((attempt.log_number, join.end_line), attempt, True))
        return (event[1:] for event in sorted(events, key=lambda event: event[0]))

    def _most_connected(self) -> int:
        connected: set[str] = set()
        most = 0
        for attempt, is_end in self._events():
            connected.discard(attempt.player)
            if not is_end and (attempt.join is None or attempt.join.outcome == "accepted"):
                connected.add(attempt.player)
            most = max(most, len(connected))
        return most

    def label_of(self, player: str) -> str:
        return self._translator.names.label(player)

    def _label(self, attempt: Attempt) -> str:
        """A player who changed their install between joins is one peer for each."""
        server = self._cast.server
        fields = {"admin": True} if attempt.player in server.lists.get("admin", ()) else {}
        entry = fields | self._translator.peer(attempt.install, server)
        labels = self._labels.setdefault(attempt.player, [])
        if same := next((each for each in labels if self.peers[each] == entry), None):
            return same
        label = self.label_of(attempt.player) + (f"-{len(labels) + 1}" if labels else "")
        comments = [f"{labels[0]} again, with another install"] if labels else []
        comments.append("from this player's own files" if attempt.install.read else "install assumed")
        if attempt.install.game != server.game and attempt.install.game:
            comments.append(f"game {self._translator.names.text(attempt.install.game)}")
        labels.append(label)
        self.peers[label], self.peer_comments[label] = entry, "; ".join(comments)
        return label

    def _join(self, attempt: Attempt) -> None:
        join = attempt.join
        logged = logged_status(join) if join else None
        if attempt.player in self._connected:
            self._leave(attempt.player, "the log does not show how the earlier session ended")
        if join and logged is None:
            player = self.label_of(attempt.player)
            self.steps.append(
                Step(None, f"line {join.line}: {player} connects, and the log shows no verdict")
            )
            self.results.append(JoinResult(player, join.line, None, None))
            return
        label = self._label(attempt)
        before, fields, after = self._circumstances(label, logged)
        trial = self._try(label, before, fields, is_full=logged == "ErrorFull")
        status = logged or trial.status
        is_live = trial.status == status
        self.results.append(JoinResult(label, join.line if join else None, logged, trial.status))
        self.steps.append(Step(None, self._explain(join, trial, is_live)))
        step = {"do": "join"} | fields | ({"expect": status} if status != "Connected" else {})
        self.steps += [Step({"peer": label} | each, is_live=is_live) for each in (*before, step, *after)]
        for gate in self._logged_gates(attempt) if join else trial.refused_by:
            expectation = {"do": "expect", "peer": label, "refused_by": gate}
            is_reproduced = is_live and gate in trial.refused_by
            self.steps.append(
                Step(expectation, "not reproduced" * (is_live and not is_reproduced), is_reproduced)
            )
        if is_live and status == "Connected":
            self._connected[attempt.player] = (label, join)

    def _circumstances(self, label: str, status: str | None) -> tuple[list[Data], Data, list[Data]]:
        """The steps before a join, its own fields and the steps after it, for a cause that is no mod."""
        fields = (
            {"password": "wrong" if status == "ErrorPassword" else _PASSWORD} if self._has_password else {}
        )
        if status == "ErrorConnectFailed":
            return [{"do": "partition"}], fields, [{"do": "repair"}]
        if status == "ErrorBanned":
            ban = {"do": "set_listed", "on": "banned"}
            return [ban], fields, [ban | {"listed": False}]
        if status == "ErrorFull":
            free = self._player_cap - len(self._connected) - self._cast.server.is_host
            others = [f"unlogged-{number + 1}" for number in range(free)]
            for other in others:
                self.peers.setdefault(other, self.peers[label])
                self.peer_comments[other] = "takes a place on the full server"
            joins = [{"peer": each, "do": "join"} | fields for each in others]
            return joins, fields, [{"peer": each, "do": "leave"} for each in others]
        return [], fields, []

    def _try(self, label: str, before: list[Data], fields: Data, is_full: bool) -> Trial:
        world: Data = {"game": self.game, "server": self.server}
        if is_full:  # one place, which the host or one other player takes
            world["server"] = self.server | {"settings": {"player_cap": 1}}
            world["peers"] = {"other": self.peers[label]}
            other_joins = {"peer": "other", "do": "join", "until": "connected", "expect": "any"} | fields
            before = [] if self._cast.server.is_host else [other_joins]
        key = json.dumps([self.peers[label], before, fields, is_full])
        if key not in self._trials:
            self._trials[key] = try_join(world, self.peers[label], self._translator.own_mods, before, fields)
        return self._trials[key]

    def _logged_gates(self, attempt: Attempt) -> list[str]:
        refusals = attempt.join.refusals + attempt.join.suspects if attempt.join else []
        installs = (self._cast.server, attempt.install)
        ids = (one for each in refusals for one in self._translator.gate_ids(each.gate, each.mods, *installs))
        return list(dict.fromkeys(ids))

    def _explain(self, join: Join | None, trial: Trial, is_live: bool) -> str:
        if join is None:
            return "\n".join(["no log shows this join, so its outcome is the emulator's", *trial.reasons])
        lines = [
            f"line {join.line}: {join.outcome}"
            + ", with no reason logged" * (join.outcome == "refused" and not join.reasons)
        ]
        lines += map(self._translator.names.text, join.reasons)
        for suspect in join.suspects:
            detail = self._translator.names.text(str(suspect))
            lines.append(f"deduced from the versions exchanged: {GATE_NAMES[suspect.gate]}: {detail}")
        if join.overlapped:
            lines.append("uncertain: another join was under way, and some lines name no peer")
        if not is_live:
            gates = f", refused by {some(trial.refused_by)}" if trial.refused_by else ""
            lines.append(f"NOT REPRODUCED: with what the files show, this join ends as {trial.status}{gates}")
        return "\n".join(lines)

    def _end(self, attempt: Attempt) -> None:
        label, join = self._connected.get(attempt.player, ("", None))
        if join is None or join is not attempt.join:
            return
        if join.end != "timeout":
            self._leave(attempt.player, f"line {join.end_line}")
            return
        del self._connected[attempt.player]
        self.steps += [
            Step({"peer": label, "do": "partition"}, f"line {join.end_line}: timed out"),
            Step({"do": "wait", "seconds": _PAST_THE_TIMEOUT_SECONDS["crossplay" in self.server]}),
            Step({"do": "expect", "peer": label, "status": "ErrorDisconnected"}),
            Step({"peer": label, "do": "repair"}),
        ]

    def _leave(self, player: str, comment: str) -> None:
        self.steps.append(Step({"peer": self._connected.pop(player)[0], "do": "leave"}, comment))
