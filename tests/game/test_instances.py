"""Prefabs, and the components on their instances."""

import pytest

from peers.game.netcode.prefab import BundledPrefab, the_games_own
from peers.runtime.patching import Patch
from peers.runtime.scripts import idle_hook
from zdolab.events import RpcDropped
from zdolab.game import (
    Component,
    Container,
    Door,
    Fireplace,
    ObjectType,
    Piece,
    Prefab,
    Vector3,
    WearNTear,
    patchable,
)

pytestmark = pytest.mark.zdolab(detectors=False)


class Bell(Component):
    pitch = 1
    weight = 1

    def awake(self):
        self.calls = ["awake"]

    def start(self):
        self.calls.append("start")

    def update(self):
        self.calls.append("update")

    def on_destroy(self):
        self.calls.append("on_destroy")


async def test_an_added_component_wakes_starts_and_updates_until_it_is_removed(world, cast):
    await cast.gather()
    view = cast.record(cast.astrid).instance
    bell, other = view.add_component(Bell, pitch=3), view.add_component(Bell)
    assert (bell.calls, bell.pitch, view.get_component(Bell)) == (["awake"], 3, bell)
    assert (view.get_component(Door), cast.record(cast.bjorn).instance.get_component(Bell)) == (None, None)
    await world.wait(0.2)
    for _ in range(2):
        view.remove_component(bell)
    await world.wait(0.2)
    assert bell.calls[:4] == ["awake", "start", "update", "update"]
    assert bell.calls[-2:] == ["update", "on_destroy"]
    assert view.get_components() == (other,)


async def test_an_instance_has_an_owner_only_while_it_is_valid(world, cast):
    await cast.gather()
    view = cast.record(cast.bjorn).instance

    def state():
        return view.is_valid(), view.has_owner(), view.is_owner()

    assert state() == (True, True, False)
    view.zdo.set_owner(0)
    assert state() == (True, False, False)
    view.claim_ownership()
    assert state() == (True, True, True)
    cast.bjorn.game.zdo_man.drop_instance(view.zdo)
    assert (state(), view.zdo.is_owner()) == ((False, False, False), True)


def test_a_changed_prefab_differs_in_the_named_fields_alone():
    prefab = Prefab(
        "belfry", Bell.using(pitch=2), Fireplace, type=ObjectType.SOLID, distant=True, keys={"n": int}
    )
    heavy = prefab.changed(Bell, weight=9)
    assert [each.field(Bell, name) for each in (prefab, heavy) for name in ("pitch", "weight")] == [
        2,
        1,
        2,
        9,
    ]
    assert (heavy.traits, heavy.keys) == (prefab.traits, {**Fireplace.keys, "n": int})
    assert (heavy.has(Fireplace), heavy.has(Door)) == (True, False)
    with pytest.raises(TypeError, match="Bell has no field 'colour'"):
        prefab.changed(Bell, colour=1)


async def place(stage, prefab, mod="", **values):
    """An instance on a server with no players, of a prefab that `mod` has registered."""
    if not hasattr(stage, "game"):
        await stage.open(0)
    scene = stage.game.znet_scene
    stage.game.call_as(mod, scene.register_prefab, prefab)
    zdo = stage.zdo_man.create_new_zdo(Vector3(), prefab.traits)
    for key, value in values.items():
        zdo.set(key, value)
    return scene.create_object(zdo)


NEEDS = {
    "get_component": lambda view: view.get_component(Piece),
    "get_components": lambda view: view.get_components(),
    "add_component": lambda view: view.add_component(Bell),
    "register": lambda view: view.register("Ring", print),
    "unregister": lambda view: view.unregister("Ring"),
    "a call": lambda view: view.invoke_rpc("RPC_Repair"),
}


@pytest.mark.parametrize("need", NEEDS)
async def test_a_plain_pieces_components_are_built_once_when_first_needed(stage, need):
    view = await place(stage, Prefab("post", Piece, WearNTear))
    assert (view.get_component(Door), view.components) == (None, ())
    NEEDS[need](view)
    built = view.components
    assert ([type(each) for each in built[:2]], view.get_components()) == ([Piece, WearNTear], built)


async def test_a_piece_is_built_at_once_if_anyone_could_tell(stage):
    class OwnPiece(Piece):
        pass

    post = Prefab("post", Piece, WearNTear)
    assert (await place(stage, Prefab("own", OwnPiece))).components
    assert (await place(stage, Prefab("gate", Piece, Door))).components
    assert (await place(stage, post, HasFields=True)).components
    stage.game.add_patch(Door.awake, Patch("postfix", id, "a.mod"))
    assert not (await place(stage, post)).components
    stage.game.add_patch(WearNTear.awake, Patch("postfix", id, "a.mod"))
    assert (await place(stage, post)).components


async def test_a_stripped_instance_has_nothing_left_to_build_or_call(stage, events):
    for view in [
        await place(stage, Prefab("post", Piece, WearNTear), HasFields=built) for built in (False, True)
    ]:
        view.strip()
        view.invoke_rpc("RPC_Repair")
        assert (view.get_components(), events(RpcDropped)[0].reason) == ((), "no handler")


async def test_a_mods_component_runs_as_that_mod_and_the_games_own_as_the_game(world, stage):
    acting = []

    class Witness(Component):
        def awake(self):
            acting.append(self.game.acting)

        def start(self):
            acting.append(self.game.acting)

    view = await place(stage, Prefab("shrine", Door, Witness), mod="a.mod")
    assert ([each.mod_id for each in view.components], stage.game.acting) == (["", "a.mod"], "")
    await world.wait(0.1)
    assert acting == ["a.mod", "a.mod"]


async def test_a_component_that_goes_while_another_wakes_never_wakes(world, stage):
    class Jealous(Component):
        def awake(self):
            self.nview.remove_component(self.nview.get_component(Bell))

    class Shy(Bell):
        calls = None

        def on_destroy(self):
            removed.append(self)

    removed = []
    await place(stage, Prefab("tower", Jealous, Shy))
    assert [bell.calls for bell in removed] == [None]


async def test_components_built_for_an_instance_that_has_gone_are_destroyed(stage):
    view = await place(stage, Prefab("post", Piece, WearNTear))
    view.destroy()
    assert [each.destroyed for each in view.get_components()] == [True, True]


async def test_an_empty_hook_costs_nothing_until_it_is_patched(world, stage, calls_of):
    class Statue(Component):
        @idle_hook
        @patchable
        def update(self):
            pass

    timers, updated = calls_of(Component, "invoke_repeating"), []
    first = (await place(stage, Prefab("statue", Statue, Door))).get_component(Statue)
    assert [call for call in timers if call[0] is first] == []
    timers.clear()
    stage.game.add_patch(Statue.update, Patch("postfix", lambda call: updated.append(call.instance), "a.mod"))
    assert [call[0] for call in timers] == [first]
    second = (await place(stage, Prefab("statue", Statue))).get_component(Statue)
    await world.wait(0.1)
    assert updated.count(first) == updated.count(second) == 3


def test_a_copys_fields_share_no_list_and_a_bundled_prefab_is_not_the_games_own():
    fields = {"notes": [1], "pitch": 2}
    copied = Bell.fields_for_copy(None, None, fields)
    assert (copied, copied["notes"] is fields["notes"]) == (fields, False)
    plain = Prefab("bell")
    assert (the_games_own(plain), the_games_own(BundledPrefab("bell"))) == (plain, None)


async def test_a_component_stands_where_its_zdo_does_and_holds_no_items_unless_it_says_so(stage):
    view = await place(stage, Prefab("tower", Bell))
    assert (view.get_component(Bell).position, Bell.items_in(view.zdo)) == ((0, 0, 0), {})
    assert (view.prefab.item_holder, Prefab("box", Bell, Container).item_holder) == (None, Container)
    assert repr(view.prefab) == "<Prefab tower>"
