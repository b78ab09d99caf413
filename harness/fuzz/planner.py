"""Whole plans: new ones, and variations of those that reached something new."""

import dataclasses
import itertools
import random
from typing import Any

from harness.files import plain
from harness.fuzz.bounds import pick
from harness.fuzz.comparing import SHARES
from harness.fuzz.episodes import UNDONE_BY, Episodes, present
from harness.fuzz.moves import Lessons, Moves
from harness.fuzz.plans import (
    Move,
    Plan,
    count_steps,
    delayed,
    is_comparison,
    leaves,
    machines,
    rewrite,
    to_compare,
    together,
)
from harness.fuzz.survey import Survey, as_move
from harness.fuzz.trial import Outcome
from harness.run.stage import SERVER
from harness.scenario.fuzz_section import Options
from harness.world.roster import DEFAULT_LINK
from peers.game.basics.profiles import PROFILES
from peers.game.netcode.zdo_ownership import PASS_SECONDS
from peers.runtime.settings import Settings

CORPUS_MAX = 100
FEATURES_MAX = 20_000
_STEPS_PER_EPISODE_MAX = 15
# The share of runs that vary a kept plan, as the corpus fills. At first, new plans pay better.
_VARIED_AT_FIRST, _VARIED_AT_LAST = 0.1, 0.5
# Where a setting's whole range holds values that no machine has. Those with no values are never varied.
_LIKELY: dict[str, Options] = {
    "fps": [20, 30, 45, 60, 144],
    "terrain_build_seconds": [0, 0.1, 0.3],
    "asset_load_seconds": [0, 2, 5],
    "position_interval": [0.1, 0.5],
    "simulation_distance": [],
    "player_cap": [],
    "offline": [],
}


class Planner:
    """What it draws depends only on the random stream and on the outcomes that it has been told."""

    def __init__(self, survey: Survey, state: dict[str, Any] | None = None) -> None:
        state = state or {}
        self.survey = survey
        self.lessons = Lessons(**state.get("lessons", {}))
        self.corpus: list[dict[str, Any]] = state.get("corpus", [])
        self.features: dict[str, int] = state.get("features", {})
        """How many runs have had each."""

    def state(self) -> dict[str, Any]:
        return {"lessons": vars(self.lessons), "corpus": self.corpus, "features": self.features}

    def learn(self, plan: Plan, outcome: Outcome) -> None:
        self.lessons.learn(plan["steps"], outcome)
        new = [each for each in outcome.features if each not in self.features]
        for each in outcome.features:
            if each in self.features or len(self.features) < FEATURES_MAX:
                self.features[each] = self.features.get(each, 0) + 1
        if new and all(each.gap for each in outcome.symptoms) and not outcome.stopped:
            timeline = {"timings": outcome.timings, "moments": outcome.moments, "pass": outcome.pass_time}
            pliable = plan | {"steps": rewrite(plan["steps"], as_move)}
            self.corpus.append({"plan": pliable, "new": new[:8], **plain(timeline)})
            if len(self.corpus) > CORPUS_MAX:
                self.corpus.remove(min(self.corpus, key=self._rarity))

    def _rarity(self, kept: dict[str, Any]) -> float:
        return sum(1 / self.features.get(each, FEATURES_MAX) for each in kept["new"])

    def draw(self, draw: random.Random, first: bool = False) -> Plan:
        """A plan's first phase. `healed` makes a whole scenario of it."""
        moves = Moves(self.survey, self.lessons, draw)
        varied = _VARIED_AT_FIRST + (_VARIED_AT_LAST - _VARIED_AT_FIRST) * len(self.corpus) / CORPUS_MAX
        if first and self.survey.story:
            plan = self.survey.cast | {"steps": self.survey.story}
        elif self.corpus and moves.chance(varied):
            plan = self._vary(moves.weighted((kept, self._rarity(kept)) for kept in self.corpus), moves)
        else:
            plan = self._invent(moves)
        tidy: Plan = plain(plan | {"steps": rewrite(plan["steps"], lambda step: step)})
        return tidy

    def draw_comparison(self, draw: random.Random, first: bool = False) -> Plan:
        survey, moves = self.survey, Moves(self.survey, self.lessons, draw)
        steps = survey.story if first and survey.story else Episodes(moves, survey.cast).story()
        kinds = () if first else draw.choice(SHARES)
        return to_compare(plain(survey.cast | {"seed": draw.randrange(10**6), "steps": steps}), *kinds)

    def healed(self, plan: Plan) -> Plan:
        """The plan with its second phase: mend the network, bring everyone back, and demand calm."""
        if is_comparison(plan):
            return plan
        done = list(leaves(plan["steps"]))
        verbs = {step["do"] for step in done}
        healing: list[Move] = [
            {"peer": SERVER, "do": end} for begin, end in UNDONE_BY.items() if begin in verbs
        ]
        relinked = {step["peer"] for step in done if step["do"] == "set_link"}
        for name, fields in plan["peers"].items():
            if relinked & {name, SERVER}:
                healing.append({"peer": name, "do": "set_link", "link": fields.get("link", DEFAULT_LINK)})
        healing.append({"peer": SERVER, "do": "join", "optional": True})
        healing.append(together(*({"peer": name, "do": "join", "optional": True} for name in plan["peers"])))
        labels = {None, *(plan.get("objects") or ()), *(step.get("label") for step in done)}
        invariants = [each for each in self.survey.invariants if each.get("object") in labels]
        steps = [*plan["steps"], *healing, {"do": "settle"}, *invariants]
        return plan | {"steps": rewrite(steps, lambda step: step)}

    def _invent(self, moves: Moves) -> Plan:
        survey, draw = self.survey, moves.draw
        cast = self._recast(moves)
        episodes = Episodes(moves, cast)
        if survey.story and moves.chance(0.5):
            steps = list(survey.story)
            for _ in range(draw.randint(1, 2)):
                at = draw.randint(_after_the_joins(steps), len(steps))
                steps[at:at] = episodes.next()
            return cast | {"steps": steps}
        steps = present([episodes.do("join", SERVER), episodes.everyone_joins(), episodes.do("settle")])
        for _ in range(draw.randint((survey.bounds.episodes + 1) // 2, survey.bounds.episodes)):
            steps += episodes.next()
        if moves.chance(0.5):  # copies can be compared only where several peers are
            steps += present(episodes.gather(*survey.players[:8]))[:1]
        return cast | {"steps": steps}

    def _recast(self, moves: Moves) -> Plan:
        """The cast with another seed, and with other values for what the author or the sources leave open."""
        survey, draw, vary = self.survey, moves.draw, self.survey.bounds.vary
        cast: Plan = plain(survey.cast) | {"seed": draw.randrange(10**6)}
        if "game" in vary:
            cast["game"] = draw.choice(list(PROFILES))
        for name, fields in machines(cast).items():
            if "links" in vary and name != SERVER and moves.chance(0.6):
                fields["link"] = moves.link()
            if "positions" in vary and name in survey.players and moves.chance(0.5):
                fields["at"] = moves.place(draw.choice(survey.sites))
            if "mods" in vary and moves.chance(0.2):
                fields.pop("mods", None)
            pinned = (cast.get("settings") or {}) | (fields.get("settings") or {})
            if settings := self._settings(moves, pinned):
                fields["settings"] = (fields.get("settings") or {}) | settings
        return cast

    def _settings(self, moves: Moves, pinned: dict[str, Any]) -> dict[str, Any]:
        bounds, draw = self.survey.bounds, moves.draw
        drawn = {name: pick(options, draw) for name, options in bounds.settings.items()}
        for field in dataclasses.fields(Settings) if "settings" in bounds.vary else ():
            about = field.metadata
            if field.name in pinned or field.name in drawn or not moves.chance(0.15):
                continue
            if field.name in _LIKELY:
                drawn |= {field.name: pick(_LIKELY[field.name], draw)} if _LIKELY[field.name] else {}
            elif "order_of" in about:
                drawn[field.name] = draw.sample(about["order_of"], len(about["order_of"]))
            elif "choices" in about:
                drawn[field.name] = draw.choice(about["choices"])
            elif "range" in about:
                least, most = map(int if field.type is int else float, about["range"])
                drawn[field.name] = pick({"min": least, "max": most}, draw)
        return drawn

    def _vary(self, kept: dict[str, Any], moves: Moves) -> Plan:
        """Runs repeat exactly up to a change, so the parent's timeline says where to aim one."""
        plan: Plan = plain(kept["plan"])
        steps, draw = plan["steps"], moves.draw
        episodes = Episodes(moves, plan)
        way = moves.weighted((("moment", 5), ("pass", 2), ("insert", 2), ("splice", 1), ("recast", 1)))
        if way == "moment" and kept["moments"]:
            aims = draw.sample(kept["moments"], min(3, len(kept["moments"])))
            for moment in sorted(aims, reverse=True):  # the latest first, which moves no earlier one
                _act_at(moment, steps, kept["timings"], episodes)
        elif way == "pass" and kept["pass"] is not None:
            _arrive_at_pass(steps, kept["timings"], kept["pass"], draw)
        elif way == "splice":
            other = draw.choice(self.corpus)["plan"]["steps"]
            tail = other[draw.randint(0, len(other)) :]
            steps[draw.randint(len(steps) // 2, len(steps)) :] = [] if self.survey.story else tail
        elif way == "recast":
            plan = self._recast(moves) | {"steps": steps}
        else:
            at = draw.randint(_after_the_joins(steps), len(steps))
            steps[at:at] = episodes.next()
        most = self.survey.bounds.episodes * _STEPS_PER_EPISODE_MAX + len(plan["peers"])
        return (
            plan
            if count_steps(plan) <= most + count_steps({"steps": self.survey.story})
            else self._invent(moves)
        )


def _after_the_joins(steps: list[Move]) -> int:
    """The index of the first step at which the players have spawned."""
    joining = itertools.takewhile(lambda step: all(each["do"] == "join" for each in leaves([step])), steps)
    return sum(1 for _ in joining)


def _act_at(moment: list[Any], steps: list[Move], timings: list[list[float]], episodes: Episodes) -> None:
    """Add a move that comes within a round trip of something that happened."""
    time, _, peer, label = moment
    survey, draw = episodes.survey, episodes.draw
    episodes.site = next((site for site in survey.sites if site.label == label), episodes.site)
    actor = episodes.actor()
    time -= draw.uniform(-0.3, 1) * episodes.round_trip(actor, peer or SERVER)
    index = next((i for i, (_, ended) in enumerate(timings[: len(steps)]) if time < ended), None)
    way = episodes.moves.weighted((("act", 4), ("trouble", 1), ("exit", 0.5)))
    if way == "act" or actor == SERVER:
        move: Move | None = episodes.actions(actor, 2)
    else:
        move = episodes.trouble(actor, draw.choice((1, 3))) if way == "trouble" else episodes.exit(actor)
    if index is not None and index >= _after_the_joins(steps) - (way != "act") and move:
        start = timings[index - 1][1] if index else 0.0
        steps[index] = together(steps[index], delayed(move, max(0.0, time - start)))


def _arrive_at_pass(
    steps: list[Move], timings: list[list[float]], a_pass: float, draw: random.Random
) -> None:
    """Put off one journey, so that it ends just before or just after an ownership pass."""
    journeys = [
        index
        for index, step in enumerate(steps[: len(timings)])
        if any(leaf["do"] in ("teleport", "walk", "join") for leaf in leaves([step]))
    ]
    if journeys:
        index = draw.choice(journeys)
        wait = (a_pass + draw.uniform(-0.25, 0.25) - timings[index][1]) % PASS_SECONDS
        steps[index] = delayed(steps[index], round(wait, 2))
