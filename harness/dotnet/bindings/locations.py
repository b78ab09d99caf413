"""The kinds of location, their assets, and the bosses' altars in them."""

from typing import TYPE_CHECKING

from harness.dotnet import items
from harness.dotnet.current import state
from harness.dotnet.faces import ASSIGN, declare, extend
from harness.dotnet.unity.game_object import GameObject
from peers.game import Game, Location, ZoneSystem
from peers.game.scene.own_prefab import OwnPrefab
from peers.game.terrain.locations import ALTARS, OfferingBowl

if TYPE_CHECKING:
    from harness.dotnet.runtime import Runtime


class _Scenery:
    """What each location's asset holds, in the form that this process may change."""

    def __init__(self, runtime: "Runtime") -> None:
        self._game = runtime.game
        self._prefabs: dict[str, OwnPrefab] = {}

    def object_of(self, asset_id: str) -> GameObject | None:
        location = next((each for each in _locations(self._game) if each.asset.id == asset_id), None)
        if location and asset_id not in self._prefabs:
            self._prefabs[asset_id] = made = OwnPrefab(self._game, location)
            made.networked = False
            for part in location.parts:
                made.add(part.component, part.fields)
        return items.game_object(self._prefabs.get(asset_id))


def _locations(game: Game) -> list[Location]:
    prefabs = game.znet_scene.prefabs if game.in_world else game.prefabs
    known = [*ALTARS, *(each for each in prefabs.values() if isinstance(each, Location))]
    return list({each.name: each for each in known}.values())


def _listed(zones: ZoneSystem) -> list[Location]:
    zones.game.note_gap("the game's whole list of locations")
    for each in (found := _locations(zones.game)):
        zones.game.assets.register(each.asset)
    return found


def _name_of(game: Game, asset_id: str) -> str | None:
    asset = game.assets.find(asset_id)
    return asset.name if asset else None


zones = extend("ZoneSystem", ZoneSystem)
zones.field("List<ZoneLocation> m_locations", _listed)
zones.field(
    "Dictionary<int, ZoneLocation> m_locationsByHash",
    lambda zones: {each.hash: each for each in _listed(zones)},
)

location = declare("class ZoneSystem.ZoneLocation : Remote", Location)
location.field("string m_name", lambda location: location.name)
location.field("string m_prefabName", lambda location: location.name)
location.field("bool m_enable", lambda location: True)
location.field("Heightmap.Biome m_biome", lambda location: location.biome)
location.field("bool m_prioritized", lambda location: location.prioritized)
location.property("int Hash", lambda location: location.hash)
location.property("internal string AssetDigits", lambda location: location.asset.id)

bowl = declare("class OfferingBowl : MonoBehaviour", OfferingBowl)
bowl.field("GameObject m_bossPrefab", lambda bowl: items.item_object(bowl.boss), items.named("boss"))
bowl.field("ItemDrop m_bossItem", lambda bowl: items.item_drop(bowl.item), items.named("item"))
bowl.field("int m_bossItems", lambda bowl: bowl.count, ASSIGN)

_NAMESPACE = {"namespace": "SoftReferenceableAssets", "assembly": "assembly_valheim"}

runtime = declare("static class Runtime", None, **_NAMESPACE).static
runtime.method("void MakeAllAssetsLoadable()", lambda game: game.assets.make_all_assets_loadable())

model = declare("static class AssetModel", None, **_NAMESPACE).static
model.method("internal string NameOf(string id)", _name_of)
model.method("internal bool IsLoaded(string id)", lambda game, asset: game.assets.is_loaded(asset))
model.method("internal GameObject ObjectOf(string id)", lambda game, asset: state(_Scenery).object_of(asset))
model.method("internal void Load(string id)", lambda game, asset: game.assets.load(asset) and None)
model.method("internal void LoadAsync(string id)", lambda game, asset: game.assets.load_async(asset))
model.method("internal void HoldReference(string id)", lambda game, asset: game.assets.hold_reference(asset))
model.method("internal void Release(string id)", lambda game, asset: game.assets.release(asset))
