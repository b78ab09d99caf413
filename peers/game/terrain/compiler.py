"""TerrainComp: the one object that holds all of a zone's edits."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from peers.game.basics.hashing import stable_hash
from peers.game.basics.values import ZDOID, Vector3
from peers.game.basics.zones import Zone
from peers.game.basics.zpackage import ZPackage
from peers.game.netcode.prefab import Prefab
from peers.game.netcode.zdo import ZDO
from peers.game.netcode.zdo_body import ObjectType
from peers.game.terrain.data import TerrainData
from peers.game.terrain.heightmap import COMPILER, Heightmap
from peers.game.terrain.operations import TerrainOp, read_tool_hash
from peers.game.terrain.shaping import Shaping
from peers.game.terrain.tools import TerrainTool
from peers.runtime.patching import patchable
from peers.runtime.scripts import idle_hook
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.game import Game
    from peers.game.netcode.znet_view import ZNetView

_COMPILER_HASH = stable_hash(COMPILER)


class TerrainEdited(NamedTuple):
    """A compiler's owner applied one stroke of a tool."""

    uid: ZDOID
    position: Vector3
    radius: float
    paint: str | None

    def describe(self, names: Names) -> str:
        return f"edited the ground at {self.position} in {names.object(self.uid)}"


class CompilerRemoved(NamedTuple):
    """The game found two compilers in one zone, and removed this one's instance."""

    uid: ZDOID
    kept: ZDOID
    zone: Zone
    destroyed: bool
    """Whether this peer owned it, so that its record goes too. If not, it is built again."""
    operations: int
    cells: int
    """Its edited cells that the kept one lacks. They are lost if it is destroyed."""

    def describe(self, names: Names) -> str:
        fate = f"with {self.cells} edited cells" if self.destroyed else "but does not own it, so it returns"
        return f"removed {names.object(self.uid)} as a duplicate of {names.object(self.kept)}, {fate}"


class TerrainComp(Shaping):
    keys: ClassVar[Mapping[str, type]] = {"TCData": bytes}

    def __init__(self, nview: "ZNetView") -> None:
        super().__init__(nview)
        self._data = TerrainData()
        self._loaded_revision = -1
        self._met_another = False

    @staticmethod
    def find_terrain_compiler(game: "Game", pos: Vector3) -> "TerrainComp | None":
        """The live compiler at a point. Its record may well exist without one: see `records_in`."""
        grounds = Heightmap.find_heightmaps(game, pos)
        return next((ground.compilers[0] for ground in grounds if ground.compilers), None)

    @staticmethod
    def records_in(game: "Game", zone: Zone) -> list[ZDO]:
        """The compiler records that a peer has for a zone, built or not."""
        return [zdo for zdo in game.zdo_man.find_objects(zone) if zdo.traits.prefab == _COMPILER_HASH]

    @property
    def data(self) -> TerrainData:
        """This instance's edits. Change them, then `save`. A newer record replaces them."""
        # The game looks for a new revision on every frame. Looking when asked costs nothing meanwhile.
        if self.heightmap and self._loaded_revision != self.zdo.data_revision:
            self.check_load()
        return self._data

    @property
    def _rpc_name(self) -> str:
        return "RPC_ApplyOperation" if self.game.profile.released else "ApplyOperation"

    @patchable
    def awake(self) -> None:
        game = self.game
        self.heightmap = ground = Heightmap.find_heightmap(game, self.position)
        if ground is None:
            game.log.warning("Terrain compiler could not find hmap")
            return
        earlier = ground.compilers[:1]
        ground.compilers.append(self)
        self.nview.register(self._rpc_name, self.rpc_apply_operation, ZPackage)
        if game.is_patched(TerrainComp.check_load) or game.is_patched(TerrainComp.load):
            self.check_load()
            self.invoke_repeating(self.check_load, 0, 0)
        if earlier and game.profile.duplicate_compilers == "most-operations":
            self._met_another = True
            if not game.is_patched(TerrainComp.start):  # or else it is due already
                self.invoke(self.start)
        elif earlier:
            self._displace(earlier[0])

    def _displace(self, earlier: "TerrainComp") -> None:
        """Up to 1.0.15 the newcomer stays, whatever either holds."""
        rule = self.game.profile.duplicate_compilers
        self.game.log.warning("Found another terrain compiler in this area, removing it")
        if rule == "owned-newcomer-wins":
            self._claim_if_unowned()
            if not self.nview.is_owner():
                return
        elif rule == "earlier-claimed":
            earlier._claim_if_unowned()
        earlier._give_way_to(self)

    @idle_hook
    @patchable
    def start(self) -> None:
        """From 1.0.16, the compiler with the most operations stays."""
        if not self._met_another or not self.heightmap:
            return
        rivals = self.heightmap.compilers.copy()
        if self.game.settings.compiler_ties == "newcomer":
            rivals.reverse()
        kept = max(rivals, key=lambda rival: rival.data.operations)
        for rival in rivals:
            if rival is not kept:
                rival._claim_if_unowned()
                rival._give_way_to(kept)
                work = f"{rival.data.operations} operations performed on it"
                self.game.log.warning(f"Removed duplicate terrain compiler with {work}.")

    @idle_hook
    @patchable
    def update(self) -> None:
        pass

    @patchable
    def on_destroy(self) -> None:
        if self.heightmap and self in self.heightmap.compilers:
            self.heightmap.compilers.remove(self)

    def _claim_if_unowned(self) -> None:
        if not self.nview.has_owner():
            self.nview.claim_ownership()

    def _give_way_to(self, kept: "TerrainComp") -> None:
        assert self.heightmap
        data, zone = self.data, self.heightmap.zone
        lost = data.cells_missing_from(kept.data)
        self.game.emit(
            CompilerRemoved(self.zdo.uid, kept.zdo.uid, zone, self.is_owner(), data.operations, lost)
        )
        self.game.znet_scene.destroy(self.nview, "duplicate")

    def is_owner(self) -> bool:
        return self.nview.is_owner()

    @patchable
    def check_load(self) -> None:
        if self._loaded_revision != self.zdo.data_revision:
            self._loaded_revision = self.zdo.data_revision
            self.load()

    @patchable
    def load(self) -> bool:
        blob = self.zdo.get_bytes("TCData")
        if blob is None:
            return False
        try:
            self._data = TerrainData.decode(blob)
        except ValueError as error:
            self.game.log.warning(f"Terrain data load error: {error}")
            return False
        return True

    @patchable
    def save(self) -> None:
        """Rewrite the whole blob. Anywhere but on the owner, this does nothing."""
        if self.heightmap and self.is_owner():
            self.zdo.set_bytes("TCData", self.data.encode(self.game.profile.terrain_data_version))
            self._loaded_revision = self.zdo.data_revision

    @patchable
    def apply_tool(self, modifier: TerrainTool) -> None:
        """The game's `ApplyOperation`."""
        self.apply_operation(modifier.point, modifier.settings)

    @patchable
    def apply_operation(self, pos: Vector3, modifier: TerrainOp) -> None:
        """Ask the owner, as this peer sees it, to edit the ground."""
        package = ZPackage()
        package.write_vector3(pos)
        modifier.write(package, self.game.profile.released)
        self.nview.invoke_rpc(self._rpc_name, package)

    @patchable
    def rpc_apply_operation(self, sender: int, pkg: ZPackage) -> None:
        if self.is_owner():
            position = pkg.read_vector3()
            if modifier := self._read_stroke(pkg):
                self.do_operation(position, modifier)

    def _read_stroke(self, pkg: ZPackage) -> TerrainOp | None:
        """From 1.0 the settings are those of the owner's own copy of the tool."""
        if not self.game.profile.released:
            return TerrainOp.read(pkg, False)
        wanted = read_tool_hash(pkg)
        stroke = self.game.object_db.terrain_tools.stroke_of(wanted)
        if stroke is None:
            self.game.log.error(f"Failed to deserialize TerrainOp settings for prefab hash {wanted}")
        return stroke

    @patchable
    def do_operation(self, pos: Vector3, modifier: TerrainOp) -> None:
        if self.heightmap:
            self.internal_do_operation(pos, modifier)
            self.game.emit(TerrainEdited(self.zdo.uid, pos, modifier.radius, modifier.paint))
            self.save()


TERRAIN_COMPILER = Prefab(COMPILER, TerrainComp, type=ObjectType.TERRAIN)
