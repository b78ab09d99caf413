"""PlayerProfile: a character's save, which stays on the player's machine."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from peers.game.basics.values import Vector3
from peers.game.basics.zpackage import ZPackage
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.characters.player import Player
    from peers.game.game import Game


_CHEATS_STAT = 4


@dataclass
class SavedCharacter:
    """A player's own save. A crash does not roll it back."""

    player_id: int
    position: Vector3 | None = None
    """The logout point. A new character has none, and starts at the temple."""
    inventory: bytes = b""
    custom_data: dict[str, str] = field(default_factory=dict)
    other_data: bytes = b""
    """The rest of what `Player.save_to` wrote."""
    spawn_point: Vector3 | None = None
    death_point: Vector3 | None = None
    used_cheats: bool = False
    stats: dict[int, float] = field(default_factory=dict)
    worlds: dict[int, str] = field(default_factory=dict)
    """The name of each world that it has played in, by id."""
    maps: dict[int, object] = field(default_factory=dict)
    """What `Minimap` has saved for each world, by id."""
    known_commands: dict[str, float] = field(default_factory=dict)


def write_belongings(pkg: ZPackage, inventory: bytes, custom_data: dict[str, str]) -> None:
    """The head of a player's data: the parts that a test can set and read while the player is away."""
    pkg.write_bytes(inventory)
    pkg.write_string_list([text for pair in custom_data.items() for text in pair])


def read_belongings(pkg: ZPackage) -> tuple[bytes, dict[str, str]]:
    inventory, texts = pkg.read_bytes(), pkg.read_string_list()
    return inventory, dict(zip(texts[::2], texts[1::2], strict=True))


class PlayerProfile:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self.saved: SavedCharacter = game.machine.character

    @property
    def player_data(self) -> bytes:
        """What `Player.save_to` wrote, with whatever mods added."""
        pkg = ZPackage()
        write_belongings(pkg, self.saved.inventory, self.saved.custom_data)
        return pkg.get_array() + self.saved.other_data

    @player_data.setter
    def player_data(self, data: bytes) -> None:
        pkg, head = ZPackage(data), ZPackage()
        self.saved.inventory, self.saved.custom_data = read_belongings(pkg)
        write_belongings(head, self.saved.inventory, self.saved.custom_data)
        self.saved.other_data = data[len(head) :]

    @patchable
    def save_player_data(self, player: "Player") -> None:
        pkg = ZPackage()
        player.save_to(pkg)
        self.player_data = pkg.get_array()

    @patchable
    def load_player_data(self, player: "Player") -> None:
        player.set_player_id(self.saved.player_id, self.game.name)
        if not self.saved.other_data:  # the game saves a new character as it is made
            pkg = ZPackage()
            player.write_state(pkg)
            self.saved.other_data = pkg.get_array()
        player.load_from(ZPackage(self.player_data))

    @patchable
    def set_logout_point(self, point: Vector3) -> None:
        self.saved.position = point

    @patchable
    def set_death_point(self, point: Vector3) -> None:
        self.saved.death_point = point

    @patchable
    def set_custom_spawn_point(self, point: Vector3) -> None:
        self.saved.spawn_point = point

    def increment_stat(self, stat: int, amount: float = 1.0) -> None:
        self.saved.stats[stat] = self.saved.stats.get(stat, 0.0) + amount

    def note_command(self, name: str, is_cheat: bool) -> None:
        saved = self.saved
        if is_cheat:
            saved.used_cheats = True
            self.increment_stat(_CHEATS_STAT)
        saved.known_commands[name] = saved.known_commands.get(name, 0.0) + 1
