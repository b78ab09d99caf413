"""The C# classes and members that are bound, as `faces.py` records them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from harness.dotnet.current import RUNNING, current_runtime
from harness.dotnet.signatures import Parameter, Signature
from peers.runtime.patching import Call

Function = Callable[..., Any]

HARMLESS = -2
"""The position of an argument that changes nothing here. A patch gets its default, and that is no gap."""


class View(NamedTuple):
    """A Python value as the type that C# has in its place, and back."""

    there: Function
    back: Function


@dataclass
class Member:
    signature: Signature
    function: Function | None
    """None if it can only be patched."""
    setter: Function | None = None
    is_property: bool = False
    passed: tuple[Parameter, ...] = ()
    returned: tuple[Parameter, ...] = ()
    ignored: tuple[Parameter, ...] = ()
    point: str = ""
    positions: tuple[int, ...] = ()
    """Each parameter's place among the patch point's, or -1, or `HARMLESS`."""
    instance: Function | None = None
    """For a borrowed patch point: from the point's own object to a patch's `__instance`."""
    views: dict[str, View] = field(default_factory=dict)
    result_as: int | None = None
    """Python returns the list that C# is given to fill. A patch finds it here, after the arguments."""
    on_any_object: bool = False
    is_invented: bool = False
    number: int = -1
    setter_number: int = -1

    def seen_from_csharp(self, patch: Callable[[Call], object]) -> Callable[[Call], object]:
        """Wrap a C# patch, so that it sees and changes the call through this member's views."""
        if not self.views and self.result_as is None:
            return patch

        runtime = current_runtime()

        def apply(call: Call) -> object:
            outer = RUNNING.set(runtime)  # a view may need the process's state
            try:
                return self._apply(patch, call)
            finally:
                RUNNING.reset(outer)

        return apply

    def _apply(self, patch: Callable[[Call], object], call: Call) -> object:
        result = call.result
        if self.result_as is not None:
            call.args.append(call.result or [])
        self._convert(call, 0)
        try:
            outcome = patch(call)
        finally:
            self._convert(call, 1)
            if self.result_as is not None:
                filled = call.args.pop()
                call.result = filled if call.result is result else call.result
        is_result = "result" in self.views and not isinstance(outcome, bool | None)
        return self.views["result"].back(outcome) if is_result else outcome

    def _convert(self, call: Call, direction: int) -> None:
        for parameter, position in zip(self.signature.parameters or (), self.positions, strict=True):
            if parameter.name in self.views and call.args[position] is not None:
                call.args[position] = self.views[parameter.name][direction](call.args[position])
        if "result" in self.views and call.result is not None:
            call.result = self.views["result"][direction](call.result)


@dataclass
class Class:
    assembly: str
    namespace: str
    name: str
    modifiers: str = ""
    base: str = ""
    python: tuple[type, ...] = ()
    members: list[Member] = field(default_factory=list)

    @property
    def full_name(self) -> str:
        return f"{self.namespace}.{self.name.replace('.', '+')}".lstrip(".")
