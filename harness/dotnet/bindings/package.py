"""ZPackage. In C# it has one position for reading and writing; Python's writers append."""

import base64
import binascii
from collections.abc import Callable
from typing import Any

from harness.dotnet.faces import declare
from harness.dotnet.wire import CSharpError
from peers.game import Game, ZPackage


def writing(writer: Callable[[ZPackage, Any], None]) -> Callable[[ZPackage, Any], None]:
    """A Python writer, made to write at the position and move it."""

    def write(package: ZPackage, value: Any) -> None:
        if value is None:
            raise CSharpError("ArgumentNullException", "a package cannot hold null")
        if package.position == len(package):
            writer(package, value)
            package.position = len(package)
        else:
            writer(added := ZPackage(), value)
            package.write_here(added.get_array())

    return write


def _bytes(data: bytes | None) -> bytes:
    if data is None:
        raise CSharpError("NullReferenceException", "a package cannot be made of null")
    return data


def _from_base64(game: Game, text: str | None) -> ZPackage:
    try:
        return ZPackage(base64.b64decode("".join((text or "").split()), validate=True))
    except (binascii.Error, ValueError):
        raise CSharpError("FormatException", "The input is not a valid Base-64 string") from None


def _set_position(package: ZPackage, position: int) -> None:
    if position < 0:
        raise CSharpError("ArgumentOutOfRangeException", "a package's position cannot be negative")
    package.position = position


package = declare("class ZPackage : Remote", ZPackage)
package.constructor("ZPackage()", lambda game: ZPackage())
package.constructor("ZPackage(byte[] data)", lambda game, data: ZPackage(_bytes(data)))
package.constructor("ZPackage(byte[] data, int dataSize)", lambda game, data, size: ZPackage(data[:size]))
package.constructor("ZPackage(string base64String)", _from_base64)
package.method("void Load(byte[] data)", lambda package, data: package.load(_bytes(data)))
package.method("void Clear()", lambda package: package.load(b""))
package.method("int Size()", ZPackage.__len__)
package.method("int GetPos()", lambda package: package.position)
package.method("void SetPos(int pos)", _set_position)
package.method("byte[] GetArray()", ZPackage.get_array)
package.property(
    "internal byte[] Buffer", ZPackage.get_array, lambda package, data: package.load(data, package.position)
)
package.method("internal void WriteRaw(byte[] data)", ZPackage.write_here)
package.method("internal byte[] Peek(int least, int most)", ZPackage.peek)
package.method(
    "internal void Skip(int count)", lambda package, count: _set_position(package, package.position + count)
)

package.method("void Write(string data)", writing(ZPackage.write_string))
package.method("void Write(byte[] array)", writing(ZPackage.write_bytes))
package.method("void Write(ZPackage pkg)", writing(ZPackage.write_package))
package.method("void Write(ZDOID id)", writing(ZPackage.write_zdoid))
package.method("void Write(Vector3 v3)", writing(ZPackage.write_vector3))
package.method("void Write(Quaternion q)", writing(ZPackage.write_quaternion))
package.method("void WriteNumItems(int numItems)", writing(ZPackage.write_short_count))

package.method("string ReadString()", ZPackage.read_string)
package.method("byte[] ReadByteArray()", ZPackage.read_bytes)
package.method("byte[] ReadByteArray(int num)", ZPackage.read_raw)
package.method("ZPackage ReadPackage()", ZPackage.read_package)
package.method("ZDOID ReadZDOID()", ZPackage.read_zdoid)
package.method("Vector3 ReadVector3()", ZPackage.read_vector3)
package.method("Quaternion ReadQuaternion()", ZPackage.read_quaternion)
package.method("int ReadNumItems()", ZPackage.read_short_count)
