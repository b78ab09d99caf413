import pytest

LINKS = {"clean": "delay 20ms", "lossy": "delay 120ms 30ms loss 10%"}


@pytest.fixture(params=[(link, seed) for link in LINKS for seed in (1, 2, 3)], ids="{0[0]}-{0[1]}".format)
def link(request, world):
    """Runs a test on a clean link and a bad one, over several seeds."""
    name, seed = request.param
    world.configure(seed=seed)
    return LINKS[name]
