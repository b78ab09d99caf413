"""The saved form of a world: JSON, with each record's body as it travels, in base64."""

import base64
import json
import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from peers.game.basics.hashing import HASHES, name_of
from peers.game.basics.values import ZDOID, Vector3
from peers.game.basics.zones import Zone
from peers.game.netcode.zdo_body import decode_body

FORMAT = 1
_KIND = "zdolab world"


class BadSave(ValueError):
    pass


class SavedRecord(NamedTuple):
    uid: ZDOID
    """Its id when saved. It only ties connections together: a loaded record gets a new one."""
    position: Vector3
    body: bytes
    """In the wire form of 1.0, whatever the game's version."""
    label: str = ""


@dataclass
class WorldSave:
    time: float
    global_keys: dict[str, str] = field(default_factory=dict)
    zones: list[Zone] = field(default_factory=list)
    """Those that have been generated."""
    records: list[SavedRecord] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    """Only in an exported save: what mods keep beside the world."""

    def encode(self) -> bytes:
        hashes: set[int] = set()
        texts = {body: _text(body) for body in {record.body for record in self.records}}
        for body in texts:
            traits, values = decode_body(body, True)
            hashes.update((traits.prefab, *(slot >> 3 for slot in values)))
        document = {
            "format": FORMAT,
            "kind": _KIND,
            "time": self.time,
            "global_keys": self.global_keys,
            "zones": self.zones,
            # Bodies hold only hashes, which another process could not show as names.
            "names": sorted(name for each in hashes if HASHES[name := name_of(each)] == each),
            "records": [(*uid, *at, texts[body], label) for uid, at, body, label in self.records],
            "files": {path: _text(content) for path, content in self.files.items()},
        }
        return json.dumps(document, separators=(",", ":"), check_circular=False).encode("ascii") + b"\n"

    @classmethod
    def decode(cls, data: bytes | str) -> "WorldSave":
        """Check all of a save before any of it is used. Raises `BadSave`."""
        try:
            document = json.loads(data)
        except (ValueError, RecursionError):
            raise BadSave("this is not a world save, or it is cut short") from None
        if not isinstance(document, dict) or document.get("kind") != _KIND:
            raise BadSave("this is not a world that zdolab saved; the game's own saves cannot be read")
        if isinstance(version := document.get("format"), int) and version > FORMAT:
            raise BadSave(
                f"the save has format {version}, and this zdolab reads up to {FORMAT}; upgrade zdolab"
            )
        try:
            return cls._from(document)
        except (ArithmeticError, AttributeError, EOFError, LookupError, TypeError, ValueError) as error:
            raise BadSave(
                f"the save is damaged ({type(error).__name__}: {error!s:.80}); export it again"
            ) from None

    @classmethod
    def _from(cls, document: dict[str, Any]) -> "WorldSave":
        if document["format"] != FORMAT or not 0 <= document["time"] < 1e11:
            raise ValueError("its format or time is out of range")
        for name in document["names"]:
            HASHES[str(name)]
        return cls(
            float(document["time"]),
            {str(name): str(value) for name, value in document["global_keys"].items()},
            [(int(x), int(z)) for x, z in document["zones"]],
            [_record(*row) for row in document["records"]],
            {path: base64.b64decode(text, validate=True) for path, text in document["files"].items()},
        )


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode("ascii")


def _record(user: int, number: int, x: float, y: float, z: float, text: str, label: str) -> SavedRecord:
    position, body = Vector3(float(x), float(y), float(z)), base64.b64decode(text, validate=True)
    if not all(map(math.isfinite, position.rounded()[::2])):
        raise ValueError(f"a ZDO is at {position}")
    decode_body(body, True)
    return SavedRecord(ZDOID(int(user), int(number)), position, body, str(label))
