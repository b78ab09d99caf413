"""The counts known for real files from public repositories."""

from collections import Counter

import pytest


@pytest.mark.parametrize(
    ("name", "plugin", "sections", "entries", "changed"),
    [
        ("grisch.GatheringSkill", ("GatheringSkill", "1.0.0"), 7, 10, {}),
        ("Azumatt.ShipStats", ("ShipStats", "1.0.3"), 2, 5, {}),
        ("Azumatt.AzuCraftyBoxes", ("AzuCraftyBoxes", "1.2.9"), 3, 10, {"Container Range": (40, 20)}),
        ("flueno.SmartContainers", ("Smart Containers Mod", "1.6.4"), 6, 43, {"range": (99, 14)}),
        (
            "BepInEx",
            (None, None),
            8,
            24,
            dict.fromkeys(["Enabled", "PreventClose", "WriteUnityLog"], (True, False)),
        ),
        ("valheim_plus", (None, None), 45, 335, {}),
    ],
)
def test_configs(inspect, samples, name, plugin, sections, entries, changed):
    found = inspect(samples / "cfg" / f"{name}.cfg")
    assert (found["kind"], found["plugin"], found["version"]) == ("config", *plugin)
    assert (len(found["sections"]), len(found["entries"])) == (sections, entries)
    assert {
        each["key"]: (each["value"], each["default"]) for each in found["entries"] if each["changed"]
    } == changed
    assert not any(each["problem"] for each in found["entries"])


def test_config_details(inspect, samples):
    def column(name, key):
        return [each[key] for each in inspect(samples / "cfg" / f"{name}.cfg")["entries"]]

    assert column("grisch.GatheringSkill", "synced") == [True] * 10
    assert list(filter(None, column("grisch.GatheringSkill", "range"))) == [
        [1, 10],
        [0.01, 5],
        [1, 100],
        [1, 100],
    ]
    assert column("Azumatt.ShipStats", "type") == ["Int32", "Color", "String", "Vector2", "Color"]
    assert column("Azumatt.ShipStats", "value")[2].startswith("Ship Speed:\n\t")
    assert Counter(column("Azumatt.AzuCraftyBoxes", "synced")) == {True: 3, False: 7}
    types = Counter(column("flueno.SmartContainers", "type"))
    assert (types["String"], types["Boolean"], types["KeyboardShortcut"]) == (19, 15, 4)
    assert inspect(samples / "cfg/BepInEx.cfg")["orphans"] == ["Logging.Console.ForceBepInExTTYDriver"]
    assert inspect(samples / "cfg/valheim_plus.cfg")["entries_by_bepinex_rules"] == 337


@pytest.mark.parametrize(
    ("name", "game", "network", "role", "plugins", "outcomes"),
    [
        ("dedicated-game-version-rejections", "0.211.11@0.9.9.9", None, "dedicated", (8, 7), "arrrraaau"),
        ("host-crossplay-client-without-jotunn", "0.218.19", 27, "host", (27, 27), "rr"),
        ("host-unmodded-client-refused.Player", "0.217.38-ServerCharacters", 20, "host", (131, 131), "r"),
        ("host-jotunn-version-mismatch.Player", "0.217.38-ServerCharacters", 20, "host", (131, 131), "aar"),
        ("client-connect-failures", "0.209.10", None, "client", (9, 9), "rrrrrrr"),
        ("client-duplicate-plugins", "0.208.1@0.9.9.8", None, "solo", (14, 10), ""),
    ],
)
def test_logs(inspect, samples, name, game, network, role, plugins, outcomes):
    found = inspect(samples / "logs" / f"{name}.log")
    assert (found["game"], found["network_version"], found["role"]) == (game, network, role)
    assert (found["plugins_announced"], len(found["plugins"])) == plugins
    assert len(found["skipped"]) == plugins[0] - plugins[1]
    assert "".join(each["outcome"][0] for each in found["joins"]) == outcomes
    assert found["notes"] == []


def test_log_details(inspect, samples):
    def joins(start):
        return inspect(next((samples / "logs").glob(f"{start}*")))["joins"]

    dedicated = joins("dedicated")
    assert len({each["peer"] for each in dedicated}) == 2
    assert [each["remote_game"] for each in dedicated if each["reason"]] == ["0.211.9@0.9.9.9"] * 4
    ends = [each["end"] for each in dedicated if each["outcome"] != "refused"]
    assert ends == ["unlogged", "left", "timeout", "timeout", None]

    first, second = joins("host-crossplay")
    assert (first["peer"], len(first["refusals"][0]["mods"])) == (second["peer"], 6)
    assert second["reason"] is None
    suspects = [
        (*each["mods"], each["server_version"], each["client_version"]) for each in second["suspects"]
    ]
    assert suspects == [("OdinShipPlus", "0.5.6", "0.5.5")]

    refusals = joins("host-unmodded")[0]["refusals"]
    assert Counter(each["gate"] for each in refusals) == {
        "jotunn": 1,
        "serversync": 14,
        "template": 17,
        "custom": 1,
    }
    assert len(refusals[0]["mods"]) == 16

    assert "AdvancedTerrainModifiers is 1.2.2 on the server, 1.2.1 on" in joins("host-jotunn")[2]["reason"]
    assert [each["status"] for each in joins("client-connect")] == ["ErrorConnectFailed"] * 6 + [
        "ErrorVersion"
    ]


def test_manifests_and_profiles(inspect, samples):
    manifests = inspect(samples / "manifests")["files"]
    assert [(each["name"], each["version"], len(each["dependencies"])) for each in manifests] == [
        ("AntTrails", "1.2.2", 2),
        ("FastTools", "1.2.2", 1),
        ("Jotunn", "2.18.0", 1),
    ]
    other, valheim = inspect(samples / "profiles")["files"]
    assert [each["enabled"] for each in other["mods"] + valheim["mods"]] == [True] * (50 + 15)
    assert valheim["mods"][0] == {
        "name": "denikson-BepInExPack_Valheim",
        "version": "5.4.2333",
        "enabled": True,
    }
    assert "another game" in other["notes"][0]
