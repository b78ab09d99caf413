"""What a test under the `zdolab_sweep` marker is given."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from harness.errors import BadInput
from harness.fuzz.axes import Combination
from harness.fuzz.plans import Plan
from harness.fuzz.workers import ModSource, mod_classes
from harness.run.stage import SERVER
from harness.scenario import RunResult, Scenario, run_scenario
from harness.world.peer import Peer
from harness.world.world import World


class SweepCase:
    """One combination. `case["link"]` is an axis's value."""

    def __init__(self, combination: Combination, plan: Plan | None, mods: Iterable[ModSource] = ()) -> None:
        self.combination = combination
        self._plan = plan
        self._mods = list(mods)

    def __repr__(self) -> str:
        return str(self.combination)

    def __getitem__(self, axis: str) -> Any:
        return self.combination.values[axis]

    async def join(self, *peers: Peer) -> None:
        """Join these peers one after another, in the combination's `join_order`."""
        for peer in sorted(peers, key=lambda peer: self.combination.rank(peer.name)):
            await peer.join()

    def run(self) -> RunResult:
        """Run the marker's scenario in this combination."""
        if self._plan is None:
            raise BadInput('there is no scenario to run; name one: zdolab_sweep("fire.yaml")')
        return run_scenario(Scenario(self._plan), mods=mod_classes(self._mods))

    def shape(self, world: World) -> None:
        """Have the combination override what a test passes to this world's methods."""
        values, edit = self.combination.values, self.combination.edit
        fixed = {key: values[key] for key in ("seed", "game") if key in values}

        def override(name: str, change: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
            method = getattr(world, name)
            signature = inspect.signature(method)
            setattr(
                world, name, lambda *args, **named: method(**change(signature.bind(*args, **named).arguments))
            )

        override("configure", lambda given: given | fixed)
        override("add_server", lambda given: edit(SERVER, given))
        override("add_peer", lambda given: edit(given["name"], given))
        world.configure()
