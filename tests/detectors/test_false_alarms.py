"""A few seeds of benchmarks/false_alarms.py."""

import pytest

from benchmarks.false_alarms import Play, judge

both_ways = pytest.mark.parametrize("modded", [False, True], ids=["unmodded", "modded"])


@both_ways
def test_ordinary_play_gives_notes_and_no_fault(modded):
    results = [judge(70, modded, seed) for seed in range(3)]
    assert [fault for faults, _, _ in results for fault in faults] == []
    assert {"dropped-message", "unsimulated"} <= {kind for _, notes, _ in results for kind in notes}
    moves = {move for _, _, done in results for move in done}
    basic = {"walk", "teleport", "refuel", "use_chest", "rejoin", "crash"}
    assert moves == basic | {"take_portal", "write", "use", "share_map", "hunt"}


@pytest.mark.parametrize(("seed", "modded"), [(1, False), (0, True)])
def test_both_modes_give_one_digest_and_the_same_findings(seed, modded):
    lazy, eager = (Play(seed, modded, every_frame).run(40) for every_frame in (False, True))
    assert lazy.digest == eager.digest
    assert lazy.findings == eager.findings
