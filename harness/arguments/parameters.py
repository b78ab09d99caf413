"""Checked parameters. One annotated signature serves Python calls, scenario files and the JSON Schema."""

import functools
import inspect
import typing
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, cast

from harness.arguments.scope import Scope
from harness.errors import BadInput, unknown_name

F = TypeVar("F", bound=Callable[..., Any])
REQUIRED: Any = inspect.Parameter.empty


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of value. Use it as `Annotated[type, kind]`."""

    name: str
    schema: Mapping[str, Any] = field(repr=False)
    convert: Callable[[Any, Any], Any] = field(repr=False)
    """Takes a value and the run, and gives its normal form, which it must also accept. Raises `BadInput`."""


class Parameter(NamedTuple):
    kind: Kind
    default: Any = REQUIRED


def line_of(container: object, key: object = None) -> int | None:
    """Where a file has a mapping or list, or one of its items."""
    lines = getattr(container, "lines", {})
    if isinstance(lines, list):
        lines = {key: lines[key]} if isinstance(key, int) else {}
    found: int | None = lines.get(key) or getattr(container, "line", None)
    return found


def convert_item(container: Any, key: Any, convert: Callable[[Any, Any], Any], stage: Scope) -> Any:
    """Convert `container[key]`. An error gets the item's line, and names its key."""
    try:
        return convert(container[key], stage)
    except BadInput as error:
        named = isinstance(key, str) and error.line is None and not error.message.startswith("unknown ")
        message = f"{key}: {error.message}" if named else error.message
        raise BadInput(message, error.file, error.line or line_of(container, key)) from None


class Parameters(dict[str, Parameter]):
    @classmethod
    def of(cls, function: Callable[..., Any]) -> "Parameters":
        """A method's parameters after `self`, each annotated with its `Kind`."""
        found = cls()
        for name, parameter in list(inspect.signature(function).parameters.items())[1:]:
            # `Kind | None` is a union whose first member carries the kind.
            hints = (parameter.annotation, *typing.get_args(parameter.annotation)[:1])
            kinds = [
                each for hint in hints for each in getattr(hint, "__metadata__", ()) if isinstance(each, Kind)
            ]
            assert kinds, f"{function.__qualname__}: {name} has no Kind"
            found[name] = Parameter(kinds[0], parameter.default)
        return found

    def bind(
        self, given: Mapping[str, Any], stage: Scope, what: str, ignore: Iterable[str] = ()
    ) -> dict[str, Any]:
        """The given values, checked and converted. Defaults are left to the callee."""
        values = {}
        for name, value in given.items():
            if name in self:
                if value is not None or self[name].default is not None:
                    values[name] = convert_item(given, name, self[name].kind.convert, stage)
            elif name not in ignore:
                raise unknown_name(f"field of {what}", name, [*self, *ignore]).at(None, line_of(given, name))
        for name, parameter in self.items():
            if parameter.default is REQUIRED and name not in values:
                raise BadInput(f"{what} needs `{name}` ({parameter.kind.name})", None, line_of(given))
        return values

    def name_arguments(self, args: tuple[Any, ...], named: dict[str, Any], what: str) -> dict[str, Any]:
        if len(args) > len(self):
            raise BadInput(f"{what} takes at most {len(self)} arguments: {', '.join(self)}")
        return dict(zip(self, args, strict=False)) | named

    def schema(self, **more: Mapping[str, Any]) -> dict[str, Any]:
        properties = {
            name: {"anyOf": [each.kind.schema, {"type": "null"}]}
            if each.default is None
            else each.kind.schema
            for name, each in self.items()
        }
        required = [name for name, each in self.items() if each.default is REQUIRED]
        return {
            "type": "object",
            "properties": more | properties,
            "required": required,
            "additionalProperties": False,
        }


def checked(method: F) -> F:
    """Check and convert the arguments of a method of the world, or of a part that has a `stage`."""
    parameters = Parameters.of(method)

    @functools.wraps(method)
    def call(self: Any, *args: Any, **named: Any) -> Any:
        what, stage = method.__name__, getattr(self, "stage", self)
        return method(self, **parameters.bind(parameters.name_arguments(args, named, what), stage, what))

    cast(Any, call).parameters = parameters
    return cast(F, call)


def parameters_of(method: Callable[..., Any], without: str = "") -> Parameters:
    """The parameters of a `checked` method."""
    return Parameters({name: each for name, each in cast(Any, method).parameters.items() if name != without})
