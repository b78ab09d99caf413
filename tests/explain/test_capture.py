"""Captures, read back by scapy, by tshark and by `zdolab inspect`."""

import json
import subprocess
import sys
import zlib
from collections import Counter
from ipaddress import ip_network

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netem import Datagram, DatagramKind
from netem.capture import Reassembler
from netem.capture.files import CaptureWriter, read_packets
from netem.capture.layers import StreamDatagram
from zdolab import BadInput, read_capture
from zdolab.game import stable_hash


def sent_in(run):
    return [
        (each["peer"], *[*each["event"].values()][:7]) for each in run.events if each["kind"] == "MessageSent"
    ]


def from_fields(layers):
    """Built again from the decoded fields, and not from the bytes that scapy keeps."""
    layers.clear_cache()
    return bytes(layers)


def packets_of(run):
    with run.pcap.open("rb") as stream:
        return list(read_packets(stream))


def test_scapys_decoding_equals_the_traces_messages(busy):
    captured = list(read_capture(busy.pcap))
    rebuilt = [from_fields(each.decode()) for each in captured]
    found = [
        (
            each.sender,
            each.receiver,
            each.connection,
            each.serial,
            each.name,
            each.routed,
            len(data),
            zlib.crc32(data),
        )
        for each, data in zip(captured, rebuilt, strict=True)
    ]
    assert sorted(found) == sorted(sent_in(busy))
    assert max(map(len, rebuilt)) > 5000
    for each in captured:
        layers = each.decode()
        assert layers.method == (stable_hash(each.name) if each.name != "ping" else 0)
        assert not each.routed or layers.routed == stable_hash(each.routed)


def test_the_records_that_scapy_finds_are_those_that_the_peers_received(busy):
    decoded = [(each.receiver, each.decode()) for each in read_capture(busy.pcap) if each.name == "ZDOData"]
    records = [(receiver, record) for receiver, layers in decoded for record in layers.records]
    carried = Counter((receiver, *each.uid, each.data_revision, each.owner) for receiver, each in records)
    received = Counter(
        (each["peer"], *each["event"]["uid"], each["event"]["data_revision"], each["event"]["owner"])
        for each in busy.events
        if each["kind"] == "RecordReceived"
    )
    assert not received - carried
    assert (carried - received).total() < 5  # on their way as their receiver left
    full = next(each for _, each in records if each.flags & 0x1FFF | 0x100 == 0x15FF)
    assert (full.rotation, full.connection) == ((0, 90, 0), (1, 7, 7))
    assert full.strings[stable_hash("value4")] == "Ägir"
    assert full.ints[stable_hash("int129")] == 129
    assert len(full.byte_arrays[stable_hash("blob")]) == 4000


def test_addresses_are_for_documentation_and_times_are_virtual(busy):
    packets = packets_of(busy)
    ranges = [ip_network("192.0.2.0/24"), ip_network("198.51.100.0/24")]
    hosts = {host for each in packets for host, _ in (each.source, each.destination)}
    assert all(any(host in each for each in ranges) for host in hosts)
    times = [each.time_us for each in packets]
    assert times == sorted(times)
    assert times[0] < 100_000 < 10**7 < times[-1] < 10**8


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(0, 500), max_size=3),
    st.lists(st.tuples(st.integers(0, 2**32 - 1), st.binary(max_size=300), st.booleans()), max_size=4),
)
def test_the_datagram_layer_agrees_with_the_framing(bounds, segments):
    ranges = tuple(90 + bound for each in bounds for bound in (each, each + 1))
    datagram = Datagram(DatagramKind.DATA, 3, 4, 5, 6, 7, 90, ranges, tuple(segments))
    layer = StreamDatagram(datagram.encode())
    assert [(each.place, each.data, bool(each.ends_message)) for each in layer.segments] == segments
    assert (layer.connection, layer.ack_below, [90 + each for each in layer.ack_offsets]) == (
        3,
        90,
        [*ranges],
    )
    assert from_fields(layer) == datagram.encode()


def test_a_message_cut_by_a_gap_is_left_out():
    stream = Reassembler()
    segments = [(0, b"a", False), (1, b"b", True), (0, b"a", False), (3, b"d", True), (4, b"e", True)]
    assert [data for _, data in stream.feed(segments)] == [b"ab", b"e"]
    assert (stream.resent, stream.gaps) == (1, 1)


@pytest.fixture
def dissect(tshark, zdolab, tmp_path):
    assert zdolab("dissector", "-o", tmp_path / "zdolab.lua").status == 0

    def run(capture, *options):
        command = [tshark, "-n", "-r", capture, "-X", f"lua_script:{tmp_path / 'zdolab.lua'}", *options]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout

    return run


@pytest.mark.parametrize("passes", [[], ["-2"]], ids=["one pass", "two passes"])
def test_tshark_names_every_rpc_and_record_and_finds_nothing_malformed(busy, dissect, passes):
    names = ["frame.protocols", "_ws.malformed", "_ws.expert.message", "ip.checksum.status", "zdolab.resent"]
    names += [
        "valheim.rpc",
        "valheim.routed",
        "valheim.object",
        "valheim.prefab",
        "valheim.key",
        "valheim.value",
    ]
    options = ["-o", "ip.check_checksum:TRUE", "-T", "json", *(f"-e{name}" for name in names), *passes]
    packets = [each["_source"]["layers"] for each in json.loads(dissect(busy.pcap, *options))]
    seen = {name: Counter(value for each in packets for value in each.get(name, [])) for name in names}
    assert all("zdolab" in each for each in seen["frame.protocols"])
    assert not seen["_ws.malformed"]
    assert seen["_ws.expert.message"] == {"Not in the game's layout for this RPC": 1}  # the babbled NetTime
    assert set(seen["ip.checksum.status"]) == {"1"}
    assert seen["zdolab.resent"]
    assert seen["valheim.rpc"] == Counter(each[4] for each in sent_in(busy))
    assert seen["valheim.routed"] == Counter(each[5] for each in sent_in(busy) if each[5])
    assert {"fire", "chest"} <= set(seen["valheim.object"])
    assert not [name for name in seen["valheim.key"] + seen["valheim.prefab"] if name.startswith("#")]
    assert {"Ägir", "4000 bytes", "1, 2, 3", str(2**40)} <= set(seen["valheim.value"])


def test_the_one_byte_counts_of_the_game_before_1_0_are_read(explained, dissect, tmp_path):
    scenario = {
        "format": 1,
        "game": "0.221",
        "server": {},
        "peers": {"astrid": {"mods": ["chatter"]}},
        "steps": [
            {"peer": "astrid", "do": "join"},
            {"peer": "astrid", "do": "chatter.fill", "size": 1},
            {"do": "wait", "seconds": 1},
        ],
    }
    (tmp_path / "old.yaml").write_text(json.dumps(scenario), encoding="utf-8")
    capture = explained(tmp_path / "old.yaml").pcap
    *_, last = (each for each in read_capture(capture) if (each.sender, each.name) == ("astrid", "ZDOData"))
    assert last.decode().records[0].ints[stable_hash("int129")] == 129
    assert "Key: int129 = 129" in dissect(capture, "-V")


def test_inspect_reads_a_capture_also_as_wireshark_saves_it(busy, dissect, zdolab, tmp_path):
    said = json.loads(zdolab("inspect", busy.pcap, "--json").out)
    assert (said["kind"], said["messages"]) == ("capture", len(sent_in(busy)))
    assert sum(each["bytes"] for each in said["rpcs"]) == sum(each[6] for each in sent_in(busy))
    dissect(busy.pcap, "-w", tmp_path / "saved.pcapng")
    saved = json.loads(zdolab("inspect", tmp_path / "saved.pcapng", "--json").out)
    assert saved | {"path": ""} == said | {"path": ""}


def test_other_files_are_refused(busy, zdolab, tmp_path):
    path, packets = tmp_path / "other.pcap", packets_of(busy)
    for payload, words in [(b"\x16\x03", "encrypted"), (b"zn\x02", "upgrade"), (b"zl\x01\x00", "cut short")]:
        with path.open("wb") as stream:
            CaptureWriter(stream).write(packets[1]._replace(payload=payload))
        done = zdolab("inspect", path)
        assert (done.status, words in done.err) == (2, True), done.err
    path.write_bytes(busy.pcap.read_bytes()[:-5])
    assert "1 packet cut short" in zdolab("inspect", path).out
    path.write_bytes(busy.pcap.read_bytes()[:10])
    with pytest.raises(BadInput, match=r"other\.pcap: this capture is damaged"):
        list(read_capture(path))


def test_scapy_is_loaded_only_when_used_and_never_its_interfaces(tmp_path):
    script = """
import sys, zdolab
from harness.cli import main
main(["run", "fire-modded-owner"])
assert not {"scapy", "networkx"} & sys.modules.keys()
main(["run", "fire-modded-owner", "--pcap", "fire.pcap"])
assert [each.decode() for each in zdolab.read_capture("fire.pcap")]
assert not {"scapy.all", "scapy.arch", "scapy.route", "scapy.sendrecv"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, capture_output=True)
