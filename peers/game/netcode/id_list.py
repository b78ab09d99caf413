"""The admin, ban and permit lists: text files of one platform id a line."""

from collections.abc import Callable


def lists_id(ids: list[str], host_name: str) -> bool:
    """A Steam id matches bare or as `Steam_<id>`. Other platforms need their prefix."""
    bare = host_name.removeprefix("Steam_")
    return host_name in ids or (bare.isdigit() and (bare in ids or f"Steam_{bare}" in ids))


class IdList:
    """Reads its file on every use, so an edit takes effect while the server runs."""

    def __init__(self, disk: dict[str, bytes], file_name: str) -> None:
        self._disk = disk
        self._file_name = file_name
        self.on_read: Callable[[], object] = lambda: None

    def get_list(self) -> list[str]:
        self.on_read()
        lines = self._disk.get(self._file_name, b"").decode("utf-8-sig", "replace").splitlines()
        return [line for line in lines if line and not line.startswith("//")]

    def contains(self, host_name: str) -> bool:
        return lists_id(self.get_list(), host_name)

    def add(self, entry: str) -> None:
        if entry not in self.get_list():
            self._write([*self.get_list(), entry])

    def remove(self, entry: str) -> None:
        self._write([each for each in self.get_list() if each != entry])

    def _write(self, entries: list[str]) -> None:
        self._disk[self._file_name] = "".join(f"{entry}\n" for entry in entries).encode("utf-8")
