"""The custom attributes of a .NET assembly, read from its metadata. No code in it is ever run.

Blob and signature layouts are those of ECMA-335, partition II, section 23.
"""

import logging
import struct
from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, cast

from harness.errors import BadInput

_PRIMITIVES = dict(zip(range(0x02, 0x0E), "?HbBhHiIqQfd", strict=True))
_STRING, _VALUE_TYPE, _CLASS, _ARRAY = 0x0E, 0x11, 0x12, 0x1D
_ON_METHOD, _ON_TYPE, _OWN_CONSTRUCTOR = 0, 3, 2  # tags of coded indices
_SMALLEST_ROW_BYTES = 2


class TypeName(str):
    """A `typeof(...)` argument, without its assembly."""


class EnumValue(NamedTuple):
    enum: str
    value: int


class Attribute(NamedTuple):
    name: str  # without its namespace or an `Attribute` suffix
    owner: str  # the decorated class, as Namespace.Outer+Inner
    method: int | None  # the row of the decorated method, if it is not on the class
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class Assembly:
    name: str
    module_version_id: str  # 32 hex digits
    namespaces: frozenset[str]
    references: frozenset[str]
    attributes: tuple[Attribute, ...]
    string_literals: bytes  # the heap as it is, in UTF-16


def read_assembly(data: bytes, attribute_names: Collection[str]) -> Assembly:
    """The named attributes on classes and methods. Raises BadInput for a native or broken DLL."""
    import dnfile

    logging.getLogger("dnfile").setLevel(logging.CRITICAL)
    try:
        image = cast(Any, dnfile).dnPE(data=data, fast_load=True, clr_lazy_load=True)
        if any(each.PointerToRawData + each.SizeOfRawData > len(data) for each in image.sections):
            raise BadInput("this DLL is cut short; download it again")
        if not image.OPTIONAL_HEADER.DATA_DIRECTORY[14].VirtualAddress:
            raise BadInput("this is a native program or DLL, not a .NET mod")
        _check_row_counts(data)
        image.parse_data_directories(directories=[14])
        return _Metadata(image.net).assembly(attribute_names)
    except BadInput:
        raise
    except Exception as error:  # pefile and dnfile raise almost anything on a damaged file
        raise BadInput(f"this DLL is damaged ({type(error).__name__}); download it again") from error


def _check_row_counts(data: bytes) -> None:
    """dnfile allocates whatever the header claims, so one flipped byte could take all the memory."""
    root = -1
    while (root := data.find(b"BSJB\x01\x00\x01\x00", root + 1)) >= 0:
        streams = data[root : root + 512]
        name_at = max(streams.find(b"#~\0"), streams.find(b"#-\0"))
        if name_at >= 8:
            offset, size = struct.unpack_from("<II", streams, name_at - 8)
            tables = struct.unpack_from("<Q", data, root + offset + 8)[0].bit_count()
            rows = sum(struct.unpack_from(f"<{tables}I", data, root + offset + 24))
            if rows * _SMALLEST_ROW_BYTES > min(size, len(data)):
                raise BadInput("this DLL is damaged (its tables claim more rows than fit); download it again")
            return
    raise BadInput("this DLL is damaged (it has no metadata); download it again")


class _Metadata:
    """Follows the rows' raw indices. Letting dnfile resolve one makes it resolve all, which takes seconds."""

    def __init__(self, net: Any) -> None:
        self._net = net
        self._types = self._rows("TypeDef")
        self._type_references = self._rows("TypeRef")
        self._methods = self._rows("MethodDef")
        self._first_methods = [row.struct.MethodList_Index for row in self._types]
        nestings = (row.struct for row in self._rows("NestedClass"))
        self._enclosing = {each.NestedClass_Index: each.EnclosingClass_Index for each in nestings}

    def _rows(self, table: str) -> Any:
        return getattr(getattr(self._net.mdtables, table, None), "rows", ())

    def assembly(self, attribute_names: Collection[str]) -> Assembly:
        module = self._rows("Module")[0]
        literals = self._net.user_strings
        return Assembly(
            name=str(module.Name).removesuffix(".dll"),
            module_version_id=str(module.Mvid).replace("-", ""),
            namespaces=frozenset(str(row.TypeNamespace) for row in self._types),
            references=frozenset(str(row.Name) for row in self._rows("AssemblyRef")),
            attributes=tuple(self._attributes(attribute_names)),
            string_literals=literals.get_data_at_offset(0, literals.sizeof()) if literals else b"",
        )

    def _attributes(self, names: Collection[str]) -> Iterator[Attribute]:
        constructor_of = cache(self._constructor)
        for row in self._rows("CustomAttribute"):
            parent, parent_table = divmod(row.struct.Parent_CodedIndex, 32)
            if parent_table not in (_ON_METHOD, _ON_TYPE):
                continue
            name, constructor = constructor_of(row.struct.Type_CodedIndex)
            if name in names:
                on_method = parent_table == _ON_METHOD
                owner = self._type_name(self._declaring_type(parent) if on_method else parent)
                method = parent if on_method else None
                yield Attribute(
                    name, owner, method, self._arguments(constructor.Signature.value, row.Value.value)
                )

    def _constructor(self, coded_index: int) -> tuple[str, Any]:
        """The attribute's name, and its constructor's row."""
        index, table = divmod(coded_index, 8)
        if table == _OWN_CONSTRUCTOR:
            row, of_class = self._methods[index - 1], self._types[self._declaring_type(index) - 1]
        else:
            row = self._rows("MemberRef")[index - 1]
            class_index, class_table = divmod(row.struct.Class_CodedIndex, 8)
            if class_table > 1:  # a generic attribute
                return "", row
            of_class = (self._types, self._type_references)[class_table][class_index - 1]
        return str(of_class.TypeName).removesuffix("Attribute"), row

    def _declaring_type(self, method_index: int) -> int:
        return bisect_right(self._first_methods, method_index)

    def _type_name(self, index: int) -> str:
        chain = [index]
        while chain[-1] in self._enclosing and len(chain) < 32:
            chain.append(self._enclosing[chain[-1]])
        rows = [self._types[each - 1] for each in reversed(chain)]
        return f"{rows[0].TypeNamespace}.{'+'.join(str(row.TypeName) for row in rows)}".lstrip(".")

    def _arguments(self, signature_bytes: bytes, value_bytes: bytes) -> tuple[Any, ...]:
        signature, value = _Blob(signature_bytes), _Blob(value_bytes)
        signature.take(1)  # calling convention
        parameters = signature.compressed()
        signature.take(1)  # void
        value.take(2)  # prolog
        return tuple(value.argument(self._parameter(signature)) for _ in range(parameters))

    def _parameter(self, signature: "_Blob") -> tuple[int, Any]:
        element = signature.take(1)[0]
        if element == _ARRAY:
            return element, self._parameter(signature)
        if element in (_VALUE_TYPE, _CLASS):
            index, table = divmod(signature.compressed(), 4)
            return element, str((self._types, self._type_references)[table][index - 1].TypeName)
        return element, None


class _Blob:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def take(self, size: int) -> bytes:
        self._at += size
        if self._at > len(self._data):
            raise EOFError
        return self._data[self._at - size : self._at]

    def compressed(self) -> int:
        first = self.take(1)[0]
        if first < 0x80:
            return first
        more = 1 if first < 0xC0 else 3
        return int.from_bytes(bytes([first & 0x3F]) + self.take(more), "big")

    def number(self, code: str) -> Any:
        return struct.unpack("<" + code, self.take(struct.calcsize(code)))[0]

    def string(self) -> str | None:
        if self._data[self._at] == 0xFF:
            self.take(1)
            return None
        return self.take(self.compressed()).decode("utf-8", "replace")

    def argument(self, parameter: tuple[int, Any]) -> Any:
        element, detail = parameter
        if element == _ARRAY:
            return [self.argument(detail) for _ in range(self.number("i"))]
        if element == _VALUE_TYPE:
            return EnumValue(detail, self.number("i"))
        if element == _CLASS:
            return TypeName((self.string() or "").split("[[")[0].split(",")[0])
        return self.string() if element == _STRING else self.number(_PRIMITIVES[element])
