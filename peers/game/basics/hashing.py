"""The game's string hash, which stands for every prefab, key and RPC name on the wire."""

import struct

_NAMES: dict[int, str] = {}


class _Hashes(dict[str | int, int]):
    """Name to hash, computed on first use. A hash stands for itself."""

    def __missing__(self, name: str | int) -> int:
        if isinstance(name, int):
            return name
        encoded = name.partition("\0")[0].encode("utf-16-le", "surrogatepass")
        sums = [5381, 5381]
        for index, (unit,) in enumerate(struct.iter_unpack("<H", encoded)):
            sums[index & 1] = (sums[index & 1] * 33 ^ unit) & 0xFFFFFFFF
        self[name] = value = (sums[0] + sums[1] * 1566083941 + 2**31) % 2**32 - 2**31
        _NAMES.setdefault(value, name)
        return value


HASHES = _Hashes()


def stable_hash(name: str) -> int:
    """The game's `GetStableHashCode`."""
    return HASHES[name]


def name_of(name_hash: int) -> str:
    """The name behind a hash, for people to read."""
    return _NAMES.get(name_hash) or f"#{name_hash}"
