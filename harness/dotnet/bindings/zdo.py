"""ZDO, and ZDOExtraData, through which the game reaches a record's values by its id."""

from collections.abc import Callable
from typing import Any

from harness.dotnet.faces import declare
from peers.game import NO_ID, ZDO, ZDOID, Game, ObjectType, ZPackage, zone_of
from peers.game.netcode import zdo_body
from peers.game.netcode.zdo import Key

zdo = declare("class ZDO : Remote", ZDO)
zdo.field("ZDOID m_uid", lambda zdo: zdo.uid)
zdo.field("int m_prefab", lambda zdo: zdo.prefab, lambda zdo, value: zdo.put_traits(prefab=value))
zdo.field("Vector3 m_position", lambda zdo: zdo.position, lambda zdo, value: zdo.move_to(value))
zdo.field("Vector3 m_rotation", lambda zdo: zdo.traits.rotation, lambda zdo, to: zdo.put_traits(rotation=to))
zdo.property("bool Persistent", lambda zdo: zdo.persistent, lambda zdo, to: zdo.put_traits(persistent=to))
zdo.property("bool Distant", lambda zdo: zdo.distant, lambda zdo, to: zdo.put_traits(distant=to))
zdo.property("ZDO.ObjectType Type", lambda zdo: zdo.type, lambda zdo, to: zdo.put_traits(type=ObjectType(to)))
zdo.property(
    "uint DataRevision",
    lambda zdo: zdo.data_revision,
    lambda zdo, to: zdo.set_revisions(to, zdo.owner_revision),
)
zdo.property(
    "ushort OwnerRevision",
    lambda zdo: zdo.owner_revision,
    lambda zdo, to: zdo.set_revisions(zdo.data_revision, to),
)
zdo.property("bool Owner", ZDO.is_owner)
zdo.property("bool Owned", ZDO.has_owner)
zdo.property("bool Valid", ZDO.is_valid)
zdo.method("bool IsValid()", ZDO.is_valid)
zdo.method("bool IsOwner()", ZDO.is_owner)
zdo.method("bool HasOwner()", ZDO.has_owner)
zdo.method("long GetOwner()", ZDO.get_owner)
zdo.method("void SetOwner(long uid)", ZDO.set_owner)
zdo.method("void SetOwnerInternal(long uid)", ZDO.set_owner_internal)
zdo.method("void IncreaseDataRevision()", ZDO.increase_data_revision)
zdo.method("int GetPrefab()", lambda zdo: zdo.prefab)
zdo.method("void SetPrefab(int prefab)", lambda zdo, prefab: zdo.set_traits(prefab=prefab))
zdo.method("void SetDistant(bool distant)", lambda zdo, distant: zdo.set_traits(distant=distant))
zdo.method("void SetType(ZDO.ObjectType type)", lambda zdo, kind: zdo.set_traits(type=ObjectType(kind)))
zdo.method("internal void SetEulerAngles(Vector3 angles)", lambda zdo, to: zdo.set_traits(rotation=to))
zdo.method("Vector3 GetPosition()", lambda zdo: zdo.position)
zdo.method("void SetPosition(Vector3 pos)", ZDO.set_position)
zdo.method("void InternalSetPosition(Vector3 pos)", ZDO.set_position)
zdo.method("Vector2i GetSector()", lambda zdo: zone_of(zdo.position))
zdo.method("void Serialize(ZPackage pkg)", lambda zdo, pkg: ZPackage.write_here(pkg, zdo.serialize()))
zdo.method(
    "void Deserialize(ZPackage pkg)", lambda zdo, pkg: zdo.deserialize(pkg.read_raw(len(pkg) - pkg.position))
)

zdo.method("void SetConnection(ZDOExtraData.ConnectionType connectionType, ZDOID zid)", ZDO.set_connection)
zdo.method(
    "void UpdateConnection(ZDOExtraData.ConnectionType connectionType, ZDOID zid)", ZDO.update_connection
)
zdo.method("ZDOID GetConnectionZDOID(ZDOExtraData.ConnectionType type)", ZDO.get_connection_zdoid)
zdo.method("ZDOConnection GetConnection()", lambda zdo: zdo.traits.connection)
zdo.method("ZDOID GetZDOID(string name)", ZDO.get_zdoid)
zdo.method("void Set(string name, ZDOID id)", ZDO.set_zdoid)

extra = declare("static class ZDOExtraData").static


def _by_id(function: Callable[..., object], missing: object = None) -> Callable[..., object]:
    def call(game: Game, uid: ZDOID, *arguments: object) -> object:
        record = game.zdo_man.get_zdo(uid)
        return function(record, *arguments) if record else missing

    return call


def _bind_table(name: str, kind: str, table: int, store: Callable[[ZDO, Key, Any], None], usual: str) -> None:
    """The game has the same overloads for each type of value."""

    def get(zdo: ZDO, key: Key, default: object) -> object:
        value = zdo.find(key, table)
        return default if value is None else value

    def try_get(zdo: ZDO, key: Key) -> tuple[bool, object]:
        value = zdo.find(key, table)
        return value is not None, value

    def get_by_id(game: Game, uid: ZDOID, key: int, default: object) -> object:
        return _by_id(get, default)(game, uid, key, default)

    def remove(zdo: ZDO, key: Key) -> bool:
        return zdo.remove(key, table)

    for key in ("string name", "int hash"):
        zdo.method(f"{kind} Get{name}({key}, {kind} defaultValue{usual})", get)
        zdo.method(f"bool Get{name}({key}, out {kind} value)", try_get)
        if (kind, key) != ("int", "int hash"):
            zdo.method(f"void Set({key}, {kind} {'bytes' if kind == 'byte[]' else 'value'})", store)
        if table < zdo_body.STRINGS:
            zdo.method(f"bool Remove{name}({key})", remove)
    extra.method(f"{kind} Get{name}(ZDOID zid, int hash, {kind} defaultValue{usual})", get_by_id)
    extra.method(f"bool Get{name}(ZDOID zid, int hash, out {kind} value)", _by_id(try_get, (False, None)))
    extra.method(
        f"bool Set(ZDOID zid, int hash, {kind} value)",
        _by_id(lambda zdo, key, value: zdo.put(key, table, value)),
    )
    extra.method(
        f"List<KeyValuePair<int, {kind}>> Get{name}s(ZDOID zid)", _by_id(lambda zdo: zdo.table(table), [])
    )
    if table < zdo_body.STRINGS:
        extra.method(f"bool Remove{name}(ZDOID zid, int hash)", _by_id(remove))


_bind_table("Float", "float", zdo_body.FLOATS, ZDO.set_float, " = 0f")
_bind_table("Vec3", "Vector3", zdo_body.VECTORS, ZDO.set_vector3, "")
_bind_table("Quaternion", "Quaternion", zdo_body.QUATERNIONS, ZDO.set_quaternion, "")
_bind_table("Int", "int", zdo_body.INTS, ZDO.set_int, " = 0")
_bind_table("Long", "long", zdo_body.LONGS, ZDO.set_long, " = 0")
_bind_table("String", "string", zdo_body.STRINGS, ZDO.set_string, ' = ""')
_bind_table("ByteArray", "byte[]", zdo_body.BYTE_ARRAYS, ZDO.set_bytes, " = null")
zdo.method("void Set(int hash, int value, bool okForNotOwner = false)", ZDO.set_int, harmless="okForNotOwner")
zdo.method("bool GetBool(string name, bool defaultValue = false)", ZDO.get_bool)
zdo.method("bool GetBool(int hash, bool defaultValue = false)", ZDO.get_bool)
zdo.method("void Set(string name, bool value)", ZDO.set_bool)
zdo.method("void Set(int hash, bool value)", ZDO.set_bool)

extra.method("long GetOwner(ZDOID zid)", _by_id(ZDO.get_owner))
extra.method("ZDOConnection GetConnection(ZDOID zid)", _by_id(lambda zdo: zdo.traits.connection))
extra.method(
    "ZDOID GetConnectionZDOID(ZDOID zid, ConnectionType type)", _by_id(ZDO.get_connection_zdoid, NO_ID)
)
extra.method(
    "bool SetConnection(ZDOID zid, ConnectionType connectionType, ZDOID target)",
    _by_id(lambda zdo, kind, target: zdo.put_traits(connection=(kind, target))),
)
extra.method(
    "List<ZDOID> GetAllConnectionZDOIDs()",
    lambda game: [uid for uid, each in game.zdo_man.objects.items() if each.traits.connection],
)
