"""Verbs for containers, and what `expect` reads from them."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from harness.arguments import kinds
from harness.arguments.kinds import Count, Item, ObjectRef, Seconds
from harness.arguments.parameters import Kind
from harness.errors import ExpectationFailed, StepFailed
from harness.judging.expectations import Fields, Reading, aspect, counted, is_text, name_or, viewer
from harness.run.objects import WorldObject
from harness.verbs.answers import Answer, check_answer
from harness.verbs.base import PeerBase
from harness.verbs.registry import peer_verb
from peers.game import Container, Inventory, Player
from peers.game.items.inventory import unpack_items

if TYPE_CHECKING:
    from harness.run.stage import Stage


class ItemVerbs(PeerBase):
    @property
    def inventory(self) -> dict[str, int]:
        """What its character carries."""
        game = self.machine.game
        return (
            game.player.inventory.counts()
            if game and game.player
            else unpack_items(self.machine.character.inventory)
        )

    @property
    def has_open(self) -> WorldObject | None:
        """The labelled container whose panel its player has open."""
        container = self._shown()
        uid = container.zdo.uid if container else None
        return next((each for each in self.stage.objects.values() if each.uid == uid), None)

    def _shown(self) -> Container | None:
        game = self.machine.game
        return game.player.gui.open_container if game and game.player else None

    async def _ask(
        self,
        subject: WorldObject,
        request: Callable[[Container, Player], bool],
        expect: str,
        timeout: float,
        until_shown: bool = False,
    ) -> bool:
        def ask(player: Player) -> tuple[Container, bool]:
            container = self.component_of(subject, Container)
            return container, request(container, player)

        def granted() -> bool:
            return self._shown() is container if until_shown else True in container.answers

        container, sent = await self.act_as_player(ask)
        if sent:
            await self.wait_for(lambda: granted() or False in container.answers or not self.spawned, timeout)
        answer = True if granted() else False if not sent or False in container.answers else None
        return check_answer(
            f"{self.name}'s request for {subject}", answer, expect, "it is in use, private or warded"
        )

    @peer_verb
    async def open(self, object: ObjectRef, expect: Answer = "granted", timeout: Seconds = 5) -> bool:
        """Ask a container's owner for it, and wait until its panel shows."""
        return await self._ask(object, Container.interact, expect, timeout, until_shown=True)

    @peer_verb
    async def close(self, object: ObjectRef | None = None) -> None:
        """Close the open container, if there is one. With `object`, only if it is that one."""

        def hide(player: Player) -> None:
            current = player.gui.current_container
            if current and (object is None or current.zdo.uid == object.uid):
                player.gui.hide()

        await self.act_as_player(hide)

    def _opened(self, subject: WorldObject) -> Container:
        container = self.component_of(subject, Container)
        if self._shown() is not container:
            raise StepFailed(f"{self.name} does not have {subject} open; `open` it first")
        return container

    def _move(self, source: Inventory, target: Inventory, item: str, count: int | None) -> int:
        names, held = self.stage.trace.names, source.counts().get(item, 0)
        giver, taker = (
            self.name if each.zdo is None or each.name == "player" else names.object(each.zdo.uid)
            for each in (source, target)
        )
        if held < (1 if count is None else count):
            raise StepFailed(f"{giver} holds {held} {item}, as {self.name} sees it")
        if (room := target.room_for(item)) < (1 if count is None else count):
            raise StepFailed(f"{taker} has room for {room} {item}")
        return target.move_item_to_this(source, item, held if count is None else count)

    @peer_verb
    async def put(self, object: ObjectRef, item: Item, count: Count | None = None) -> int:
        """Move items into the open container in one save, by default all that fit. Gives how many."""
        return await self.act_as_player(
            lambda player: self._move(player.inventory, self._opened(object).inventory, item, count)
        )

    @peer_verb
    async def take(self, object: ObjectRef, item: Item, count: Count | None = None) -> int:
        """Move items out of the open container in one save, by default all that fit. Gives how many."""
        return await self.act_as_player(
            lambda player: self._move(self._opened(object).inventory, player.inventory, item, count)
        )

    @peer_verb
    async def rearrange(self, object: ObjectRef) -> None:
        """Move a stack within the open container, which saves the contents as this player sees them."""
        await self.act_as_player(lambda player: self._opened(object).inventory.changed())

    @peer_verb
    async def take_all(self, object: ObjectRef, expect: Answer = "granted", timeout: Seconds = 5) -> bool:
        """Ask a container's owner for leave, then claim it and empty this player's copy of it."""
        return await self._ask(object, Container.take_all, expect, timeout)

    @peer_verb
    async def stack_all(self, object: ObjectRef) -> None:
        """Move into the open container all of the kinds of item that it already holds."""
        await self.act_as_player(lambda player: self._opened(object).stack_all(player))


def _contents(stage: "Stage", fields: Fields, name: str, copy: str) -> Iterator[Reading]:
    subject, peer = fields["object"], viewer(stage, fields)
    view = subject.seen_by(peer)
    if not (view.record if copy == "ZDO" else view.instance):
        raise ExpectationFailed(f"{peer} has no {copy} of {subject}")
    yield from counted(f"{peer}'s {copy} of {subject}", getattr(view, name), fields[name])


@aspect("object", "items", name_or(kinds.ITEMS), is_text)
def _items(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    return _contents(stage, fields, "items", "ZDO")


@aspect("object", "instance_items", name_or(kinds.ITEMS), is_text)
def _instance_items(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    return _contents(stage, fields, "instance_items", "instance")


def _label_or_nothing(value: object, stage: "Stage") -> WorldObject | None:
    return None if value in (None, "nothing") and value not in stage.objects else stage.object(value)


@aspect("peer", "has_open", Kind("a label, or nothing", {"type": ["string", "null"]}, _label_or_nothing))
def _has_open(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    yield f"what {fields['peer']} has open", fields["peer"].has_open, fields["has_open"]
