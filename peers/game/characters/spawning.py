"""The part of `Game` that brings the local player into the world, and saves it."""

from typing import TYPE_CHECKING

from peers.game.basics.status import ConnectionStatus
from peers.game.basics.values import NO_ID, ORIGIN, Vector3
from peers.game.characters.player import Player
from peers.game.characters.profile import PlayerProfile
from peers.game.events import PlayerSpawned
from peers.game.netcode.global_keys import START_TEMPLE
from peers.runtime.patching import patchable_as
from peers.runtime.scripts import Coroutine, Timer

if TYPE_CHECKING:
    from peers.game.game import Game

LOGOUT_POINT_SECONDS = 8.0
game_method = patchable_as("Game")


class Spawning:
    game: "Game"
    player: Player | None = None
    player_profile: PlayerProfile
    first_spawn = True
    respawn_after_death = False
    _respawn: Timer | None = None
    _search_began = 0.0
    _spawn_point = ORIGIN

    def get_player_profile(self) -> PlayerProfile:
        return self.player_profile

    def _spawn_when_ready(self) -> Coroutine:
        game = self.game
        yield lambda: game.connection_status == ConnectionStatus.CONNECTED
        self._search_began = game.time
        if self._saved_point() and not game.is_patched(Spawning.find_spawn_point):
            self.find_spawn_point()
            yield LOGOUT_POINT_SECONDS  # only spares the calls that would all say no
        yield self.find_spawn_point
        game.machine.character.position = None
        if world := game.znet.world:
            game.machine.character.worlds[world.uid] = world.name
        self.spawn_player(self._spawn_point)
        self.first_spawn = self.respawn_after_death = False

    def _saved_point(self) -> Vector3 | None:
        saved = self.game.machine.character
        return saved.position if saved.position and not self.respawn_after_death else saved.spawn_point

    @game_method
    def find_spawn_point(self) -> bool:
        """Whether it is time to spawn: at the logout point, the character's spawn point, or the temple."""
        game, saved = self.game, self._saved_point()
        point = saved or game.zone_system.location_icons.get(START_TEMPLE)
        if point is None:
            return False
        self._spawn_point = point
        if point != game.znet.reference_position:
            game.znet.set_reference_position(point)
        if saved and game.time - self._search_began < LOGOUT_POINT_SECONDS:
            return False
        return game.znet_scene.is_area_ready(point)

    @game_method
    def spawn_player(self, spawn_point: Vector3) -> Player:
        game = self.game
        player = game.znet_scene.instantiate("Player", spawn_point).get_component(Player)
        assert player
        game.guarded("", "Player.set_local_player", player.set_local_player)
        self.player = player
        game.guarded("", "Player.load", self.player_profile.load_player_data, player)
        game.znet.set_character_id(player.zdo.uid)
        game.emit(PlayerSpawned(player.zdo.uid, player.position))
        game.guarded("", "Player.on_spawned", player.on_spawned)
        game.machine.notify()
        return player

    @game_method
    def save_player_profile(self, set_logout_point: bool) -> None:
        if player := self.player:
            self.player_profile.save_player_data(player)
            self.game.minimap.save_map_data()
            if set_logout_point and not player.is_dead():
                self.player_profile.set_logout_point(player.position)

    @game_method
    def request_respawn(self, delay: float, after_death: bool = False) -> None:
        """Make a new character from the profile. After a death, the logout point does not count."""
        game = self.game
        self.respawn_after_death = after_death
        if self._respawn:
            self._respawn.cancel()
        outer, game.acting = game.acting, ""
        self._respawn = game.session.invoke(self._remove_player, delay)
        game.acting = outer

    def _remove_player(self) -> None:
        game = self.game
        if player := self.player:
            game.guarded("", "Player.save", self.player_profile.save_player_data, player)
            self.player = None
            player.nview.destroy()
            game.znet.set_character_id(NO_ID)
            game.machine.notify()
            game.session.start_coroutine(self._spawn_when_ready())
