"""One peer's view of the ground, and the `expect` fields that read it."""

from collections.abc import Iterator, Mapping
from typing import Any

from harness.arguments import kinds
from harness.arguments.parameters import Kind, Parameter, Parameters
from harness.judging.expectations import (
    COMPARED,
    SUBJECTS,
    Fields,
    Reading,
    always,
    aspect,
    counted,
    is_text,
    name_or,
    viewer,
)
from harness.run.stage import Stage
from peers.game import Game, TerrainComp, TerrainData, Vector3, zone_of
from peers.game.terrain.data import UNPAINTED, cell_at, index_in

CHANNELS = ("dirt", "cultivated", "paved", "vegetation")


class TerrainView:
    """A snapshot of one cell and its zone. It comes from a peer's records, so a server has one too."""

    def __init__(self, game: Game | None, point: Vector3) -> None:
        x, z = cell_at(point)
        self.zone = zone_of(Vector3(x, 0, z))
        records = TerrainComp.records_in(game, self.zone) if game and game.in_world else []
        self.compilers = len(records)
        """How many compiler records the zone has. More than one is a race."""
        self.data = max(
            map(TerrainData.of, records),
            key=lambda data: (data.operations, data.cells),
            default=TerrainData(),
        )
        """The zone's edits. Of several compilers, the one with the most operations, then the most cells."""
        self.cells = self.data.cells
        self.operations = self.data.operations
        index = index_in(self.zone, x, z)
        color = self.data.paint.get(index, UNPAINTED)
        self.paint = dict(zip(CHANNELS, color, strict=True))
        self.cleared = color.cleared
        self.height = self.data.height(index)

    def __repr__(self) -> str:
        paint = ", ".join(f"{name} {value:.3g}" for name, value in self.paint.items())
        zone = f"zone {self.zone}: {self.cells} cells, {self.compilers} compilers"
        return f"<{paint}, height {self.height:g}; {zone}>"


SUBJECTS["terrain"] = kinds.PLACE
_SHARE = kinds.number(0, 1)
_CHANNEL = kinds.choice("kind of paint", CHANNELS)
PAINT_BY_CHANNEL = kinds.record("paint", Parameters({name: Parameter(_SHARE, None) for name in CHANNELS}))


def paint_kind(names: Kind) -> Kind:
    """One of `names`, or amounts by channel. A bare number is dirt."""

    def convert(value: Any, stage: Stage) -> Any:
        if isinstance(value, str):
            return names.convert(value, stage)
        if isinstance(value, Mapping):
            return PAINT_BY_CHANNEL.convert(value, stage)
        return {"dirt": _SHARE.convert(value, stage)}

    return Kind("paint", {"anyOf": [names.schema, _SHARE.schema, PAINT_BY_CHANNEL.schema]}, convert)


def _look(stage: Stage, fields: Fields) -> tuple[TerrainView, str]:
    peer, point = viewer(stage, fields), kinds.position_of(fields["terrain"])
    return TerrainView(peer.machine.game, point), f"at {point} seen by {peer}"


@aspect("terrain", "paint", paint_kind(_CHANNEL), is_text)
def _paint(stage: Stage, fields: Fields) -> Iterator[Reading]:
    view, where = _look(stage, fields)
    wanted = {fields["paint"]: COMPARED} if is_text(fields["paint"]) else fields["paint"]
    for channel, amount in wanted.items():
        yield f"{channel} paint {where}", view.paint[channel], amount


_MEASURES = {
    "compilers": (kinds.COUNT, "the number of compilers in the zone"),
    "cells": (kinds.COUNT, "the number of edited cells in the zone"),
    "operations": (kinds.COUNT, "the number of operations in the zone"),
    "height": (kinds.NUMBER, "the height"),
    "cleared": (kinds.FLAG, "whether the ground is cleared"),
}


def _measure(stage: Stage, fields: Fields, name: str, wanted: Any) -> Iterator[Reading]:
    view, where = _look(stage, fields)
    yield f"{_MEASURES[name][1]} {where}", getattr(view, name), wanted


def _add_aspect(name: str, kind: Kind) -> None:
    aspect("terrain", name, kind)(lambda stage, fields: _measure(stage, fields, name, fields[name]))


for _name, (_kind, _) in _MEASURES.items():
    _add_aspect(_name, _kind)


@aspect("terrain", "measure", kinds.choice("measure", _MEASURES), always)
def _compared(stage: Stage, fields: Fields) -> Iterator[Reading]:
    return _measure(stage, fields, fields["measure"], COMPARED)


@aspect("peer", "assets", name_or(kinds.mapping_of(kinds.COUNT, "references by asset")), is_text)
def _assets(stage: Stage, fields: Fields) -> Iterator[Reading]:
    peer = fields["peer"]
    return counted(f"the assets that {peer} holds", peer.game.assets.references(), fields["assets"])
