"""Small files of our own in the forms that players attach, and the real samples where they are present."""

import io
import json
import struct
import uuid
import zipfile
from pathlib import Path

import pytest

from harness.cli import main
from harness.importers import read_path

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"


@pytest.fixture
def samples():
    if not SAMPLES.is_dir():
        pytest.skip("the sample files are absent")
    return SAMPLES


@pytest.fixture(scope="session")
def own_files():
    return Path(__file__).parent / "files"


@pytest.fixture(scope="session")
def inspect(tmp_path_factory):
    """The JSON for a path, or for text or bytes in a file whose name gives nothing away."""
    scratch = tmp_path_factory.mktemp("inspect") / "attachment"

    def inspect(content):
        if not isinstance(content, Path):
            scratch.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_path(content if isinstance(content, Path) else scratch).to_json()

    return inspect


@pytest.fixture
def zdolab(capsys):
    """Run a command with `--json`, and give its exit status and result."""

    def zdolab(*arguments):
        status = main([*map(str, arguments), "--json"])
        return status, json.loads(capsys.readouterr().out)

    return zdolab


@pytest.fixture
def folder(tmp_path):
    def folder(name, files):
        (tmp_path / name).mkdir(parents=True)
        for path, content in files.items():
            (file := tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return folder


@pytest.fixture(scope="session")
def make_config():
    def make_config(name, guid, *settings):
        """Each setting is (key, type, default, value), and is synced unless its key starts with `Local`."""
        text = f"## Settings file was created by plugin {name} v1.0.0\n## Plugin GUID: {guid}\n[General]\n"
        for key, kind, default, value in settings:
            text += f"## [{'Not ' * key.startswith('Local')}Synced with Server]\n"
            text += f"# Setting type: {kind}\n# Default value: {default}\n{key} = {value}\n"
        return text

    return make_config


@pytest.fixture(scope="session")
def make_zip():
    def make_zip(files, method=zipfile.ZIP_DEFLATED):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", method) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return packed.getvalue()

    return make_zip


@pytest.fixture(scope="session")
def make_dll():
    def make_dll(
        guid, name, version, *, needs=(), jotunn=None, patches=(), serversync=False, more=(), build=1
    ):
        attributes = [("BepInPlugin", guid, name, version), *more]
        attributes += [("BepInDependency", each, ("DependencyFlags", 1)) for each in needs]
        if jotunn:
            attributes.append(("BepInDependency", "com.jotunn.jotunn", ("DependencyFlags", 1)))
            levels = zip(("CompatibilityLevel", "VersionStrictness"), jotunn, strict=True)
            attributes.append(("NetworkCompatibilityAttribute", *levels))
        classes = [("Mod", "Plugin", attributes)]
        for number, target in enumerate(patches):
            owner, method = target.split(".")
            patch = ("HarmonyPatch", ("Type", f"{owner}, assembly_valheim"), method)
            classes.append(("Mod", f"Patch{number}", [patch]))
        if serversync:
            classes.append(("ServerSync", "ConfigSync", []))
        return portable_executable(metadata(classes, uuid.UUID(f"{build:012x}" + "f" * 20)))

    return make_dll


def metadata(classes, module_id):
    """ECMA-335 metadata for classes that hold nothing but attributes. All indices fit in two bytes."""
    strings, blobs = bytearray(1), bytearray(1)
    module, type_references, types, members, attributes = tables = [[] for _ in range(5)]

    def add(heap, data):
        heap += data
        return len(heap) - len(data)

    def string(text):
        return add(strings, text.encode() + b"\0")

    def counted(data):
        return (bytes([len(data)]) if len(data) < 128 else struct.pack(">H", 0x8000 | len(data))) + data

    def row(table, layout, *columns):
        table.append(struct.pack(layout, *columns))
        return len(table)

    def reference(name):
        return row(type_references, "<3H", 0, string(name), 0)

    row(module, "<5H", 0, string("Mod.dll"), 1, 0, 0)
    for namespace, name, decorations in classes:
        owner = row(types, "<I5H", 1, string(name), string(namespace), 0, 1, 1)
        for attribute, *arguments in decorations:
            signature, value = bytes([0x20, len(arguments), 1]), b"\1\0"
            for each in arguments:
                if isinstance(each, str):
                    signature, value = signature + b"\x0e", value + counted(each.encode())
                else:
                    is_type = each[0] == "Type"
                    signature += bytes([0x12 if is_type else 0x11, reference(each[0]) << 2 | 1])
                    value += counted(each[1].encode()) if is_type else struct.pack("<i", each[1])
            parent = reference(attribute) << 3 | 1
            constructor = row(members, "<3H", parent, string(".ctor"), add(blobs, counted(signature)))
            row(attributes, "<3H", owner << 5 | 3, constructor << 3 | 3, add(blobs, counted(value + b"\0\0")))

    table_stream = struct.pack("<I4B2Q5I", 0, 2, 0, 0, 1, 0b1_0100_0000_0111, 0, *map(len, tables))
    table_stream += b"".join(each for table in tables for each in table)
    streams = {b"#~\0\0": table_stream, b"#Strings\0\0\0\0": strings}
    streams |= {b"#GUID\0\0\0": module_id.bytes_le, b"#Blob\0\0\0": blobs}
    root = b"BSJB" + struct.pack("<2H2I12s2H", 1, 1, 0, 12, b"v4.0.30319", 0, len(streams))
    start = len(root) + sum(8 + len(name) for name in streams)
    body = b""
    for name, data in streams.items():
        padded = bytes(data) + bytes(-len(data) % 4)
        root += struct.pack("<2I", start + len(body), len(padded)) + name
        body += padded
    return root + body


def portable_executable(metadata):
    text = struct.pack("<I2H3I", 72, 2, 5, 0x2048, len(metadata), 1).ljust(72, b"\0") + metadata
    text += bytes(-len(text) % 512)
    optional = struct.pack("<H26x3I16x2I28xI", 0x10B, 0x400000, 0x2000, 512, 0x4000, 512, 16)
    optional += bytes(14 * 8) + struct.pack("<2I8x", 0x2000, 72)
    headers = b"MZ".ljust(60, b"\0") + struct.pack("<I4s2H12x2H", 64, b"PE", 0x14C, 1, len(optional), 0x2102)
    section = struct.pack("<8s4I12xI", b".text", len(text), 0x2000, len(text), 512, 0x60000020)
    return (headers + optional + section).ljust(512, b"\0") + text
