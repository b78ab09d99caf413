"""The bytes that a trace's digest is taken over."""

import json
import marshal
from collections import defaultdict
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


def _columns(cells: tuple[Any, ...], width: int) -> list[tuple[Any, ...]]:
    return [cells[place::width] for place in range(width)]


def canonical_bytes(cells: tuple[Any, ...], width: int) -> bytes:
    """Rows that end in an event, as columns, and the events kind by kind: far quicker than JSON rows."""
    if not cells:
        return b""
    *columns, events = _columns(cells, width)
    by_type = defaultdict(list)
    for event in events:
        by_type[type(event)].append(event)
    names = {kind: kind.__name__ for kind in by_type}
    columns.append(tuple(map(names.__getitem__, map(type, events))))
    for alike in by_type.values():
        columns += _columns(tuple(chain.from_iterable(alike)), len(alike[0]))
    return b"".join(map(_column_bytes, columns))
