"""Heightmap and TerrainComp."""

from harness.dotnet import terrain_arrays as arrays
from harness.dotnet.faces import ASSIGN, declare
from peers.game import Game, Heightmap, TerrainComp, zone_centre


def _loaded_heightmaps(game: Game) -> list[Heightmap]:
    zones = game.zone_system.zones if game.in_world else ()
    return [each for zone in zones for each in Heightmap.find_heightmaps(game, zone_centre(zone))]


ground = declare("class Heightmap : MonoBehaviour", Heightmap)
ground.static.field("List<Heightmap> s_heightmaps", _loaded_heightmaps)
ground.static.method("List<Heightmap> GetAllHeightmaps()", _loaded_heightmaps)
ground.static.method("Heightmap FindHeightmap(Vector3 point)", Heightmap.find_heightmap)
ground.static.method(
    "void FindHeightmap(Vector3 point, float radius, List<Heightmap> heightmaps)",
    Heightmap.find_heightmaps,
    fills="heightmaps",
)
ground.field("int m_width", lambda ground: ground.width)
ground.field("float m_scale", lambda ground: 1.0)
ground.method("void WorldToVertex(Vector3 worldPos, out int x, out int y)", Heightmap.world_to_vertex)
ground.method("void WorldToVertexMask(Vector3 worldPos, out int x, out int y)", Heightmap.world_to_vertex)
ground.method("Color GetPaintMask(int x, int y)", Heightmap.get_paint_mask)
ground.method("float GetHeight(int x, int y)", Heightmap.get_height)
ground.method("bool IsCleared(Vector3 worldPos)", Heightmap.is_cleared)
ground.method("TerrainComp GetAndCreateTerrainCompiler()", Heightmap.get_and_create_terrain_compiler)

compiler = declare("class TerrainComp : MonoBehaviour", TerrainComp)
compiler.static.method("TerrainComp FindTerrainCompiler(Vector3 pos)", TerrainComp.find_terrain_compiler)
compiler.field("ZNetView m_nview", lambda compiler: compiler.nview)
compiler.field("Heightmap m_hmap", lambda compiler: compiler.heightmap)
compiler.field("bool m_initialized", lambda compiler: compiler.heightmap is not None)
compiler.field("int m_width", lambda compiler: Heightmap.width)
compiler.field("int m_operations", lambda compiler: compiler.data.operations, ASSIGN)
compiler.field("Vector3 m_lastOpPoint", lambda compiler: compiler.data.last_point, ASSIGN)
compiler.field("float m_lastOpRadius", lambda compiler: compiler.data.last_radius, ASSIGN)
compiler.field("bool[] m_modifiedPaint", *arrays.flag_accessors("paint"))
compiler.field("Color[] m_paintMask", *arrays.value_accessors("paint"))
compiler.field("bool[] m_modifiedHeight", *arrays.flag_accessors("heights"))
compiler.field("float[] m_levelDelta", *arrays.value_accessors("heights", 0))
compiler.field("float[] m_smoothDelta", *arrays.value_accessors("heights", 1))
compiler.method("bool IsOwner()", TerrainComp.is_owner)
compiler.method("void Awake()", TerrainComp.awake)
compiler.method("void Start()", TerrainComp.start)
compiler.method("void Update()", TerrainComp.update)
compiler.method("void OnDestroy()", TerrainComp.on_destroy)
compiler.method("void CheckLoad()", TerrainComp.check_load)
compiler.method("bool Load()", TerrainComp.load)
compiler.method("void Save()", TerrainComp.save)
compiler.method("void RPC_ApplyOperation(long sender, ZPackage pkg)", TerrainComp.rpc_apply_operation)
compiler.method("void ApplyOperation(TerrainOp modifier)", TerrainComp.apply_tool)
compiler.method("void DoOperation(Vector3 pos, TerrainOp.Settings modifier)", TerrainComp.do_operation)
compiler.method(
    "void InternalDoOperation(Vector3 pos, TerrainOp.Settings modifier)", TerrainComp.internal_do_operation
)
compiler.method("void LevelTerrain(Vector3 worldPos, float radius, bool square)", TerrainComp.level_terrain)
compiler.method(
    "void RaiseTerrain(Vector3 worldPos, float radius, float delta, bool square, float power)",
    TerrainComp.raise_terrain,
)
compiler.method(
    "void SmoothTerrain(Vector3 worldPos, float radius, bool square, float power)", TerrainComp.smooth_terrain
)
compiler.method(
    "void PaintCleared(Vector3 worldPos, float radius, TerrainModifier.PaintType paintType, bool heightCheck,"
    " bool apply)",
    TerrainComp.paint_cleared,
    harmless="apply",
)
