"""What Jotunn, ServerSync, Longhouse Core and mods' own checks log about a connection."""

import re
from collections.abc import Callable
from dataclasses import replace

from harness.readers.logs.connections import MOST_FACTS, Connections
from harness.readers.logs.lines import Line
from harness.readers.logs.model import Join, Refusal, SyncVersions
from harness.readers.logs.rules import Rules

rules = Rules()

_LONGHOUSE_PROBLEMS = {
    "absent": re.compile(r"(?P<mod>.+) (?P<ours>\S+) is missing on the other end", re.IGNORECASE),
    "extra": re.compile(r"(?P<mod>.+) (?P<theirs>\S+) is on the other end but not this one", re.IGNORECASE),
    "version": re.compile(r"(?P<mod>.+): they have (?P<theirs>\S+), this end has (\S+)\.", re.IGNORECASE),
    "build": re.compile(r"(?P<mod>.+) (?P<ours>\S+) is the same version on both ends", re.IGNORECASE),
}
_OWN_RULE = re.compile(r"\b(?:mods?|version|installed)\b.*\bdisconnecting\b", re.IGNORECASE)
_SPEAKER = re.compile(r"\[?([\w.]{2,60})(?:\]| -|:) ")
_GAME_SOURCES = (None, "Unity Log")


class Gates:
    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._run = connections.run
        # Takes the lines that continue a message, until it returns False.
        self.continuation: Callable[[Line], bool] | None = None
        self._jotunn_findings: list[Refusal] = []  # since its last verdict

    def _refuse(self, join: Join, refusal: Refusal | None) -> None:
        self._connections.refuse(join, refusal)

    # Jotunn

    @rules.on(
        r"Missing mod on (?P<lacking>client|server): (?P<mod>.+)",
        r"Client loaded additional mod: (?P<mod>.+)",
    )
    def _jotunn_missing(self, line: Line, mod: str, lacking: str = "server") -> None:
        refusal = Refusal("jotunn", f"missing_on_{lacking.lower()}", (mod,), line=line.number)
        is_loaded = self._loaded_version(mod) is not None
        lacks_it = not is_loaded and self._run.lists_every_plugin and bool(self._run.plugins)
        self._jotunn_found(line, refusal, lacks_it if lacking.lower() == "client" else is_loaded)

    @rules.on(r"Mod version mismatch (?P<mod>.+): Server (?P<server>\S+), Client (?P<client>\S+)")
    def _jotunn_mismatch(self, line: Line, mod: str, server: str, client: str) -> None:
        refusal = Refusal("jotunn", "version", (mod,), server, client, line.number)
        self._jotunn_found(line, refusal, self._loaded_version(mod) == client != server)

    def _loaded_version(self, mod: str) -> str | None:
        return next((each.version for each in self._run.plugins if each.name == mod), None)

    def _jotunn_found(self, line: Line, refusal: Refusal, fits_a_client: bool) -> None:
        """Both ends log the same words. Without the game's lines, only the plugins tell which end this is."""
        if fits_a_client and not self._run.joins and self._run.process != "valheim_server":
            self._connections.current_outgoing(line)
        self._refuse(self._connections.current(line), refusal)
        if len(self._jotunn_findings) < MOST_FACTS:
            self._jotunn_findings.append(refusal)

    @rules.on(
        r"RPC_Jotunn_ReceiveVersionData: Disconnecting modded client",
        r"RPC_PeerInfo: Disconnecting modded client",
    )
    def _jotunn_verdict(self, line: Line) -> None:
        earlier = self._connections.current(line)
        join = self._connections.once(earlier, line, line.text.partition(":")[0].lower())
        findings, self._jotunn_findings = self._jotunn_findings, []
        if join is not earlier and findings:  # they come before the verdict that shows whose they are
            earlier.end_line = join.line = findings[0].line
            earlier.refusals = [each for each in earlier.refusals if each.line < join.line]
            join.refusals = list(dict.fromkeys(findings))
        self._refuse(join, None)
        if all(each.gate != "jotunn" for each in join.refusals):
            self._refuse(join, Refusal("jotunn", "unstated", line=line.number))

    # The name's second letter seldom survives a console's code page.
    @rules.on(*(f"{name} is not installed on the (?P<side>client|server)" for name in ("Jötunn", "Jotunn")))
    @rules.on(r"J\W{1,2}tunn is not installed on the (?P<side>client|server)")
    @rules.on(r"JÃ¶tunn is not installed on the (?P<side>client|server)")
    def _jotunn_absent(self, line: Line, side: str) -> None:
        side = side.lower()
        join = (
            self._connections.current(line) if side == "client" else self._connections.current_outgoing(line)
        )
        join = self._connections.once(join, line, "no jotunn")
        self._refuse(join, Refusal("jotunn", f"missing_on_{side}", line=line.number, without_jotunn=True))
        loaded = {each.name for each in self._run.plugins} if self._run.lists_every_plugin else None
        listed: list[str] = []

        def add_mod(following: Line) -> bool:
            name = following.text
            plausible = name in loaded if loaded else _looks_like_a_mod_name(name)
            if not plausible or len(listed) >= MOST_FACTS:
                return False
            listed.append(name)
            join.refusals[-1] = replace(join.refusals[-1], mods=tuple(listed))
            return True

        self.continuation = add_mod

    @rules.on(r"Peer has disconnected\. Skipping initial data send")
    def _jotunn_saw_a_refusal(self, line: Line) -> None:
        if self._connections.any_undecided:
            self._refuse(self._connections.current(line), None)

    # ServerSync

    @rules.on(r"Sending (?P<mod>.+) version (?P<version>\S+) and minimum version (?P<minimum>\S+) to the \w")
    def _sync_sent(self, line: Line, mod: str, version: str, minimum: str) -> None:
        if len(self._run.own_sync) < MOST_FACTS:
            self._run.own_sync[mod] = SyncVersions(version, minimum)

    @rules.on(
        r"Received (?P<mod>.+) version (?P<version>\S+) and minimum version (?P<minimum>\S+) "
        r"from the (?P<side>client|server)"
    )
    def _sync_received(self, line: Line, mod: str, version: str, minimum: str, side: str) -> None:
        from_client = side.lower() == "client"
        join = self._connections.current(line) if from_client else self._connections.current_outgoing(line)
        if len(join.remote_sync) < MOST_FACTS:
            join.remote_sync[mod] = SyncVersions(version, minimum)

    @rules.on(
        r"Disconnect: The client \((?P<peer>\S+)\) doesn.t have the correct "
        r"(?P<mod>.+) version (?P<minimum>\S+)"
    )
    def _sync_refused(self, line: Line, peer: str, mod: str, minimum: str) -> None:
        join = self._connections.named(line, peer, f"serversync {mod}")
        ours, theirs = self._run.own_sync.get(mod), join.remote_sync.get(mod)
        problem = "version" if theirs else "missing_or_version"
        versions = (ours.version if ours else minimum, theirs.version if theirs else None)
        self._refuse(join, Refusal("serversync", problem, (mod,), *versions, line.number))

    # The check that mods copy from a template. The line's source is the mod.

    @rules.on(r"Version check, local: (?P<ours>[^\s,]+), remote: (?P<theirs>\S+)")
    def _template_compared(self, line: Line, ours: str, theirs: str) -> None:
        join = self._connections.current(line)
        if line.source:
            join = self._connections.once(join, line, f"compared {line.source}")
        if line.source and max(len(join.remote_versions), len(self._run.own_checks)) < MOST_FACTS:
            self._run.own_checks[line.source], join.remote_versions[line.source] = ours, theirs

    @rules.on(r"Peer \((?P<peer>\S+)\) (?:has incompatible version|(?P<silent>never sent version))")
    def _template_refused(self, line: Line, peer: str, silent: str | None) -> None:
        mod = line.source or "an unnamed mod"
        join = self._connections.named(line, peer, f"{silent} {line.source or line.number}")
        ours, theirs = self._run.own_checks.get(mod), join.remote_versions.get(mod)
        if not silent:
            problem = "build" if ours and ours == theirs else "version"
            self._refuse(join, Refusal("template", problem, (mod,), ours, theirs, line.number))
        elif not any(each.gate == "template" and each.mods == (mod,) for each in join.refusals):
            self._refuse(join, Refusal("template", "missing_on_client", (mod,), line=line.number))

    # Longhouse Core

    @rules.on(r"Refused a connection:", r"This server does not match your (?P<on_client>mods):")
    def _longhouse(self, line: Line, on_client: str | None = None) -> None:
        join = self._connections.current_outgoing(line) if on_client else self._connections.current(line)
        join = self._connections.once(join, line, "longhouse")
        unstated = Refusal("longhouse", "unstated", line=line.number)
        self._refuse(join, unstated)

        def add_problem(following: Line) -> bool:
            refusal = _longhouse_problem(following, join.outgoing)
            if refusal and unstated in join.refusals:
                join.refusals.remove(unstated)
            self._refuse(join, refusal)
            return refusal is not None

        self.continuation = add_problem

    def try_own_rule(self, line: Line) -> None:
        """Any other mod that says, during a join, that it is disconnecting the peer over a mod."""
        if self._connections.any_undecided and _OWN_RULE.search(line.text):
            speaker = _SPEAKER.match(line.text)
            mod = line.source if line.source not in _GAME_SOURCES else speaker and speaker[1]
            if mod:
                refusal = Refusal("custom", "unstated", (mod,), line=line.number)
                self._refuse(self._connections.current(line), refusal)


def _looks_like_a_mod_name(text: str) -> bool:
    """Rather than the sentence that someone wrote under a pasted log."""
    words = text.split()
    in_lower_case = [each for each in words if each[0].islower()]
    is_prose = len(words) > 1 and (words[0] in in_lower_case or 2 * len(in_lower_case) > len(words))
    return len(text) <= 80 and not (is_prose or re.search(r"[:`?@]|\.$", text))


def _longhouse_problem(line: Line, on_client: bool) -> Refusal | None:
    for problem, pattern in _LONGHOUSE_PROBLEMS.items():
        if match := pattern.match(line.text):
            ours = match[3] if problem == "version" else match.groupdict().get("ours")
            theirs = ours if problem == "build" else match.groupdict().get("theirs")
            server, client = (theirs, ours) if on_client else (ours, theirs)
            if problem in ("absent", "extra"):
                problem = "missing_on_client" if server else "missing_on_server"
            return Refusal("longhouse", problem, (match["mod"],), server, client, line.number)
    return None
