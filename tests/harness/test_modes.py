import pytest

from harness.shipped import shipped_scenarios
from zdolab import run_scenario


@pytest.mark.parametrize("name", shipped_scenarios())
def test_the_event_driven_and_every_frame_modes_agree(name):
    lazy, eager = (run_scenario(name, every_frame=mode).world for mode in (False, True))
    for ours, reference in zip(lazy.trace, eager.trace, strict=False):
        assert ours == reference
    assert lazy.digest == eager.digest
