"""AntTrails: walking wears paths into the ground. Start reading at `mod.py`."""

from .mod import AntTrails

__all__ = ["AntTrails"]
