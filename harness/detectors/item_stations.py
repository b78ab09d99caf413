"""What stations took in, and at whose asking, for the item ledger."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.detectors.recent import Recent
from peers.game import ZDOID, ItemsFed, Piece, Station
from peers.game.detector import Observed
from peers.game.events import RpcDropped, RpcHandled, ZdoCreated, ZdoWritten
from peers.game.items.recipes import cost_of
from peers.runtime.trace import Entry

GAME = ""
_EVIDENCE_MAX = 6
# These name an amount and no item: the game itself has nobody pay for them.
_LEVEL_CALLS = ("RPC_SetFuelAmount", "RPC_AddFuelAmount")
_SLOT_KEY = re.compile(r"(item|slot)\d+")


@dataclass
class Account:
    amount: int = 0
    """Above 0 for items that came from nothing."""
    entries: list[Entry] = field(default_factory=list)

    def add(self, amount: int, entries: list[Entry]) -> None:
        self.amount += amount
        self.entries = [*self.entries, *entries][-_EVIDENCE_MAX:] if self.amount else []


class Feeder(NamedTuple):
    mod: str
    by_call: bool
    """Whether it asked the owner, or else fed the station itself."""


class Intake:
    def __init__(self, run: Observed) -> None:
        self.fed: dict[str, dict[Feeder, Account]] = defaultdict(lambda: defaultdict(Account))
        """By item. Someone has to have paid for each."""
        self.adjusted: dict[str, Counter[str]] = defaultdict(Counter)
        """Levels that mods set and pieces that they placed, by item and mod. They explain losses."""
        self.handed_over: dict[str, Counter[str]] = defaultdict(Counter)
        """What mods took and offered to stations, by item and mod. The game answers for it from there."""
        self.overdrawn: list[tuple[str, int, Entry]] = []
        """Mods' writes that left a station with less than nothing: the item, and how many below."""
        self.open_calls: set[tuple[int, int]] = set()
        self._run = run
        self._paid_ahead: Counter[str] = Counter()
        self._calls: Recent[tuple[int, int], Entry] = Recent()
        self._handling: Recent[int, Entry] = Recent()
        self._fuel: dict[ZDOID, float] = {}
        run.trace.subscribe(self._took_in, ItemsFed)

    def follow_mods(self) -> None:
        self._run.trace.subscribe(self._call_ended, RpcHandled, RpcDropped)
        self._run.trace.subscribe(self._written, ZdoWritten)
        self._run.trace.subscribe(self._created, ZdoCreated)

    def note_call(self, entry: Entry) -> None:
        """A mod has called an object, which may be a station."""
        self._calls[entry.event[:2]] = entry
        self.open_calls.add(entry.event[:2])

    def _call_ended(self, entry: Entry) -> None:
        self.open_calls.discard(entry.event[:2])
        if call := self._calls.get(entry.event[:2]):
            self._handling[entry.number] = call

    def _took_in(self, entry: Entry) -> None:
        _, item, amount = entry.event
        call = self._handling.get(entry.cause)
        if entry.mod:
            self.adjusted[item][entry.mod] -= amount  # its write has just been counted there
        if call and call.event.method in _LEVEL_CALLS:
            self.adjusted[item][call.mod] += amount
        elif call and entry.mod in (GAME, call.mod):
            self.fed[item][Feeder(call.mod, True)].add(amount, [call, entry])
        else:
            self.fed[item][Feeder(entry.mod, not entry.mod)].add(amount, [entry])

    def _written(self, entry: Entry) -> None:
        uid, key, value, *_ = entry.event
        if key == "fuel" and isinstance(value, float) and math.isfinite(value):
            before, self._fuel[uid] = self._fuel.get(uid, 0.0), value
            if entry.mod and (item := self._fuel_item(entry)):
                self.adjusted[item][entry.mod] += round(max(0.0, value) - max(0.0, before))
                if value <= -1 < before:
                    self.overdrawn.append((item, round(-value), entry))
        elif entry.mod and value and isinstance(value, str) and _SLOT_KEY.fullmatch(key):
            self.adjusted[value][entry.mod] += 1

    def _created(self, entry: Entry) -> None:
        game = self._run.game(entry.peer) if entry.mod else None
        prefab = game.znet_scene.get_prefab(entry.event.prefab) if game else None
        for part in prefab.parts if prefab else ():
            if issubclass(part.component, Piece):
                own = part.fields.get("requirements")
                costs = (
                    part.fields.get("resources", part.component.resources) if own is None else cost_of(own)
                )
                for item, amount in costs.items():
                    self.adjusted[item][entry.mod] += amount

    def _fuel_item(self, entry: Entry) -> str:
        game = self._run.game(entry.peer)
        zdo = game.zdo_man.get_zdo(entry.event.uid) if game else None
        prefab = game.znet_scene.prefabs.get(zdo.prefab) if game and zdo else None
        return str(prefab.field(Station, "fuel_item")) if prefab and prefab.has(Station) else ""

    def settle(self, item: str, accounts: dict[str, Account]) -> dict[Feeder, Account]:
        """Set what stations took in against the losses in `accounts`. Gives what nobody paid for."""
        fed, adjusted = self.fed.pop(item, {}), self.adjusted.pop(item, Counter())
        # First, or what the game has copied elsewhere would be set against it, and the mod left to pay.
        for mod, amount in self.handed_over.pop(item, Counter()).items():
            if (own := fed.get(Feeder(mod, True))) and GAME in accounts:
                paid, evidence = max(0, min(own.amount, amount)), accounts[GAME].entries or own.entries
                own.amount -= paid
                accounts[GAME] = Account(accounts[GAME].amount + paid, evidence)
        # A call's item has passed to the game, as a player's would. Any other comes from the feeder's own.
        pairs = [(feeder, GAME if feeder.by_call else feeder.mod) for feeder in sorted(fed)]
        for feeder, payer in [*pairs, *((feeder, payer) for feeder in sorted(fed) for payer in accounts)]:
            if payer in accounts:
                paid = max(0, min(fed[feeder].amount, -accounts[payer].amount))
                fed[feeder].amount -= paid
                accounts[payer].amount += paid
        for mod, change in adjusted.items():
            for payer in [each for each in (mod, GAME) if each in accounts]:
                if change * accounts[payer].amount < 0:
                    explained = min(change, -accounts[payer].amount, key=abs)
                    accounts[payer].amount += explained
                    change -= explained
        unpaid = {feeder: account for feeder, account in fed.items() if feeder.mod}
        for account in unpaid.values():
            paid = min(account.amount, self._paid_ahead[item])
            account.amount -= paid
            self._paid_ahead[item] -= paid
        if self.open_calls:  # what is missing now may yet arrive
            self._paid_ahead[item] += sum(max(0, -each.amount) for each in accounts.values())
        return {feeder: account for feeder, account in unpaid.items() if account.amount}
