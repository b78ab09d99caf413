import pytest

EVERYONE_MINOR = (2, 2)


@pytest.fixture
def check(zdolab, folder):
    def check(server, *clients, options=()):
        paths = [folder(f"player{number}", files) for number, files in enumerate(clients)]
        return zdolab("check", "--server", folder("server", server), "--client", *paths, *options)

    return check


@pytest.fixture
def boats(make_dll):
    def boats(version="1.2.0", **more):
        files = {"BepInEx/plugins/Boats.dll": make_dll("me.boats", "Boats", version, **more)}
        jotunn = {"BepInEx/plugins/Jotunn.dll": make_dll("com.jotunn.jotunn", "Jotunn", "2.30.2")}
        return files | jotunn if "jotunn" in more else files

    return boats


def outcomes(result):
    return [each["outcome"] for each in result["clients"]]


def test_jotunns_rule_decides(check, boats):
    server, *clients = (boats(each, jotunn=EVERYONE_MINOR) for each in ("1.2.0", "1.2.9", "1.3.0"))
    status, result = check(server, *clients, {})
    assert (status, outcomes(result)) == (1, ["connects", "refused", "refused"])
    refused = result["clients"][1]
    assert (refused["refuser"], refused["refused_by"]) == ("server", ["jotunn"])
    assert refused["reasons"] == ["jotunn: Mod version mismatch Boats: Server 1.2.0, Client 1.3.0"]


def test_a_client_can_refuse_the_server(check, boats):
    assert check({}, boats(jotunn=EVERYONE_MINOR))[1]["clients"][0]["refuser"] == "client"


def test_what_the_files_cannot_tell_is_unknown(check, boats):
    same, older = boats(serversync=True), boats("1.1.0", serversync=True)
    broken = same | {"BepInEx/plugins/Other.dll": b"MZ broken"}
    listed = {"mods.txt": "Me-Boats-1.2.0\nYou-Carts-1.0.0\n"}
    own_rule = same | {
        "BepInEx/plugins/Other.dll": boats(patches=["ZNet.RPC_PeerInfo"])
        .popitem()[1]
        .replace(b"oats", b"elts")
    }
    status, result = check(same, same, older, {}, broken, listed, own_rule)
    assert (status, outcomes(result)) == (0, ["connects"] + ["unknown"] * 5)
    causes = ["required flag", "required flag", "could not be read", "without its DLL", "a rule of its own"]
    for client, cause in zip(result["clients"][1:], causes, strict=True):
        assert cause in client["unknown"][0]


def test_overridden_settings(check, boats, make_config):
    def install(speed, key, extra):
        config = make_config(
            "Boats", "me.boats", ("Speed", "Single", 1, speed), ("LocalKey", "String", "a", key)
        )
        unmarked = f"# Setting type: Int32\n# Default value: 1\nOars = {extra}\n"
        return boats(serversync=True) | {"BepInEx/config/me.boats.cfg": config + unmarked}

    (client,) = check(install("0,5", "b", 4), install(2, "c", 1))[1]["clients"]
    assert client["overrides"] == [{"mod": "Boats", "key": "General.Speed", "own": "2", "in_effect": "5"}]
    assert client["maybe_overridden"] == ["Boats General.Oars is 4 on the server and 1 here"]


def test_owner_run_patches_need_every_player(check, boats):
    modded = boats(patches=["Fireplace.UpdateFireplace", "Fireplace.GetHoverText", "Minimap.Update"])
    status, result = check({}, modded, {}, options=["--host"])
    (uneven,) = result["owner_run"]
    assert (status, uneven["mod"], uneven["patches"]) == (0, "Boats", ["Fireplace.UpdateFireplace"])
    assert [each[-6:] for each in uneven["missing_on"]] == ["layer1", "server"]


def test_a_model_shows_its_patches_and_a_dedicated_server_needs_none(check):
    vaka = {"mods.txt": "Ezomic-Vaka-1.0.1\n"}
    (uneven,) = check({}, vaka, {})[1]["owner_run"]
    assert (uneven["patches"], len(uneven["missing_on"])) == (["Fireplace.GetTimeSinceLastUpdate"], 1)


def test_a_mod_that_shows_no_patches_is_not_called_safe(check):
    (uneven,) = check({}, {"mods.txt": "Team-VanillaFix-1.0.0\n"}, {})[1]["owner_run"]
    assert (uneven["mod"], uneven["patches"]) == ("VanillaFix", None)


def test_longhouse_compares_builds(check, make_dll):
    def install(build):
        vaka = make_dll("ezomic.valheim.vaka", "Vaka", "1.0.1", build=build)
        return {
            "plugins/Vaka.dll": vaka,
            "plugins/Core.dll": make_dll("ezomic.valheim.core", "Core", "1.0.0"),
        }

    assert outcomes(check(install(1), install(1), install(2))[1]) == ["connects", "refused"]


def test_only_what_bepinex_would_load_counts(check, boats, make_dll):
    server = boats(jotunn=EVERYONE_MINOR)
    disabled = {name.replace("Boats.dll", "Boats.dll.old"): dll for name, dll in server.items()}
    old_log = "[Info   :   BepInEx] 1 plugin to load\n[Info   :   BepInEx] Loading [Jotunn 2.1.0]\n"
    no_jotunn = {name: dll for name, dll in server.items() if "Boats" in name}
    _, result = check(server, disabled, server | {"BepInEx/LogOutput.log": old_log}, no_jotunn)
    assert outcomes(result) == ["refused", "connects", "refused"]
    assert "missing dependencies: com.jotunn.jotunn" in result["notes"][0]


def test_a_whole_log_without_bepinex_is_an_unmodded_game(check, boats):
    cut = "11/02/2026 19:00:04: Valheim version: 1.0.21 (network version 41)\n"
    logs = [{"Player.log": each} for each in ("Initialize engine version: 6000\n" + cut, cut)]
    assert outcomes(check(boats(jotunn=EVERYONE_MINOR), *logs)[1]) == ["refused", "unknown"]


def test_logs_give_the_game_version(check):
    def log(version):
        return {"Player.log": f"[Info :BepInEx] 0 plugins to load\nValheim version: {version}\n"}

    new, old = log("1.0.21 (network version 41)"), log("1.0.16 (network version 40)")
    _, result = check(new, new, old)
    assert [each["refused_by"] for each in result["clients"]] == [[], ["game"]]


def test_a_hosts_announcements_do_not_show_what_is_required(check):
    def log(version):
        return {
            "Player.log": f"[Info :BepInEx] 1 plugin to load\n[Info :BepInEx] Loading [Boats {version}]\n"
            f"Sending Boats version {version} and minimum version 0.0.0 to the client.\n"
            "Got handshake from client 7\n"
        }

    assert outcomes(check({}, log("1.0.0"))[1]) == ["unknown"]


def test_files_that_show_nothing_are_no_unmodded_game(check, zdolab, folder):
    jotunn = "ValheimModding-Jotunn-2.30.2\n"
    clients = [
        {"screenshot.png": b"\x89PNG"},
        {"valheim_plus.cfg": "[Server]\nenabled=true\n"},
        {"mods.txt": jotunn * 2 + "Boats v1.2, by someone\n"},
        {"mods.txt": "my mods:\n" + jotunn},
        {"config/BepInEx.cfg": "[Logging]\nEnabled = true\n"},
    ]
    assert outcomes(check({}, *clients)[1]) == ["unknown"] * 3 + ["connects"] * 2
    config = folder("loose", clients[1]) / "valheim_plus.cfg"
    assert "shows no install" in zdolab("check", "--server", config, "--client", config)[1]["error"]


def test_a_gate_that_logs_another_name_belongs_to_its_plugin(check):
    start = "[Info :BepInEx] 1 plugin to load\n[Info :BepInEx] Loading [Long Boats 4.5.19]\n"
    exchange = "".join(
        f"{verb} LB version 4.5.19 and minimum version 4.5.19 {way} the client.\n"
        for verb, way in (("Sending", "to"), ("Received", "from"))
    )
    assert outcomes(check({"a.log": start + exchange}, {"b.log": start}, {})[1]) == ["connects", "refused"]


@pytest.mark.parametrize("listed", [{}, {"mods.txt": "Me-Boats-1.2.0\n"}])
def test_a_mod_that_cannot_load_is_not_a_clean_connection(zdolab, folder, make_dll, listed):
    dll = make_dll("me.boats", "Boats", "1.2.0", needs=["me.oars"])
    install = folder("install", {"BepInEx/plugins/Me-Boats/Boats.dll": dll} | listed)
    status, result = zdolab("check", "--server", install, "--client", install)
    assert (status, result["outcome"]) == (0, "broken")
    assert "missing dependencies: me.oars" in result["clients"][0]["cannot_load"][0]
    assert zdolab("check", "--server", install, "--client", install, "--strict")[0] == 1


def test_a_native_library_is_named_and_leaves_no_doubt(zdolab, folder, boats):
    native = bytearray(boats().popitem()[1])
    native[64 + 24 + 208 : 64 + 24 + 216] = bytes(8)  # where its .NET metadata is
    install = folder("install", boats() | {"BepInEx/plugins/sqlite3.dll": bytes(native)})
    status, result = zdolab("check", "--server", install, "--client", install, "--strict")
    assert (status, result["outcome"]) == (0, "connects")
    assert "BepInEx/plugins/sqlite3.dll is a native library" in result["notes"][0]


def test_strict_does_not_pass_what_is_unknown(check, boats):
    status, result = check(boats(), boats() | {"BepInEx/plugins/Cut.dll": b"MZ cut"}, options=["--strict"])
    assert (status, result["outcome"]) == (4, "unknown")
    assert "BepInEx/plugins/Cut.dll could not be read" in result["clients"][0]["unknown"][0]


def test_strict_fails_a_desync_risk(check, boats):
    assert check({}, boats(patches=["Fireplace.UpdateFireplace"]), options=["--host", "--strict"])[0] == 1
