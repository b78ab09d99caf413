"""Labelled objects, and each peer's view of one."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from harness.errors import ExpectationFailed, StepFailed, unknown_name
from harness.run.actor import Actor
from peers.game import NO_ID, ZDO, ZDOID, Container, Game, Prefab, Vector3

if TYPE_CHECKING:
    from harness.run.stage import Stage


def prefab_of(zdo: ZDO, games: Iterable[Game]) -> Prefab | None:
    """A record's prefab as its own peer has it, or else as any other does."""
    tables = (game.znet_scene.prefabs if game.in_world else game.prefabs for game in (zdo.game, *games))
    return next((table[zdo.prefab] for table in tables if zdo.prefab in table), None)


class WorldObject:
    """One object, under a label. It has no state of its own: ask how some peer sees it."""

    def __init__(self, stage: "Stage", label: str) -> None:
        self.label = label
        self.uid = NO_ID
        self._stage = stage
        self._placed_at: Vector3 | None = None

    def __repr__(self) -> str:
        return self.label

    @staticmethod
    def of_new(stage: "Stage", zdo: ZDO, label: str | None) -> "WorldObject":
        """An object that a step has just made, under `label` or else under the trace's name for it."""
        made = stage.objects[label or stage.declare(stage.trace.names.object(zdo.uid))]
        made.bind(zdo.uid, zdo.position)
        return made

    def bind(self, uid: ZDOID, position: Vector3) -> None:
        """Make the label stand for this record."""
        self.uid, self._placed_at = uid, position
        self._stage.trace.names.labels[uid] = self.label

    @property
    def position(self) -> Vector3:
        """Where the server has it, or else where it was placed."""
        if zdo := self.record_on(self._stage.server):
            return zdo.position
        if self._placed_at is None:
            raise StepFailed(f"{self.label} has not been made")
        return self._placed_at

    def record_on(self, peer: Actor) -> ZDO | None:
        game = peer.machine.game
        return game.zdo_man.get_zdo(self.uid) if game and game.in_world else None

    def seen_by(self, peer: Actor | str) -> "ObjectView":
        """This peer's copy, as it is now."""
        viewer = self._stage.peer(peer)
        for listener in self._stage.look_listeners:
            listener(self, viewer)
        return ObjectView(self._stage, self, viewer)


class ObjectView:
    """A snapshot of one peer's copy. `view["fuel"]` reads a key. It is false if the peer has no record."""

    def __init__(self, stage: "Stage", subject: WorldObject, peer: Actor) -> None:
        zdo = subject.record_on(peer)
        self.record = zdo is not None
        self.instance = bool(zdo and zdo.instance)
        self.owner: Actor | None = (
            stage.peers.get(stage.trace.names.session(zdo.owner)) if zdo and zdo.owner else None
        )
        """The peer that this copy names, even if that peer has since left."""
        self.position = zdo.position if zdo else None
        self.data: Mapping[str, Any] = zdo.data() if zdo else {}
        self.data_revision = zdo.data_revision if zdo else 0
        self.owner_revision = zdo.owner_revision if zdo else 0
        prefab = prefab_of(zdo, stage.games.values()) if zdo else None
        self.items = prefab.item_holder.items_in(zdo) if zdo and prefab and prefab.item_holder else {}
        """What the record holds, by item."""
        container = zdo.instance.get_component(Container) if zdo and zdo.instance else None
        self.instance_items = (
            container.inventory.counts() if container else self.items if self.instance else {}
        )
        """What the instance holds in memory, which for a container can be stale or unsaved."""
        self.zdo = zdo
        """The live record, for what the snapshot lacks."""
        self._subject = subject
        self._peer = peer

    def __bool__(self) -> bool:
        return self.record

    def __repr__(self) -> str:
        state = f"owner={self.owner}, {dict(self.data)}" if self.record else "no ZDO"
        return f"<{self._subject} seen by {self._peer}: {state}>"

    def __getitem__(self, key: str) -> Any:
        if not self.record:
            raise ExpectationFailed(f"{self._peer} has no ZDO for {self._subject}")
        if key not in self.data:
            hint = unknown_name("key", key, self.data).message
            raise ExpectationFailed(f"in {self._peer}'s ZDO of {self._subject}: {hint}")
        return self.data[key]

    def get(self, key: str, default: Any = None) -> Any:
        return self.data.get(key, default)
