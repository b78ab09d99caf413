"""Whether installs connect, what the server overrides, and what can go wrong once they play."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from harness.errors import BadInput
from harness.importers.anonymiser import Verbatim
from harness.importers.deduction import learn_gates
from harness.importers.entries import Translator, nearest_profile
from harness.importers.grouping import PeerFiles, read_files
from harness.importers.install import FRAMEWORK_KEYS, Install, InstalledMod, pool_knowledge, read_install
from harness.importers.owner_run import owner_run_patches
from harness.importers.trial_join import Override, try_join
from harness.readers.config_report import show
from harness.readers.logs.model import is_harmless_skip
from harness.readers.report import Bundle, count, some
from peers.frameworks import Longhouse, Mod

_MOST_UNKNOWNS_SHOWN = {False: 8, True: 2}  # by whether a refusal is already certain
_OUTCOMES = ("connects", "unknown", "broken", "refused")  # the worst last


@dataclass
class Verdict:
    client: str
    outcome: Literal["connects", "refused", "unknown", "broken"]
    status: str  # as emulated, with every unknown gate open
    refuser: str | None
    refused_by: list[str]
    reasons: list[str]
    unknown: list[str]
    overrides: list[Override]
    maybe_overridden: list[str]
    cannot_load: list[str]

    def lines(self) -> Iterator[str]:
        if self.outcome == "refused":
            who = "the server refuses it" if self.refuser == "server" else "it refuses the server"
            yield f"{self.client}: {who} with {self.status}, by {some(self.refused_by)}"
        else:
            words = {"unknown": "unknown whether it connects", "broken": "broken: a mod cannot load"}
            yield f"{self.client}: {words.get(self.outcome, self.outcome)}"
        yield from (f"  {each}" for each in self.cannot_load)
        yield from (f"  {each}" for each in self.reasons)
        shown = self.unknown[: _MOST_UNKNOWNS_SHOWN[self.outcome == "refused"]]
        yield from (f"  unknown: {each}" for each in shown)
        if more := len(self.unknown) - len(shown):
            yield f"  and {count(more, 'more unknown')}; --json lists them all"
        for mod, key, own, in_effect in self.overrides:
            yield f"  overridden: {mod} {key} becomes {in_effect[:120]} (its own is {own[:120]})"
        yield from (f"  unknown whether overridden: {each}" for each in self.maybe_overridden)


@dataclass
class UnevenMod:
    """A mod whose patches count only on an object's owner, and that some player lacks."""

    mod: str
    patches: list[str] | None  # None if none shows
    missing_on: list[str]


@dataclass
class CheckResult:
    verdicts: list[Verdict] = field(default_factory=list)
    uneven: list[UnevenMod] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def outcome(self) -> str:
        return max((each.outcome for each in self.verdicts), key=_OUTCOMES.index)

    def exit_status(self, is_strict: bool) -> int:
        is_faulty = self.outcome == "broken" or any(each.patches for each in self.uneven)
        if self.outcome == "refused" or (is_strict and is_faulty):
            return 1
        return 4 if is_strict and (self.outcome == "unknown" or self.uneven) else 0

    def to_json(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome,
            "clients": [
                asdict(each) | {"overrides": [one._asdict() for one in each.overrides]}
                for each in self.verdicts
            ],
            "owner_run": [asdict(each) for each in self.uneven],
            "notes": self.notes,
        }

    def lines(self) -> Iterator[str]:
        for verdict in self.verdicts:
            yield from verdict.lines()
        for each in self.uneven:
            if each.patches:
                yield (
                    f"desync risk: {each.mod} changes {some(each.patches, 3)}, which runs on an object's "
                    f"owner, but is missing on {some(each.missing_on)}. "
                    "What they own behaves as unmodded, for everyone."
                )
        if unseen := [each.mod for each in self.uneven if each.patches is None]:
            yield f"unknown desync risk, missing on a player and with no patches to read: {some(unseen, 12)}"
        yield from (f"note: {each}" for each in self.notes)


def check_installs(
    server_path: Path,
    client_paths: Sequence[Path],
    *,
    is_host: bool = False,
    own_mods: Iterable[type[Mod]] = (),
) -> CheckResult:
    server = _install(server_path, True, is_host)
    clients = {str(path): _install(path, False) for path in client_paths}
    pool_knowledge([server, *clients.values()])
    translator = Translator(own_mods, Verbatim())
    result = CheckResult([_judge(name, client, server, translator) for name, client in clients.items()])
    players = {each.client: clients[each.client] for each in result.verdicts if each.outcome != "refused"}
    if server.is_host:
        players[str(server_path)] = server
    result.uneven = list(_uneven_mods(server, players, translator))
    named = [(str(server_path), server), *clients.items()]
    for name, install in named:
        result.notes += [f"{name}: not loaded: {each}" for each in install.not_loaded]
        result.notes += [f"{name}: {each}" for each in install.notes]
        if not (install.mods or install.doubts or install.not_loaded):
            result.notes.append(f"{name}: no mods found, so it counts as unmodded")
    result.notes = list(dict.fromkeys(result.notes))
    if unlogged := list({name: None for name, install in named if not install.game}):
        result.notes.append(
            f"no log gives the game version of {some(unlogged)}; all are assumed to run the same"
        )
    return result


def _install(path: Path, is_server: bool, is_host: bool = False) -> Install:
    files = read_files([path])
    install = read_install(PeerFiles(is_server, files), is_host)
    if not (isinstance(files[0].report, Bundle) or install.mods or install.run):
        raise BadInput("this file shows no install; name a BepInEx folder, a profile or a log", str(path))
    unlogged = [each for each in files if each.report.kind != "log"]
    on_disk = read_install(PeerFiles(is_server, unlogged), install.is_host)
    # The log is of the last start, and the mods may have been changed since.
    has_dlls = on_disk.not_loaded or any(each.dll for each in on_disk.mods.values())
    if has_dlls and _versions(on_disk) != _versions(install):
        return replace(on_disk, game=install.game, network_version=install.network_version)
    learn_gates(install)
    return install


def _versions(install: Install) -> dict[str, str]:
    return {key: mod.version for key, mod in install.mods.items()}


def _judge(name: str, client: Install, server: Install, translator: Translator) -> Verdict:
    world = {
        "game": nearest_profile(server.game, server.network_version),
        "server": translator.peer(_completed(server, client), server),
    }
    trial = try_join(world, translator.peer(_completed(client, server), server), translator.own_mods)
    sides = {"the server's mods": server, "its mods": client}
    unknown = [f"{side}: {each}" for side, install in sides.items() for each in _doubts(install)]
    cannot_load = [
        f"{side}: {each}"
        for side, install in sides.items()
        for each in install.not_loaded
        if not is_harmless_skip(each)
    ]
    maybe_overridden: list[str] = []
    for key, mod in (client.mods | server.mods).items():
        ours, theirs = server.mods.get(key), client.mods.get(key)
        if not translator.model_of(mod):
            unknown += filter(None, [_open_question(ours, theirs, server, client)])
            maybe_overridden += _unmarked_differences(ours, theirs) if ours and theirs else ()
    is_refused = trial.status != "Connected"
    return Verdict(
        name,
        "refused" if is_refused else "broken" if cannot_load else "unknown" if unknown else "connects",
        trial.status,
        trial.refuser,
        trial.refused_by,
        trial.reasons,
        unknown,
        trial.overrides,
        [] if is_refused else maybe_overridden,
        cannot_load,
    )


def _doubts(install: Install) -> list[str]:
    """With the names of unreadable files, which an imported scenario must not hold."""
    return install.unreadable + [each for each in install.doubts if each != install.unreadable_doubt]


def _completed(install: Install, other: Install) -> Install:
    """Where the files may miss some mods, a refusal must not rest on their absence."""
    if not install.doubts:
        return install
    borrowed = {key: copy(mod) for key, mod in other.mods.items()}
    return replace(install, mods=borrowed | install.mods)


def _open_question(
    ours: InstalledMod | None, theirs: InstalledMod | None, server: Install, client: Install
) -> str | None:
    copies = [each for each in (ours, theirs) if each]
    mod = next((each for each in copies if each.dll), copies[0])
    if not (ours and theirs):
        difference = f"{mod.name} is only on the {'server' if ours else 'client'}"
    elif ours.version != theirs.version:
        difference = f"{mod.name} is {ours.version} on the server and {theirs.version} on the client"
    elif ours.build_id != theirs.build_id and (mod.gate.version_check or mod.depends_on(Longhouse.guid)):
        return f"{mod.name} may be another build on each end, and may compare builds"
    else:
        return None
    lacking = None if ours and theirs else client if ours else server
    having = server if ours else client
    if lacking and any(
        each.evidence == "package" and each.key not in having.mods for each in lacking.mods.values()
    ):
        difference += " (unless a package of another name holds it)"
    if mod.gate.serversync and (mod.gate.required is None or not (lacking or mod.gate.required)):
        return f"{difference}; no file shows ServerSync's required flag or minimum version"
    if mod.gate.required or mod.gate.version_check:
        return None
    if mod.dll is None:
        return f"{difference}; without its DLL, its version check is unknown"
    if mod.depends_on(Longhouse.guid):
        return f"{difference}; no file shows what it asks of Longhouse Core"
    if mod.dll.touches_handshake:
        return f"{difference}; it hooks the handshake, so it may have a rule of its own"
    return None


def _unmarked_differences(ours: InstalledMod, theirs: InstalledMod) -> Iterator[str]:
    """Only ServerSync mods mark what they sync. Jotunn's admin flag leaves no trace in a file."""
    can_sync = ours.dll is None or ours.gate.jotunn or ours.gate.serversync or ours.depends_on(Longhouse.guid)
    own = {each.name: each.value for each in theirs.config.entries} if theirs.config else {}
    for entry in ours.config.entries if ours.config and can_sync else ():
        value = own.get(entry.name, entry.default)
        if value is not None and entry.synced is None and str(value) != str(entry.value):
            yield f"{ours.name} {entry.name} is {show(entry.value)} on the server and {show(value)} here"


def _uneven_mods(server: Install, players: dict[str, Install], translator: Translator) -> Iterator[UnevenMod]:
    copies: dict[str, list[InstalledMod]] = {}
    for install in (server, *players.values()):
        for key, mod in install.mods.items():
            copies.setdefault(key, []).append(mod)
    for key, same in copies.items():
        mod = next((each for each in same if each.dll), same[0])
        patches = owner_run_patches(mod.dll, translator.model_of(mod))
        missing_on = [name for name, install in players.items() if key not in install.mods]
        if missing_on and patches != [] and key not in FRAMEWORK_KEYS.values():
            yield UnevenMod(mod.name, patches, missing_on)
