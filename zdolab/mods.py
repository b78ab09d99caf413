"""What a mod is built from, the frameworks, and the shipped models of published mods."""

from typing import TYPE_CHECKING

from peers import frameworks as _frameworks
from peers.frameworks import *  # noqa: F403

_MODELS = ("AntTrails", "Straumr", "Vaka", "VakaFirstCut", "VanillaFix")

if TYPE_CHECKING:
    from peers.mods import *  # noqa: F403
else:
    __all__ = [*_frameworks.__all__, *_MODELS]

    # The models import this module, as a user's mod does, so they load only when asked for.
    def __getattr__(name):
        if name not in _MODELS:
            raise AttributeError(f"module 'zdolab.mods' has no attribute {name!r}")
        from peers import mods

        return getattr(mods, name)

    def __dir__():
        return sorted({*globals(), *_MODELS})
