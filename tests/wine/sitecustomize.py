"""Installed under Wine only. Wine 8 refuses the socket query with which trio starts.

The query looks beneath a firewall's wrapper round a socket. Wine has none, so the socket itself will do.
"""

import sys
from importlib.machinery import PathFinder


def _own_handle(socket, *, which=None):
    from trio._core._windows_cffi import _handle

    return _handle(socket if isinstance(socket, int) else socket.fileno())


class _AfterImport:
    """Some tests check that trio is not imported until it is needed, so this waits for that."""

    @staticmethod
    def find_spec(name, path, target=None):
        if name != "trio._core._io_windows":
            return None
        spec = PathFinder.find_spec(name, path)
        execute = spec.loader.exec_module

        def execute_and_patch(module):
            execute(module)
            module._get_underlying_socket = _own_handle

        spec.loader.exec_module = execute_and_patch
        return spec


sys.meta_path.insert(0, _AfterImport)
