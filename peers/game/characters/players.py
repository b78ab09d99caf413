"""Finding the players of whom a peer has an instance."""

from typing import TYPE_CHECKING

from peers.game.basics.values import Vector3
from peers.runtime.patching import patchable_as

if TYPE_CHECKING:
    from peers.game.characters.player import Player
    from peers.game.game import Game


class Players:
    """The static part of the game's `Player`."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.unique_key_queue: list[str] = []
        """Keys that the local player gets as it next spawns, if the process lasts until then."""

    @patchable_as("Player")
    def get_all_players(self) -> list["Player"]:
        return list(self.game.players()) if self.game.in_world else []

    @patchable_as("Player")
    def get_closest_player(self, point: Vector3, max_range: float) -> "Player | None":
        players = self.get_all_players()
        near = [each for each in players if each.position.distance(point) < max_range]
        return min(near, key=lambda each: each.position.distance(point), default=None)

    @patchable_as("Player")
    def is_player_in_range(self, point: Vector3, range: float) -> bool:
        players = self.get_all_players()
        return any(each.position.distance(point) < range for each in players)

    @patchable_as("Player")
    def get_players_in_range(self, point: Vector3, range: float) -> list["Player"]:
        players = self.get_all_players()
        return [each for each in players if each.position.distance(point) < range]
