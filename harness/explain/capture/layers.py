"""scapy layers for the game's messages. What has no layer here, such as a mod's arguments, stays `Raw`."""

import struct
from typing import Any

from scapy import fields
from scapy.packet import Packet, Raw, bind_layers

from netem.capture.layers import Part
from peers.game.basics.hashing import name_of, stable_hash
from peers.game.basics.status import ConnectionStatus
from peers.game.basics.zpackage import ZPackage, pack_short_count, pack_string

_Int, _Long, _UInt = fields.LESignedIntField, fields.LESignedLongField, fields.LEIntField
_LIST_MAX = 100_000
_END = bytes(12)


class Plain(fields.Field[Any, Any]):
    """Any little-endian `struct` layout. Several numbers are read as a tuple."""

    def __init__(self, name: str, layout: str) -> None:
        values = struct.unpack(f"<{layout}", bytes(struct.calcsize(f"<{layout}")))
        super().__init__(name, values if len(values) > 1 else values[0], f"<{layout}")

    def getfield(self, pkt: Packet, s: bytes) -> tuple[bytes, Any]:
        values = self.struct.unpack_from(s)
        return s[self.struct.size :], values if len(values) > 1 else values[0]

    def addfield(self, pkt: Packet, s: bytes, val: Any) -> bytes:
        return s + self.struct.pack(*(val if isinstance(val, tuple) else (val,)))


class Hash(fields.LESignedIntField):
    def i2repr(self, pkt: Packet | None, x: int) -> str:
        return name_of(x) if x else "0"


class Prefixed(fields.Field[Any, Any]):
    """A `string` after its varint length, or `bytes` after their int32 length."""

    def __init__(self, name: str, default: str | bytes) -> None:
        super().__init__(name, default)

    def any2i(self, pkt: Packet | None, x: Any) -> Any:
        return x

    def getfield(self, pkt: Packet, s: bytes) -> tuple[bytes, Any]:
        package = ZPackage(s)
        value = package.read_string() if isinstance(self.default, str) else package.read_bytes()
        return s[package.position :], value

    def addfield(self, pkt: Packet, s: bytes, val: Any) -> bytes:
        return s + (pack_string(val) if isinstance(val, str) else struct.pack("<i", len(val)) + val)


class Table(fields.Field[Any, Any]):
    """A count, then pairs of key hash and value; read as a dict by hash."""

    __slots__ = ("_short_counts", "_value")

    def __init__(self, name: str, value: fields.Field[Any, Any], short_counts: bool) -> None:
        super().__init__(name, {})
        self._value, self._short_counts = value, short_counts

    def getfield(self, pkt: Packet, s: bytes) -> tuple[bytes, Any]:
        package, table = ZPackage(s), {}
        count = package.read_short_count() if self._short_counts else package.read_byte()
        s = s[package.position :]
        for _ in range(count):
            key = struct.unpack_from("<i", s)[0]
            s, table[key] = self._value.getfield(pkt, s[4:])
        return s, table

    def addfield(self, pkt: Packet, s: bytes, val: Any) -> bytes:
        s += pack_short_count(len(val)) if self._short_counts else bytes([len(val)])
        for key, value in val.items():
            s = self._value.addfield(pkt, s + struct.pack("<i", key), value)
        return s

    def i2repr(self, pkt: Packet | None, x: Any) -> str:
        return repr({name_of(key): value for key, value in x.items()})


def _layer(name: str, *parts: Any, base: type[Packet] = Packet) -> type[Packet]:
    return type(name, (base,), {"name": name, "fields_desc": list(parts), "__module__": __name__})


def _if_flag(bit: int, field: fields.Field[Any, Any]) -> fields.ConditionalField:
    return fields.ConditionalField(field, lambda record: record.flags & bit)


def _ids(name: str) -> list[Any]:
    return [
        fields.FieldLenField("count", None, count_of=name, fmt="<i"),
        fields.FieldListField(
            name, [], Plain("id", "qI"), count_from=lambda layer: layer.count, max_count=_LIST_MAX
        ),
    ]


def _zdo_data(short_counts: bool) -> type[Packet]:
    values = {
        "floats": Plain("", "f"),
        "vectors": Plain("", "3f"),
        "quaternions": Plain("", "4f"),
        "ints": Plain("", "i"),
        "longs": Plain("", "q"),
        "strings": Prefixed("", ""),
        "byte_arrays": Prefixed("", b""),
    }
    record = _layer(
        "Record",
        Plain("uid", "qI"),
        fields.LEShortField("owner_revision", 0),
        _UInt("data_revision", 0),
        _Long("owner", 0),
        Plain("position", "3f"),
        _Int("body_length", 6),
        fields.XLEShortField("flags", 0),
        Hash("prefab", 0),
        _if_flag(0x1000, Plain("rotation", "3f")),
        _if_flag(0x1, Plain("connection", "BqI")),
        *(_if_flag(2 << bit, Table(*each, short_counts)) for bit, each in enumerate(values.items())),
        base=Part,
    )

    def next_record(layer: Packet, earlier: Any, last: Any, rest: bytes) -> type[Packet] | None:
        return record if len(rest) > len(_END) else None

    records = fields.PacketListField("records", [], next_cls_cb=next_record, max_count=_LIST_MAX)
    return _layer("ZDOData", _Int("length", 0), *_ids("invalidated"), records, Plain("end", "qI"))


Ping = _layer("Ping", fields.ByteEnumField("asks", 1, {0: "answer", 1: "ask"}))
RoutedRPC = _layer(
    "RoutedRPC",
    _Int("length", 0),
    _Long("call", 0),
    _Long("sender", 0),
    _Long("target", 0),
    Plain("uid", "qI"),
    Hash("routed", 0),
    _Int("arguments_length", 0),
)
bind_layers(
    RoutedRPC, _layer("DestroyZDO", _Int("length", 0), *_ids("destroyed")), routed=stable_hash("DestroyZDO")
)

_SHARED = [
    RoutedRPC,
    _layer("ClientHandshake", fields.ByteField("need_password", 0), Prefixed("salt", "")),
    _layer(
        "PeerInfo",
        _Int("length", 0),
        _Long("session", 0),
        Prefixed("version", ""),
        _UInt("network_version", 0),
        Plain("position", "3f"),
        Prefixed("player", ""),
    ),
    _layer("Error", fields.LEIntEnumField("status", 0, {each.value: str(each) for each in ConnectionStatus})),
    _layer("NetTime", Plain("seconds", "d")),
    _layer("CharacterID", Plain("uid", "qI")),
    _layer(
        "ServerSyncedPlayerData", _Int("length", 0), Plain("position", "3f"), fields.ByteField("public", 0)
    ),
]


def _message(short_counts: bool) -> type[Packet]:
    by_method = {stable_hash(layer.__name__): layer for layer in (*_SHARED, _zdo_data(short_counts))} | {
        0: Ping
    }

    class GameMessage(Packet):
        name = "Valheim RPC"
        fields_desc = [Hash("method", 0)]  # noqa: RUF012

        def guess_payload_class(self, payload: bytes) -> type[Packet]:
            return by_method.get(self.method, Raw)

    return GameMessage


GameMessage = _message(short_counts=True)
OldGameMessage = _message(short_counts=False)
"""Before 1.0, a table's count is one plain byte."""
