"""A deterministic Valheim multiplayer emulator and test harness.

`zdolab.game` has the game's classes, `zdolab.mods` what mods are built from and the shipped models,
and `zdolab.events` what the trace holds.
"""

import importlib.util
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zdolab._names import *  # noqa: F403
else:
    # Every pytest run imports this package for its plugin, so the emulator loads only on first use.

    def __getattr__(name):
        if name == "__all__" or not (name.startswith("_") or importlib.util.find_spec(f"zdolab.{name}")):
            names = importlib.import_module("zdolab._names")
            globals().update({each: getattr(names, each) for each in ("__all__", *names.__all__)})
            if name in globals():
                return globals()[name]
        raise AttributeError(f"module 'zdolab' has no attribute {name!r}")

    def __dir__():
        return sorted({*__getattr__("__all__"), *globals()})
