import json
import time

import pytest

import zdolab
from harness.dotnet import CoverageWarning, coverage_report
from zdolab.events import GapReached

HOME = (1000, 1000)


@pytest.fixture
def gappy(mods_folder):
    with pytest.warns(CoverageWarning, match=r"(?s)Kite.Land.*Kite.Fly.*Player.Yodel.*Thread.Start"):
        return zdolab.load_mod(mods_folder / "Gappy")


def test_the_report_names_every_gap(mods_folder):
    report = coverage_report(mods_folder / "Gappy")
    assert report.plugins == ("test.gappy@1.0.0",)
    assert report.names("transpiler") == ["Kite.Land"]
    assert report.names("unemulated") == ["Kite.Start", "Kite.Fly"]
    assert report.names("missing") == ["Player.Yodel", "Kite.Colour.Red"]
    assert report.names("invented") == ["WearNTear.m_maxHealth"]
    assert sorted(report.names("inert")) == ["Hud.instance", "TMP_Text.fontSize"]
    assert report.names("patch") == ["Player.OnSpawned"]
    risks = {item.name: (item.detail, item.place) for item in report.items if item.kind == "risk"}
    assert risks == {"Thread.Start": ("threads", "Gappy.cs:15")}
    assert json.loads(json.dumps(report.to_json()))["complete"] is False


def test_a_mod_with_no_gap_gives_no_warning(mods_folder, recwarn):
    assert coverage_report(mods_folder / "Probes").complete
    zdolab.load_mods(mods_folder / "Probes")
    assert not recwarn.list


@pytest.mark.zdolab(detectors=False)
async def test_a_gap_matters_only_where_it_is_reached(world, gappy):
    world.add_server()
    astrid, bjorn = (world.add_peer(name, mods=[gappy], at=HOME) for name in ("astrid", "bjorn"))

    def reached():
        gaps = world.trace.of(GapReached)
        return [(each.peer, each.event.source) for each in gaps if each.event.name == "Player.Yodel"]

    await astrid.join()
    assert not reached()
    await bjorn.join()

    assert "after the gap" in bjorn.log
    assert reached() == [("bjorn", "Gappy.cs:35")]


@pytest.mark.zdolab(detectors=False)
async def test_another_thread_can_log_but_not_touch_the_game(world, gappy):
    server = world.add_server(mods=[gappy.using(config={"Test.Threads": True})])
    deadline = time.monotonic() + 30
    while not any("only from its main thread" in line for line in server.log):
        assert time.monotonic() < deadline
        await world.wait(0.1)
    assert "on a thread, True" in server.log
