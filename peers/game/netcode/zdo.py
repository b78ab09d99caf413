"""ZDO: one peer's copy of a replicated record."""

import zlib
from typing import TYPE_CHECKING, Any

from peers.game.basics.hashing import HASHES, name_of
from peers.game.basics.values import NO_ID, ORIGIN, ZDOID, Long, Quaternion, Vector3, float32
from peers.game.basics.zones import Zone, zone_of
from peers.game.events import OwnerChanged, ZdoMoved, ZdoWritten
from peers.game.netcode.zdo_body import (
    BYTE_ARRAYS,
    FLOATS,
    INTS,
    LONGS,
    QUATERNIONS,
    STRINGS,
    TABLES,
    VECTORS,
    ObjectType,
    Traits,
    Values,
    decode_body,
    encode_body,
)
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.netcode.zdo_man import ZDOMan
    from peers.game.netcode.znet_view import ZNetView

Key = str | int
"""A name, or its stable hash."""

_NO_VALUES: Values = {}
_NO_ROTATION = Quaternion()


def _summary(value: Any) -> Any:
    if isinstance(value, str) and len(value) > 80:
        value = value.encode("utf-8", "replace")
    return f"<{len(value)} B, crc {zlib.crc32(value):08x}>" if isinstance(value, bytes) else value


class ZDO:
    """Writes never check ownership. Read `position` and `owner` freely; change them through methods."""

    __slots__ = (
        "_body",
        "_shared",
        "_values",
        "data_revision",
        "game",
        "instance",
        "manager",
        "owner",
        "owner_revision",
        "position",
        "sector",
        "traits",
        "uid",
    )

    def __init__(self, manager: "ZDOMan", uid: ZDOID, position: Vector3, made_of: Traits | bytes) -> None:
        """A new record of some traits, or a copy of a received body."""
        self.manager = manager
        self.game = manager.game
        self.uid = uid
        self.position = position
        self.owner = 0
        self.data_revision = 0
        self.owner_revision = 0
        self.sector: Zone | None = None
        """None while parked or after being dropped."""
        self.instance: ZNetView | None = None
        self._shared = True
        self._body: bytes | None = None
        if isinstance(made_of, bytes):
            self.traits, self._values = decode_body(made_of, manager.short_counts)
            self._body = made_of
        else:
            self.traits, self._values = made_of, _NO_VALUES

    def __repr__(self) -> str:
        return f"<{self.game.name}'s ZDO of {self.game.trace.names.object(self.uid)}>"

    @property
    def prefab(self) -> int:
        return self.traits.prefab

    @property
    def prefab_name(self) -> str:
        return name_of(self.traits.prefab)

    @property
    def persistent(self) -> bool:
        return self.traits.persistent

    @property
    def distant(self) -> bool:
        return self.traits.distant

    @property
    def type(self) -> ObjectType:
        return self.traits.type

    def is_valid(self) -> bool:
        return self.manager.objects.get(self.uid) is self

    def is_owner(self) -> bool:
        return self.owner == self.manager.session_id

    def has_owner(self) -> bool:
        return self.owner != 0

    def get_owner(self) -> Long:
        return Long(self.owner)

    @patchable
    def set_owner(self, uid: int) -> None:
        """Immediate, local and unchecked. It raises only the owner revision."""
        if uid != self.owner and self.uid is not NO_ID:
            old, self.owner = self.owner, int(uid)
            self.owner_revision = (self.owner_revision + 1) & 0xFFFF
            how = "pass" if self.manager.in_ownership_pass else "set"
            self.game.emit(OwnerChanged(self.uid, old, self.owner, self.owner_revision, how))
            self.manager.note_placement(self)
            self.manager.note_change(self)

    @patchable
    def set_position(self, position: Vector3) -> None:
        """Only the owner's move raises the revision."""
        if self.uid is not NO_ID and self.place_at(position.rounded()):
            owned = self.owner == self.manager.session_id
            self.data_revision += owned
            if owned or self.manager.is_server:  # on the server, a move changes the send order
                self.manager.note_change(self)
            self.game.emit(tuple.__new__(ZdoMoved, (self.uid, self.position, self.data_revision)))

    def move_to(self, position: Vector3) -> bool:
        """Move this copy without a new revision, and say whether it moved."""
        moved = self.place_at(position)
        if moved and self.manager.is_server:
            self.manager.note_change(self)
        return moved

    def place_at(self, position: Vector3) -> bool:
        """`move_to`, for a caller who sees to the send queues."""
        if position == self.position:
            return False
        old, self.position = self.position, position
        zone = zone_of(position)
        if zone != self.sector and self.is_valid():
            self.manager.change_sector(self, zone, old)
            return True
        if self.traits.persistent:
            self.manager.note_placement(self)
        if self.instance is None:
            self.game.znet_scene.note_move(self)
        return True

    def set_traits(self, **changes: Any) -> None:
        """Change `prefab`, `persistent`, `distant`, `type`, `rotation` or `connection`."""
        traits = self.traits._replace(**changes)
        if traits != self.traits:
            self.traits = traits
            self.manager.note_traits(self)
            for name, value in changes.items():
                self._written(name, value)

    def put_traits(self, **changes: Any) -> bool:
        """Like `set_traits` with no new revision, as assigning the game's fields. True if any is new."""
        traits = self.traits._replace(**changes)
        if traits == self.traits:
            return False
        self.traits, self._body = traits, None
        self.manager.note_traits(self)
        if self.manager.is_server:  # it may have become distant
            self.manager.note_change(self)
        return True

    def set_connection(self, kind: int, target: ZDOID) -> None:
        """Link it to another record, as portals are. The link is sent, and survives a save."""
        self.set_traits(connection=(int(kind), target))

    def update_connection(self, kind: int, target: ZDOID) -> None:
        """Change the link only if there is one."""
        if self.traits.connection:
            self.set_connection(kind, target)

    def get_connection_zdoid(self, kind: int) -> ZDOID:
        link = self.traits.connection
        return link[1] if link and link[0] == kind else NO_ID

    def set_revisions(self, data: int, owner: int) -> None:
        """As assigning the game's fields: a server sees it at its next send, but a client queues nothing."""
        self.data_revision, self.owner_revision = data, owner
        if self.manager.is_server:
            self.manager.note_change(self)

    def set_owner_internal(self, uid: int) -> None:
        """Change the owner in this copy alone, with no new revision."""
        if uid != self.owner:
            old, self.owner = self.owner, int(uid)
            self.game.emit(OwnerChanged(self.uid, old, self.owner, self.owner_revision, "set"))
            self.manager.note_placement(self)
            if self.manager.is_server:  # the send order depends on the owner
                self.manager.note_change(self)

    def increase_data_revision(self) -> None:
        if self.is_valid():
            self.data_revision += 1
            self.manager.note_change(self)

    def reset(self) -> None:
        """A destroyed record goes back to the game's pool, so whoever kept it finds it blank."""
        self.uid, self.position, self.traits = NO_ID, ORIGIN, Traits(0, persistent=False)
        self.owner = self.data_revision = self.owner_revision = 0
        self._values, self._shared, self._body = _NO_VALUES, True, None

    def get_float(self, key: Key, default: float = 0.0) -> float:
        value: float = self._values.get(HASHES[key] << 3 | FLOATS, default)
        return value

    def get_int(self, key: Key, default: int = 0) -> int:
        value: int = self._values.get(HASHES[key] << 3 | INTS, default)
        return value

    def get_bool(self, key: Key, default: bool = False) -> bool:
        return bool(self._values.get(HASHES[key] << 3 | INTS, default))

    def get_long(self, key: Key, default: int = 0) -> Long:
        return Long(self._values.get(HASHES[key] << 3 | LONGS, default))

    def get_string(self, key: Key, default: str = "") -> str:
        value: str = self._values.get(HASHES[key] << 3 | STRINGS, default)
        return value

    def get_bytes(self, key: Key) -> bytes | None:
        return self._values.get(HASHES[key] << 3 | BYTE_ARRAYS)

    def get_vector3(self, key: Key, default: Vector3 = ORIGIN) -> Vector3:
        value: Vector3 = self._values.get(HASHES[key] << 3 | VECTORS, default)
        return value

    def get_quaternion(self, key: Key, default: Quaternion = _NO_ROTATION) -> Quaternion:
        value: Quaternion = self._values.get(HASHES[key] << 3 | QUATERNIONS, default)
        return value

    def get_zdoid(self, name: str) -> ZDOID:
        return ZDOID(int(self.get_long(name + "_u")), int(self.get_long(name + "_i")))

    def get(self, key: Key, default: Any = None) -> Any:
        """The value under `key` in whichever table has it."""
        slots = (HASHES[key] << 3 | table for table in TABLES)
        return next((self._values[slot] for slot in slots if slot in self._values), default)

    def table(self, table: int) -> dict[int, Any]:
        """One type's values, by their keys' hashes."""
        return {slot >> 3: value for slot, value in self._values.items() if slot & 7 == table}

    def find(self, key: Key, table: int) -> Any:
        """The value under `key` in one type's table, or None."""
        return self._values.get(HASHES[key] << 3 | table)

    def data(self) -> dict[str, Any]:
        """Every value, by its key's name."""
        return {name_of(slot >> 3): value for slot, value in self._values.items()}

    def set_float(self, key: Key, value: float) -> None:
        self._store(key, FLOATS, float32(value))

    def set_int(self, key: Key, value: int) -> None:
        if not -(2**31) <= value < 2**31:
            raise ValueError(f"{value} does not fit the int under {key!r}; use set_long")
        self._store(key, INTS, int(value))

    def set_bool(self, key: Key, value: bool) -> None:
        self._store(key, INTS, int(bool(value)))

    def set_long(self, key: Key, value: int) -> None:
        if not -(2**63) <= value < 2**63:
            raise ValueError(f"{value} does not fit the long under {key!r}")
        self._store(key, LONGS, int(value))

    def set_string(self, key: Key, value: str) -> None:
        self._store(key, STRINGS, str(value))

    def set_bytes(self, key: Key, value: bytes) -> None:
        self._store(key, BYTE_ARRAYS, bytes(value))

    def set_vector3(self, key: Key, value: Vector3) -> None:
        self._store(key, VECTORS, Vector3(*value).rounded())

    def set_quaternion(self, key: Key, value: Quaternion) -> None:
        self._store(key, QUATERNIONS, Quaternion(*map(float32, value)))

    def set_zdoid(self, name: str, value: ZDOID) -> None:
        self.set_long(name + "_u", value.user_id)
        self.set_long(name + "_i", value.id)

    def set(self, key: Key, value: Any) -> None:
        """Write to the table that the value's Python type selects, like the game's overloads."""
        for value_type, setter in _SETTERS:
            if isinstance(value, value_type):
                setter(self, key, value)
                return
        raise TypeError(f"a ZDO cannot hold a {type(value).__name__} under {key!r}")

    def remove(self, key: Key, table: int | None = None) -> bool:
        """Remove a key from this copy: from one type's table, or from all. No revision rises.

        Receivers only add and overwrite, so they keep it.
        """
        gone = {HASHES[key] << 3 | each for each in TABLES if table in (None, each)}
        if gone.isdisjoint(self._values):
            return False
        self._values = {slot: value for slot, value in self._values.items() if slot not in gone}
        self._written(key, None, revise=False)
        return True

    def put(self, key: Key, table: int, value: Any) -> bool:
        """Store a value with no new revision, so that it travels only with a later write."""
        return self._store(key, table, value, revise=False)

    def _store(self, key: Key, table: int, value: Any, revise: bool = True) -> bool:
        slot = HASHES[key] << 3 | table
        old = self._values.get(slot)
        # A new byte array always counts as a change, and NaN over NaN never does.
        if table != BYTE_ARRAYS and (old == value or (value != value and old != old)):
            return False
        if self._shared:
            self._values, self._shared = self._values.copy(), False
        self._values[slot] = value
        self._written(key, value if table < STRINGS else _summary(value), revise)
        return True

    def _written(self, key: Key, shown: Any, revise: bool = True) -> None:
        self._body = None
        if self.uid is NO_ID:  # it was destroyed
            return
        manager = self.manager
        if revise:
            self.data_revision += 1
            manager.note_change(self)
        name = key if isinstance(key, str) else name_of(key)
        fields = self.uid, name, shown, self.data_revision, self.owner == manager.session_id
        self.game.emit(tuple.__new__(ZdoWritten, fields))

    def serialize(self) -> bytes:
        """The body as it travels."""
        if self._body is None:
            self._body = encode_body(self.traits, self._values, self.manager.short_counts)
        return self._body

    def deserialize(self, body: bytes) -> None:
        """Take a received body. Keys that it lacks stay."""
        if body != self._body:
            traits, values = decode_body(body, self.manager.short_counts)
            if self._values.keys() <= values.keys():
                self._values, self._shared, self._body = values, True, body
            else:
                self._values, self._shared, self._body = self._values | values, False, None
            if traits is not self.traits and traits != self.traits:
                self.traits = traits
                self.manager.note_traits(self)

    def keys_differing_from(self, body: bytes) -> tuple[str, ...]:
        """The keys to which a received body gives another value than this copy's."""
        if body == self._body:
            return ()
        values = decode_body(body, self.manager.short_counts)[1]
        mine = self._values.get
        return tuple(name_of(slot >> 3) for slot, value in values.items() if repr(mine(slot)) != repr(value))


# Subclasses come before their bases.
_SETTERS: tuple[tuple[type, Any], ...] = (
    (Long, ZDO.set_long),
    (int, ZDO.set_int),
    (float, ZDO.set_float),
    (str, ZDO.set_string),
    (bytes, ZDO.set_bytes),
    (Vector3, ZDO.set_vector3),
    (Quaternion, ZDO.set_quaternion),
    (ZDOID, ZDO.set_zdoid),
)
