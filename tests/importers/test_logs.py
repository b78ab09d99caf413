import gzip
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.loading.shipped import shipped_scenarios
from harness.readers.logs import reader
from harness.readers.logs.known_lines import KNOWN_LINES

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module")
def log(own_files):
    return (own_files / "LogOutput.log").read_text(encoding="utf-8")


def gist(found):
    joins = [
        (each["outcome"], (each["reason"] or "").lower(), each["peer"], each["end"])
        for each in found["joins"]
    ]
    plugins = [(each["name"].lower(), each["version"]) for each in found["plugins"]]
    return found["game"], found["role"], plugins, joins, [each["count"] for each in found["known_lines"]]


def game_lines(*messages):
    return "".join(f"11/02/2026 19:00:00: {each}\n" for each in messages)


def test_a_server_log(inspect, log):
    found = inspect(log)
    assert (found["game"], found["network_version"], found["role"]) == ("1.0.21", 41, "dedicated")
    assert [each["name"] for each in found["plugins"]] == ["Jotunn", "AntTrails", "Deep Chests", "Vaka"]
    assert [each["name"] for each in found["skipped"]] == ["Big Map"]
    assert [(each["outcome"], each["reason"]) for each in found["joins"]] == [
        ("accepted", None),
        ("refused", "Jotunn: AntTrails is 1.2.2 on the server, 1.1.0 on the client"),
        (
            "refused",
            "Jotunn: the client lacks Jotunn, AntTrails. ServerSync: the client lacks Deep Chests 1.4.0",
        ),
    ]
    assert (found["joins"][0]["character"], found["joins"][0]["end"]) == ("Þórunn the Red", "left")


def each_line(form):
    return lambda text: "".join(form.format(line) + "\n" for line in text.splitlines())


def as_player_log(text):
    return re.sub(r"\[\w+ *: Unity Log\] ", "", text)


SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "ascii console": lambda text: text.encode("ascii", "replace"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "tabs": lambda text: re.sub(" {2,}", "\t", text),
    "collapsed spaces": lambda text: re.sub(" +", " ", text),
    "lower case": str.lower,
    "upper case": str.upper,
    "dotted dates": lambda text: text.replace("11/02/2026", "02.11.2026"),
    "korean dates": lambda text: text.replace("11/02/2026 19", "2026-11-02 PM 7"),
    "player log": as_player_log,
    "syslog": each_line("Nov  2 19:00:00 box valheim[812]: {}"),
    "supervisord": lambda text: each_line("Nov  2 19:00:00 supervisord: valheim-server {}")(
        as_player_log(text)
    ),
    "compose": lambda text: each_line("valheim-1  | 2026-11-02T19:00:00.123456Z {}")(as_player_log(text)),
    "odd prefix": lambda text: each_line("<odin/12> {}")(as_player_log(text)),
    "colours": each_line("\x1b[38;5;7m{}\x1b[0m"),
    "quoted": each_line("> {}"),
    "fenced": lambda text: f"here is my log:\n```text\n{text}```\nthanks",
    "fenced tightly": lambda text: f"```{text.strip()}```",
    "console echo": lambda text: re.sub(r"(\[\w+ *: Unity Log\] (.*\n))", r"\1\2", text),
    "gzip": lambda text: gzip.compress(text.encode()),
    "after noise": lambda text: "The shader is not supported on this GPU\n" * 2000 + text,
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_log_reads_the_same_however_it_was_saved(inspect, log, form):
    assert gist(inspect(SAVED_AS[form](log))) == gist(inspect(log))


def test_known_lines_point_to_shipped_scenarios(inspect, log):
    assert [(each["scenario"], each["line"]) for each in inspect(log)["known_lines"]] == [
        ("compiler-race-erases-zone", 34)
    ]
    assert {each.scenario for each in KNOWN_LINES} <= {None, *shipped_scenarios()}


def test_cut_logs_say_so(inspect, log):
    tail = inspect(log[log.index("version mismatch") - 4 :])
    assert [each["outcome"] for each in tail["joins"]] == ["refused", "refused"]
    assert "start of the log is missing" in tail["notes"][0]
    assert "before every announced plugin" in inspect(log[: log.index("Deep Ch")])["notes"][0]
    assert inspect(log[: log.index("Server: New")])["joins"][0]["outcome"] == "unknown"


def test_a_log_without_the_games_lines_names_the_setting(inspect, log):
    assert "WriteUnityLog" in inspect(re.sub(r".*Unity Log.*\n", "", log))["notes"][0]


def test_two_runs_in_one_file(inspect, log):
    found = inspect(log + log.replace("Vaka 1.0.1", "Vaka 1.1.0"))
    assert [(each["plugins"], each["joins"]) for each in found["runs"]] == [(4, 3), (4, 3)]
    assert (len(found["plugins"]), found["plugins"][-1]["version"]) == (4, "1.1.0")


def test_chat_cannot_pose_as_an_event(inspect, log):
    said = game_lines(
        "Saying Normal  [Info   :   BepInEx] Loading [Fake 1.0]", "Saying Peer 1 has wrong password"
    )
    assert gist(inspect(log + said)) == gist(inspect(log))


def test_overlapping_joins_are_corrected_by_a_line_that_names_its_peer(inspect):
    text = game_lines(
        "Got handshake from client 1",
        "Got handshake from client 2",
        "Server: New peer connected,sending global keys",
        "Peer 1 has wrong password",
    )
    joins = [(each["peer"], each["outcome"], each["overlapped"]) for each in inspect(text)["joins"]]
    assert joins == [("1", "refused", True), ("2", "accepted", True)]


def test_longhouse_and_template_refusals(inspect):
    found = inspect(
        game_lines("Got handshake from client 1")
        + "[Info   :     Boats] Version check, local: 2.0.0,  remote: 1.9.0\n"
        "[Warning:     Boats] Peer (1) has incompatible version, disconnecting\n"
        "[Warning:     Boats] Peer (1) never sent version or couldn't, disconnecting\n"
        "[Warning:      Core] Refused a connection:\n"
        "  Vaka 1.0.1 is missing on the other end.\n"
        "  Kynda: they have 1.0.0, this end has 1.1.0.\n"
        "  Thing 1.0.0 is the same version on both ends but a different build (aa, bb).\n"
        "  x.y 2.0 is on the other end but not this one.\n"
    )
    assert [
        (each["gate"], each["problem"], *each["mods"], each["client_version"])
        for each in found["joins"][0]["refusals"]
    ] == [
        ("template", "version", "Boats", "1.9.0"),
        ("longhouse", "missing_on_client", "Vaka", None),
        ("longhouse", "version", "Kynda", "1.0.0"),
        ("longhouse", "build", "Thing", "1.0.0"),
        ("longhouse", "missing_on_server", "x.y", "2.0"),
    ]


def test_a_clients_log(inspect):
    text = game_lines(
        "Connecting to server 192.0.2.1:2456",
        "Got connection SteamID 90000000000000001",
        "Got connectoin error msg ErrorPassword",
        "Lost connection to server:ErrorPassword",
        "Connecting to server 192.0.2.1:2456",
        "Network version check, their:41, mine:41",
        "ZRpc timeout detected",
        "Lost connection to server:ErrorDisconnected",
    )
    for found in (inspect(text), inspect(text.split("\n", 1)[1])):
        assert found["role"] == "client"
        joins = [(each["outcome"], each["reason"], each["end"]) for each in found["joins"]]
        assert joins == [("refused", "ErrorPassword", "closed"), ("accepted", None, "timeout")]


def test_a_long_log_keeps_its_newest_detail_and_counts_the_rest(inspect, log, monkeypatch):
    monkeypatch.setattr(reader, "DETAIL_BYTES", 20_000)
    monkeypatch.setattr(reader, "_LINES_BETWEEN_TRIMS", 50)
    found = inspect(log * 20 + log[log.index("[Info   : Unity Log] 11/02/2026 19:02:10") :] * 20)
    assert len(found["joins"]) < 30
    assert found["join_counts"] == {"accepted": 40, "refused": 80, "unknown": 0}
    assert len(found["plugins"]) == 4


@quick
@given(st.data())
def test_any_selection_of_lines_is_read(inspect, log, data):
    client = game_lines(
        "Connecting to server x", "Lost connection to server:ErrorVersion", "Closing socket 0"
    )
    lines = data.draw(st.lists(st.sampled_from((log + client).splitlines()), max_size=40))
    found = inspect("\n".join([log.splitlines()[0], *lines]))
    assert sum(found["join_counts"].values()) == len(found["joins"]) <= len(lines)


@quick
@given(st.lists(st.tuples(st.integers(1, 3), st.booleans()), min_size=1, max_size=8))
def test_joins_count_per_connection(inspect, attempts):
    text = ""
    for peer, admitted in attempts:
        verdict = "Server: New peer connected" if admitted else f"Peer {peer} has wrong password"
        text += game_lines(f"Got connection SteamID {peer}", f"Got handshake from client {peer}", verdict)
    assert [(int(each["peer"]), each["outcome"] == "accepted") for each in inspect(text)["joins"]] == attempts
