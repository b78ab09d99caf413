"""Files that are easy to read wrongly without any sign of it."""

import pytest

GAME = "[Info   : Unity Log] 11/02/2026 19:00:"
BANNER = "[Message:   BepInEx] BepInEx 5.4.23.2 - valheim_server\n"


def logged(*lines):
    return "".join(f"{GAME}{second:02}: {line}\n" for second, line in enumerate(lines))


def join(number, *meanwhile):
    return (
        "Accepting connection k_EResultOK",
        f"Got connection SteamID {number}",
        f"Got handshake from client {number}",
        *meanwhile,
        "Server: New peer connected,sending global keys",
        f"Got character ZDOID from Player{number} : {number}:1",
    )


@pytest.mark.parametrize("is_during_a_join", [False, True])
@pytest.mark.parametrize(
    ("aborted", "unknown"),
    [
        (["Accepting connection k_EResultInvalidState"], 0),
        (["Accepting connection k_EResultOK"], 1),
        (["Accepting connection k_EResultOK", "Got connection SteamID 9"], 1),
    ],
)
def test_an_aborted_connection_shifts_no_id(inspect, aborted, unknown, is_during_a_join):
    first = join(1, *aborted) if is_during_a_join else (*aborted, *join(1))
    report = inspect(BANNER + logged(*first, *join(2), *join(3)))
    accepted = [
        (each["peer"], each["character"]) for each in report["joins"] if each["outcome"] == "accepted"
    ]
    assert accepted == [("1", "Player1"), ("2", "Player2"), ("3", "Player3")]
    assert report["join_counts"] == {"accepted": 3, "refused": 0, "unknown": unknown}


def test_a_plugin_may_be_logged_with_its_guid_or_a_longer_version(inspect):
    lines = (
        "3 plugins to load",
        "Loading [Long Boats 1.4.1] (me.boats)",
        "Loading [Carts 2.0.0-beta.1]",
        "Skipping [Hud 1.0] (me.hud) because of process filters (valheim.exe)",
    )
    report = inspect(BANNER + "".join(f"[Info   :   BepInEx] {line}\n" for line in lines))
    assert [tuple(each.values()) for each in report["plugins"]] == [
        ("Long Boats", "1.4.1"),
        ("Carts", "2.0.0-beta.1"),
    ]
    assert [each["name"] for each in report["skipped"]] == ["Hud"]
    assert not any("announced" in note for note in report["notes"])


@pytest.mark.parametrize("suffix", ["-ServerCharacters", "@0.9.9"])
@pytest.mark.parametrize("has_client_log", [False, True])
def test_a_suffix_on_the_game_version_refuses_only_a_player_who_lacks_it(
    zdolab, folder, suffix, has_client_log
):
    server = logged(
        "Valheim version:0.203.11",
        "Got handshake from client 76561190000000021",
        f"VERSION check their:0.203.11  mine:0.203.11{suffix}",
        f"Peer 76561190000000021 has incompatible version, mine:0.203.11{suffix} remote 0.203.11",
        "Closing socket 76561190000000021",
        "Got handshake from client 76561190000000022",
        f"VERSION check their:0.203.11{suffix}  mine:0.203.11{suffix}",
        "Server: New peer connected,sending global keys",
    )
    client = logged(
        "Valheim version:0.203.11",
        'PlayFab custom ID set to "Steam_76561190000000022"',
        "Connecting to server",
    )
    report = folder(
        "report", {"server/a.log": BANNER + server} | ({"b.log": client} if has_client_log else {})
    )
    joins = zdolab("import", report, "-o", report / "out.yaml")[1]["joins"]
    assert [each["emulated"] for each in joins] == ["ErrorVersion", "Connected"]


@pytest.mark.parametrize("padding", [0, 1, 5000, 256 * 1024 - 2080, 256 * 1024 - 35])
@pytest.mark.parametrize(
    "encodings",
    [
        ("utf-8", "utf-16-le", "utf-8"),
        ("utf-8-sig", "utf-16", "utf-16"),
        ("utf-16", "utf-8", "utf-16-le"),
    ],
)
def test_text_appended_in_another_encoding_keeps_its_settings(inspect, encodings, padding):
    parts = (f"[General]\r\nA = 1\r\n#{'x' * padding}\r\n", "Name = Bjørn\r\nB = 上\r\n", "City = Київ\r\n")
    report = inspect(b"".join(map(str.encode, parts, encodings)))
    assert {each["key"]: each["text"] for each in report["entries"]} == {
        "A": "1",
        "Name": "Bjørn",
        "B": "上",
        "City": "Київ",
    }


def test_an_appended_line_may_open_with_any_letter(inspect):
    report = inspect(b"[General]\nA = 1\n" + "Київ = 2\r\n".encode("utf-16-le"))
    assert [each["key"] for each in report["entries"]] == ["A", "Київ"]


@pytest.mark.parametrize("kind", ["Int32", "Single", "Int64", "String"])
def test_import_keeps_no_numeric_password_and_no_name_from_a_section(zdolab, folder, make_config, kind):
    settings = [("Password", kind, 0, 918273), ("DoorPin", kind, 0, 4821), ("Range", "Int32", 5, 7500)]
    config = make_config("Boats", "me.boats", *settings, ("AdminPassword", "Int32", 0, "77,31"))
    per_player = make_config("", "", ("Speed", "Single", 1, "0,5")).partition("[General]")[2]
    config += f"[Player Ragnhild]{per_player}[xX_Sverre99]{per_player}"
    report = folder("report", {"me.boats.cfg": config})

    def imported(*options):
        result = zdolab("import", report / "me.boats.cfg", "-o", report / "out.yaml", "--force", *options)[1]
        return str(result) + (report / "out.yaml").read_text(encoding="utf-8")

    planted = ["918273", "4821", "77,31", "Ragnhild", "Sverre"]
    open_text, text = imported("--keep-identifiers"), imported()
    assert [each for each in planted if each in open_text] == planted
    assert [each for each in planted if each in text] == []
    assert "General.Range: 7500" in text
    assert zdolab("run", report / "out.yaml")[0] == 0


def test_one_stray_zero_byte_does_not_make_a_short_log_binary(inspect):
    assert inspect(BANNER + logged(*join(1), "Saved\0"))["join_counts"]["accepted"] == 1
