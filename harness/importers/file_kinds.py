"""Telling a file's kind by its content, and reading it. To add a kind, add a row to KINDS."""

import base64
import binascii
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from harness.errors import BadInput
from harness.files import decode_text, iter_lines
from harness.readers import config_report, game_lists, logs, mod_lists, sources
from harness.readers.dll import read_dll
from harness.readers.report import Bundle, Report, ZipReport
from harness.readers.sources import MB, Source, Unsafe

_PROFILE_CODE = re.compile(r"\s*[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\s*", re.IGNORECASE)
_CAPTURE = (b"\xd4\xc3\xb2\xa1", b"\xa1\xb2\xc3\xd4", b"\x4d\x3c\xb2\xa1", b"\xa1\xb2\x3c\x4d", b"\n\r\r\n")
_TRACE = b'{"zdolab":"trace"'


class Kind(NamedTuple):
    """`read` returns None if the file turns out to be of no interest."""

    recognises: Callable[[Source], bool]
    read: Callable[[Source], Report | None]


def _binary(magic: bytes | tuple[bytes, ...], read: Callable[[Source], Report | None]) -> Kind:
    return Kind(lambda source: source.head.startswith(magic), read)


def _text(recognises: Callable[[str], bool], read: Callable[[str], Report]) -> Kind:
    return Kind(lambda source: recognises(source.head_text), lambda source: read(source.read_text()))


def read_path(path: Path) -> Report:
    """What a file, folder or zip says. Raises BadInput, naming the file, if that is nothing."""
    try:
        if path.is_dir():
            report: Report | None = _read_bundle(Bundle(), sources.folder_members(path))
        elif path.is_file():
            source = Source.of_file(path, path.name)
            report = _read(source)
            if report is None:
                raise _unknown_kind(source)
        else:
            raise BadInput("this is no plain file or folder" if path.exists() else "no such file or folder")
    except OSError as error:
        raise BadInput(f"cannot read it: {error.strerror}", str(path)) from None
    except BadInput as error:
        raise BadInput(error.message, str(path), error.line) from None
    assert report is not None
    report.path = str(path)
    return report


def _read(source: Source) -> Report | None:
    kind = next((each for each in KINDS if each.recognises(source)), None)
    report = kind.read(source) if kind else None
    if report:
        report.path = source.name
    return report


def _unknown_kind(source: Source) -> BadInput:
    if not source.head.strip() and source.size == len(source.head):
        return BadInput("the file is empty")
    try:
        decode_text(source.head)
    except BadInput as binary:
        return binary
    if _PROFILE_CODE.fullmatch(source.head_text):
        return BadInput(
            "this profile code is only a key to a download; ask for the profile exported as a file"
        )
    if re.search(r"^steps:", source.head_text, re.MULTILINE):
        return BadInput("this is a scenario file; use `zdolab run`")
    return BadInput("this text is no config, game log, manifest, mod list or player list")


def _read_bundle(bundle: Bundle, members: Sequence[Source]) -> Bundle:
    for member in members:
        try:
            report = None if _is_clutter(member) else _read(member)
            if report is None and _is_among_plugins(member) and member.head.startswith(b"MZ"):
                bundle.notes.append(f"{member.name} is a native library, which BepInEx does not load")
        except Unsafe as error:
            raise Unsafe(f"{member.name}: {error.message}") from None
        except BadInput as error:
            bundle.unreadable.append((member.name, str(BadInput(error.message, None, error.line))))
        else:
            bundle.files += [report] if report else []
            bundle.ignored += report is None
    if bundle.unreadable and not bundle.files:
        raise BadInput("{}: {}".format(*bundle.unreadable[0]))
    return bundle


def _is_clutter(member: Source) -> bool:
    """Documents that quote configs and logs, a run's own output, and the game's many libraries."""
    path = PurePosixPath(member.name.lower())
    if path.name.startswith("._") or path.name in ("readme.md", "changelog.md"):
        return True
    if member.head.startswith((*_CAPTURE, _TRACE)):
        return True
    if not member.head.startswith(b"MZ"):
        return False
    if _is_among_plugins(member):
        return _is_native(member.head)
    if "managed" in path.parts or "core" in path.parts or member.size > sources.LARGEST_DLL:
        return True
    return path.suffix == ".exe" or _is_native(member.head)


def _is_among_plugins(member: Source) -> bool:
    path = PurePosixPath(member.name.lower())
    return path.suffix == ".dll" and "plugins" in path.parts


def _is_native(head: bytes) -> bool:
    """Whether a whole PE header says that the file has no .NET metadata."""
    optional_header = int.from_bytes(head[0x3C:0x40], "little") + 24
    is_64_bit = head[optional_header : optional_header + 2] == b"\x0b\x02"
    clr_entry = optional_header + (224 if is_64_bit else 208)
    return head[clr_entry : clr_entry + 8] == bytes(8)


def _read_dll(source: Source) -> Report:
    return read_dll(source.read_bytes(sources.LARGEST_DLL, "a DLL"))


def _read_zip(source: Source) -> Report:
    """A Thunderstore package or exported profile is reported as its manifest or mod list."""
    with sources.zip_members(source) as members:
        bundle = _read_bundle(ZipReport(), members)
    for each in bundle.files:
        if isinstance(each, Bundle) and each.path.lower() in ("manifest.json", "export.r2x"):
            others = [other for other in bundle.files if other is not each]
            notes = each.notes + bundle.notes
            return replace(
                each, files=others, unreadable=bundle.unreadable, ignored=bundle.ignored, notes=notes
            )
    return bundle


def _read_profile_code(source: Source) -> Report:
    encoded = "".join(source.read_text(sources.LARGEST_INNER_ZIP).split())[len("#r2modman") :]
    try:
        packed = base64.b64decode(encoded, validate=True)
    except (binascii.Error, ValueError):
        raise BadInput("this profile code's text is cut short or altered; ask for it again") from None
    return _read_zip(Source(source.name, len(packed), lambda: io.BytesIO(packed), None, source.allowance))


def _read_log(source: Source) -> Report | None:
    with source.open() as stream:
        return logs.read_log(iter_lines(stream))


def _read_player_list(source: Source) -> Report:
    return game_lists.read_player_list(source.read_text(), PurePosixPath(source.name).name)


def _read_capture(source: Source) -> Report:
    from harness.importers.own_files import read_capture_report

    return read_capture_report(source)


def _read_trace(source: Source) -> Report:
    from harness.importers.own_files import read_trace_report

    return read_trace_report(source)


KINDS = (
    _binary(_CAPTURE, _read_capture),
    _binary(_TRACE, _read_trace),
    _binary(b"MZ", _read_dll),
    _binary((b"PK\x03\x04", b"PK\x05\x06"), _read_zip),
    _binary(b"\x1f\x8b", lambda source: _read(sources.gunzipped(source))),
    Kind(lambda source: source.head_text.lstrip().lower().startswith("#r2modman"), _read_profile_code),
    Kind(
        lambda source: game_lists.looks_like_soft_references(source.head_text),
        lambda source: game_lists.read_soft_references(source.read_text(64 * MB)),
    ),
    _text(mod_lists.looks_like_manifest, mod_lists.read_manifest),
    _text(config_report.is_bepinex_config, config_report.read_config),
    Kind(lambda source: logs.looks_like_log(source.head_text), _read_log),
    _text(mod_lists.looks_like_profile, mod_lists.read_profile),
    Kind(lambda source: game_lists.looks_like_player_list(source.head_text), _read_player_list),
    _text(mod_lists.looks_like_dependency_strings, mod_lists.read_dependency_strings),
    _text(config_report.looks_like_ini, config_report.read_config),
    # A cut log can open with a long stretch that shows nothing.
    Kind(lambda source: bool(source.head_text.strip()), _read_log),
)
