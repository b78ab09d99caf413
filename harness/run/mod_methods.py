"""The methods that a mod marks as verbs or probes, with their parameters as a step gives them."""

import inspect
import typing
from collections.abc import Callable, Mapping
from typing import Any

from harness.arguments import kinds
from harness.arguments.parameters import Kind, Parameter, Parameters
from harness.errors import BadInput, ExpectationFailed, StepFailed, unknown_name
from harness.run.actor import Actor
from harness.run.stage import Stage
from peers.frameworks import Mod
from peers.frameworks.harmony import marked_methods
from peers.game import ZDO, ZDOID, Component, Long, Vector3, ZNetView

Localise = Callable[[Actor, Any], Any]
"""Turns a step's argument into what the mod on that peer would have in hand."""


def _record(peer: Actor, subject: Any) -> Any:
    if (zdo := subject.record_on(peer)) is None:
        raise StepFailed(f"{peer} has no ZDO for {subject}")
    return zdo


def _session(peer: Actor, other: Actor) -> Long:
    if not other.in_world:
        raise StepFailed(f"{other} is not in the world")
    return other.game.znet.uid


_FIELDS_OF_A_STEP = ("peer", "do", "after", "optional", "give_up_after")
_PLAIN = {int: kinds.WHOLE, float: kinds.NUMBER, bool: kinds.FLAG, str: kinds.TEXT}
_LOCAL: dict[object, tuple[Kind, Localise]] = {
    Vector3: (kinds.PLACE, lambda peer, place: kinds.position_of(place)),
    Long: (kinds.PEER, _session),
    ZDOID: (kinds.OBJECT, lambda peer, subject: subject.uid),
    ZDO: (kinds.OBJECT, _record),
    ZNetView: (kinds.OBJECT, lambda peer, subject: peer.instance_of(subject)),
}


def _kind_of(hint: Any, where: str) -> tuple[Kind, Localise]:
    if typing.get_origin(hint) is typing.Literal and all(isinstance(each, str) for each in hint.__args__):
        return kinds.choice(where, typing.get_args(hint)), lambda peer, value: value
    if hint in _PLAIN:
        return _PLAIN[hint], lambda peer, value: value
    if hint in _LOCAL:
        return _LOCAL[hint]
    if isinstance(hint, type) and issubclass(hint, Component):
        return kinds.OBJECT, lambda peer, subject: peer.component_of(subject, hint)
    known = ", ".join(getattr(each, "__name__", "") for each in (*_PLAIN, *_LOCAL))
    raise BadInput(f"annotate {where} as one of {known}, a Literal of strings, or a component class")


class ModMethod:
    """A marked method of a mod class, with its parameters as a step gives them."""

    def __init__(self, mod: type[Mod], name: str) -> None:
        self.mod_id, self.name = mod.id, name
        self.function = getattr(mod, name)
        try:
            self.hints = typing.get_type_hints(self.function)
        except NameError as error:
            raise BadInput(f"an annotation of {mod.id}.{name} cannot be resolved: {error}") from None
        self.parameters = Parameters()
        self._localisers: dict[str, Localise] = {}
        for each in list(inspect.signature(self.function).parameters.values())[1:]:
            if each.name in _FIELDS_OF_A_STEP:
                raise BadInput(f"rename {mod.id}.{name}'s `{each.name}`: every step has a field of that name")
            kind, self._localisers[each.name] = _kind_of(
                self.hints.get(each.name), f"{mod.id}.{name}'s {each.name}"
            )
            self.parameters[each.name] = Parameter(kind, each.default)

    @classmethod
    def find(cls, stage: Stage, name: str, what: str) -> "ModMethod":
        """`what` is `verb` or `probe`."""
        mod_name, _, method = name.rpartition(".")
        mod: Any = stage.mod_class(mod_name)
        if method not in marked_methods(mod, f"is_{what}"):
            raise unknown_name(what, name, [f"{mod.id}.{each}" for each in marked_methods(mod, f"is_{what}")])
        return cls(mod, method)

    def prepare(self, peer: Actor, arguments: Mapping[str, Any]) -> Callable[[], Any]:
        method = getattr(peer.mod(self.mod_id), self.name, None)
        if method is None:
            raise StepFailed(f"{peer}'s {self.mod_id} has no {self.name}")
        local = {name: self._localisers[name](peer, value) for name, value in arguments.items()}
        return lambda: method(**local)

    def read(self, peer: Actor, arguments: Mapping[str, Any]) -> Any:
        """Call it as a probe, between frames."""
        call = self.prepare(peer, arguments)
        try:
            return call()
        except ExpectationFailed:
            raise
        except Exception as error:
            raise StepFailed(f"{self.mod_id}.{self.name} on {peer} raised {error!r}") from None
