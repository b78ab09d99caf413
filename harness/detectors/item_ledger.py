"""item-ledger: items appeared or vanished outside any recipe, source or sink."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from harness.detectors.item_flows import ItemFlows
from harness.detectors.item_stations import GAME
from harness.detectors.looking import with_session
from harness.detectors.steps import Steps
from peers.game import ZDOID, Container, Game, ItemsChanged, Station, WorldLoaded
from peers.game.detector import Detector, on
from peers.game.events import RpcInvoked
from peers.game.items.item_data import difference
from peers.runtime.events import PatchActed
from peers.runtime.trace import Entry

_IN_FLIGHT_SECONDS = 3.0


class _Part(NamedTuple):
    """One share of an item's imbalance."""

    amount: int
    mod: str
    story: str
    entries: list[Entry]
    may_be_meant: bool = False


class ModRecipe(NamedTuple):
    """A mod makes an item, or uses it up, on purpose."""

    mod: str
    item: str
    makes: bool


class ItemLedger(Detector):
    kind = "item-ledger"

    def start(self) -> None:
        self._flows = ItemFlows(self.run)
        self._meant: set[ModRecipe] = set()
        self._seen: set[ModRecipe] = set()
        self._steps = self.run.shared(Steps)

    @on(ItemsChanged)
    def note_taken(self, entry: Entry) -> None:
        """A mod may keep what a player offers to an object. A station or a chest must then hold it."""
        offer = self._steps.behind(entry) if entry.mod and entry.event.amount < 0 else None
        if offer is None or (offer.verb, offer.arguments.get("item")) != ("use_item", entry.event.item):
            return
        scene, label = self.games[entry.peer].znet_scene, offer.arguments.get("object")
        views = (scene.find_instance(ZDOID(*uid)) for uid, name in self.names.labels.items() if name == label)
        if any(view and not (view.prefab.has(Station) or view.prefab.has(Container)) for view in views):
            self._meant.add(ModRecipe(entry.mod, entry.event.item, False))

    def recipes(self) -> list[ModRecipe]:
        """What mods made and used up in this run. If a player was alone in it, they meant to."""
        return sorted(self._seen)

    def learn(self, recipes: Iterable[ModRecipe]) -> None:
        """Take these for meant from now on. A race for a container is still a fault."""
        self._meant.update(ModRecipe(*each) for each in recipes)

    def settled(self) -> None:
        flows = self._flows
        flows.end_turn()
        moving = self._items_on_their_way()
        parts: dict[str, list[_Part]] = defaultdict(list)
        self._check_books(parts, moving)
        for item in dict.fromkeys([*flows.accounts, *flows.intake.fed, *flows.intake.adjusted]):
            if item not in moving:
                parts[item] += self._close_accounts(item)
        while flows.intake.overdrawn:
            item, amount, write = flows.intake.overdrawn.pop(0)
            message = (
                f"{write.mod} on {write.peer} left {self.names.object(write.event.uid)} with -{amount} "
                f"{item}, which players must pay off. Keep a level within its bounds, whoever asks."
            )
            self.fault(item, message, [write])
        flows.open_calls = {
            key: call for key, call in flows.open_calls.items() if moving or self._connected(call)
        }
        for item, shares in parts.items():
            self._judge(item, shares)

    finish = settled

    def _connected(self, call: Entry) -> bool:
        ends = call.event.sender, call.event.target
        return all(with_session(self.run, session) for session in ends if session)

    def _drift(self, uid: ZDOID, server: Game | None) -> dict[str, int]:
        """What the server's record holds beyond the sum of all changes to it."""
        book, zdo = self._flows.books[uid], server.zdo_man.get_zdo(uid) if server else None
        return difference(book.holder.items_in(zdo) if zdo else {}, book.expected)

    def _items_on_their_way(self) -> set[str]:
        """The items that cannot be judged yet."""
        flows, server, recently = self._flows, self.game_of("server"), self.now - _IN_FLIGHT_SECONDS
        calling = {call.mod for call in flows.open_calls.values() if self._connected(call)}
        moving = {
            item
            for item, accounts in flows.accounts.items()
            for mod, account in accounts.items()
            if account.amount and (mod in calling or account.entries[-1].time > recently)
        }
        moving.update(
            item
            for item, feeders in flows.intake.fed.items()
            for (mod, _), account in feeders.items()
            if mod and (mod in calling or account.entries[-1].time > recently)
        )
        for uid, write in flows.written.items():
            if (drift := self._drift(uid, server)) and (
                not server or write.time > recently or _unsent(write, self.game_of(write.peer), server)
            ):
                moving.update(drift)
        return moving

    def _check_books(self, parts: dict[str, list[_Part]], moving: set[str]) -> None:
        flows, server = self._flows, self.game_of("server")
        for uid, write in list(flows.written.items()):
            book, drift, name = flows.books[uid], self._drift(uid, server), self.names.object(uid)
            unsafe = book.unsafe if book.unsafe and write.time - book.unsafe.time < 60 else None
            for item in [item for item in drift if item not in moving]:
                book.expected[item] += drift[item]
                if unsafe:
                    story = (
                        f"{unsafe.mod} on {unsafe.peer} changed {name} while another peer was its owner, and "
                        "one save replaced another. Change it only as its owner, and ask for ownership "
                        "instead of taking it."
                    )
                    parts[item].append(_Part(drift[item], unsafe.mod, story, [unsafe, write]))
                else:
                    story = f"a change to {name} did not reach the server, or was overwritten in a handoff."
                    parts[item].append(_Part(drift[item], GAME, story, [write]))
            if moving.isdisjoint(drift):
                del flows.written[uid]

    def _close_accounts(self, item: str) -> list[_Part]:
        accounts = self._flows.accounts.pop(item, {})
        unpaid = self._flows.intake.settle(item, accounts)
        cut_off = {call.mod: call for call in self._flows.open_calls.values() if not self._connected(call)}
        parts = []
        for (mod, _), fed in unpaid.items():
            amount, entries = fed.amount, fed.entries
            peers = " and ".join(dict.fromkeys(entry.peer for entry in entries if entry.mod == mod))
            station = self.names.object(entries[-1].event.uid)
            story = f"{mod} on {peers} fed {station} more than it took from any inventory or saved ZDO."
            parts.append(_Part(amount, mod, story, entries, may_be_meant=True))
        for mod, account in accounts.items():
            if not account.amount:
                continue
            peers = " and ".join(dict.fromkeys(entry.peer for entry in account.entries if entry.mod == mod))
            if mod in cut_off:
                story = f"a peer left while {mod}'s {cut_off[mod].event.method} was on its way."
                parts.append(_Part(account.amount, GAME, story, [*account.entries, cut_off[mod]]))
            elif mod:
                story = _mods_story(mod, peers, account.amount, account.entries)
                parts.append(_Part(account.amount, mod, story, account.entries, may_be_meant=True))
            else:
                parts.append(_Part(account.amount, GAME, _games_story(account.entries[-1]), account.entries))
        return parts

    def _judge(self, item: str, parts: list[_Part]) -> None:
        recipes = [
            ModRecipe(part.mod, item, part.amount > 0) if part.may_be_meant else None for part in parts
        ]
        self._seen.update(each for each in recipes if each)
        parts = [part for part, recipe in zip(parts, recipes, strict=True) if recipe not in self._meant]
        total, by_mods = sum(part.amount for part in parts), sum(part.amount for part in parts if part.mod)
        if not total:
            return
        is_fault = total * by_mods > 0
        amount = min(abs(total), abs(by_mods)) if is_fault else abs(total)
        main = max(
            (part for part in parts if bool(part.mod) == is_fault), key=lambda part: part.amount * total
        )
        message = f"{amount} {item} {'came from nothing' if total > 0 else 'vanished'}: {main.story}"
        if main.may_be_meant:
            allow = f"findings: {{allow: [{{kind: {self.kind}, subject: {item}}}]}}"
            message += f" If that is meant, say so: `{allow}`."
        (self.fault if is_fault else self.games_own)(item, message, main.entries)


def _unsent(write: Entry, writer: Game | None, server: Game) -> bool:
    """Whether the writer has a revision that the server has yet to see."""
    theirs, ours = (game.zdo_man.get_zdo(write.event.uid) if game else None for game in (writer, server))
    return bool(theirs and ours and theirs.data_revision > ours.data_revision)


def _games_story(last: Entry) -> str:
    if isinstance(last.event, WorldLoaded):
        return "the world went back to its last save, and the players' inventories did not."
    return "a call to an owner was lost or turned down, or a stale copy of a container was used."


def _mods_story(mod: str, peers: str, amount: int, entries: list[Entry]) -> str:
    if patch := next((each for each in entries if isinstance(each.event, PatchActed)), None):
        what = "took what was used" if amount > 0 else "delivered what was made or taken"
        return f"{mod} on {patch.peer} changed {patch.event[0]}, and then nothing {what}."
    if amount > 0:
        return f"{mod} on {peers} gave out or used up more than it took from any inventory or saved ZDO."
    story = f"{mod} on {peers} took more than it delivered anywhere."
    if any(isinstance(each.event, RpcInvoked) for each in entries):
        story += " Count what is already on its way, and give back what is turned down."
    return story
