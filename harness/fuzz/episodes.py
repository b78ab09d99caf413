"""Episodes: a few moves that together put strain on ownership."""

import functools
import math
from collections.abc import Callable, Iterable

from harness.fuzz.controls import TYPED
from harness.fuzz.moves import Moves
from harness.fuzz.plans import Move, Plan, delayed, in_order, machines, together
from harness.fuzz.survey import Point, Survey, flat
from harness.run.stage import SERVER
from harness.scenario.sweep_section import coordinates
from netem import parse_link
from peers.game.basics.zones import ZONE_SIZE

Steps = list[Move | None]
"""None stands for a move that is switched off."""

EXITS = ("leave", "crash", "kick", "restart")
UNDONE_BY = {"hold": "release", "partition": "repair"}
_TROUBLES = ("freeze", "hold", "partition", "set_link")
# Episodes stage these themselves. Every other verb that a peer does is an action.
_STAGING = (
    *EXITS, *UNDONE_BY, *UNDONE_BY.values(), "join",
    "freeze", "save", "crash_while_saving", "set_listed", "set_link", "set_config", "walk", "teleport",
)  # fmt: skip
# Once an object is gone, the rest of a plan has nothing to work on.
_MOSTLY_OFF = {"remove": 0.8}
_SHARES = {"a mod's": 5, "for these objects": 4, "other": 1.5}
_OWNERSHIP_METRES = 96
_FAR_METRES = 500
_NEAR_METRES = 48


def present(steps: Iterable[Move | None]) -> list[Move]:
    return [step for step in steps if step]


@functools.lru_cache(maxsize=1)
def _actions_of(survey: Survey) -> dict[str, str]:
    """The verbs that suit a cast, each with its sort."""

    def sort_of(verb: str) -> str:
        keys = (f"{verb}.{name}" for name in survey.verbs[verb].parameters)
        if "." in verb or verb in (*TYPED, "call") or (verb == "interact" and survey.scripts):
            return "a mod's"
        return "for these objects" if any(key in survey.fitting for key in keys) else "other"

    return {
        name: sort_of(name)
        for name, verb in survey.verbs.items()
        if verb.needs_peer and name not in _STAGING and survey.allows(name) and survey.suits(name)
    }


@functools.lru_cache(maxsize=64)
def _mean_delay_us(link: str) -> float:
    return parse_link(link).mean_delay_us


class Episodes:
    """Draws the episodes of one plan, with a rough idea of where everyone is by then."""

    def __init__(self, moves: Moves, cast: Plan) -> None:
        self.moves, self.survey, self.draw = moves, moves.survey, moves.draw
        self.cast, survey = cast, moves.survey
        self.site = self.draw.choice(self.survey.sites)
        fields = machines(cast)
        self.where = {name: flat(fields[name].get("at") or (0, 0)) for name in self.survey.players}
        self._ready: dict[str, tuple[str, str | None]] = {}
        self._actions = _actions_of(survey)
        self._choices: dict[str, dict[str, list[tuple[str, float]]]] = {}
        travel = ("teleport", "walk")
        # How often each comes, and the verbs of which it needs one.
        usual: list[tuple[Callable[[], Steps], float, Iterable[str]]] = [
            (self.visit, 2, [*self._actions, "walk"]),
            (self.race, 4, self._actions),
            (self.handoff, 3, [*travel, *EXITS]),
            (self.arrival, 3, ["teleport", "leave"]),
            (self.absence, 3, travel),
            (self.border, 1, ["walk"]),
            (self.outage, 2, _TROUBLES),
            (self.rejoin, 1.5, EXITS),
            (self.reload, 0.7, EXITS),
            (self.edit_config, 1, ["set_config"]),
            (self.skip_time, 1.5, ["skiptime"]),
            (self.anything, 1, ["wait"]),
        ]
        possible = [(each, odds) for each, odds, verbs in usual if any(map(survey.allows, verbs))]
        # Each plan does without some kinds of move, so that a noisy one cannot hide the others.
        share_off = self.draw.choice((0.3, 0.6, 0.8))
        self._episodes = [each for each in possible if not moves.chance(share_off)] or possible
        allowed = filter(survey.allows, survey.verbs)
        self._off = [
            verb
            for verb in allowed
            if moves.chance(0.1 if "." in verb else _MOSTLY_OFF.get(verb, share_off / 2))
        ]

    def next(self) -> list[Move]:
        if self.moves.chance(0.3):
            self.site = self.draw.choice(self.survey.sites)
        return present(self.moves.weighted(self._episodes)())

    # What episodes are made of

    def do(self, verb: str, peer: str | None = None, /, **given: object) -> Move | None:
        return self.moves.step(verb, peer, self.site, **given)

    def one_of(self, *verbs: str) -> str:
        allowed = [verb for verb in verbs if self.survey.allows(verb)]
        return self.draw.choice([verb for verb in allowed if verb not in self._off] or allowed or verbs)

    def someone(self, but: str | None = None) -> str:
        return self.draw.choice([name for name in self.survey.players if name != but] or self.survey.players)

    def actor(self, but: str | None = None) -> str:
        """A player, more likely one who has a mod."""
        players = [name for name in self.survey.players if name != but] or self.survey.players
        return self.moves.weighted((name, 3 if self.survey.mods_of[name] else 1) for name in players)

    def action(self, peer: str) -> Move | None:
        """Something that a player does at the site."""
        if (by_sort := self._choices.get(peer)) is None:
            by_sort = self._choices[peer] = {}
            for verb, sort in self._actions.items():
                if peer in self.moves.able(verb):
                    odds = self.moves.lessons.odds(verb) ** 0.5 * (0.01 if verb in self._off else 1)
                    by_sort.setdefault(sort, []).append((verb, odds))
        for _ in range(3 if by_sort else 0):
            sort = self.moves.weighted((sort, _SHARES[sort]) for sort in by_sort)
            if step := self.do(self.moves.weighted(by_sort[sort]), peer):
                return self._prepared(step)
        return None

    def _prepared(self, step: Move) -> Move:
        """The step, after the one that it has been found to need, unless that was just done."""
        peer, needed = step["peer"], self.moves.lessons.needs.get(step["do"])
        before, self._ready[peer] = self._ready.get(peer), (needed or step["do"], step.get("object"))
        if needed is None or before == self._ready[peer]:
            return step
        first = self.do(needed, peer, **{name: step[name] for name in ("object",) if name in step})
        return in_order(*present([first, step]))

    def actions(self, peer: str, most: int = 3, gap: float = 0) -> Move:
        steps = present(self.action(peer) for _ in range(self.draw.randint(1, most)))
        return in_order(*steps[:1], *(delayed(step, gap) for step in steps[1:]))

    def barrage(self, peer: str, start: float, seconds: float) -> Move:
        """Actions spread over a stretch of time, so that one lands in whatever window opens in it."""
        count = self.draw.randint(2, 6)
        steps = present(self.action(peer) for _ in range(count))
        steps = steps[:1] * len(steps) if self.moves.chance(0.5) else steps
        gaps = [start + self.draw.uniform(0, seconds / count)] + [seconds / count] * count
        return in_order(*(delayed(step, round(gap, 2)) for step, gap in zip(steps, gaps, strict=False)))

    def pacing(self, peer: str) -> Move:
        """To and fro over the same ground."""
        x, z = self.site.point
        ends = [(x + self.draw.choice((6, 12)), z), (x, z)]
        self._ready.pop(peer, None)
        laps = range(2 * self.draw.randint(1, 3))
        return in_order(
            *present(self.do("walk", peer, to=coordinates(ends[lap % 2]), speed=7) for lap in laps)
        )

    def busy(self, peer: str) -> Move:
        return self.pacing(peer) if self.moves.chance(0.5) else self.barrage(peer, 0, 6)

    def round_trip(self, *peers: str) -> float:
        """Roughly the seconds that news takes from one of these peers to another, by way of the server."""
        links = [machines(self.cast)[peer].get("link", "delay 20ms") for peer in peers if peer != SERVER]
        return 0.1 + sum(_mean_delay_us(str(link)) for link in links) / 1e6

    def travel(self, peer: str, point: Point, label: str | None = None) -> Move | None:
        metres, self.where[peer] = math.dist(self.where[peer], point), point
        self._ready.pop(peer, None)
        verb = self.one_of("teleport", *["walk"] * (metres < 150))
        if verb == "walk":
            return self.do(verb, peer, to=label or coordinates(point), speed=10 if metres > 30 else 5)
        return self.do(verb, peer, to=label or coordinates(point))

    def is_near(self, peer: str) -> bool:
        return math.dist(self.where[peer], self.site.point) < _NEAR_METRES

    def come(self, peer: str) -> Move | None:
        return None if self.is_near(peer) else self.travel(peer, self.site.point, self.site.label)

    def gather(self, *peers: str) -> Steps:
        """Bring peers to the site, and give them time to load it."""
        coming = present(self.come(peer) for peer in dict.fromkeys(peers))
        return [together(*coming), self.do("settle")] if coming else []

    def go_away(self, peer: str) -> Move | None:
        x, z = self.site.point
        return self.travel(peer, (x + self.draw.choice((_FAR_METRES, -_FAR_METRES)), z))

    def line(self) -> tuple[Point, Point]:
        """Points on both sides of where a player leaves the site's zone, stops owning it, or unloads it."""
        axis, sign = self.draw.randrange(2), self.draw.choice((1, -1))
        along = sign * self.site.point[axis]
        own_zone = round(along / ZONE_SIZE)
        last_owning = math.floor((along + _OWNERSHIP_METRES) / ZONE_SIZE)
        edge = (self.draw.choice((last_owning, last_owning, own_zone + 2, own_zone)) + 0.5) * ZONE_SIZE
        margin = self.draw.choice((1, 3, 8))

        def point(metres: float) -> Point:
            return (sign * metres, self.site.point[1]) if axis == 0 else (self.site.point[0], sign * metres)

        return point(edge - margin), point(edge + margin)

    def pause(self) -> Move | None:
        return self.do("wait", seconds=self.draw.choice((0.2, 0.5, 1, 2, 3, 5)))

    def exit(self, peer: str) -> Move | None:
        verb = self.one_of(*(verb for verb in EXITS if verb != "kick" or peer != SERVER))
        if verb == "restart" and "mods" in self.survey.bounds.vary:
            lists = [fields.get("mods") or [] for fields in machines(self.survey.cast).values()]
            return self.do(verb, peer, mods=self.draw.choice([[], *lists]))
        return self.do(verb, peer)

    def everyone_joins(self) -> Move:
        order = self.draw.sample(self.survey.clients, len(self.survey.clients))
        gap = self.draw.choice((0.5, 0, 2.5)) / (1 + len(order) // 5)
        joins = present(self.do("join", name) for name in order)
        return together(*(delayed(step, gap * index) for index, step in enumerate(joins)))

    def trouble(self, peer: str, seconds: float) -> Move:
        """Cut a peer off for a while, in one way or another."""
        verb = self.one_of(*_TROUBLES)
        if verb == "freeze":
            return in_order(*present([self.do(verb, peer, seconds=seconds)]))
        if verb == "set_link":
            link = machines(self.cast)[peer].get("link", "delay 20ms")
            begin = self.do(verb, peer, link=self.moves.link(bad=True))
            end = {"peer": peer, "do": verb, "link": link}
        else:
            begin, end = self.do(verb, peer), {"peer": peer, "do": UNDONE_BY[verb]}
        return in_order(begin, delayed(end, seconds)) if begin else in_order()

    def story(self) -> list[Move]:
        """A few actions, mostly one player's, for a comparison."""
        actor, steps = self.actor(), []
        for _ in range(self.draw.randint(2, 5)):
            if self.moves.chance(0.3):
                self.site = self.draw.choice(self.survey.sites)
            peer = self.someone() if self.moves.chance(0.15) else actor
            steps += [self.come(peer), self.action(peer)]
        return present(steps)

    # The episodes

    def visit(self) -> Steps:
        peer = self.actor()
        steps = self.gather(peer)
        doing = (
            self.pacing(peer) if self.moves.chance(0.3) else self.actions(peer, 4, self.draw.choice((0, 0.5)))
        )
        return [*steps, doing, self.pause()]

    def race(self) -> Steps:
        """Two peers act within one round trip."""
        first = self.actor()
        pair = self.draw.sample([first, self.someone(but=first)], 2)
        steps = self.gather(*pair)
        for _ in range(self.draw.randint(1, 3)):
            steps.append(self.actions(pair[0], 1) if self.moves.chance(0.5) else None)
            lag = round(self.draw.uniform(0, self.round_trip(*pair)), 2)
            steps += [
                together(self.actions(pair[0], 2), delayed(self.actions(pair[1], 2), lag)),
                self.pause(),
            ]
            pair = self.draw.sample(pair, 2)
        return steps

    def handoff(self) -> Steps:
        """One peer keeps acting while another, who may be the owner, goes."""
        stayer = self.actor()
        goer = self.someone(but=stayer)
        steps = [*self.gather(goer), *self.gather(stayer), self.actions(goer, 1)]
        if goer != SERVER and self.moves.chance(0.3):
            return [
                *steps,
                together(*present([self.exit(goer), self.barrage(stayer, 0, 3)])),
                self.do("join", goer),
            ]
        going = self.go_away(goer) if self.moves.chance(0.6) else self.travel(goer, self.line()[1])
        return [*steps, together(*present([going, self.barrage(stayer, 2, 4.5)]))]

    def arrival(self) -> Steps:
        """A peer acts while the place is still loading, and another may be busy there already."""
        peer = self.actor()
        resident = self.actor(but=peer)
        steps = self.gather(resident) if resident != peer and self.moves.chance(0.5) else []
        busy = self.busy(resident) if resident != peer and self.is_near(resident) else None
        if self.is_near(peer) and peer != SERVER and self.moves.chance(0.5):
            steps += [self.actions(peer), self.do("leave", peer)]
            arriving: Steps = [in_order(*present([self.do("join", peer), self.barrage(peer, 0, 3)]))]
        else:
            if self.is_near(peer):
                unloading = self.do("wait", seconds=self.draw.choice((3, 14)))
                steps += [self.actions(peer), self.go_away(peer), unloading]
            self.where[peer] = self.site.point
            there = self.site.label or coordinates(self.site.point)
            arriving = [self.do("teleport", peer, to=there), self.barrage(peer, 2, 5)]
        lead = round(self.draw.uniform(0, 4), 1) if busy else 0
        return [*steps, together(*present([busy, *(delayed(each, lead) for each in present(arriving))]))]

    def absence(self) -> Steps:
        """Those at the site go away, time passes or another peer acts there, and someone comes back."""
        first = self.someone()
        stayer = self.actor(but=first) if self.moves.chance(0.4) else None
        steps = self.gather(first)
        near = [name for name in self.survey.players if self.is_near(name)]
        steps.append(together(*present(self.go_away(name) for name in near if name != stayer)))
        if stayer:
            steps += [*(self.gather(stayer) or [self.do("settle")]), self.actions(stayer, 4)]
        if not stayer or self.moves.chance(0.3):
            steps.append(self.do("skiptime"))
        # An owner without the mod is the classic hazard of a mixed cast.
        anyone = self.moves.weighted(
            (name, 1 if self.survey.mods_of[name] else 2) for name in self.survey.players
        )
        return [*steps, self.pause(), *self.gather(first if stayer else anyone)]

    def border(self) -> Steps:
        """A peer goes to and fro over a line that matters to the site."""
        peer, (inside, outside) = self.someone(), self.line()
        steps = [self.travel(peer, inside), self.pause()]
        for point in (outside, inside, outside)[: self.draw.randint(1, 3)]:
            self.where[peer] = point
            crossing = [self.do("walk", peer, to=coordinates(point)), self.barrage(self.actor(), 0, 4)]
            steps += [together(*present(crossing[: self.draw.randint(1, 2)])), self.pause()]
        return steps

    def outage(self) -> Steps:
        """Peers go on acting while one of them, or the server, is cut off."""
        victim = self.draw.choice([*self.survey.players, SERVER])
        seconds = self.draw.choice((0.5, 1, 2, 3, 5, 5, 10, 35))
        actors = list(dict.fromkeys([self.actor(), self.someone()]))
        steps = self.gather(*actors)
        return [*steps, together(self.trouble(victim, seconds), *map(self.busy, actors))]

    def rejoin(self) -> Steps:
        if not self.survey.clients:
            return self.reload()
        peer = self.draw.choice(self.survey.clients)
        steps = [self.action(peer), self.exit(peer), self.pause()]
        if self.moves.chance(0.1) and (ban := self.do("set_listed", peer, on="banned", listed=True)):
            steps += [ban, self.do("join", peer), ban | {"listed": False}]
        if self.moves.chance(0.3):  # give up part way in, or meet trouble there
            upset = self.exit(peer) if self.moves.chance(0.5) else self.trouble(peer, 2)
            late = [delayed(upset, round(self.draw.uniform(0, 1.5), 2))] if upset else []
            steps.append(together(*present([self.do("join", peer), *late])))
        return [*steps, self.do("join", peer), self.action(peer)]

    def reload(self) -> Steps:
        """The server closes its world and opens it again, perhaps with another setting."""
        edit = self.do("set_config", SERVER) if self.moves.chance(0.6) else None
        ending = self.do("crash_while_saving", SERVER) if self.moves.chance(0.1) else self.exit(SERVER)
        if ending is None:
            return [edit]
        saving = self.do("save", SERVER) if ending["do"].startswith("crash") else None
        back = [self.do("join", SERVER), self.do("settle"), self.everyone_joins()]
        return [edit, saving, self.pause(), ending, *back]

    def edit_config(self) -> Steps:
        modded = [name for name, mods in self.survey.mods_of.items() if mods]
        return [self.do("set_config", self.draw.choice(modded)), self.pause()] if modded else []

    def skip_time(self) -> Steps:
        """The clock jumps while someone is at the site, and then everyone there acts at once."""
        steps = [*self.gather(self.actor()), self.do("skiptime"), self.do("wait", seconds=2.5)]
        near = [name for name in self.survey.players if self.is_near(name)]
        return [*steps, together(*present(self.action(name) for name in near[:4]))]

    def anything(self) -> Steps:
        """Any verb by anyone, for what no episode thought of."""
        staged = (*UNDONE_BY, *EXITS, "crash_while_saving", "set_listed", "walk", "teleport")
        verbs = [verb for verb in self.survey.verbs if verb not in staged and self.survey.suits(verb)]
        verbs = [verb for verb in verbs if self.survey.allows(verb) and verb not in self._off] or ["wait"]
        chosen = [self.draw.choice(verbs) for _ in range(3)]
        return [self.do(verb, self.draw.choice(self.moves.able(verb) or [SERVER])) for verb in chosen]
