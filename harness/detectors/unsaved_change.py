"""unsaved-change: a container's contents changed on a peer that cannot save them."""

from collections import Counter

from harness.detectors.handoff import HandoffDetector
from peers.game import ZDOID, Container, ItemsChanged
from peers.game.detector import on
from peers.game.events import ZdoWritten
from peers.game.items.inventory import show_items
from peers.runtime.trace import Entry

_GRACE_SECONDS = 2.0


class UnsavedChange(HandoffDetector):
    kind = "unsaved-change"

    def start(self) -> None:
        self._unsaved: dict[tuple[str, ZDOID], list[Entry]] = {}
        self._follows_saves = False

    @on(ItemsChanged)
    def note_change(self, entry: Entry) -> None:
        game, uid = self.game_of(entry.peer), entry.event.uid
        view = game.znet_scene.find_instance(uid) if game and not entry.event.as_owner else None
        if view is None or not view.prefab.has(Container):
            return
        if not self._follows_saves:
            self._follows_saves = True
            self.trace.subscribe(self._note_write, ZdoWritten)
        key = entry.peer, uid
        if key not in self._unsaved:
            changes = self._unsaved.setdefault(key, [])
            self.after(
                _GRACE_SECONDS, lambda: self._report(key) if self._unsaved.get(key) is changes else None
            )
        self._unsaved[key].append(entry)

    def _note_write(self, entry: Entry) -> None:
        if self._unsaved and entry.event.key == "items":
            self._unsaved.pop((entry.peer, entry.event.uid), None)

    def finish(self) -> None:
        for key in list(self._unsaved):
            self._report(key)

    def _report(self, key: tuple[str, ZDOID]) -> None:
        changes, (peer, uid) = self._unsaved.pop(key), key
        net: Counter[str] = Counter()
        for change in changes:
            net[change.event.item] += change.event.amount
        did = " and ".join(
            f"{verb} {show_items(items)}" for verb, items in (("added", +net), ("removed", -net)) if items
        )
        if not did:
            return
        what = (
            f"{did} in its own copy of {self.names.object(uid)}, which it does not own, so nothing was saved"
        )
        if mod := next((change.mod for change in changes if change.mod), ""):
            remedy = "Test for ownership just before the change, or ask the owner to make it."
            self.fault(self.subject(uid), f"{mod} on {peer} {what}. {remedy}", changes[:4])
        else:
            self.lost_to_handoff(uid, self.subject(uid), f"{peer} {what}.", changes[:4])
