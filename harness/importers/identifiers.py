"""The personal details that a report's files hold, and the words that only look like some."""

import re
from collections.abc import Iterable, Iterator

from harness.importers.grouping import PeerFiles
from harness.importers.install import Install
from harness.loading.catalogue import shipped_mods
from harness.readers.game_lists import PlayerListReport
from harness.readers.logs import LogReport
from harness.readers.mod_lists import ProfileReport


def personal_details(peers: Iterable[PeerFiles]) -> dict[str, str]:
    """Each detail with its sort: id, name, world, user, code or address."""
    details: dict[str, str] = {}
    for report, place, _ in (file for peer in peers for file in peer.files):
        if isinstance(report, LogReport):
            details |= report.identifiers
            details |= {name: "name" for run in report.runs for name in sorted(run.characters)}
            for join in (each for run in report.runs for each in run.joins):
                ids = (each.rpartition("/")[2] for each in (join.peer, join.socket) if each)
                details |= dict.fromkeys(ids, "id") | ({join.character: "name"} if join.character else {})
        elif isinstance(report, PlayerListReport):
            details |= {each: "id" if re.search(r"\d{5}", each) else "name" for each in report.ids}
        elif isinstance(report, ProfileReport) and report.name and report.name != "Default":
            details[report.name] = "name"
        if len(place) > 2 and place[1].lower() in ("users", "home"):
            details[place[2]] = "user"
    return details


def public_words(installs: Iterable[Install]) -> list[str]:
    """A player may be called Jotunn, and a version of four numbers looks like an address."""
    return [word for mod in shipped_mods() for word in (mod.name, mod.id)] + [
        version for install in installs for version in _versions(install) if re.fullmatch(r"[\d.]+", version)
    ]


def _versions(install: Install) -> Iterator[str]:
    yield from (mod.version for mod in install.mods.values())
    yield from (plugin.version for plugin, _ in (install.run.skipped if install.run else ()))
    yield from (install.game or "").split("@")
    for join in install.run.joins if install.run else ():
        for refusal in join.refusals + join.suspects:
            yield from f"{refusal.server_version}@{refusal.client_version}".split("@")
