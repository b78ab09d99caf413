"""ZNetScene's prefabs as mods see them: as GameObjects, which they look up and add to."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from harness.dotnet.unity.game_object import GameObject
from harness.dotnet.unity.scene import Scene
from peers.game import ZDO, Prefab, ZNetScene, ZNetView, stable_hash
from peers.game.netcode.prefab import BundledPrefab
from peers.game.scene.own_prefab import OwnPrefab
from peers.game.terrain.locations import Location
from peers.game.terrain.tools import is_the_games_tool

if TYPE_CHECKING:
    from harness.dotnet.runtime import Runtime

_EFFECTS = ("fx_", "sfx_", "vfx_")


class PrefabTable:
    def __init__(self, runtime: "Runtime") -> None:
        self._runtime = runtime
        self._game = runtime.game
        self._scene = runtime.state(Scene)
        self.unnetworked: list[GameObject] = []
        self._stand_ins: dict[str, GameObject] = {}

    def _objects(self, prefabs: Iterable[Prefab]) -> list[GameObject]:
        found = (self._scene.prefab_object(each) for each in list(prefabs) if not isinstance(each, Location))
        return [each for each in found if each]

    def listed(self, scene: ZNetScene) -> list[GameObject]:
        return self._objects(each for each in scene.listed if not is_the_games_tool(each))

    def set_listed(self, scene: ZNetScene, objects: list[GameObject | None]) -> None:
        scene.listed = [self._admit(scene, each) for each in objects if each]

    def named(self, scene: ZNetScene) -> dict[int, GameObject | None]:
        visible = {key: each for key, each in scene.prefabs.items() if not isinstance(each, Location)}
        return {key: self._scene.prefab_object(each) for key, each in visible.items()}

    def set_named(self, scene: ZNetScene, objects: dict[int, GameObject | None]) -> None:
        for key in self.named(scene).keys() - objects.keys():
            del scene.prefabs[key]
        for key, each in objects.items():
            if each and scene.prefabs.get(key) is not (prefab := self._admit(scene, each)):
                scene.register_prefab(prefab, key)

    def register(self, owner: GameObject) -> None:
        """Add a prefab to both tables, unless its name is taken."""
        scene = self._game.znet_scene
        if not scene.get_prefab(owner.name):
            scene.listed.append(prefab := self._admit(scene, owner))
            self._game.call_as(owner.maker, scene.register_prefab, prefab)

    def _admit(self, scene: ZNetScene, owner: GameObject) -> OwnPrefab:
        prefab = self._scene.prefab_of(owner)
        if owner.is_from_bundle:
            self._settle_bundled(owner, prefab)
        if prefab.hash not in scene.prefabs:
            scene.prefab_mods[prefab.hash] = owner.maker
        return prefab

    def _settle_bundled(self, owner: GameObject, prefab: OwnPrefab) -> None:
        """From here on it has only what the mod has asked it for, and what the scenario says."""
        owner.is_from_bundle, prefab.networked = False, True
        described = self._game.prefabs.get(prefab.hash)
        if isinstance(described, BundledPrefab):
            prefab.traits = described.traits
            for part in described.parts:
                template = prefab.template(part.component) or prefab.add(part.component)
                vars(template).update({**part.fields, **vars(template)})
            add_scripts = ("Zdolab.Scripts.AttachByName", owner, described.scripts)
            self._game.call_as(owner.maker, self._runtime.call, *add_scripts)
            return
        prefab.traits = prefab.traits._replace(persistent=True)
        self._scene.dress(owner)
        dress = prefab.dress
        assert dress
        gap = f"what the prefab {prefab.name} is made of, which a scenario can say under `prefabs`"

        def dress_and_tell(view: ZNetView) -> Callable[[], object]:
            self._game.call_as(owner.maker, self._game.note_gap, gap)
            return dress(view)

        prefab.dress = dress_and_tell

    def find(self, name: str) -> GameObject | None:
        """A prefab that this peer has, in a world or in the menu."""
        table = self._game.znet_scene.prefabs if self._game.in_world else self._game.prefabs
        found = table.get(stable_hash(name))
        return None if isinstance(found, Location | BundledPrefab) else self._scene.prefab_object(found)

    def find_or_stand_in(self, name: str) -> GameObject | None:
        """The game has thousands of prefabs that zdolab lacks, so a miss is no proof of absence."""
        if found := self.find(name):
            return found
        if not name or self._is_a_mods(name):
            return None
        is_effect = name.startswith(_EFFECTS)
        if not is_effect:
            self._game.note_gap(f"the prefab {name}")
        if name not in self._stand_ins:
            self._stand_ins[name] = self._runtime.call("UnityEngine.Placeholders.ForPrefab", name, is_effect)
        return self._stand_ins[name]

    def find_hash(self, scene: ZNetScene, key: int) -> GameObject | None:
        if key and key not in scene.prefabs and not any(zdo.prefab == key for zdo in self._records()):
            self._game.note_gap(f"the prefab with the hash {key}")
        found = scene.prefabs.get(key)
        return None if isinstance(found, Location) else self._scene.prefab_object(found)

    def _records(self) -> Iterable[ZDO]:
        return self._game.zdo_man.objects.values()

    def _is_a_mods(self, name: str) -> bool:
        return stable_hash(name) in self._game.prefabs or any(
            each.name == name and name not in self._stand_ins for each in self._scene.prefab_objects()
        )

    def may_have(self, kinds: list[type]) -> list[GameObject]:
        """Those of `everything` that have one of these components of the game's, or that C# has added to."""
        table = (each for each in self._game.prefabs.values() if not isinstance(each, BundledPrefab))
        return self._objects(each for each in table if each.dress or any(map(each.has, kinds)))

    def everything(self) -> list[GameObject]:
        """The game's prefabs, registered or not."""
        table = self._game.prefabs.values()
        return self._objects(each for each in table if not isinstance(each, BundledPrefab))
