import sys

import pytest

import zdolab
from harness.dotnet import DotnetMissing, coverage_report
from harness.dotnet.project import read_project
from harness.dotnet.sdk import Sdk, find_sdk

PLUGIN = '[BepInEx.BepInPlugin("{}", "Name", "1.0.0")] public class Plugin : BepInEx.BaseUnityPlugin {{ {} }}'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def test_a_project_with_a_library_plugin_resources_and_generated_identity(tmp_path, world):
    folder = write(
        tmp_path / "my mods é",
        {
            "Directory.Build.props": """<Project>
                <PropertyGroup><Version>3.1.4</Version></PropertyGroup></Project>""",
            "Lib/Lib.csproj": '<Project Sdk="Microsoft.NET.Sdk" />',
            "Lib/Lib.cs": PLUGIN.format("test.lib", "public static int Users;").replace(
                "Plugin :", "Library :"
            ),
            "Top/Top.csproj": r"""<Project Sdk="Microsoft.NET.Sdk">
                <PropertyGroup><ImplicitUsings>enable</ImplicitUsings>
                  <Product>On Top</Product></PropertyGroup>
                <ItemGroup>
                  <PackageReference Include="BepInEx.PluginInfoProps" Version="2.*" />
                  <ProjectReference Include="..\lib\LIB.csproj" />
                  <EmbeddedResource Include="assets\note.txt" />
                </ItemGroup></Project>""",
            "Top/assets/note.txt": "hello",
            "Top/Top.cs": """namespace Top;
                [BepInEx.BepInPlugin(MyPluginInfo.PLUGIN_GUID, MyPluginInfo.PLUGIN_NAME,
                    MyPluginInfo.PLUGIN_VERSION)]
                [BepInEx.BepInDependency("test.lib")]
                class Plugin : BepInEx.BaseUnityPlugin {
                    void Awake() => Logger.LogInfo($"{++Library.Users} café " +
                        new StreamReader(GetType().Assembly
                            .GetManifestResourceStream("Top.assets.note.txt")).ReadToEnd());
                }""".encode("cp1252"),
        },
    )
    mod = zdolab.load_mod(folder / "Top")
    assert (mod.guid, mod.name, mod.version) == ("Top", "On Top", "3.1.4")
    server = world.add_server(mods=[mod])
    assert list(server.game.mods) == ["test.lib", "top"]
    assert "1 café hello" in server.log


def test_an_old_style_project_compiles_only_what_it_lists(tmp_path):
    project = r"""<?xml version="1.0" encoding="utf-16"?>
        <Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
        <PropertyGroup Condition=" '$(Configuration)|$(Platform)' == 'Debug|AnyCPU' ">
          <DefineConstants>DEBUG</DefineConstants></PropertyGroup>
        <PropertyGroup Condition=" '$(Configuration)' != 'Debug' AND Exists('Src') ">
          <DefineConstants>TRACE;SHIP</DefineConstants></PropertyGroup>
        <ItemGroup>
          <Compile Include="src\**\*.cs" Exclude="Src\Old.cs" /><Compile Include="main.cs" />
          <Reference Include="assembly_valheim"><HintPath>Libs\assembly_valheim.dll</HintPath></Reference>
          <Reference Include="Sync"><HintPath>Libs\Sync.dll</HintPath></Reference>
          <Reference Include="Gone"><HintPath>$(GamePath)\Gone.dll</HintPath></Reference>
        </ItemGroup></Project>"""
    files = [
        "Src/Deep/A.cs",
        "Src/Old.cs",
        "Main.cs",
        "Unlisted.cs",
        "Libs/assembly_valheim.dll",
        "Libs/Sync.dll",
    ]
    found = read_project(
        write(tmp_path, {"Old.csproj": project.encode("utf-16"), **dict.fromkeys(files, "")})
    )
    assert [each.name.lower() for each in found.sources] == ["a.cs", "main.cs"]
    assert found.defines == ["NETFRAMEWORK", "SHIP", "TRACE", "ZDOLAB"]
    assert [each.name for each in found.libraries] == ["Sync.dll"]


def test_build_output_is_no_source(tmp_path):
    found = read_project(write(tmp_path, dict.fromkeys(["A.cs", "obj/B.cs", "bin/C.cs", ".vs/D.cs"], "")))
    assert [each.name for each in found.sources] == ["A.cs"]


def test_output_is_cached_by_content(tmp_path, monkeypatch):
    write(tmp_path, {"A.cs": PLUGIN.format("test.first", "")})
    assert coverage_report(tmp_path).plugins == ("test.first@1.0.0",)
    monkeypatch.setattr(Sdk, "run", lambda *arguments: pytest.fail("compiled again"))
    write(tmp_path, {"A.cs": PLUGIN.format("test.first", "")})
    assert coverage_report(tmp_path).plugins == ("test.first@1.0.0",)
    write(tmp_path, {"A.cs": PLUGIN.format("test.other", "")})
    with pytest.raises(pytest.fail.Exception, match="compiled again"):
        coverage_report(tmp_path)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"A.cs": PLUGIN.format("a", "\nvoid Awake() { int x = undefined; }")},
            r"A.cs\(2,24\): error CS0103",
        ),
        ({"A.cs": "class Lonely { }"}, "found no plugin here"),
        ({"A.cs": PLUGIN.format("{me}.mod", "")}, "BepInEx would not load it.*illegal format"),
        ({"A.cs": "", "A.csproj": "<Project>\n<Oops></Project>"}, "A.csproj, line 2: MSBuild cannot read it"),
        (
            {"A.cs": "", "A.csproj": "\n\n<Project>\n<Oops></Project>"},
            "A.csproj, line 4: .*does not match the end tag",
        ),
        (
            {"A.cs": PLUGIN.format("a", ""), "B.cs": "namespace B;" + PLUGIN.format("a", "")},
            "Plugin and .*Plugin have one GUID, 'a'",
        ),
        ({"A.dll": "MZ BSJB"}, "A.dll: not a readable .NET assembly .*build or download it again"),
        ({"A.cs": "", "A.csproj": "<Project />"}, "compiles no .cs file"),
        (
            {"A.cs": "", "A.csproj": '<Project><ItemGroup><Compile Include="B.cs"/></ItemGroup></Project>'},
            "B.cs, which does not",
        ),
        ({"A/A.cs": "", "A/A.csproj": "", "B/B.csproj": ""}, "name one of them: A/A.csproj, B/B.csproj"),
    ],
)
def test_what_cannot_be_loaded_says_why(tmp_path, files, message):
    with pytest.raises(zdolab.BadInput, match=message):
        zdolab.load_mod(write(tmp_path, files))


def test_without_the_sdk_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("DOTNET_ROOT", str(tmp_path))
    with pytest.raises(DotnetMissing, match=r"holds no SDK; install the \.NET SDK 10"):
        zdolab.load_mod(write(tmp_path, {"A.cs": ""}))


@pytest.mark.skipif(sys.platform == "win32", reason="Homebrew's layout")
def test_the_sdk_is_found_behind_homebrews_script(tmp_path, monkeypatch):
    parts = [
        "dotnet",
        "sdk/10.0.1/Roslyn/bincore/csc.dll",
        "packs/Microsoft.NETCore.App.Ref/10/ref/net10.0/a",
    ]
    write(tmp_path, dict.fromkeys(["bin/dotnet", *(f"libexec/{each}" for each in parts)], ""))
    (tmp_path / "bin/dotnet").chmod(0o755)
    monkeypatch.delenv("DOTNET_ROOT", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert find_sdk().root == tmp_path.resolve() / "libexec"


def test_without_the_extra_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "clr_loader", None)
    with pytest.raises(DotnetMissing, match=r'pip install "path/to/zdolab\[dotnet\]"'):
        zdolab.load_mod(write(tmp_path, {"A.cs": ""}))


def sdk_project(body, framework="net48"):
    target = f"<PropertyGroup><TargetFramework>{framework}</TargetFramework></PropertyGroup>"
    return f'<Project Sdk="Microsoft.NET.sdk">{target}{body}</Project>'


def test_msbuild_decides_conditions_and_is_asked_again_only_after_a_change(tmp_path, monkeypatch):
    body = r"""<Import Project="props\LOCAL.props" /><Import Project="Absent.props" />
        <PropertyGroup Condition="$(Configuration.StartsWith('Rel')) And Exists('a.CS')">
          <DefineConstants>$(DefineConstants);SYNCED;$(Flavour);$(FROM_SHELL)</DefineConstants></PropertyGroup>
        <Target Name="Stamp" BeforeTargets="CoreCompile">
          <WriteLinesToFile File="obj/Stamp.cs"
            Lines="class Stamp { const string V = &quot;$(Flavour)&quot;%3B }" />
          <ItemGroup><Compile Include="obj/Stamp.cs" /></ItemGroup></Target>"""
    local = "<Project><PropertyGroup><Flavour>{}</Flavour></PropertyGroup></Project>"
    write(tmp_path, {"A.csproj": sdk_project(body), "A.cs": "", "Props/Local.props": local.format("MEAD")})
    found = read_project(tmp_path)
    assert {"SYNCED", "MEAD", "NET48", "NET472_OR_GREATER"} <= set(found.defines)
    assert found.sources[-1].read_text(encoding="utf-8") == 'class Stamp { const string V = "MEAD"; }'
    assert found.warnings == [
        "A.csproj, line 1 imports Absent.props, which is not here, so what it sets is left out"
    ]
    assert not (tmp_path / "obj").exists()

    monkeypatch.setattr(Sdk, "run", lambda *arguments: pytest.fail("asked again"))
    assert read_project(tmp_path) == found
    with monkeypatch.context() as shell, pytest.raises(pytest.fail.Exception):
        shell.setenv("FROM_SHELL", "X")
        read_project(tmp_path)
    with pytest.raises(pytest.fail.Exception):
        read_project(write(tmp_path, {"New/B.cs": ""}))


def test_restored_packages_are_libraries_and_others_are_warned_of(tmp_path, monkeypatch):
    monkeypatch.setenv("NUGET_PACKAGES", str(tmp_path / "nuget"))
    body = r"""<ItemGroup><PackageReference Include="Yaml" Version="2.0" />
        <PackageReference Include="Gone" Version="1" />
        <PackageReference Include="JotunnLib" Version="2.26.1" />
        <PackageReference Include="Locked" Version="1" />
        <Reference Include="Old"><HintPath>..\packages\Old.1.2.0\lib\net45\Old.dll</HintPath></Reference>
        </ItemGroup>"""
    assets = (
        '{"targets": {"net48": {"Locked/3.0.0": {"type": "package", "runtime": {"lib/any/Locked.dll": {}}}}}}'
    )
    dlls = [
        "old/1.2.0/lib/net45/Old.dll",
        "locked/3.0.0/lib/any/Locked.dll",
        "yaml/2.1.0/lib/netstandard2.0/Yaml.dll",
    ]
    others = [
        "yaml/1.0.0/lib/net45/Yaml.dll",
        "yaml/2.1.0/lib/net8.0/Yaml.dll",
        "yaml/10.0.0/lib/net45/Yaml.dll",
    ]
    write(tmp_path / "nuget", dict.fromkeys(dlls + others, "MZ"))
    found = read_project(
        write(tmp_path / "A", {"A.csproj": sdk_project(body), "A.cs": "", "obj/project.assets.json": assets})
    )
    assert found.libraries == [tmp_path / "nuget" / each for each in dlls]
    assert ["the package Gone 1, which is not restored" in each for each in found.warnings] == [True]


def test_the_games_assemblies_are_found_where_they_are(tmp_path, monkeypatch):
    monkeypatch.delenv("VALHEIM_INSTALL", raising=False)
    names = ["UnityEngine.dll", "assembly_valheim.dll"]
    game = tmp_path / "game"
    write(game / "valheim_server_Data/Managed", dict.fromkeys([*names, "mscorlib.dll"], "MZ"))
    write(tmp_path / "refs", {"assembly_valheim_publicized.dll": "MZ"})
    body = (
        r'<ItemGroup><Reference Include="v" HintPath="..\refs\assembly_valheim_publicized.dll" /></ItemGroup>'
    )
    hinted = write(tmp_path / "A", {"A.csproj": sdk_project(body), "A.cs": ""})
    plain = write(tmp_path / "B", {"B.cs": ""})

    def found(*arguments):
        return sorted(each.name for each in read_project(*arguments).game_assemblies)

    assert (found(plain), found(hinted), found(hinted, game)) == (
        [],
        ["assembly_valheim_publicized.dll"],
        names,
    )
    monkeypatch.setenv("VALHEIM_INSTALL", str(game))
    assert found(plain) == names
    with pytest.raises(zdolab.BadInput, match=r"no assembly_valheim\.dll here"):
        found(plain, plain)


def test_an_sdk_from_nuget_is_not_fetched(tmp_path):
    found = read_project(write(tmp_path, {"A.csproj": '<Project Sdk="Some.Sdk/1.0.0" />', "A.cs": ""}))
    assert [each.name for each in found.sources] == ["A.cs"]
    assert found.warnings == [
        "A.csproj needs the SDK Some.Sdk/1.0.0; it is read with Microsoft.NET.Sdk instead"
    ]
