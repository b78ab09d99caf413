"""Minimap, its pins, and MapTable."""

from typing import Any

from harness.dotnet.faces import ASSIGN, View, declare
from harness.dotnet.outlines import Outline, Step, declare_outline
from peers.game import Game, Vector3
from peers.game.buildings import MapTable, Minimap, PinData
from peers.game.buildings.map_data import SIZE, Explored
from peers.game.buildings.minimap import PIXEL_METRES, pixel_of

_PRESS = "Switch caller, Humanoid user, ItemDrop.ItemData item"


def _instance(game: Game) -> Minimap | None:
    return vars(game).get("minimap")


def _to_user_id(account: str) -> list[Any]:
    platform, _, user = account.partition("_")
    return [[platform], user] if user else [[None], None]


def _to_account(user_id: Any) -> str:
    (platform,), user = user_id
    return f"{platform}_{user}" if platform and user else ""


def _add_pin(
    minimap: Minimap, pos: Vector3, kind: int, name: str, save: bool, checked: bool, owner: int, author: Any
) -> PinData:
    return minimap.add_pin(pos, kind, name, save, checked, owner, _to_account(author))


pin = declare("class Minimap.PinData : Remote", PinData)
pin.constructor("PinData()", lambda game: PinData())
pin.field("string m_name", lambda pin: pin.name, lambda pin, name: setattr(pin, "name", name or ""))
pin.field("PinType m_type", lambda pin: pin.type, ASSIGN)
pin.field("Vector3 m_pos", lambda pin: pin.pos, ASSIGN)
pin.field("bool m_save", lambda pin: pin.save, ASSIGN)
pin.field("bool m_checked", lambda pin: pin.checked, ASSIGN)
pin.field("long m_ownerID", lambda pin: pin.owner_id, ASSIGN)
pin.field(
    "Splatform.PlatformUserID m_author",
    lambda pin: _to_user_id(pin.author),
    lambda pin, author: setattr(pin, "author", _to_account(author)),
)

minimap = declare("class Minimap : MonoBehaviour", Minimap)
minimap.static.property("Minimap instance", _instance)
minimap.static.field("Minimap m_instance", _instance)
minimap.field("int m_textureSize", lambda minimap: SIZE)
minimap.field("float m_pixelSize", lambda minimap: PIXEL_METRES)
minimap.field("float m_exploreInterval", lambda minimap: minimap.explore_interval, ASSIGN)
minimap.field("float m_exploreRadius", lambda minimap: minimap.explore_radius, ASSIGN)
minimap.field("float m_removeRadius", lambda minimap: minimap.remove_radius, ASSIGN)
minimap.field("float m_largeZoom", lambda minimap: minimap.large_zoom, ASSIGN)
minimap.field("MapMode m_mode", lambda minimap: minimap.mode, ASSIGN)
minimap.field("PinType m_selectedType", lambda minimap: minimap.selected_type, ASSIGN)
minimap.field("PinData m_namePin", lambda minimap: minimap.name_pin, ASSIGN)
minimap.field("List<PinData> m_pins", lambda minimap: minimap.pins, ASSIGN)
minimap.field(
    "bool[] m_explored",
    lambda minimap: minimap.explored.to_flags(),
    lambda minimap, flags: setattr(minimap, "explored", Explored.of_flags(flags)),
)
minimap.field(
    "bool[] m_exploredOthers",
    lambda minimap: minimap.explored_others.to_flags(),
    lambda minimap, flags: setattr(minimap, "explored_others", Explored.of_flags(flags)),
)

minimap.hook("void Awake()", Minimap.awake)
minimap.hook("void Start()", Minimap.start)
minimap.hook("void OnDestroy()", Game.show_menu, instance=_instance)
minimap.method("void Reset()", Minimap.reset)
minimap.method(
    "void UpdateExplore(float dt, Player player)", Minimap.update_explore, takes="player", harmless="dt"
)
minimap.method("void Explore(Vector3 p, float radius)", Minimap.explore_around)
minimap.method("bool Explore(int x, int y)", Minimap.explore)
minimap.method("bool ExploreOthers(int x, int y)", Minimap.explore_others)
minimap.method("void ExploreAll()", Minimap.explore_all)
minimap.method("bool IsExplored(Vector3 worldPos)", Minimap.is_explored)
minimap.method("void WorldToPixel(Vector3 p, out int px, out int py)", lambda minimap, p: pixel_of(p))

minimap.method("byte[] GetMapData()", Minimap.get_map_data)
minimap.method("void SetMapData(byte[] data)", Minimap.set_map_data)
minimap.method("void SaveMapData()", Minimap.save_map_data)
minimap.method("void LoadMapData()", Minimap.load_map_data)
minimap.method("byte[] GetSharedMapData(byte[] oldMapData)", Minimap.get_shared_map_data)
minimap.method("bool AddSharedMapData(byte[] dataArray)", Minimap.add_shared_map_data)

minimap.method(
    "PinData AddPin(Vector3 pos, PinType type, string name, bool save, bool isChecked, long ownerID = 0L, "
    "Splatform.PlatformUserID author = default)",
    _add_pin,
    point=Minimap.add_pin,
    views={"author": View(_to_user_id, _to_account)},
)
minimap.method("void RemovePin(PinData pin)", Minimap.remove_pin)
minimap.method("bool RemovePin(Vector3 pos, float radius)", Minimap.remove_pin_near)
minimap.method("void ClearPins()", Minimap.clear_pins)
minimap.method(
    "PinData GetClosestPin(Vector3 pos, float radius, bool mustBeVisible = true)", Minimap.get_closest_pin
)
minimap.method("bool HavePinInRange(Vector3 pos, float radius)", Minimap.have_pin_in_range)
minimap.method(
    "bool DiscoverLocation(Vector3 pos, PinType type, string name, bool showMap)", Minimap.discover_location
)

minimap.method("void SetMapMode(MapMode mode)", Minimap.set_map_mode)
minimap.method("void ShowPointOnMap(Vector3 point)", Minimap.show_point_on_map)
minimap.method(
    "Vector3 ScreenToWorldPoint(Vector3 mousePos)", lambda minimap: minimap.pointer, harmless="mousePos"
)
minimap.method("void OnMapDblClick()", Minimap.on_map_dbl_click)
minimap.method("void OnMapLeftClick()", Minimap.on_map_left_click)
minimap.method("void OnMapRightClick(UIInputHandler handler)", Minimap.on_map_right_click, harmless="handler")
minimap.method("void ShowPinNameInput(Vector3 pos)", Minimap.show_pin_name_input)
minimap.method("void OnPinTextEntered(string t)", Minimap.on_pin_text_entered)

declare_outline("Minimap.AddPin", Outline([Step("newobj Minimap.PinData", Minimap.new_pin)], _instance))
declare_outline(
    "Minimap.AddSharedMapData",
    Outline(
        [
            Step("ldc.r4 1", Minimap.known_pin_radius, then=("call Minimap.HavePinInRange",)),
            Step("ldc.r4 1", Minimap.kept_pin_radius, then=("ldc.i4.0", "call Minimap.GetClosestPin")),
            Step(
                "call Minimap.AddPin",
                Minimap.add_pin,
                Minimap.take_shared_pins,
                lambda call: (call.instance, *call.args[:-1], _to_user_id(call.author)),
            ),
        ],
        _instance,
    ),
)

table = declare("class MapTable : MonoBehaviour", MapTable)
table.field("ZNetView m_nview", lambda table: table.nview)
table.field("string m_name", lambda table: table.token, ASSIGN)
table.field("Switch m_readSwitch", lambda table: table.read_switch)
table.field("Switch m_writeSwitch", lambda table: table.write_switch)
table.method("void Start()", MapTable.start)
table.method(f"bool OnRead({_PRESS})", MapTable.on_read)
table.method(f"bool OnRead({_PRESS}, bool showMessage)", MapTable.read)
table.method(f"bool OnWrite({_PRESS})", MapTable.on_write)
table.method("ZPackage GetMapData(byte[] currentMapData)", MapTable.get_map_data)
table.method("void RPC_MapData(long sender, ZPackage pkg)", MapTable.rpc_map_data)
