"""Which of the mods' patches, handlers and components exist in a run, and how often each ran."""

from dataclasses import dataclass
from typing import Literal

PartKind = Literal["patch", "handler", "component", "command", "stand-in"]
"""A stand-in is test-only code that an author wrote to fill a gap. It is not the mod's own."""


@dataclass(slots=True)
class ModPart:
    mod: str
    kind: PartKind
    name: str
    source: str | None
    """`File.cs:12`, where it is known."""
    calls: int = 0
    """Over all peers. Whoever runs the part raises this. It is no part of the digest."""
    unattached: str = ""
    """For a patch that zdolab cannot apply, its target as `Class.Method`."""


class ModParts(dict[tuple[str, PartKind, str], ModPart]):
    def declare(self, mod: str, kind: PartKind, name: str, source: str | None = None) -> ModPart:
        """The one part of this name, however many peers have it."""
        part = self.setdefault((mod, kind, name), ModPart(mod, kind, name, source))
        part.source = part.source or source
        return part
