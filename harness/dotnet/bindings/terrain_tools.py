"""TerrainOp, its settings, and ObjectDB's list of them."""

from collections.abc import Iterable

from harness.dotnet.current import current_game
from harness.dotnet.faces import ASSIGN, declare, extend
from peers.game import Game, ObjectDB, Prefab, TerrainOp
from peers.game.scene.own_prefab import own_prefab, prefab_of
from peers.game.terrain.tools import TerrainTool


def _new_settings(game: Game) -> TerrainOp:
    made = TerrainOp("", 2.0, "dirt")
    made.square = True
    return made


def _tools(prefabs: Iterable[Prefab]) -> list[TerrainTool | None]:
    return [own_prefab(current_game(), each).template(TerrainTool) for each in prefabs]


def _by_hash(db: ObjectDB) -> dict[int, TerrainTool | None]:
    known = db.terrain_tools.by_hash
    return dict(zip(known, _tools(known.values()), strict=True))


def _set_listed(db: ObjectDB, tools: list[TerrainTool | None]) -> None:
    _ = db.terrain_tools.by_hash  # it lags behind the list until the registers are updated
    db.terrain_tools.listed = [prefab_of(each) for each in tools if each]


def _set_by_hash(db: ObjectDB, tools: dict[int, TerrainTool | None]) -> None:
    db.terrain_tools.by_hash = {key: prefab_of(each) for key, each in tools.items() if each}


settings = declare("class TerrainOp.Settings : Remote", TerrainOp)
settings.constructor("Settings()", _new_settings)
settings.field("float m_levelOffset", lambda each: each.level_offset, ASSIGN)
settings.field("bool m_level", lambda each: each.level, ASSIGN)
settings.field("float m_levelRadius", lambda each: each.level_radius, ASSIGN)
settings.field("bool m_square", lambda each: each.square, ASSIGN)
settings.field("bool m_raise", lambda each: each.raises, ASSIGN)
settings.field("float m_raiseRadius", lambda each: each.raise_radius, ASSIGN)
settings.field("float m_raisePower", lambda each: each.raise_power, ASSIGN)
settings.field("float m_raiseDelta", lambda each: each.raise_delta, ASSIGN)
settings.field("bool m_smooth", lambda each: each.smooths, ASSIGN)
settings.field("float m_smoothRadius", lambda each: each.smooth_radius, ASSIGN)
settings.field("float m_smoothPower", lambda each: each.smooth_power, ASSIGN)
settings.field("bool m_paintCleared", lambda each: each.paints, ASSIGN)
settings.field("bool m_paintHeightCheck", lambda each: each.paint_height_check, ASSIGN)
settings.field("TerrainModifier.PaintType m_paintType", lambda each: each.paint_type, ASSIGN)
settings.field("float m_paintRadius", lambda each: each.paint_radius, ASSIGN)
settings.method("float GetRadius()", lambda each: each.radius)

tool = declare("class TerrainOp : MonoBehaviour", TerrainTool)
tool.static.field(
    "bool m_forceDisableTerrainOps", lambda game: game.object_db.terrain_tools.are_disabled, ASSIGN
)
tool.field("Settings m_settings", lambda tool: tool.settings, ASSIGN)
tool.method("void Awake()", TerrainTool.send_stroke)
tool.method("float GetRadius()", lambda tool: tool.settings.radius)

db = extend("ObjectDB", ObjectDB)
db.field("List<TerrainOp> m_terrainOps", lambda db: _tools(db.terrain_tools.listed), _set_listed)
db.field("Dictionary<int, TerrainOp> m_terrainOpsByHash", _by_hash, _set_by_hash)
