"""Vaka: a fire that nobody was near pays only so much for it."""

import math
from weakref import WeakSet

from zdolab.game import Call, Fireplace, FuelBilled
from zdolab.mods import Dependency, Detector, Entry, Longhouse, Mod, on, postfix


class AbsenceCap(Detector):
    """No absence costs a fire more than the cap, whoever ends up billing it."""

    kind = "absence-cap"

    @on(FuelBilled)
    def check(self, entry: Entry) -> None:
        bill, games = entry.event, self.games
        # Someone without the mod is held to the most lenient cap that anyone has set.
        holders = [entry.peer] if "vaka" in games[entry.peer].mods else games
        mods = [games[name].mods["vaka"] for name in holders if "vaka" in games[name].mods]
        if not bill.first or not mods or any(mod.cap() is None for mod in mods):
            return
        cap = max(mod.cap() for mod in mods)
        if bill.fuel > cap + 0.01:
            fire = self.names.object(bill.uid)
            why = (
                "" if holders is not games else f" {entry.peer} lacks Vaka, and only the owner's copy counts."
            )
            self.fault(
                fire,
                f"{entry.peer} billed {fire} {bill.fuel:.2f} fuel for an absence of {bill.seconds:.0f} s, "
                f"over the cap of {cap:g}.{why} Require the mod on every player.",
                [entry],
            )


class LiveBurning(Detector):
    """A fire whose instance stayed alive is charged in full, for sleep and skipped time too."""

    kind = "live-burning"

    @on(FuelBilled)
    def check(self, entry: Entry) -> None:
        bill = entry.event
        zdo = self.games[entry.peer].zdo_man.get_zdo(bill.uid)
        fire = zdo.instance.get_component(Fireplace) if zdo and zdo.instance else None
        if bill.first or not zdo or not fire:
            return
        # The bill is announced before it is written, so the record still has the fuel that was there.
        due = min(bill.seconds / fire.sec_per_fuel, zdo.get_float("fuel"))
        if bill.fuel < due - 0.01:
            name = self.names.object(bill.uid)
            self.fault(
                name,
                f"{entry.peer} had {name} loaded for all of {bill.seconds:.0f} s, and billed "
                f"{bill.fuel:.2f} fuel of {due:.2f}. Only an instance's first bill is an absence.",
                [entry],
            )


class Vaka(Mod):
    """Caps the first bill of each fireplace instance, on the machine that owns it."""

    name = "Vaka"
    guid = "ezomic.valheim.vaka"
    version = "1.0.1"
    dependencies = (Dependency(Longhouse.guid, hard=False),)
    invariants = (AbsenceCap, LiveBurning)

    def awake(self) -> None:
        bind = self.config.bind
        self.enabled = bind("Vaka", "Enabled", True, "Limit what a fire loses while nobody is there.")
        self.max_fuel = bind("Vaka", "MaxFuelPerAbsence", 1.0, "The most fuel that one absence costs.")
        self.verbose = bind("Diagnostics", "Verbose", False, "Log each catch-up.")
        self._billed: WeakSet[Fireplace] = WeakSet()
        Longhouse.register(self, local=[self.verbose])

    def cap(self) -> float | None:
        """The most fuel that an absence costs, or None for no limit."""
        if not self.enabled.value or math.isnan(self.max_fuel.value):
            return None
        return max(0.0, self.max_fuel.value)

    def is_absence(self, fire: Fireplace, seconds: float) -> bool:
        first = fire not in self._billed
        self._billed.add(fire)
        return first

    @postfix(Fireplace.get_time_since_last_update)
    def limit_absence(self, call: Call) -> None:
        fire, away = call.instance, call.result
        if not self.is_absence(fire, away) or (cap := self.cap()) is None:
            return
        call.result = min(away, cap * fire.sec_per_fuel)
        if self.verbose.value and away > 0 and fire.is_burning() and not fire.infinite_fuel:
            worth, charged = away / fire.sec_per_fuel, call.result / fire.sec_per_fuel
            self.log.info(
                f"{fire.nview.prefab.name}: away {away:.0f} s, worth {worth:.2f}, charged {charged:.2f}"
            )


class VakaFirstCut(Vaka):
    """An unreleased first cut, which took any gap over 6 s for an absence."""

    variant = "first-cut"

    def is_absence(self, fire: Fireplace, seconds: float) -> bool:
        return seconds > 6
