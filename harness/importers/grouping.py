"""Sorting a report's files by whose they are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from harness.importers.file_kinds import read_path
from harness.readers.logs import LogReport, Run
from harness.readers.report import Bundle, Report

_SERVER_ROLES = ("dedicated", "host", "server")


class File(NamedTuple):
    report: Report
    place: tuple[str, ...]  # its whole path, through folders and zips
    is_loose: bool  # named by the user, not found in a folder


@dataclass
class PeerFiles:
    is_server: bool
    files: list[File] = field(default_factory=list)

    @property
    def logs(self) -> list[LogReport]:
        return [each.report for each in self.files if isinstance(each.report, LogReport)]


def read_files(paths: Sequence[Path]) -> list[File]:
    return [each for path in paths for each in _flatten(read_path(path), path.absolute().parts, True)]


def _flatten(report: Report, place: tuple[str, ...], is_loose: bool) -> Iterator[File]:
    yield File(report, place, is_loose)
    for inner in report.files if isinstance(report, Bundle) else ():
        yield from _flatten(inner, place + PurePosixPath(inner.path).parts, False)


def telling_run(log: LogReport) -> Run:
    """The last run in which anyone tried to join."""
    return next((run for run in reversed(log.runs) if run.joins), log.latest)


def group_by_peer(files: Sequence[File]) -> list[PeerFiles]:
    """Each log starts a peer, unless it is the same game's other log. So does a whole install with no log.

    Any other file goes to the nearest of those, or among equals to the one named before it.
    """
    peers: list[PeerFiles] = []
    starts: dict[int, PeerFiles] = {}
    has_loose_log = any(each.is_loose and isinstance(each.report, LogReport) for each in files)
    for position, file in enumerate(files):
        if isinstance(file.report, LogReport):
            run = telling_run(file.report)
            peer = next((each for each in peers if each.logs and _is_same_game(each, file, run)), None)
            if peer is None:
                peers.append(peer := PeerFiles(is_server=False))
            peer.is_server |= run.role in _SERVER_ROLES
        elif not has_loose_log and _is_install_without_log(file):
            peers.append(peer := PeerFiles(is_server="server" in file.place[-1].lower()))
        else:
            continue
        peer.files.append(file)
        starts[position] = peer
    if not peers:
        return [PeerFiles(False, list(files))] if files else []

    def nearness(position: int, start: int) -> tuple[int, bool, int]:
        return _shared_folders(files[position], files[start]), start < position, -abs(start - position)

    for position, file in enumerate(files):
        if position not in starts:
            starts[max(starts, key=partial(nearness, position))].files.append(file)
    return peers


def _is_install_without_log(file: File) -> bool:
    kinds = {each.kind for each in file.report.walk()}
    is_whole = file.is_loose and file.report.kind in ("folder", "zip", "profile")
    return is_whole and "log" not in kinds and bool(kinds & {"dll", "profile", "manifest"})


def _shared_folders(one: File, other: File) -> int:
    pairs = list(zip(one.place, other.place, strict=False))
    return next((depth for depth, (ours, theirs) in enumerate(pairs) if ours != theirs), len(pairs))


def _is_same_game(peer: PeerFiles, file: File, run: Run) -> bool:
    if peer.is_server and run.role in _SERVER_ROLES:
        return True  # a scenario has one server
    other = telling_run(peer.logs[0])
    if run.role != other.role and "unknown" not in (run.role, other.role):
        return False
    if run.player and other.player:
        return bool(run.player & other.player)
    # LogOutput.log without the game's lines, beside the Player.log that has them.
    is_near = _shared_folders(file, peer.files[0]) >= min(len(file.place), len(peer.files[0].place)) - 1
    same_start = (run.process, run.plugins) == (other.process, other.plugins)
    return is_near and same_start and (run.game is None) != (other.game is None)
