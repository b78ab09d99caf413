import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.errors import BadInput
from harness.files import load_yaml, plain
from harness.importers.grouping import group_by_peer, read_files
from harness.importers.importing import import_report
from harness.scenario import Scenario, run_scenario

WRONG_GAME = "Peer 7 has incompatible version, mine:1.0.21 (network version 41) remote"
LONGHOUSE = "[Warning:Core] Refused a connection:\n  "


@pytest.fixture
def imported(zdolab, tmp_path):
    """Import, check that the scenario passes, and give its text and the command's result."""

    def imported(*arguments):
        output = tmp_path / "report.yaml"
        status, result = zdolab("import", *arguments, "-o", output, "--force")
        assert status == 0, result
        assert run_scenario(output).failures == []
        return output.read_text(encoding="utf-8"), result

    return imported


@pytest.fixture(scope="module")
def log(own_files):
    return (own_files / "LogOutput.log").read_text(encoding="utf-8")


def live_steps(text, verb):
    return [each for each in load_yaml(text)["steps"] if each["do"] == verb]


def game_lines(*messages):
    return "".join(f"11/02/2026 19:00:00: {each}\n" for each in messages)


@pytest.mark.parametrize(
    ("name", "gates", "named"),
    [
        ("dedicated-game-version-rejections", 4, []),
        ("host-crossplay-client-without-jotunn", 2, ["OdinShipPlus"]),
        ("host-unmodded-client-refused.Player", 27, []),
        ("host-jotunn-version-mismatch.Player", 1, ["AdvancedTerrainModifiers"]),
    ],
)
def test_sample_refusals_are_reproduced_and_can_be_corrected(imported, inspect, samples, name, gates, named):
    path = samples / "logs" / f"{name}.log"
    text, result = imported(path)
    assert all(each["reproduced"] for each in result["joins"] if each["logged"])
    assert len([each for each in live_steps(text, "expect") if "refused_by" in each]) == gates
    assert "uses the nearest" in result["assumed"][0]

    # Give each refused peer the server's copy of what the log names, and nothing else.
    refusals = [each for join in inspect(path)["joins"] for each in join["refusals"]]
    words = [*named, "jotunn", *(mod.rpartition(".")[2] for each in refusals for mod in each["mods"])]
    wanted = {re.sub(r"\W", "", each.lower()) for each in words}
    data = plain(load_yaml(text))
    fixes = {
        each["mod"]: each
        for each in data["server"]["mods"]
        if re.sub(r"\W", "", each["mod"].lower().removeprefix("kg.")) in wanted
    }
    refused = list(dict.fromkeys(each["peer"] for each in live_steps(text, "join") if "expect" in each))
    data["peers"] = {label: data["peers"][label] for label in refused}
    for peer in data["peers"].values():
        peer["mods"] = list(({each["mod"]: each for each in peer["mods"]} | fixes).values())
        peer["network_version"] = data["server"]["network_version"]
    data["steps"] = [{"peer": label, "do": "join", "until": "connected"} for label in refused]
    assert refused
    assert run_scenario(Scenario(data)).failures == []


def test_a_refusal_without_a_cause_is_not_invented(imported, samples):
    text, result = imported(samples / "logs/client-connect-failures.log")
    assert [each["reproduced"] for each in result["joins"]] == [True] * 6 + [False]
    assert "NOT REPRODUCED" in text
    assert "ErrorVersion" in result["not_modelled"][-1]


def test_a_report_becomes_its_story(imported, own_files):
    text, result = imported(own_files)
    data = load_yaml(text)
    assert (data["game"], data["server"]["kind"]) == ("1.0.21", "dedicated")
    assert data["server"]["mods"][-1] == {
        "mod": "vaka",
        "version": "1.0.1",
        "config": {"Vaka.MaxFuelPerAbsence": "0,25"},
    }
    story = [each.get("refused_by") or each.get("expect") or each["do"] for each in data["steps"]]
    assert story == ["join", "ErrorVersion", "jotunn", "ErrorVersion", "jotunn", "deepchests", "leave"]
    assert "reads 0,25 as 25" in result["leads"][-1]
    corrected = run_scenario(Scenario.parse(text.replace("version: 1.1.0", "version: 1.2.0")))
    assert "ended as Connected; expected ErrorVersion" in corrected.failures[0]


def test_a_players_own_files_replace_what_was_assumed(imported, folder, log):
    mods = "ValheimModding-Jotunn-2.30.2\nA-AntTrails-1.1.0\nB-Deep_Chests-1.4.0\nC-Big_Map-2.1.0\n"
    text, _ = imported(folder("a", {"log.txt": log}), folder("b", {"mods.txt": mods}))
    second = load_yaml(text)["peers"][live_steps(text, "join")[1]["peer"]]
    assert [each["mod"].lower() for each in second["mods"]] == [
        "jotunn",
        "anttrails",
        "deep chests",
        "big_map",
    ]
    assert len(live_steps(text, "join")) == 3


def test_both_ends_logs_tell_of_one_join(imported, folder, log):
    start = "[Message:   BepInEx] BepInEx 5.4.23.2 - valheim\n[Info   :   BepInEx] 0 plugins to load\n"
    client = (
        start
        + "11/02/2026 21:07:05: Connecting to server x\n"
        + game_lines("Lost connection to server:ErrorVersion")
    )
    text, result = imported(folder("report", {"one/log.txt": log, "two/log.txt": client}))
    assert len(result["joins"]) == 3
    assert load_yaml(text)["peers"][result["joins"][2]["peer"]]["mods"] == []


def test_every_peers_emulated_log_imports_to_the_same_outcomes(zdolab, imported, tmp_path):
    assert zdolab("run", "version-longhouse-refuses", "--logs", tmp_path / "logs")[0] == 0
    _, result = imported(tmp_path / "logs")
    assert [each["reproduced"] for each in result["joins"]] == [True] * 5


def test_a_clients_log_alone_shows_the_servers_side(imported, folder):
    client = (
        "[Info   :   BepInEx] 2 plugins to load\n[Info   :   BepInEx] Loading [Jotunn 2.30.2]\n"
        "[Info   :   BepInEx] Loading [Boats 2.0.0]\n"
        + game_lines(
            "Connecting to server x",
            "Got connectoin error msg ErrorVersion",
            "Lost connection to server:ErrorVersion",
        )
        + "[Warning:Jotunn.Utils.ModCompatibility] Mod version mismatch Boats: Server 3.0.0, Client 2.0.0\n"
        "[Warning:Jotunn.Utils.ModCompatibility] Missing mod on client: Carts\n"
    )
    text, result = imported(folder("a", {"log.txt": client}))
    assert [each["reproduced"] for each in result["joins"]] == [True]
    assert [(each["mod"], each["version"]) for each in load_yaml(text)["server"]["mods"]][1:] == [
        ("Boats", "3.0.0"),
        ("Carts", "1.0.0"),
    ]


@pytest.mark.parametrize(
    ("refusal", "gate"),
    [
        (game_lines("Peer 7 has wrong password"), "game"),
        (game_lines("Peer 7 disconnected due to server is full"), "game"),
        (game_lines("Player Ulf : 7 is blacklisted or not in whitelist."), "game"),
        (game_lines(f"{WRONG_GAME} 1.0.16 (network version 40)"), "game"),
        (game_lines(f"{WRONG_GAME} 0.221.12 (network version 36)"), "game"),
        ("[Warning:Boats] Peer (7) has incompatible version, disconnecting\n", "boats"),
        ("[Warning:Jotunn] Jötunn is not installed on the client.\n", "jotunn"),
        ("[Warning:Jotunn] Client loaded additional mod: Carts\n", "jotunn"),
        ("[Warning:Jotunn] Mod version mismatch Jotunn: Server 2.30.2, Client 2.30.1\n", "jotunn"),
        (f"{LONGHOUSE}Vaka 1.0.1 is missing on the other end.\n", "longhouse"),
        (
            f"{LONGHOUSE}Boats: they have 1.0.0, this end has 2.0.0.\n",
            "longhouse",
        ),
        (
            f"{LONGHOUSE}Vaka 1.0.1 is the same version on both ends but a different build (\n",
            "longhouse",
        ),
        (
            f"{LONGHOUSE}me.carts 1.0.0 is on the other end but not this one.\n",
            "longhouse",
        ),
    ],
    ids=count(),
)
def test_each_gate_is_reproduced_from_a_cut_log(imported, folder, refusal, gate):
    admitted = game_lines("Closing socket 7", "Got handshake from client 8", "Server: New peer connected")
    text, result = imported(
        folder("a", {"log.txt": game_lines("Got handshake from client 7") + refusal + admitted})
    )
    assert [each["reproduced"] for each in result["joins"]] == [True, True]
    assert [each["refused_by"] for each in live_steps(text, "expect")] == [gate]


@pytest.mark.parametrize(("process", "cap"), [("valheim_server", 2), ("valheim", 3)])
def test_a_full_server_is_filled_and_emptied(imported, folder, process, cap):
    full = game_lines("Got handshake from client 7", "Peer 7 disconnected due to server is full")
    admitted = game_lines("Server: New peer connected")
    log = f"[Message:   BepInEx] BepInEx 5.4.23.2 - {process}\n{admitted}{full}{admitted}"
    text, result = imported(folder("a", {"log.txt": log}))
    assert [each["emulated"] for each in result["joins"]] == ["Connected", "ErrorFull", "Connected"]
    assert load_yaml(text)["server"]["settings"] == {"player_cap": cap}


def test_a_clients_log_without_the_games_lines_is_not_taken_for_a_hosts(imported, folder):
    log = (
        "[Message:   BepInEx] BepInEx 5.4.23.2 - valheim\n[Info   :   BepInEx] 2 plugins to load\n"
        "[Info   :   BepInEx] Loading [Jotunn 2.30.2]\n[Info   :   BepInEx] Loading [Boats 2.0.0]\n"
        "[Warning:Jotunn.Utils.ModCompatibility] Mod version mismatch Boats: Server 3.0.0, Client 2.0.0\n"
    )
    text, result = imported(folder("a", {"log.txt": log}))
    assert [each["reproduced"] for each in result["joins"]] == [True]
    assert load_yaml(text)["server"]["mods"][1]["version"] == "3.0.0"


@pytest.mark.parametrize("chat", ["```\nThanks Ragnhild", "any idea? Ragnhild", "thanks Ragnhild"])
def test_chat_under_a_pasted_log_is_no_mod(imported, folder, chat):
    log = f"```\n[Warning:Jotunn] Jötunn is not installed on the client.\nSeed Totem\n{chat}\n"
    text, _ = imported(folder("a", {"message.txt": log}))
    assert "Seed Totem" in text
    assert "Ragnhild" not in text


def test_a_character_with_no_logged_join_is_replaced(imported, folder):
    log = "[Info :BepInEx] Loading [Ragnhild Tweaks 1.0]\n" + game_lines(
        "Got character ZDOID from Ragnhild : 1:1"
    )
    assert "Ragnhild" not in imported(folder("a", {"log.txt": log}))[0]


def test_a_config_without_a_header_goes_by_its_name(imported, folder, log):
    files = {"log.txt": log, "ezomic.valheim.vaka.cfg": "[Vaka]\nMaxFuelPerAbsence = 0,25\n"}
    text, result = imported(folder("a", files))
    assert load_yaml(text)["server"]["mods"][-1]["config"] == {"Vaka.MaxFuelPerAbsence": "0,25"}
    assert "reads 0,25 as 25" in result["leads"][-1]


def test_a_remark_after_a_value_is_replaced_and_still_misread(imported, folder, own_files):
    config = (own_files / "ezomic.valheim.vaka.cfg").read_text(encoding="utf-8")
    text, _ = imported("--server", folder("a", {"v.cfg": config.replace("0,25", "3 # as Ragnhild asked")}))
    assert "Ragnhild" not in text
    assert run_scenario(Scenario.parse(text)).world.server.config("vaka", "Vaka.MaxFuelPerAbsence") == 1


def test_installs_without_logs_get_a_predicted_join(imported, folder, make_dll, make_config):
    dll = make_dll("me.boats", "Boats", "1.0.0", serversync=True)
    config = make_config("Boats", "me.boats", ("Speed", "Single", 1, 2.5), ("LocalKey", "String", "a", "b"))
    server = folder("a", {"plugins/b.dll": dll, "config/b.cfg": config})
    text, result = imported("--client", folder("b", {"plugins/b.dll": dll}), "--server", server)
    peer = run_scenario(Scenario.parse(text)).world[result["joins"][0]["peer"]]
    assert (peer.config("boats", "General.Speed"), result["joins"][0]["logged"]) == (2.5, None)
    assert "LocalKey" not in text


PLANTED = [
    *("76561198000000011", "76561198000000022", "76561198000000033", "76561198000000044", "AB12CD34EF56AB78"),
    *(
        "Þórunn",
        "Frostheim",
        "xXRagnarXx",
        "gudrun.olsen",
        "203.0.113.77",
        "481516",
        "hunter2",
        "2001:db8:85a3::7334",
    ),
    *("ulf@mail.example", "hooks.example", "Unlogged Person", "Bannedfellow"),
]


def test_no_identifier_survives(imported, folder, log, make_config):
    log += game_lines(
        "Steam initialized, persona:xXRagnarXx",
        'Session "Frostheim" registered with join code 481516',
        r"Setting -savedir to: C:\Users\gudrun.olsen\saves",
        "PlayFab listen socket child connected to remote player AB12CD34EF56AB78",
        "Server: New peer connected",
    )
    log = log.replace("Big Map", "xXRagnarXx Map").replace("Deep Chests", "Frostheim Chests")
    values = ["hunter2", "Unlogged Person", "https://hooks.example/1", "2001:db8:85a3::7334"]
    defaults = ["203.0.113.77", "ulf@mail.example", "code 481516", r"C:\Users\gudrun.olsen", "Bannedfellow"]
    settings = [(f"Value{number}", "String", "", each) for number, each in enumerate(values)]
    settings += [(f"Default{number}", "String", each, each) for number, each in enumerate(defaults)]
    settings += [("Owner", "Int64", 0, "76561198000000044"), ("Seat of Þórunn the Red", "Int32", 0, 1)]
    files = {"Þórunn.log": log, "c.cfg": make_config("Frostheim Chests", "gudrun.olsen.chests", *settings)}
    files |= {"adminlist.txt": "76561198000000011\n", "b.txt": "// List banned players ID\nBannedfellow\n"}
    report = folder("xXRagnarXx", files)

    def survivors(*options):
        text, result = imported(report, *options)
        said = (text + str(result | {"file": ""})).lower()
        assert "admin: true" in text
        return [each for each in PLANTED if each.lower() in said]

    assert survivors() == []
    assert survivors("--keep-identifiers") == PLANTED


def test_files_are_never_overwritten_unasked(zdolab, folder, log):
    report = folder("a", {"log.txt": log, "out.yaml": "mine"})
    for output, options, cause in [
        ("out.yaml", [], "--force"),
        ("log.txt", ["--force"], "report's own files"),
    ]:
        status, result = zdolab("import", report, "-o", report / output, *options)
        assert status == 2
        assert cause in result["error"]
    assert [(report / each).read_text(encoding="utf-8") for each in ("out.yaml", "log.txt")] == ["mine", log]


def test_odd_mod_names_stay_text(imported, folder):
    names = ["a: b #c", "{x}, &y *z", "한글", "漢字", "'", "\u202e\x85!", "n" * 150]
    loading = "".join(f"[Info   :   BepInEx] Loading [{each} 1.0]\n" for each in names)
    text, _ = imported(folder("a", {"log.txt": loading + game_lines("Server: New peer connected")}))
    loaded = run_scenario(Scenario.parse(text)).world.server.game.mods.values()
    assert len(loaded) == len(names)
    assert {each.name for each in loaded} >= set(names[:5])


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_any_selection_of_lines_imports_to_a_scenario_that_passes(tmp_path_factory, log, data):
    more = game_lines(
        "Connecting to server x",
        "Lost connection to server:ErrorConnectFailed",
        "ZRpc timeout detected",
        "Peer 76561198000000011 has wrong password",
        f"{WRONG_GAME} 1.0.16 (network version 40)",
    )
    lines = data.draw(st.lists(st.sampled_from((log + more).splitlines()), max_size=25))
    path = tmp_path_factory.getbasetemp() / "selection.log"
    path.write_text("\n".join([log.splitlines()[3], *lines]), encoding="utf-8")
    assert run_scenario(Scenario.parse(import_report(group_by_peer(read_files([path]))).text)).failures == []


def test_an_imported_scenario_survives_being_passed_around(imported, own_files, tmp_path):
    text, _ = imported(own_files)
    text = text.replace("Imported bug report", "Þórunn's report")
    digest, path = run_scenario(Scenario.parse(text)).digest, tmp_path / "copy.yaml"
    for saved in (
        text.encode("utf-8-sig"),
        text.encode("utf-16"),
        text.replace("\n", "\r\n").encode("cp1252"),
        f"```yaml\n\x1b[0m{text}```".encode(),
    ):
        path.write_bytes(saved)
        assert run_scenario(path).digest == digest
    for old, new, cause in (("\n  kind", "\n\tkind", "tab"), ("peers:", "Peers:", "did you mean 'peers'")):
        with pytest.raises(BadInput, match=cause):
            run_scenario(Scenario.parse(text.replace(old, new)))
