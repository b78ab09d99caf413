import pytest

from zdolab.game import Portals
from zdolab.mods import Mod, prefix

PAIR = """
home: {prefab: portal_wood, at: [1010, 1000], data: {tag: mine}}
mine: {prefab: portal_wood, at: [3000, 1000], data: {tag: mine}}
farm: {prefab: portal_wood, at: [5000, 1000], data: {tag: farm}}
"""


def test_a_player_comes_out_in_front_of_the_portal_with_the_same_tag(play):
    result = play(
        PAIR,
        """
        - {do: expect, object: home, leads_to: mine, seen_by: bjorn}
        - {do: expect, object: farm, leads_to: null}
        - {do: expect, object: mine, record: false, seen_by: bjorn}
        - {peer: bjorn, do: enter_portal, object: home}
        """,
    )
    assert result.failures == []
    assert result.world.peers["bjorn"].position == (3000, 1, 1001)


def test_a_wrong_far_end_fails_the_expectation(play):
    (failure,) = play(PAIR, "[{do: expect, object: home, leads_to: farm}]").failures
    assert "mine" in failure


def test_a_new_tag_from_a_guest_relinks_both_ends_and_outlasts_a_restart(play):
    links = """
        - {do: expect, object: home, leads_to: farm}
        - {do: expect, object: farm, leads_to: home}
        - {do: expect, object: mine, leads_to: null}
        """
    steps = f"""
        - {{peer: bjorn, do: write_text, object: home, text: farm}}
        - {{do: wait, seconds: 6}}
        - {{do: expect, object: home, owner: astrid}}{links}
        - {{peer: server, do: restart}}{links}"""
    assert play(PAIR, steps).failures == []


def test_the_server_takes_a_portal_whose_owner_does_not_answer(play):
    steps = """
        - {peer: astrid, do: write_text, object: home, text: new}
        - {do: wait, seconds: 6}
        - {peer: bjorn, do: teleport, to: [3000, 1000]}
        - {do: settle}
        - {peer: bjorn, do: write_text, object: mine, text: new}
        - {peer: astrid, do: freeze, seconds: 15}
        - {do: expect, object: home, leads_to: mine, eventually: 11}
        """
    assert play(PAIR, steps).failures == []


def test_removing_one_end_unlinks_the_other(play):
    steps = """
        - {peer: bjorn, do: remove, object: home}
        - {do: expect, object: mine, leads_to: null, eventually: 6}
        """
    assert play(PAIR, steps).failures == []


@pytest.mark.parametrize(("prefab", "x"), [("portal_wood", 1010), ("portal_stone", 3000)])
def test_metal_passes_only_a_stone_portal(play, prefab, x):
    objects = PAIR.replace("portal_wood", prefab, 1)
    result = play(objects, "[{peer: bjorn, do: enter_portal, object: home}]", {"Copper": 1})
    assert result.world.peers["bjorn"].position.x == x


def test_a_tag_is_cut_to_ten_letters(play):
    steps = """
        - {peer: bjorn, do: write_text, object: home, text: abcdefghijkl}
        - {do: expect, object: home, key: tag, equals: abcdefghij, eventually: 2}
        """
    assert play(PAIR, steps).failures == []


def test_a_mod_can_stop_the_pairing(play):
    class Unpaired(Mod):
        @prefix(Portals.connect_portals)
        def skip(self, call):
            return False

    assert play(PAIR, "[{do: expect, object: home, leads_to: null}]", mods=[Unpaired]).failures == []


@pytest.mark.parametrize("verb", ["walk", "teleport"])
def test_a_player_who_moves_has_closed_the_box_for_a_tag(play, verb):
    ask, answer = "{peer: bjorn, do: interact, object: home}", "{peer: bjorn, do: write_text, text: farm}"
    assert play(PAIR, f"[{ask}, {answer}]").failures == []
    (failure,) = play(PAIR, f"[{ask}, {{peer: bjorn, do: {verb}, to: [1005, 1000]}}, {answer}]").failures
    assert "no text box open" in failure
