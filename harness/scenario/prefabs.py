"""A scenario's `prefabs`: plain ones that every peer knows, and those in a mod's asset bundle."""

from collections.abc import Sequence

from harness.arguments import kinds
from harness.arguments.parameters import Parameter, Parameters
from harness.errors import BadInput
from peers.game import ObjectType, Prefab
from peers.game.netcode.prefab import BundledPrefab

PREFAB_FIELDS = Parameters(
    type=Parameter(kinds.choice("type", [each.name.lower() for each in ObjectType]), None),
    persistent=Parameter(kinds.FLAG, True),
    distant=Parameter(kinds.FLAG, False),
    like=Parameter(kinds.PREFAB, None),
    bundled=Parameter(kinds.FLAG, False),
    scripts=Parameter(kinds.list_of(kinds.NAME), None),
)


def described_prefab(
    name: str,
    type: str | None = None,
    like: Prefab | None = None,
    bundled: bool = False,
    scripts: Sequence[str] | None = None,
    persistent: bool = True,
    distant: bool = False,
) -> Prefab:
    if scripts and not bundled:
        raise BadInput(f"only a prefab in a mod's asset bundle has `scripts`; give {name} `bundled: true`")
    kind = ObjectType[type.upper()] if type else like.traits.type if like else ObjectType.DEFAULT
    parts = like.parts if like else ()
    made = (BundledPrefab if bundled else Prefab)(
        name, *parts, type=kind, persistent=persistent, distant=distant
    )
    if isinstance(made, BundledPrefab):
        made.scripts = tuple(scripts or ())
    return made
