"""Peer: one machine in the world, with every verb that it can do."""

from typing import Any

from harness.errors import unknown_name
from harness.run.awaiting import must_be_awaited
from harness.verbs.buildings import BuildingVerbs
from harness.verbs.buttons import ButtonVerbs
from harness.verbs.characters import CharacterVerbs
from harness.verbs.gathering import GatheringVerbs
from harness.verbs.mod_verbs import mod_verb
from harness.verbs.network import NetworkVerbs
from harness.verbs.pieces import PieceVerbs
from harness.verbs.registry import VERBS
from harness.verbs.session import SessionVerbs
from harness.verbs.shared_world import SharedWorldVerbs
from harness.verbs.stations import StationVerbs
from harness.verbs.terrain import TerrainVerbs
from peers.runtime.events import Logged


class Peer(
    SessionVerbs,
    BuildingVerbs,
    NetworkVerbs,
    ButtonVerbs,
    CharacterVerbs,
    PieceVerbs,
    GatheringVerbs,
    StationVerbs,
    SharedWorldVerbs,
    TerrainVerbs,
):
    """A disk, a process, and one connection after another. Get one from `World.add_peer`."""

    @property
    def log(self) -> list[str]:
        """The text of its log's lines, as far back as the trace goes."""
        return [entry.event.text for entry in self.stage.trace.of(Logged) if entry.peer == self.name]

    @must_be_awaited
    async def do(self, verb: str, /, **arguments: Any) -> Any:
        """Do a verb by name, such as a mod's own: `await peer.do("mymod.craft", chest=chest)`."""
        found = mod_verb(self.stage, verb) if "." in verb else VERBS.get(verb)
        if found is None or not found.needs_peer:
            raise unknown_name("verb", verb, [name for name, each in VERBS.items() if each.needs_peer])
        return await found.perform(self, found.parameters.bind(arguments, self.stage, verb))
