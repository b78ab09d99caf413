"""Gathers what the modules in `bindings/` declare, and numbers the functions that C# can call."""

import importlib
import pkgutil
from functools import cache
from pathlib import Path

from harness.dotnet import bindings
from harness.dotnet.faces import CLASSES
from harness.dotnet.members import Function, Member

FACADE = Path(__file__).with_name("facade")
FACADE_ASSEMBLIES = (
    "Zdolab",
    "UnityEngine",
    "0Harmony",
    "BepInEx",
    "assembly_utils",
    "assembly_valheim",
    "Jotunn",
)
"""Each may use those before it."""


class Declarations:
    def __init__(self) -> None:
        for module in pkgutil.walk_packages(bindings.__path__, f"{bindings.__name__}."):
            importlib.import_module(module.name)
        # Sorted, so that the numbers do not depend on which module was imported first.
        self.classes = [CLASSES[key] for key in sorted(CLASSES)]
        self.functions: list[Function] = []
        self.titles: list[str] = []
        """The member behind each function."""
        self._faces = {kind: each.full_name for each in self.classes for kind in each.python}
        self._patched: dict[tuple[str, str], Member] = {}
        for owner in self.classes:
            owner.members.sort(key=lambda member: member.signature.overload)
            for member in owner.members:
                member.number, member.setter_number = map(self._number, (member.function, member.setter))
                title = f"{owner.name}.{member.signature.overload}"
                self.titles += [title] * (len(self.functions) - len(self.titles))
            for member in sorted(
                owner.members, key=lambda member: member.is_invented
            ):  # the game's own first
                self._patched.setdefault((owner.name.rpartition(".")[2], member.point), member)

    def _number(self, function: Function | None) -> int:
        if function is None:
            return -1
        self.functions.append(function)
        return len(self.functions) - 1

    def face_of(self, kind: type) -> str:
        """The name of the C# class for a Python object of this type, or an empty string."""
        return next((self._faces[each] for each in kind.__mro__ if each in self._faces), "")

    def patched_as(self, class_name: str, point: str) -> Member | None:
        """The member through which a C# class, named without its namespace, offers a patch point."""
        return self._patched.get((class_name, point))


@cache
def declarations() -> Declarations:
    return Declarations()
