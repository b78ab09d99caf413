"""Every bound member works from C#, and none that was released has gone."""

import gc
import types
import warnings
from contextlib import suppress
from pathlib import Path

import pytest

import zdolab
from harness.dotnet.declarations import declarations
from harness.dotnet.wire import CSharpError
from peers.game import Game
from peers.runtime.trace import OwnError

HOME = (1000, 1000)


@pytest.fixture(scope="module")
def members(dotnet, mods_folder):
    with warnings.catch_warnings(action="ignore"):
        return zdolab.load_mod(mods_folder / "Members")


def test_every_released_member_can_still_be_named(world, members):
    rows = world.add_server(mods=[members]).mod(members).call("Nameable.List", True)
    today = {name: set(listed) for name, *listed in rows}
    pinned = Path(__file__).with_name("released_members.txt").read_text(encoding="utf-8").splitlines()[1:]
    released = {name: listed for name, *listed in map(str.split, pinned)}
    assert sorted(released.keys() - today.keys()) == []
    gone = [
        f"{name}.{each}"
        for name, listed in released.items()
        for each in listed
        # A method that now takes the game's Humanoid still takes a Player.
        if today[name].isdisjoint((each, each.replace("(Player", "(Humanoid")))
    ]
    assert not gone, "\n".join(gone)


def specimens(roots, kinds):
    """An object of each bound class that this process can reach, without passing into another's."""
    found, seen, queue = {}, set(map(id, roots)), roots
    for each in queue:
        if isinstance(each, kinds):
            found.setdefault(type(each), each)
        for other in gc.get_referents(each):
            is_code = isinstance(other, type | types.ModuleType | types.FunctionType | types.GeneratorType)
            if (
                id(other) not in seen
                and not is_code
                and type(other).__name__ not in ("Trace", "Kernel", "Endpoint")
            ):
                seen.add(id(other))
                if not isinstance(other, Game):
                    queue.append(other)
    return list(found.values())


class Sweep:
    """A host with a guest, beside an object of each kind. It starts afresh when a call has spoilt that."""

    def __init__(self, mod):
        self.mod = mod
        self.host = None

    def start(self):
        self.world = world = zdolab.World(detectors=False)
        self.host = host = world.add_server("host", mods=["jotunn", self.mod], at=HOME)
        guest = world.add_peer("guest", at=HOME)

        async def gather():
            await guest.join()
            await world.settle()
            await host.act(self.furnish)

        world.run(gather)

    def furnish(self, game):
        have, made = set(), []
        for prefab in list(game.prefabs.values()):
            parts = {part.component for part in prefab.parts}
            if prefab.name != "Player" and not have >= parts:
                have |= parts
                made += game.znet_scene.instantiate(prefab.name, game.player.position).get_components()
        game.player.inventory.add_item("Wood", 5)
        kinds = tuple(kind for each in declarations().classes for kind in each.python)
        for specimen in specimens([game.player, game, *made], kinds):
            with suppress(CSharpError):  # a face of an abstract class can be made only by hand
                self.host.mod(self.mod).call("Sweep.Add", specimen)
        self.sizes = self.measure(game)

    def measure(self, game):
        return (
            game.leaving,
            game.player,
            len(game.znet.peers),
            len(game.zdo_man.peers),
            game.znet.have_stopped,
        )

    def call_by_hand(self):
        self.start()
        self.host.mod(self.mod).call("Sweep.CallByHand")
        self.host = None

    def call(self, number):
        if self.host is None:
            self.start()
        game = self.host.game
        instances = set(game.znet_scene.instances)
        try:
            problem = self.host.mod(self.mod).call("Sweep.Call", number)
        except OwnError as error:
            self.host = None
            return str(error)
        if (
            not game.in_world
            or self.measure(game) != self.sizes
            or instances - game.znet_scene.instances.keys()
        ):
            self.host = None
        return problem


def sweep(mod, monkeypatch, numbers):
    """What went wrong with each of these functions, by its member's name."""
    table, called, problems = declarations(), set(), {}
    functions = list(table.functions)

    def watched(number):
        return lambda *arguments: called.add(number) or functions[number](*arguments)

    monkeypatch.setattr(table, "functions", [watched(number) for number in range(len(functions))])
    run = Sweep(mod)
    run.call_by_hand()
    members = [member for owner in table.classes for member in owner.members]
    internal = [each for each in members if "internal" in each.signature.modifiers]
    done = called & {number for each in internal for number in (each.number, each.setter_number)}
    for number in numbers:
        if number in done:
            continue
        if problem := run.call(number) or (number not in called and "was not called"):
            problems[table.titles[number]] = problem
    return problems


def test_every_bound_member_is_called_from_csharp(members, monkeypatch):
    problems = sweep(members, monkeypatch, range(len(declarations().functions)))
    assert not problems, "\n".join(f"{name}: {problem}" for name, problem in problems.items())


@pytest.mark.parametrize(
    ("broken", "says"), [(lambda zdo: zdo.gone(), "AttributeError"), (repr, "FormatException")]
)
def test_the_sweep_finds_a_broken_binding(members, monkeypatch, broken, says):
    table = declarations()
    number = table.titles.index("ZDO.GetPrefab()")
    monkeypatch.setattr(
        table, "functions", [*table.functions[:number], broken, *table.functions[number + 1 :]]
    )
    assert says in sweep(members, monkeypatch, [number])["ZDO.GetPrefab()"]
