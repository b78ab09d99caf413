from pathlib import Path

import zdolab

HERE = Path(__file__).parent


def both_collect(form):
    return zdolab.run_scenario(HERE / "both-collect.yaml", mods=[zdolab.load_mod(HERE / form)])


def test_the_buggy_form_pays_both_players():
    result = both_collect("buggy")

    assert result.verdict == "failed"
    assert [peer.inventory["Coins"] for peer in result.world.clients] == [20, 20]


def test_the_fixed_form_pays_one():
    result = both_collect("fixed")

    assert (result.failures, result.verdict) == ([], "passed")
