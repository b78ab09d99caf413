"""Hypothesis strategies. Hypothesis is imported only when one is asked for."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from harness.errors import BadInput
from harness.fuzz.failures import as_scenario
from harness.fuzz.planner import Planner
from harness.fuzz.survey import Survey
from harness.fuzz.workers import ModSource, mod_classes
from harness.scenario import Scenario

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def _strategies() -> Any:
    try:
        from hypothesis import strategies
    except ImportError:
        raise BadInput('strategies need Hypothesis: pip install "path/to/zdolab[hypothesis]"') from None
    return strategies


def plans(
    scenario: Scenario | str | os.PathLike[str], *, mods: Iterable[ModSource] = ()
) -> "SearchStrategy[Scenario]":
    """The fuzzer's plans for a scenario's cast, each a whole scenario that ends by healing and settling."""
    planner = Planner(Survey(as_scenario(scenario), mod_classes(mods)))
    randoms: SearchStrategy[Any] = _strategies().randoms(use_true_random=False)
    return randoms.map(lambda draw: Scenario(planner.healed(planner.draw(draw))))


def links(*, delay_ms_max: int = 300, loss_percent_max: int = 10) -> "SearchStrategy[str]":
    """Links in tc-netem's words, with jitter, loss and bursts. They shrink towards `delay 0ms`."""
    if not (0 <= delay_ms_max <= 60_000 and 0 <= loss_percent_max <= 50):
        raise BadInput("delay_ms_max must be from 0 to 60000, and loss_percent_max from 0 to 50")

    def words(delay: int, jitter_tenths: int, loss: int, in_bursts: bool, duplicate: int) -> str:
        jitter = delay * jitter_tenths // 10
        # Bursts average four datagrams, and begin often enough to lose that share in all.
        losing = f"gemodel {25 * loss / (100 - loss):.2f}% 25%" if in_bursts else f"{loss}%"
        extras = [f"{jitter}ms"] * bool(jitter) + [f"loss {losing}"] * bool(loss)
        return " ".join([f"delay {delay}ms", *extras, *[f"duplicate {duplicate}%"] * bool(duplicate)])

    st = _strategies()
    amounts = st.integers(0, delay_ms_max), st.integers(0, 5), st.integers(0, loss_percent_max)
    drawn: SearchStrategy[str] = st.builds(words, *amounts, st.booleans(), st.sampled_from([0, 0, 2]))
    return drawn
