"""One mod that uses much that the facade lacks, loaded in each of the ways that an author can give it."""

import shutil

import pytest

import zdolab
import zdolab.events
from harness.dotnet.build import build_mod, toolchain

HOME = (1000, 1000)
PLUGIN = """using BepInEx; using HarmonyLib; using UnityEngine;
[BepInPlugin("test.small", "Small", "1.0.0")] public class Small : BaseUnityPlugin
{
    void Awake() => new Harmony("test.small").PatchAll();
    %s
}"""
PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>net48</TargetFramework></PropertyGroup>
  <ItemGroup><Reference Include="Almanac"><HintPath>../dll/Almanac.dll</HintPath></Reference></ItemGroup>
</Project>"""

pytestmark = pytest.mark.filterwarnings("ignore::zdolab.CoverageWarning")


@pytest.fixture(scope="module")
def built(tmp_path_factory, mods_folder):
    """A stand-in game, and a library and a mod that csc.dll built against it, as an author would."""
    tools, folder = toolchain(), tmp_path_factory.mktemp("built")
    libraries = [
        *tools.sdk.references.glob("*.dll"),
        *(tools.facade / f"{name}.dll" for name in ("Zdolab", "UnityEngine", "BepInEx", "0Harmony")),
    ]
    for name, dll in (
        ("Game", "game/valheim_Data/Managed/assembly_valheim.dll"),
        ("Almanac", "dll/Almanac.dll"),
        ("Forecast", "dll/Forecast.dll"),
    ):
        (folder / dll).parent.mkdir(parents=True, exist_ok=True)
        source = mods_folder / "Linking" / name / f"{name}.cs"
        lines = ["-t:library", "-debug:portable", "-optimize", f'-out:"{folder / dll}"', f'"{source}"']
        lines += [f'-r:"{each}"' for each in libraries]
        (folder / "csc.rsp").write_text("\n".join(lines), encoding="utf-8")
        tools.sdk.run(tools.sdk.compiler / "csc.dll", "-noconfig", f"@{folder / 'csc.rsp'}")
        libraries.append(folder / dll)
    shutil.copytree(mods_folder / "Linking" / "Forecast", folder / "source")
    shutil.copy(folder / "dll" / "Almanac.dll", folder / "source")
    return folder


@pytest.fixture(params=["dll", "source", "source and game"])
def forecast(request, built):
    if request.param == "dll":
        return zdolab.load_mod(built / "dll" / "Forecast.dll")
    return zdolab.load_mod(built / "source", game_dir=built / "game" if "game" in request.param else None)


def small_mod(folder, text):
    (folder / "Small.cs").write_text(PLUGIN % text, encoding="utf-8")
    return folder


async def test_the_mod_goes_on_past_what_we_lack(world, forecast, said):
    server = world.add_server(kind="host", at=HOME, mods=[forecast])
    fire = world.add_object("fire", prefab="fire_pit", at=HOME, data={"fuel": 10})
    await world.settle()

    names = ("stored", "empty", "shared", "generic", "subclass", "overload", "reflected")
    assert [said(server, name)[0] for name in names] == ["2.5", "0", "True 0", "0", "True", "10", "0"]
    await world.skiptime(seconds=20_000)
    await world.settle()
    assert fire.seen_by(server)["fuel"] == pytest.approx(8, abs=0.05), "the bound field was doubled"

    gaps = {each.event.name: each.event.source for each in world.trace.of(zdolab.events.GapReached)}
    assert gaps["Fireplace.m_smokeHeight"] == "Forecast.cs:28"
    assert {"Fireplace.Forecast", "Weather.m_now", "Fireplace.m_secret"} <= gaps.keys()
    assert not [name for name in gaps if name.startswith(("Hud", "ZDO."))], "display is no gap"


def test_the_report_tells_missing_from_inert(forecast):
    report = forecast.coverage
    assert (forecast.guid, forecast.version, len(forecast.build_id)) == ("test.forecast", "2.1.0", 12)
    assert {"Fireplace.m_smokeHeight", "Fireplace.Pick", "Weather.m_now"} <= set(report.names("missing"))
    assert "Hud.m_banner" in report.names("inert")
    assert report.names("unemulated") == ["Fireplace.Smoulder"]
    assert report.names("fenced") == []


def test_only_the_games_assemblies_tell_a_typo_from_a_gap(built, tmp_path):
    small_mod(tmp_path, "float Height(Fireplace fire) => fire.m_smokeHight + fire.m_secret;")
    assert "Fireplace.m_smokeHight" in zdolab.coverage_report(tmp_path).names("missing")
    with pytest.raises(zdolab.BadInput, match=r"Small\.cs\(5,42\): error CS1061: .*m_smokeHight") as error:
        zdolab.coverage_report(tmp_path, game_dir=built / "game")
    assert "m_secret" not in str(error.value), "private members can be used, as in a publicized build"


@pytest.mark.zdolab(detectors=False)
@pytest.mark.parametrize("has_game", [True, False])
def test_only_they_say_that_a_patch_has_no_target(world, built, tmp_path, has_game):
    small_mod(
        tmp_path, '[HarmonyPatch(typeof(Fireplace), "Erupt")] static class P { static void Prefix() { } }'
    )
    server = world.add_server(mods=[zdolab.load_mod(tmp_path, game_dir=built / "game" if has_game else None)])
    assert any("Undefined target method" in line for line in server.log) == has_game


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("void F(Fireplace fire) { fire.m_smokeHeight = heigth; }", "CS0103: The name 'heigth'"),
        ("class Own { } int F(Own own) => own.Size;", "CS1061"),
        ('int F() => "text";', "CS0029"),
    ],
)
def test_the_mods_own_errors_stay_errors(tmp_path, code, error):
    with pytest.raises(zdolab.BadInput, match=error):
        zdolab.coverage_report(small_mod(tmp_path, code))


def test_a_member_that_has_become_static_is_reached_through_an_instance(world, tmp_path):
    code = "static int Zone() => ZoneSystem.instance.GetZone(new Vector3(130, 0, 0)).x;"
    mod = zdolab.load_mod(small_mod(tmp_path, code))
    assert mod.coverage.names("missing") == []
    assert world.add_server(mods=[mod]).mod(mod).call("Small.Zone") == 2


def test_the_mods_own_extension_method_runs_though_an_argument_is_unknown(world, tmp_path):
    code = """static int Size() { var id = Kite.m_id; var bytes = new ZPackage();
        bytes.Write(id, 7); return bytes.Size(); } }
    static class More { public static void Write(this ZPackage bytes, string id, int n) => bytes.Write(n);"""
    mod = zdolab.load_mod(small_mod(tmp_path, code))
    assert world.add_server(mods=[mod]).mod(mod).call("Small.Size") == 4


def test_a_line_that_cannot_be_mended_is_fenced_off_and_listed(world, tmp_path):
    code = "static int F(Fireplace fire) { var n = 1; if (fire is { m_smokeHeight: 2 }) n++; return n; }"
    mod = zdolab.load_mod(small_mod(tmp_path, code))
    assert mod.coverage.names("fenced") == ["the code at Small.cs:5"]
    assert "a true error looks the same" in str(mod.coverage)
    assert world.add_server(mods=[mod]).mod(mod).call("Small.F", None) == 1


@pytest.mark.parametrize(
    ("more", "home"),
    [
        (
            '<ItemGroup><PackageReference Include="ILRepack.Lib.MSBuild.Task" Version="2.0.0" /></ItemGroup>',
            "Small",
        ),
        (
            '<!-- ILRepack --><ItemGroup Condition="false"><PackageReference Include="ILMerge"/></ItemGroup>',
            "Almanac",
        ),
    ],
    ids=["merged", "only mentioned"],
)
def test_a_library_that_the_build_merges_takes_the_mod_for_its_assembly(world, built, more, home):
    (folder := built / f"home-{home}").mkdir()
    small_mod(folder, "static string Home() => Almanac.Home;")
    (folder / "Small.csproj").write_text(PROJECT.replace("</Project>", more + "</Project>"), encoding="utf-8")
    mod = zdolab.load_mod(folder)
    assert world.add_server(mods=[mod]).mod(mod).call("Small.Home") == home


def test_a_dll_without_symbols_is_placed_by_method(built, tmp_path):
    for name in ("Forecast.dll", "Almanac.dll"):
        shutil.copy(built / "dll" / name, tmp_path)
    places = {each.name: each.place for each in zdolab.coverage_report(tmp_path / "Forecast.dll").items}
    assert places["Fireplace.m_smokeHeight"] == "Forecast.Slow"


@pytest.mark.parametrize("keep", [0, 100, 1500])
def test_a_damaged_dll_is_bad_input(built, tmp_path, keep):
    (tmp_path / "Cut.dll").write_bytes((built / "dll" / "Forecast.dll").read_bytes()[:keep])
    with pytest.raises(zdolab.BadInput, match=r"Cut.dll: .*\.NET assembly"):
        zdolab.coverage_report(tmp_path / "Cut.dll")


@pytest.mark.parametrize("name", ["mod.dll", "report.json"])
def test_a_damaged_cache_entry_is_built_again(tmp_path, recwarn, name):
    first = build_mod(small_mod(tmp_path, ""))
    whole = first.path.with_name(name).read_bytes()
    first.path.with_name(name).write_bytes(whole[:50])
    assert build_mod(tmp_path).path.with_name(name).read_bytes() == whole
    assert not recwarn.list
