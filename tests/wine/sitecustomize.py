"""Installed under Wine only, to get round two faults of Wine 8."""

import atexit
import ctypes
import sys
from importlib.machinery import PathFinder

_CONTINUE_SEARCH, _END_OF_LIST = 0, -1
_THIS_THREAD = ctypes.c_void_p(-2)


def _skip_socket_query(module):
    """Trio looks beneath a firewall's wrapper round a socket. Wine refuses, and has no such wrapper."""
    module._get_underlying_socket = lambda socket, which=None: module._handle(
        socket if isinstance(socket, int) else socket.fileno()
    )


@ctypes.WINFUNCTYPE(ctypes.c_long, ctypes.c_void_p)
def _empty_handler_list(exception):
    facts = (ctypes.c_size_t * 6)()  # THREAD_BASIC_INFORMATION, whose second word is the thread's block
    ctypes.windll.ntdll.NtQueryInformationThread(_THIS_THREAD, 0, facts, ctypes.sizeof(facts), None)
    ctypes.c_ssize_t.from_address(facts[1]).value = _END_OF_LIST
    return _CONTINUE_SEARCH


def _forget_dead_handlers(module):
    """Wine lists handlers of its own at the start of a thread's block, which 64-bit Windows does not.

    When .NET catches an exception that came through reflection, one stays listed, and the next calls it.
    """
    kernel = ctypes.WinDLL("kernel32")
    kernel.AddVectoredExceptionHandler.restype = ctypes.c_void_p
    handle = kernel.AddVectoredExceptionHandler(True, _empty_handler_list)
    atexit.register(kernel.RemoveVectoredExceptionHandler, ctypes.c_void_p(handle))


_PATCHES = {"trio._core._io_windows": _skip_socket_query, "clr_loader": _forget_dead_handlers}


class _AfterImport:
    """Some tests check that a library is not imported until it is needed, so each patch waits for that."""

    @staticmethod
    def find_spec(name, path, target=None):
        if name not in _PATCHES:
            return None
        spec = PathFinder.find_spec(name, path)
        execute = spec.loader.exec_module

        def execute_and_patch(module):
            execute(module)
            _PATCHES[name](module)

        spec.loader.exec_module = execute_and_patch
        return spec


sys.meta_path.insert(0, _AfterImport)
