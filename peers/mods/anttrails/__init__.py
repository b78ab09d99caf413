"""AntTrails: walking wears paths into the ground. Start reading at `mod.py`."""

from peers.mods.anttrails.mod import AntTrails

__all__ = ["AntTrails"]
