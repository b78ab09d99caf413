"""What every mod has to get through: starting, joining, config sync, a rejoin and a restart."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from harness.autotest.casting import ADMIN, GUEST
from harness.autotest.openings import at_low_frame_rate
from harness.files import plain
from harness.fuzz.ledger import Ledger
from harness.fuzz.moves import other_values
from harness.fuzz.plans import Move, Plan
from harness.fuzz.trial import STEP_FAILED, UNSETTLED, Outcome, try_plan
from harness.run.events import Settled
from harness.run.stage import SERVER
from harness.world.world import World
from peers.frameworks import Mod

_SETTLE: Move = {"do": "settle"}
# With the mod on one side only, messages that nobody hears and copies that differ are to be expected.
_FAULTS_OF_A_MIXED_CAST = ("handler-exception", "join-failure", "admin-rights")
# The game sends these to the server, which has to refuse a guest.
_CHEATS = ("devcommands", "setkey defeated_eikthyr")
_SETTINGS_NAMED_MAX = 3


class Check(NamedTuple):
    name: str
    ok: bool
    remark: str = ""


def _check(name: str, outcome: Outcome, remark: str = "") -> Check:
    """A gap fails no check, since it is not the mod's."""
    gaps = [f"cut short by a gap, {each.gap}" for each in outcome.symptoms[:1] if each.gap]
    ok = all(each.gap for each in outcome.symptoms)
    return Check(name, ok, ", ".join(filter(None, [remark, *gaps, outcome.refusal])))


def _by(peer: str, *verbs: str) -> list[Move]:
    return [{"peer": peer, "do": verb} for verb in verbs]


class Checks:
    """Whatever fails goes into the ledger, to be shrunk like any other failure."""

    def __init__(self, ledger: Ledger, mods: Sequence[type[Mod]]) -> None:
        self._ledger, self._mods, self._survey = ledger, mods, ledger.survey
        self.playable = False
        """Whether players get into the world, without which there is nothing more to try."""

    def __iter__(self) -> Iterator[Check]:
        cast, joins = self._survey.cast, [*_by(ADMIN, "join"), *_by(GUEST, "join"), _SETTLE]
        for name, steps in (("start-up", [{"do": "wait", "seconds": 1}]), ("join", joins)):
            outcome = self._run(cast | {"steps": steps})
            yield _check(name, outcome)
            if outcome.stopped:
                return
        self.playable, cast = True, at_low_frame_rate(cast)
        yield self._mixed("a player without the mod", lambda plan: plan["peers"][GUEST])
        yield self._mixed("a server without the mod", lambda plan: plan["server"])
        yield self._config_sync()
        rejoin = [*_by(GUEST, "leave"), _SETTLE, *_by(GUEST, "join"), _SETTLE]
        yield _check("rejoin", self._run(cast | {"steps": joins + rejoin}))
        restart = [*_by(SERVER, "restart", "join"), _SETTLE, *joins]
        yield _check("server restart", self._run(cast | {"steps": joins + restart}))

    def _run(
        self, plan: Plan, observer: Callable[[World], object] = lambda world: None, kinds: Sequence[str] = ()
    ) -> Outcome:
        outcome = try_plan(plan, self._mods, self._survey.bounds.patience, observer=observer)
        symptoms = [each for each in outcome.symptoms if not kinds or each.kind in kinds]
        # A step that a fault kept from ending is no second failure.
        outcome.symptoms = [
            each for each in symptoms if each.kind not in (STEP_FAILED, UNSETTLED)
        ] or symptoms
        new = self._ledger.note(plan, outcome)
        outcome.symptoms = [found.symptom for found in new]  # what an earlier check showed is not this one's
        return outcome

    def _bare_cast(self) -> Plan:
        plan: Plan = plain(at_low_frame_rate(self._survey.cast))
        plan.pop("objects", None)
        plan["peers"] = {GUEST: {key: plan["peers"][GUEST][key] for key in ("mods", "at", "link")}}
        return plan

    def _mixed(self, name: str, lacking: Callable[[Plan], dict[str, Any]]) -> Check:
        plan = self._bare_cast()
        del lacking(plan)["mods"]
        worlds: list[World] = []
        steps = [{"peer": GUEST, "do": "join", "expect": "any"}, {"do": "wait", "seconds": 8}]
        steps += [{"peer": GUEST, "do": "console", "line": line, "optional": True} for line in _CHEATS]
        steps.append({"do": "wait", "seconds": 2})
        outcome = self._run(plan | {"steps": steps}, worlds.append, _FAULTS_OF_A_MIXED_CAST)
        guest = worlds[0].peers.get(GUEST)
        status = guest.status if guest else "None"
        return _check(name, outcome, "joins" if status == "Connected" else f"ends as {status}")

    def _config_sync(self) -> Check:
        """The server gets another value for each setting. Those that the player then has were sent."""
        changed = {
            mod.id: {
                key: values[-1]
                for key, entry in self._survey.settings.get(mod.id, {}).items()
                if (values := other_values(entry))
            }
            for mod in self._mods
        }
        keys = [(mod, key) for mod, values in changed.items() for key in values]
        if not keys:
            return Check("config sync", True, "no setting to try")
        plan, followed = self._bare_cast(), list[str]()
        plan["server"]["mods"] = [
            {"mod": name, "config": changed[mod.id]}
            for name, mod in zip(plan["server"]["mods"], self._mods, strict=True)
        ]

        def look(world: World) -> None:
            def text(peer: str, mod: str, key: str) -> str | None:
                loaded = world.games[peer].mods.get(mod)
                return loaded.config.entries[key].text if loaded and key in loaded.config.entries else None

            if world[GUEST].in_world:
                followed.extend(
                    key
                    for mod, key in keys
                    if text(GUEST, mod, key) == text(SERVER, mod, key) != self._survey.settings[mod][key].text
                )

        def watch(world: World) -> None:
            world.trace.subscribe(lambda entry: look(world), Settled)

        leave = {"peer": GUEST, "do": "leave", "optional": True}
        steps = [{"peer": GUEST, "do": "join", "expect": "any"}, _SETTLE, leave, _SETTLE]
        outcome = self._run(plan | {"steps": steps}, watch)
        own = [key for _, key in keys if key not in followed]
        named = f", not {', '.join(own)}" if followed and 0 < len(own) <= _SETTINGS_NAMED_MAX else ""
        remark = f"{len(followed)} of {len(keys)} settings follow the server{named}"
        return _check("config sync", outcome, remark)
