"""The few lines that people paste in place of a file."""

import json

import pytest

MISMATCH = "[Warning:Jotunn] Mod version mismatch Boats: Server 1.4.1, Client {}\n"
VERDICT = "[Warning:Jotunn] {}: Disconnecting modded client with incompatible version message.\n"
ON_DATA, ON_PEER_INFO = VERDICT.format("RPC_Jotunn_ReceiveVersionData"), VERDICT.format("RPC_PeerInfo")
REFUSALS = {
    "game": "11/02/2026 19:00:00: Peer 7 has wrong password\n",
    "jotunn": (MISMATCH + ON_DATA + MISMATCH + ON_PEER_INFO).format("1.4.0", "1.4.0"),
    "jotunn's verdict alone": ON_DATA,
    "no jotunn": "[Warning:Jotunn] Jötunn is not installed on the client.\nBoats\n",
    "serversync": "Disconnect: The client (7) doesn't have the correct Boats version 1.4.0\n",
    "template": "[Info :Boats] Version check, local: 1.2.0,  remote: 1.1.0\n"
    "[Warning:Boats] Peer (7) has incompatible version, disconnecting\n"
    "[Warning:Boats] Peer (7) never sent version or couldn't due to previous disconnect, disconnecting\n",
    "longhouse": "[Warning:Core] Refused a connection:\n  Vaka 1.0.1 is missing on the other end.\n",
}


@pytest.mark.parametrize("lines", REFUSALS.values(), ids=REFUSALS)
def test_without_the_games_lines_a_repeated_refusal_is_another_join(inspect, lines):
    (once,) = inspect(lines)["joins"]
    assert once["outcome"] == "refused"
    assert [each["reason"] for each in inspect(lines * 3)["joins"]] == [once["reason"]] * 3


def test_jotunns_findings_go_with_the_verdict_after_them(inspect):
    joins = inspect(MISMATCH.format("1.4.0") + ON_DATA + MISMATCH.format("1.3.0") + ON_DATA)["joins"]
    assert [[one["client_version"] for one in each["refusals"]] for each in joins] == [["1.4.0"], ["1.3.0"]]


def test_dockers_json_log_and_a_stray_nul(inspect, own_files):
    log = (own_files / "LogOutput.log").read_text(encoding="utf-8")
    docker = "".join(json.dumps({"log": each, "stream": "stdout"}) + "\n" for each in log.splitlines(True))
    assert inspect(docker) == inspect(log.replace("Chainloader", "Chain\0loader")) == inspect(log)


@pytest.mark.parametrize(
    "text",
    [
        "my mods:\n1. A-B-1.0.0\n2. C-D-2.0.0\n",
        'dependencies = [\n"A-B-1.0.0",\n"C-D-2.0.0"\n]\n',
        "A-B-1.0.0, `C-D-2.0.0`",
    ],
)
def test_mod_lists(inspect, text):
    assert [each["name"] for each in inspect(text)["mods"]] == ["A-B", "C-D"]


def test_one_setting(inspect):
    (entry,) = inspect("Burn rate = 0,25\n")["entries"]
    assert entry["problem"].startswith("if this is a number, the game reads 0,25 as 25")
