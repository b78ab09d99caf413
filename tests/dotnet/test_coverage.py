import json
import shutil
import time

import pytest

import zdolab
from harness.dotnet import CoverageWarning, coverage_report
from harness.dotnet.build import toolchain

HOME = (1000, 1000)


@pytest.fixture
def gappy(mods_folder):
    with pytest.warns(
        CoverageWarning, match=r"(?s)ZNet.RPC_PeerInfo.*Tameable.Tame.*Player.RaiseSkill.*Thread.Start"
    ):
        return zdolab.load_mod(mods_folder / "Gappy")


@pytest.fixture(scope="module")
def built_dll(tmp_path_factory, mods_folder):
    """A mod that csc.dll built against another game assembly, as an author's own build does."""
    tools, folder = toolchain(), tmp_path_factory.mktemp("built")
    libraries = [
        *tools.sdk.references.glob("*.dll"),
        *(tools.facade / f"{name}.dll" for name in ("Zdolab", "UnityEngine", "BepInEx", "0Harmony")),
    ]
    for source, name in (("OtherGame.cs", "assembly_valheim.dll"), ("Built.cs", "Built.dll")):
        lines = [
            "-t:library",
            "-debug:portable",
            "-optimize",
            f'-out:"{folder / name}"',
            f'"{mods_folder / "Built" / source}"',
        ]
        (folder / "csc.rsp").write_text(
            "\n".join(lines + [f'-r:"{each}"' for each in libraries]), encoding="utf-8"
        )
        tools.sdk.run(tools.sdk.compiler / "csc.dll", "-noconfig", f"@{folder / 'csc.rsp'}")
        libraries.append(folder / name)
    return folder / "Built.dll"


def test_the_report_names_every_gap(mods_folder):
    report = coverage_report(mods_folder / "Gappy")
    assert report.plugins == ("test.gappy@1.0.0",)
    assert report.names("transpiler") == ["ZNet.RPC_PeerInfo"]
    assert report.names("unemulated") == ["Trader.Start", "Tameable.Tame"]
    assert sorted(report.names("missing")) == [
        "Player.IsDead",
        "Player.RaiseSkill",
        "Skills.SkillType",
        "TMP_Text",
    ]
    assert report.names("inert") == ["MessageHud.instance", "MessageHud.ShowMessage"]
    assert report.names("patch") == ["Player.OnSpawned"]
    risks = {item.name: (item.detail, item.place) for item in report.items if item.kind == "risk"}
    assert risks == {
        "Thread.Start": ("threads", "Gappy.cs:15"),
        "DateTime.Now": ("wall clock", "Gappy.cs:20"),
        "new Random": ("unseeded randomness", "Gappy.cs:20"),
    }
    assert json.loads(json.dumps(report.to_json()))["complete"] is False


def test_a_mod_with_no_gap_gives_no_warning(mods_folder, recwarn):
    assert coverage_report(mods_folder / "Probes").complete
    zdolab.load_mods(mods_folder / "Probes")
    assert not recwarn.list


@pytest.mark.zdolab(detectors=False)
async def test_a_gap_matters_only_where_it_is_reached(world, gappy):
    world.add_server()
    astrid, bjorn = (world.add_peer(name, mods=[gappy], at=HOME) for name in ("astrid", "bjorn"))
    await astrid.join()
    assert not world.findings
    await bjorn.join()

    assert {"before the gap", "zdolab lacks Player.RaiseSkill"} <= set(bjorn.log)
    assert [(each.kind, each.subject) for each in world.findings] == [
        ("test.gappy.gap", "the mod reached Player.RaiseSkill, which zdolab lacks"),
        ("test.gappy.gap", "the mod reached changing ZNet.m_peers, which zdolab lacks"),
    ]


@pytest.mark.zdolab(detectors=False)
async def test_another_thread_can_log_but_not_touch_the_game(world, gappy):
    server = world.add_server(mods=[gappy.using(config={"Test.Threads": True})])
    deadline = time.monotonic() + 30
    while not any("only from its main thread" in line for line in server.log):
        assert time.monotonic() < deadline
        await world.wait(0.1)
    assert "on a thread, True" in server.log


async def test_a_dll_built_against_the_game_runs(world, built_dll):
    with pytest.warns(CoverageWarning):
        mod = zdolab.load_mod(built_dll)
    assert (mod.guid, mod.version, len(mod.build_id)) == ("test.built", "2.1.0", 12)
    assert mod.coverage.names("missing") == [
        "Fireplace.Forecast(Int32)",
        "Weather.Now",
        "Fireplace.m_smokeHeight",
    ]
    assert mod.coverage.names("unemulated") == ["Weather.Change"]
    assert mod.coverage.items[0].place == "Built.cs:18"

    server = world.add_server(kind="host", at=HOME, mods=[mod])
    fire = world.add_object("fire", prefab="fire_pit", at=HOME, data={"fuel": 10})
    await world.settle()
    await world.skiptime(seconds=20_000)
    await world.settle()
    assert fire.seen_by(server)["fuel"] == pytest.approx(8, abs=0.05)
    assert "zdolab lacks Fireplace.m_smokeHeight" in server.log


def test_a_dll_without_symbols_is_placed_by_method(built_dll, tmp_path):
    shutil.copy(built_dll, tmp_path)
    assert coverage_report(tmp_path).items[0].place == "Built.Slow"


@pytest.mark.parametrize("keep", [0, 100, 1500])
def test_a_damaged_dll_is_bad_input(built_dll, tmp_path, keep):
    (tmp_path / "Cut.dll").write_bytes(built_dll.read_bytes()[:keep])
    with pytest.raises(zdolab.BadInput, match=r"Cut.dll: .*\.NET assembly"):
        coverage_report(tmp_path / "Cut.dll")
