"""A machine's files, and a power cut in the middle of writing them."""

from typing import Any


class Disk(dict[str, bytes]):
    """Contents by path."""

    bytes_until_power_cut: int | None = None
    """Once these are written, the write in hand is cut short and nothing more changes."""
    powered = True

    def __setitem__(self, path: str, content: bytes) -> None:
        if not self.powered:
            return
        if (left := self.bytes_until_power_cut) is not None:
            self.powered, self.bytes_until_power_cut = len(content) <= left, left - len(content)
            content = content[:left]
        super().__setitem__(path, content)

    def __delitem__(self, path: str) -> None:
        if self.powered:
            super().__delitem__(path)

    def pop(self, path: str, *default: Any) -> Any:
        return super().pop(path, *default) if self.powered else self.get(path, *default)

    def rename(self, old: str, new: str) -> None:
        """Replace `new` in one step, which a power cut cannot split."""
        if self.powered:
            super().__setitem__(new, super().pop(old))

    def restore_power(self) -> None:
        self.powered, self.bytes_until_power_cut = True, None
