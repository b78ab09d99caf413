"""Game, as it enters and leaves a world, and Version."""

from collections.abc import Callable

from harness.dotnet.faces import declare
from peers.game import Game

game = declare("class Game : MonoBehaviour", Game)
game.static.property("Game instance", lambda game: game if game.in_world else None)
game.method("void Awake()", Game.awake)
game.method("void Start()", Game.start)
game.hook("void OnDestroy()", Game.show_menu)
game.method("void Logout(bool save = true, bool changeToStartScene = true)", Game.logout)
game.hook("void Shutdown(bool saveWorld = true)", Game.shutdown)
game.method("bool IsShuttingDown()", lambda game: game.leaving)
game.field("bool m_shuttingDown", lambda game: game.leaving)
game.method(
    "Player SpawnPlayer(Vector3 spawnPoint, bool spawnValkyrie)", Game.spawn_player, harmless="spawnValkyrie"
)
game.method("void CloseConfigWindow()", Game.close_config_window, invented=True)
game.method("string GetVersionString()", Game.get_version_string, invented=True)
game.method("void LoadWorld()", Game.load_world, invented=True)
game.method("void SaveWorld()", Game.save_world, invented=True)


def _early_access(name: str, value: int) -> Callable[[Game], int]:
    def read(game: Game) -> int:
        if game.profile.released:
            game.note_gap(f"Version.{name} from 1.0")
        return value

    return read


version = declare("static class Version").static
version.method("string GetVersionString(bool includeMercurialHash = false)", Game.get_version_string)
version.property("GameVersion CurrentVersion", lambda game: list(map(int, game.profile.version.split("."))))
version.field("uint m_networkVersion", lambda game: game.profile.network_version)
version.field("int m_itemDataVersion", _early_access("m_itemDataVersion", 106))
version.field("int m_worldVersion", _early_access("m_worldVersion", 37))
