"""A bug report's files as a commented scenario, with what was read, assumed and left out."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from harness.errors import BadInput
from harness.files import dump_yaml, printable
from harness.importers.anonymiser import Anonymiser, Verbatim
from harness.importers.casting import Cast, cast_report, read_installs
from harness.importers.entries import Data, Translator, game_number
from harness.importers.grouping import PeerFiles
from harness.importers.identifiers import personal_details, public_words
from harness.importers.install import Install, InstalledMod
from harness.importers.story import JoinResult, Step, Story
from harness.importers.vocabulary import config_vocabulary
from harness.readers.report import count, some
from peers.frameworks import Mod
from peers.game.basics.profiles import PROFILES

_COMMENT_WIDTH, _MOST_PROBLEMS = 110, 8
_HEADINGS = {"read": "Read", "assumed": "Assumed", "not_modelled": "Not modelled", "leads": "Leads"}


@dataclass
class Imported:
    text: str
    account: dict[str, list[str]]  # by the keys of _HEADINGS
    joins: list[JoinResult]

    def to_json(self) -> dict[str, Any]:
        return self.account | {
            "joins": [asdict(each) | {"reproduced": each.reproduced} for each in self.joins]
        }


def account_lines(account: dict[str, list[str]]) -> Iterator[str]:
    for key, heading in _HEADINGS.items():
        if account[key]:
            yield f"{heading}:"
        for item in account[key]:
            yield from textwrap.wrap(
                printable(item),
                _COMMENT_WIDTH,
                initial_indent="  - ",
                subsequent_indent="    ",
                break_on_hyphens=False,
            )


def import_report(
    peers: Sequence[PeerFiles], *, anonymise: bool = True, own_mods: Iterable[type[Mod]] = ()
) -> Imported:
    installs = read_installs(peers)
    if not any(each.mods or each.run for each in installs):
        raise BadInput("these files show no game, mod or join; add a log, a mod list or a mod's config")
    names = Verbatim()
    if anonymise:
        names = Anonymiser(personal_details(peers), public_words(installs), config_vocabulary(installs))
    translator = Translator(own_mods, names)
    cast = cast_report(installs, translator.matters)
    story = Story(cast, translator)
    named = {"server": cast.server} | {story.label_of(player): each for player, each in cast.clients.items()}
    account = {
        "read": [f"{name}: {', '.join(each.read)}" for name, each in named.items() if each.read],
        "assumed": list(_assumptions(cast, story, named, translator)),
        "not_modelled": list(_omissions(cast, story, named, translator)),
        "leads": list(_leads(named, names)),
    }
    privacy = (
        "Names, ids, addresses and free text are invented."
        if anonymise
        else "It holds players' real details."
    )
    header = [f"Imported from a bug report. {privacy}", *account_lines(account)]
    return Imported("".join(f"{line}\n" for line in _scenario_lines(header, story)), account, story.results)


def _assumptions(
    cast: Cast, story: Story, named: dict[str, Install], translator: Translator
) -> Iterator[str]:
    server, hide = cast.server, translator.names.text

    def listed(mods: Iterable[InstalledMod]) -> str:
        return some([hide(each.name) for each in mods])

    if not server.game:
        yield f"no log gives the server's game version, so the profile is {story.game}"
    elif str(game_number(server.game)) != PROFILES[story.game].version:
        yield f"game {hide(server.game)} has no profile of its own, so this uses the nearest, {story.game}"
    if not server.network_version and any("network_version" in each for each in story.peers.values()):
        yield "that game compared version texts; a lower network_version stands for a client's other version"
    if not server.read:
        yield "the server is dedicated, and has the player's mods unless the log shows otherwise"
    elif not (server.run and server.run.role in ("dedicated", "host", "solo")):
        yield "the server is dedicated"
    if any(not each.install.read for each in cast.attempts):
        yield "a player with no files has the mods that the server needs, unless the log shows otherwise"
    for name, install in named.items():
        yield from (f"{name} may have more mods: {doubt}" for doubt in install.doubts)
    stand_ins = {
        key: mod for each in named.values() for key, mod in each.mods.items() if not translator.model_of(mod)
    }
    if deduced := [
        each for each in stand_ins.values() if not each.dll and (each.gate.jotunn or each.gate.version_check)
    ]:
        yield f"the weakest version check that explains the log, for {listed(deduced)}"
    if unsure := [each for each in stand_ins.values() if each.gate.serversync and each.gate.required is None]:
        yield f"ServerSync's required flag is unknown, and taken as off, for {listed(unsure)}"
    if any(each.logged == "ErrorConnectFailed" for each in story.results):
        yield "a join that reached no server is a cut link"
    if any(each.logged == "ErrorFull" for each in story.results):
        yield "the full server has as many places as the log shows players at once, and at least one"
    yield "links, places and the time between steps are zdolab's defaults"


def _omissions(cast: Cast, story: Story, named: dict[str, Install], translator: Translator) -> Iterator[str]:
    hide = translator.names.text
    mods = {key: mod for install in named.values() for key, mod in install.mods.items()}
    if stand_ins := [hide(each.name) for each in mods.values() if not translator.model_of(each)]:
        yield (
            f"{count(len(stand_ins), 'mod')} with only a stand-in, which has a name, a version check and "
            f"synced settings, and does nothing in the game: {some(stand_ins)}"
        )
    if translator.unmodelled_settings:
        yield f"changed settings that the models lack: {some(list(translator.unmodelled_settings))}"
    for name, install in named.items():
        if install.not_loaded:
            yield f"plugins that {name} did not load: {some(list(map(hide, install.not_loaded)), 6, '; ')}"
    if cast.joins_left_out:
        yield f"the first {count(cast.joins_left_out, 'join')}"
    for each in story.results:
        if each.reproduced is False:
            yield (
                f"the join at line {each.line} was logged as {each.logged}, and ends as {each.emulated} "
                "here, so its step is commented out; the files do not show the cause, so ask for the "
                "other end's log"
            )


def _leads(named: dict[str, Install], names: Verbatim) -> Iterator[str]:
    for name, install in named.items():
        if install.log:
            problems = [each for each in install.log.ranked_problems if not each.is_minor]
            for logged in problems[:_MOST_PROBLEMS]:
                whose = f", from {logged.cause.mod}" if logged.cause.mod else ""
                yield f"{name} logged{names.text(f'{whose}: {logged.headline()}')}"
            if more := len(problems[_MOST_PROBLEMS:]):
                yield f"{name} logged {count(more, 'more problem')}; `zdolab inspect --all` lists them"
            yield from (f"{name} logged {line}" for line in install.log.explain_known_lines())
            yield from (f"{name}'s log: {note}" for note in install.log.notes)
        for mod in install.mods.values():
            for entry in mod.config.entries if mod.config else ():
                # Only a number's problem is quoted: any other could hold a person's text.
                if entry.problem:
                    is_public = names.setting(entry.name, entry.text, False) == entry.text
                    is_number = not entry.text.strip("0123456789.,+-") and len(entry.text) < 6
                    problem = (
                        entry.problem if is_number and is_public else "the game does not read it as written"
                    )
                    setting = names.setting_name(entry.section, entry.key)
                    yield f"{name}'s {setting} ({names.text(mod.name)}): {problem}"


def _scenario_lines(header: list[str], story: Story) -> Iterator[str]:
    yield from (f"# {line}" for line in header)
    yield from dump_yaml({"format": 1, "title": "Imported bug report", "game": story.game}).splitlines()
    yield from _peer_lines("server", story.server, "", "")
    yield "peers:" if story.peers else "peers: {}"
    for label, entry in story.peers.items():
        yield from _peer_lines(label, entry, story.peer_comments[label], "  ")
    yield "steps:" if any(each.fields and each.is_live for each in story.steps) else "steps: []"
    for step in story.steps:
        yield from _step_lines(step)


def _peer_lines(label: str, entry: Data, comment: str, indent: str) -> Iterator[str]:
    """A line for each mod, so that one is easy to find, change or copy."""
    yield f"{indent}{dump_yaml(label).strip()}:" + (f"  # {printable(comment)}" if comment else "")
    lines = [
        line for key, value in entry.items() if key != "mods" for line in dump_yaml({key: value}).splitlines()
    ]
    lines.append("mods:" if entry["mods"] else "mods: []")
    lines += [f"  {line}" for mod in entry["mods"] for line in dump_yaml([mod]).splitlines()]
    yield from (f"{indent}  {line}" for line in lines)


def _step_lines(step: Step) -> Iterator[str]:
    if step.fields is None:
        for line in step.comment.split("\n"):
            yield from textwrap.wrap(
                printable(line), _COMMENT_WIDTH, initial_indent="  # ", subsequent_indent="  #   "
            )
        return
    for line in dump_yaml([step.fields]).splitlines():
        yield ("  " if step.is_live else "  # ") + line + (f"  # {step.comment}" if step.comment else "")
