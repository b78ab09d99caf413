"""unsaved-change: a container's contents or a character's effects changed on a peer that does not own it."""

import math
from collections import Counter
from functools import partial

from harness.detectors.handoff import HandoffDetector
from harness.detectors.looking import copy_on, with_session
from harness.detectors.recent import Recent
from peers.game import ZDOID, Character, Container, ItemsChanged, StatusEffectAdded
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
        self._given_by_owner: Recent[tuple[ZDOID, str], float] = Recent()

    @on(StatusEffectAdded)
    def note_effect(self, entry: Entry) -> None:
        if entry.event.as_owner:
            self._given_by_owner[entry.event[:2]] = entry.time
        elif entry.mod:
            self.after(_GRACE_SECONDS, partial(self._check_effect, entry))

    def _check_effect(self, given: Entry) -> None:
        """A mod may give it to every copy, each on its own peer, and so to the owner's too."""
        uid, effect, _ = given.event
        zdo = copy_on(self.game_of(given.peer), uid)
        owner = with_session(self.run, zdo.owner) if zdo else None
        view = owner.znet_scene.find_instance(uid) if owner else None
        character = view.get_component(Character) if view else None
        if owner is None or character is None or character.seman.have_status_effect(effect):
            return
        if (self._given_by_owner.get((uid, effect)) or -math.inf) >= given.time - _GRACE_SECONDS:
            return
        message = (
            f"{given.mod} on {given.peer} gave {effect} to its own copy of {self.names.object(uid)}, where "
            f"it does nothing. The owner, {owner.name}, never got it. Pass AddStatusEffect the effect's "
            "hash, which it sends to the owner."
        )
        (self.fault if given.mod in owner.mods else self.note)(self.subject(uid), message, [given])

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
