"""Seeded runs of ordinary, unlucky play, in which no detector may find a fault.

    python -m benchmarks.false_alarms [--runs 500] [--seconds 90] [--jobs 2]

Each seed runs twice: unmodded, and with a correct mod that patches, writes and sends.
"""

import argparse
import contextlib
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from zdolab import StepFailed, World
from zdolab.events import HandlerFailed
from zdolab.game import EVERYBODY, Fireplace
from zdolab.mods import ConfigSync, Mod, postfix

CAMP, OUTPOST = (1000, 1000), (1400, 1000)
SETTINGS = {"position_interval": 0.25}  # walkers' writes are most of the cost, and no detector's concern
PLAYERS = ("astrid", "bjorn", "cecilie")
INVENTORY = {"Wood": 200, "MeadBaseTasty": 5}
FURNITURE = {
    "portal_wood": {"data": {"tag": "home"}},
    "wood_door": {},
    "sign": {},
    "piece_cartographytable": {},
    "piece_beehive": {"data": {"level": 2, "product": 1150}},
    "fermenter": {"data": {"Content": "MeadBaseTasty"}, "last_updated": -2390},
    "sapling_carrot": {"last_updated": -5000},
    "Boar": {},
}
"""One of each stands at the camp and at the outpost. What takes time is nearly done."""


class Hearthkeeper(Mod):
    """A correct mod: fires burn at the server's rate, and their owners count the visits of players."""

    def awake(self):
        self.rate = self.config.bind("Fires", "BurnRate", 1.0)
        ConfigSync(self, required=True).add_config_entry(self.rate)
        self.busiest = 0

    def on_world_start(self):
        self.game.routed_rpc.register("Hearthkeeper_Record", self.rpc_record, int)

    def rpc_record(self, sender, visits):
        self.busiest = max(self.busiest, visits)

    @postfix(Fireplace.get_time_since_last_update)
    def burn_at_rate(self, call):
        call.result *= self.rate.value

    @postfix(Fireplace.awake)
    def tend(self, call):
        fire = call.instance
        fire.nview.register("Hearthkeeper_Visit", partial(self.rpc_visit, fire))
        fire.invoke_repeating(lambda: fire.nview.invoke_rpc("Hearthkeeper_Visit"), 1, 3)

    def rpc_visit(self, fire, sender):
        if fire.nview.is_owner():
            visits = fire.zdo.get_int("visits") + 1
            fire.zdo.set_int("visits", visits)
            if visits % 10 == 0:
                self.game.routed_rpc.invoke_routed_rpc(EVERYBODY, "Hearthkeeper_Record", visits)


class Play:
    """Three players, a camp and an outpost, with objects near the edge of a player's reach."""

    def __init__(self, seed, modded, every_frame=False):
        self.world = world = World(seed=seed, settings=SETTINGS, every_frame=every_frame)
        self.seed, draw = seed, random.Random(seed)
        mods = [Hearthkeeper] if modded else []
        hosted = {"kind": "host", "at": CAMP, "inventory": INVENTORY} if seed % 5 == 0 else {}
        world.add_server(mods=[mod.using(config={"Fires.BurnRate": 0.5}) for mod in mods], **hosted)
        for name in PLAYERS:
            link = f"delay {draw.choice([20, 60, 150])}ms 15ms loss 5%"
            world.add_peer(name, mods=mods, at=self.near(CAMP, draw, 40), link=link, inventory=INVENTORY)
        self.fires, self.chests, self.done = [], [], Counter()
        for index, place in enumerate((CAMP, CAMP, CAMP, OUTPOST, OUTPOST)):
            at = self.near(place, draw, 70)
            self.fires.append(world.add_object(f"fire{index}", prefab="fire_pit", at=at, data={"fuel": 2}))
        for index, place in enumerate((CAMP, CAMP, OUTPOST)):
            at = self.near(place, draw, 70)
            chest = world.add_object(f"chest{index}", prefab="piece_chest_wood", at=at, items={"Wood": 50})
            self.chests.append(chest)
        self.furniture = {
            prefab: [
                world.add_object(f"{prefab}{index}", prefab=prefab, at=self.near(place, draw, 50), **fields)
                for index, place in enumerate((CAMP, OUTPOST))
            ]
            for prefab, fields in FURNITURE.items()
        }

    @staticmethod
    def near(place, draw, spread):
        return tuple(round(axis + draw.uniform(-spread, spread)) for axis in place)

    async def walk(self, peer, draw):
        await peer.walk(to=self.near(peer.position[::2], draw, 90), speed=draw.choice([7, 14]))

    async def teleport(self, peer, draw):
        await peer.teleport(to=self.near(draw.choice([CAMP, CAMP, OUTPOST]), draw, 60))

    async def refuel(self, peer, draw):
        await peer.add_fuel(self.pick(self.fires, peer, draw), count=draw.randint(1, 2))

    async def use_chest(self, peer, draw):
        chest = self.pick(self.chests, peer, draw)
        await peer.open(chest, timeout=2)
        for _ in range(draw.randint(1, 3)):
            await draw.choice([peer.put, peer.take])(chest, "Wood", draw.randint(1, 5))
            await self.world.wait(draw.uniform(0, 1.5))
        await peer.close()

    async def take_portal(self, peer, draw):
        await peer.enter_portal(self.pick(self.furniture["portal_wood"], peer, draw))

    async def write(self, peer, draw):
        board = self.pick(self.furniture[draw.choice(["sign", "portal_wood"])], peer, draw)
        await peer.write_text(draw.choice(["home", "home", "away"]), board)

    async def use(self, peer, draw):
        prefab = draw.choice(["wood_door", "piece_beehive", "fermenter"])
        await peer.interact(self.pick(self.furniture[prefab], peer, draw))

    async def share_map(self, peer, draw):
        await peer.add_pin(self.near(CAMP, draw, 500), peer.name)
        await peer.write_map(self.pick(self.furniture["piece_cartographytable"], peer, draw))

    async def hunt(self, peer, draw):
        await peer.hit(self.pick(self.furniture["Boar"], peer, draw), damage=6)

    async def rejoin(self, peer, draw):
        await peer.leave()

    async def crash(self, peer, draw):
        await peer.crash()

    @staticmethod
    def pick(objects, peer, draw):
        return draw.choice([each for each in objects if each.seen_by(peer).instance] or objects)

    async def live(self, peer, seconds):
        draw = random.Random(f"{self.seed} {peer.name}")
        moves = {self.walk: 5, self.teleport: 3, self.refuel: 5, self.use_chest: 6}
        moves |= {self.take_portal: 1, self.write: 2, self.use: 5, self.share_map: 1, self.hunt: 2}
        if peer.name in PLAYERS:
            moves |= {self.rejoin: 1, self.crash: 0.7}
        while self.world.now < seconds:
            with contextlib.suppress(StepFailed):
                if not peer.spawned:
                    await peer.join()
                move = draw.choices(list(moves), list(moves.values()))[0]
                await move(peer, draw)
                self.done[move.__name__] += 1
            await self.world.wait(draw.uniform(0.1, 2))

    def run(self, seconds):
        world = self.world
        players = [peer for peer in world.peers.values() if peer.machine.role != "dedicated"]

        async def script():
            await world.together(*(partial(self.live, peer, seconds) for peer in players))
            await world.settle()

        world.run(script)
        world.judge.finish()
        return world


def judge(seconds, modded, seed):
    """The run's faults and errors as text, the kinds of its notes, and the moves that were completed."""
    play, errors = Play(seed, modded), []
    play.world.trace.subscribe(errors.append, HandlerFailed)
    world = play.run(seconds)
    faults = [str(each) for each in world.findings if each.severity == "fault"]
    notes = [each.kind for each in world.findings if each.severity == "note"]
    return faults + [world.trace.describe(each) for each in errors], notes, play.done


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=500)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=90, help="simulated seconds of play in each run")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    seeds, total = range(options.first_seed, options.first_seed + options.runs), 0
    with ProcessPoolExecutor(options.jobs) as pool:
        for modded in (False, True):
            faults, notes, runs_with, moves = 0, Counter(), Counter(), Counter()
            results = pool.map(partial(judge, options.seconds, modded), seeds)
            for seed, (found, kinds, done) in zip(seeds, results, strict=True):
                for fault in found:
                    print(f"seed {seed}: {fault}", flush=True)
                faults += len(found)
                notes.update(kinds)
                runs_with.update(set(kinds))
                moves.update(done)
            total += faults
            print(f"{'With a correct mod' if modded else 'Unmodded'}: {len(seeds)} runs, {faults} faults")
            print("  moves:", ", ".join(f"{count} {move}" for move, count in sorted(moves.items())))
            for kind, count in sorted(notes.items()):
                print(f"  {kind}: {count} notes in {runs_with[kind]} runs", flush=True)
    return 1 if total else 0


if __name__ == "__main__":
    sys.exit(main())
