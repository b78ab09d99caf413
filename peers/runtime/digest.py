"""The bytes that a trace's digest is taken over."""

import json
import marshal
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import Any

# The last version with no back-references, whose output depends on the values alone.
_MARSHAL_VERSION = 2


def _column_bytes(column: tuple[Any, ...]) -> bytes:
    try:
        flat = tuple(chain.from_iterable(column)) if hasattr(column[0], "_fields") else column
        return marshal.dumps(flat, _MARSHAL_VERSION)
    except (TypeError, ValueError):  # marshal takes no subclass, such as Long, and None is no tuple
        return json.dumps(column).encode("ascii")


def canonical_bytes(entries: Sequence[tuple[Any, ...]]) -> bytes:
    """Entries as columns, and their events as columns kind by kind: three times as fast as JSON rows."""
    if not entries:
        return b""
    _, *columns, events = zip(*entries, strict=True)
    by_type = defaultdict(list)
    for event in events:
        by_type[type(event)].append(event)
    for alike in by_type.values():
        columns += zip(*alike, strict=True)
    return b"".join(map(_column_bytes, columns))
