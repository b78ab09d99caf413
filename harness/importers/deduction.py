"""What one end's log shows of its mods' gates, and of the other end's install."""

from collections.abc import Callable
from copy import copy

from harness.importers.install import FRAMEWORK_KEYS, Gate, Install, InstalledMod, mod_key
from harness.readers.logs import Join, Refusal
from harness.readers.logs.model import GATE_NAMES
from peers.frameworks.bepinex.version import Version

_ANY_VERSION = "0.0.0"
_REFUSES_WHEN_ABSENT = ("EveryoneMustHaveMod", "ClientMustHaveMod", "ServerMustHaveMod")


def learn_gates(install: Install) -> None:
    """Give each mod the weakest gate that explains what the log shows it doing."""
    if install.run is None:
        return
    joins = install.run.joins
    demanding = {name for join in joins for name in join.remote_sync if not join.outgoing}
    demanding |= {
        mod for join in joins for each in join.refusals if each.gate == "serversync" for mod in each.mods
    }
    if install.run.role == "client":  # a client announces only what it requires
        demanding |= install.run.own_sync.keys()
    # A peer got in without announcing it, though the log does record announcements.
    is_proven = any(join.outcome == "accepted" and not join.outgoing for join in joins)
    announced = {name: each.version for name, each in install.run.own_sync.items() if name in demanding}
    if install.run.lists_every_plugin:
        _learn_aliases(install, announced | install.run.own_checks)
    for name, (version, minimum) in install.run.own_sync.items():
        mod = (
            install.add(name, version, "log")
            if name in demanding and not install.find(name)
            else install.find(name)
        )
        if mod:
            mod.amend_gate(serversync=True, required=name in demanding or (False if is_proven else None))
            is_default = minimum == (mod.version if name in demanding else _ANY_VERSION)
            mod.minimum = None if is_default or not Version.try_parse(minimum) else minimum
    for name, checked in install.run.own_checks.items():
        (install.find(name) or install.add(name, checked, "log")).amend_gate(version_check=True)
    for join in joins:
        for refusal in join.refusals:
            lacks_it = refusal.problem == ("missing_on_client" if join.outgoing else "missing_on_server")
            own = refusal.client_version if join.outgoing else refusal.server_version
            for name in () if lacks_it else refusal.mods:
                _explain(install.find(name) or install.add(name, own or "", "log"), refusal)
    _add_frameworks(install)


def _learn_aliases(install: Install, versions: dict[str, str]) -> None:
    """A gate may log its plugin under another name, such as CL&LC. A version of its own tells which."""
    for name, version in versions.items():
        same = [mod for mod in install.mods.values() if mod.version == version and mod.name not in versions]
        if len(same) == 1 and not install.find(name):
            install.aliases[name] = same[0].key


def explain_unlisted_demand(install: Install) -> None:
    """Jotunn demands itself only for some mod's sake, and a paste may stop before the line that names it."""
    refusals = [each for join in install.run.joins for each in join.refusals] if install.run else []
    if any(
        each.gate.jotunn and each.gate.jotunn[0] in _REFUSES_WHEN_ABSENT for each in install.mods.values()
    ):
        return
    if refusal := next((each for each in refusals if each.without_jotunn), None):
        _explain(install.add("an unnamed mod", "", "log"), refusal)


def _explain(mod: InstalledMod, refusal: Refusal) -> None:
    if refusal.gate == "jotunn" and not mod.dll and mod.key != "jotunn":
        level, strictness = mod.gate.jotunn or ("VersionCheckOnly", "None")
        if refusal.problem == "version":
            strictness = max(strictness, _strictness(refusal), key=("None", "Major", "Minor", "Patch").index)
        else:
            level = "EveryoneMustHaveMod"
        mod.amend_gate(jotunn=(level, strictness))
    elif refusal.gate == "serversync":
        mod.amend_gate(serversync=True, required=True)
    elif refusal.gate in ("template", "custom"):
        mod.amend_gate(version_check=True)
    elif refusal.gate == "longhouse":
        mod.amend_gate(longhouse=True)


def _strictness(refusal: Refusal) -> str:
    server, client = (
        Version.try_parse(each or "") for each in (refusal.server_version, refusal.client_version)
    )
    if server and client and server[:2] != client[:2]:
        return "Major" if server.major != client.major else "Minor"
    return "Patch"


def _add_frameworks(install: Install) -> None:
    """A cut log can show a framework refusing, and not loading. An empty version is the model's default."""
    gates = {each.gate for join in install.run.joins for each in join.refusals} if install.run else set()
    for gate, key in FRAMEWORK_KEYS.items():
        if gate in gates:
            install.mods.setdefault(key, InstalledMod(GATE_NAMES[gate], "", "log"))


def demands_a_copy(gate: Gate) -> bool:
    by_jotunn = gate.jotunn is not None and gate.jotunn[0] in _REFUSES_WHEN_ABSENT
    return by_jotunn or bool(gate.required) or gate.version_check or gate.longhouse


def other_end(own: Install, join: Join | None, matters: Callable[[InstalledMod], bool]) -> Install:
    """The far end of `join`: the same as this one, apart from what the log shows to differ."""
    other = Install(not own.is_server, game=own.game, network_version=own.network_version)
    for shared in filter(matters, own.mods.values()):
        _copy_into(other, shared)
    if join is None:
        return other
    if join.remote_game or join.remote_network:
        same_game = own.game if join.remote_network == own.network_version else None
        other.game, other.network_version = join.remote_game or same_game, join.remote_network
    for name, (version, minimum) in join.remote_sync.items():
        if (mod := own.find(name)) and own.run and version != own.run.own_sync.get(name, ("",))[0]:
            changed = _copy_into(other, mod, version)
            changed.minimum = minimum if minimum != version and Version.try_parse(minimum) else None
    for name, version in join.remote_versions.items():
        if (mod := own.find(name)) and own.run and version != own.run.own_checks.get(name):
            _copy_into(other, mod, version)
    for refusal in join.refusals:
        _apply(refusal, own, other)
    return other


def _copy_into(install: Install, mod: InstalledMod, version: str | None = None) -> InstalledMod:
    copied = install.mods.setdefault(mod.key, copy(mod))
    copied.config = None
    if version and version != copied.version and Version.try_parse(version):
        copied.version, copied.build_id, copied.minimum = version, None, None
    return copied


def _apply(refusal: Refusal, own: Install, other: Install) -> None:
    there = "server" if other.is_server else "client"
    version = refusal.server_version if other.is_server else refusal.client_version
    is_absent = refusal.problem in (f"missing_on_{there}", "missing_or_version") or refusal.gate == "custom"
    if refusal.without_jotunn:
        other.mods = {key: mod for key, mod in other.mods.items() if key != "jotunn" and not mod.gate.jotunn}
    for name in refusal.mods:
        mod = own.find(name)
        if is_absent:
            other.mods.pop(mod.key if mod else mod_key(name), None)
        elif refusal.problem.startswith("missing"):  # here, so the other end has it
            _explain(other.add(name, version or "", "log"), refusal)
        elif mod and refusal.problem == "build":
            mod.build_id = mod.build_id or "a" * 12
            _copy_into(other, mod).build_id = "b" * 12
        elif mod and refusal.problem == "version":
            _copy_into(other, mod, version or _another_version(mod.version))


def _another_version(version: str) -> str:
    """For a log that says that versions differ, and not how."""
    return "0.0.1" if version != "0.0.1" else "0.0.2"


def is_same_game(one: str, other: str) -> bool:
    """Whether two versions differ at most in that one was logged before a mod had added its suffix."""
    shorter, longer = sorted((one, other), key=len)
    return longer.startswith(shorter) and longer[len(shorter) :][:1] not in tuple(".0123456789")


def fits(join: Join, client: Install) -> bool:
    """Whether nothing that the server logged about this join contradicts the client's own files."""
    if join.remote_game and client.game and not is_same_game(join.remote_game, client.game):
        return False
    for refusal in join.refusals + join.suspects:
        if refusal.without_jotunn and "jotunn" in client.mods:
            return False
        for mod in map(client.find, refusal.mods):
            if refusal.problem == "missing_on_client" and mod:
                return False
            if refusal.client_version and (mod is None or mod.version != refusal.client_version):
                return False
    return True
