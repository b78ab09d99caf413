"""What `facade/Jotunn` asks of the Python model of Jotunn."""

from harness.dotnet import items
from harness.dotnet.current import current_game, state
from harness.dotnet.faces import declare
from harness.dotnet.unity import GameObject, Scene
from harness.dotnet.unity.prefab_table import PrefabTable
from harness.dotnet.wire import CSharpError, Foreign
from peers.frameworks import ConfigFile, CustomRPC, Jotunn, Mod
from peers.frameworks.jotunn.mod_list import dependents
from peers.game import Game, Recipe, Requirement
from peers.game.terrain.tools import TerrainTool


def _caller(game: Game) -> Mod:
    mod: Mod = game.mods.get(game.acting) or _plugin(game)
    return mod


def _plugin(game: Game) -> Jotunn:
    if Jotunn.id not in game.mods:
        remedy = "give the plugin [BepInDependency(Jotunn.Main.ModGuid)]"
        raise CSharpError("FileNotFoundException", f"Jotunn has not loaded; {remedy}")
    return Jotunn.of(game.mods[Jotunn.id])


def _new_rpc(game: Game, name: str, on_server: Foreign | None, on_client: Foreign | None) -> CustomRPC:
    _plugin(game)
    return CustomRPC(_caller(game), name, on_server=on_server, on_client=on_client)


def _listen(game: Game, syncing: Foreign, synchronized: Foreign, admin_changed: Foreign) -> None:
    sync = _plugin(game).sync
    sync.on_syncing.append(syncing)
    sync.on_synchronized.append(lambda initial: synchronized(initial, sync.updated_mods))
    sync.on_admin_status_changed.append(admin_changed)


def _sync_file(game: Game, file: ConfigFile) -> None:
    if file is not (mod := _caller(game)).config:
        _plugin(game).sync.custom_files[file] = mod


def _new_recipe(game: Game, item: str, needs: list[Requirement], station: str, repair_station: str) -> Recipe:
    return Recipe(item=item, resources=needs, station=_known(game, station), repair_station=repair_station)


def _known(game: Game, station: str) -> str:
    if station and not items.is_a_prefab(station):
        game.note_gap(f"the prefab {station}")
    return station


def _piece_table_of(game: Game, tool: str) -> items.PieceTable:
    db = game.object_db
    return items.piece_table(db.shared_of(db.template(tool))) or items.PieceTable()


def _register(game: Game, owner: GameObject) -> None:
    state(PrefabTable).register(owner)
    if owner.prefab and owner.prefab.has(TerrainTool):
        game.object_db.terrain_tools.add(owner.prefab)


def _register_item(game: Game, prefab: GameObject) -> None:
    game.object_db.register_item(state(Scene).prefab_of(prefab))


model = declare("static class Model", namespace="Jotunn").static
model.method("internal string CallerGuid()", lambda game: _caller(game).guid)
model.method("internal string[] Dependents()", lambda game: [mod.guid for mod in dependents(game)])
model.method("internal bool IsAdmin()", lambda game: _plugin(game).player_is_admin())
model.method("internal void Listen(Callback syncing, Callback synchronized, Callback adminChanged)", _listen)
model.method("internal void SyncFile(BepInEx.Configuration.ConfigFile file)", _sync_file)
model.method(
    "internal Jotunn.Entities.CustomRPC NewRpc(string name, Callback onServer, Callback onClient)", _new_rpc
)
model.method(
    "internal void AddInitial(Jotunn.Entities.CustomRPC rpc, Callback make)",
    lambda game, rpc, make: _plugin(game).add_initial_synchronization(rpc, make),
)
model.method("internal GameObject FindPrefab(string name)", lambda game, name: state(PrefabTable).find(name))
model.method(
    "internal GameObject PrefabOrStandIn(string name)",
    lambda game, name: state(PrefabTable).find_or_stand_in(name),
)
model.method("internal void Register(GameObject prefab)", _register)

model.method(
    "internal void Promise(GameObject prefab)",
    lambda game, prefab: game.menu.promised_prefabs.append(state(Scene).prefab_of(prefab)),
)
model.method("internal void RegisterItem(GameObject prefab)", _register_item)
model.method(
    "internal void RegisterRecipe(Recipe recipe)", lambda game, recipe: game.object_db.recipes.append(recipe)
)
model.method("internal PieceTable PieceTableOf(string tool)", _piece_table_of)
model.method("internal PieceTable NewPieceTable()", lambda game: items.PieceTable())
model.method(
    "internal Recipe NewRecipe(string item, Piece.Requirement[] needs, string station, string repairStation)",
    _new_recipe,
)
model.method(
    "internal Piece.Requirement NewRequirement(string item, int amount, int perLevel, bool recover)",
    lambda game, item, amount, per_level, recover: Requirement(item, amount, per_level, recover),
)
model.method(
    "internal void SetStation(Component part, string station)",
    lambda game, part, station: setattr(part, "station", _known(game, station)),
)

rpc = declare("class CustomRPC : CustomEntity", CustomRPC, namespace="Jotunn.Entities")
rpc.method(
    "internal Timer StartSending(long target, ZPackage package)",
    lambda rpc, target, package: current_game().session.start_coroutine(
        rpc.send_package_routine(target, package)
    ),
)
rpc.method(
    "internal Timer StartSending(List<ZNetPeer> peers, ZPackage package)",
    lambda rpc, peers, package: current_game().session.start_coroutine(rpc.send_to_peers(peers, package)),
)
