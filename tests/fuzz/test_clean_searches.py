"""A few of the searches in benchmarks/clean_searches.py."""

import pytest

from benchmarks.clean_searches import ROOT, compare_with, fuzz_unmodded

ROLL_CALL = """
from zdolab.game import Player
from zdolab.mods import Mod, postfix

class RollCall(Mod):
    @postfix(Player.on_spawned)
    def sign(self, call):
        keys, name = self.game.zone_system, call.instance.get_player_name()
        keys.set_global_key(f"{name}_{len(keys.get_global_keys())}_{self.game.role}")
"""


@pytest.mark.parametrize("seed", range(5))
def test_the_game_alone_has_no_fault(seed):
    assert fuzz_unmodded(seed, 3) == (3, [])


@pytest.mark.parametrize("mod", ["fire-modded-owner", "f03-former-owner-answers-fixed"])
def test_a_correct_model_depends_on_no_arrangement(mod):
    assert compare_with(mod, 2) == (2, [])


def test_nor_does_a_correct_csharp_mod(dotnet):
    assert compare_with(ROOT / "examples" / "tip_jar" / "fixed", 2) == (2, [])


def test_a_mod_that_depends_on_every_arrangement_is_caught(tmp_path):
    (tmp_path / "roll.py").write_text(ROLL_CALL, encoding="utf-8")

    _, [failure] = compare_with(tmp_path / "roll.py", 1)

    assert failure.startswith("depends-on-")
