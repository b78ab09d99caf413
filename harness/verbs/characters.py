"""Verbs between players, and what `expect` can read of a character."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

from harness.arguments import kinds
from harness.arguments.kinds import Flag, Name, PeerRef, number
from harness.errors import ExpectationFailed, StepFailed
from harness.judging.expectations import COMPARED, Fields, Reading, always, aspect, viewer
from harness.verbs.base import PeerBase
from harness.verbs.registry import peer_verb
from peers.game import Game, HitData, Player, stable_hash
from peers.game.characters.skills import SKILLS_BY_NAME

if TYPE_CHECKING:
    from harness.run.stage import Stage


class CharacterVerbs(PeerBase):
    @property
    def custom_data(self) -> dict[str, str]:
        """What mods keep on its character: in play, or else as it was saved."""
        return dict(
            (self.game.player if self.spawned and self.game.player else self.machine.character).custom_data
        )

    @peer_verb
    async def attack(
        self, player: PeerRef, damage: Annotated[float, number(0, 1e9)] = 10, kind: Name = "blunt"
    ) -> None:
        """Strike another player. Its own machine decides, and ignores the hit unless it has PvP on."""

        def strike(attacker: Player) -> None:
            uid = player.game.player.zdo.uid if player.spawned else None
            target = next((each for each in self.game.players() if each.zdo.uid == uid), None)
            if target is None:
                raise StepFailed(f"{self.name} has no instance of {player}; go near and settle first")
            target.damage(HitData(damage, kind, attacker=attacker.zdo.uid))

        await self.act_as_player(strike)

    @peer_verb
    async def set_pvp(self, enabled: Flag = True) -> None:
        """Let other players hurt this one, or stop them."""

        def switch(player: Player) -> None:
            if not player.can_switch_pvp():
                raise StepFailed(f"{self.name} cannot switch PvP: it was hurt just now, or a mod forbids it")
            player.set_pvp(enabled)

        await self.act_as_player(switch)

    @peer_verb
    async def consume(self, item: Name) -> bool:
        """Eat or drink one of an item in the inventory. Gives whether the game, and every mod, let it."""

        def swallow(player: Player) -> bool:
            held = next((each for each in player.inventory.get_all_items() if each.name == item), None)
            if held is None:
                raise StepFailed(f"{self.name} has no {item}")
            return player.consume_item(player.inventory, held)

        return await self.act_as_player(swallow)

    @peer_verb
    async def play_elsewhere(self, world: Name = "elsewhere", cheat: Flag = False) -> None:
        """From the menu: mark the character as having played in another world, and cheated there."""

        def mark(game: Game) -> None:
            if game.in_world or game.role == "dedicated":
                raise StepFailed(f"{self.name} must be a player in the menu to play elsewhere")
            game.machine.character.worlds[stable_hash(world)] = world
            if cheat:
                game.get_player_profile().note_command("god", is_cheat=True)

        await self.act(mark)


def _player(peer: Any) -> Player:
    if not peer.spawned:
        raise ExpectationFailed(f"{peer} has not spawned")
    player: Player = peer.game.player
    return player


@aspect("peer", "custom_data", kinds.TEXT, always)
def _custom_data(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    peer, key = fields["peer"], fields["custom_data"]
    yield f"{key} in {peer}'s custom data", peer.custom_data.get(key), COMPARED


@aspect("peer", "player_key", kinds.NAME, always, takes_viewer=True)
def _player_key(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    peer, key, seer = fields["peer"], fields["player_key"], viewer(stage, fields)
    zdo = seer.game.zdo_man.get_zdo(_player(peer).zdo.uid) if seer.in_world else None
    if zdo is None:
        raise ExpectationFailed(f"{seer} has no ZDO for {peer}'s character")
    yield f"{key} in the ZDO of {peer}'s character, seen by {seer}", zdo.get(key), COMPARED


@aspect("peer", "character", kinds.choice("reading of a character", ["health", "x", "z"]), always)
def _character(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    player, reading = _player(fields["peer"]), fields["character"]
    value = player.get_health() if reading == "health" else getattr(player.position, reading)
    yield f"{fields['peer']}'s {reading}", value, COMPARED


@aspect("peer", "skill", kinds.choice("skill", SKILLS_BY_NAME), always)
def _skill(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    skill = _player(fields["peer"]).skills.skill_data.get(SKILLS_BY_NAME[fields["skill"]])
    yield f"{fields['peer']}'s skill at {fields['skill']}", skill.level if skill else 0.0, COMPARED


@aspect("peer", "effects", kinds.list_of(kinds.NAME))
def _effects(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    found = [each.name for each in _player(fields["peer"]).seman.status_effects]
    yield f"the list of {fields['peer']}'s status effects", sorted(found), sorted(fields["effects"])


@aspect("peer", "foods", kinds.list_of(kinds.NAME))
def _foods(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    found = [each.item.name for each in _player(fields["peer"]).foods]
    yield f"the list of {fields['peer']}'s meals", sorted(found), sorted(fields["foods"])


@aspect("peer", "unique_keys", kinds.list_of(kinds.NAME))
def _unique_keys(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    found = _player(fields["peer"]).uniques
    yield f"the list of {fields['peer']}'s unique keys", sorted(found), sorted(fields["unique_keys"])
