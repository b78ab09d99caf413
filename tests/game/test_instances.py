"""Prefabs, and the components on their instances."""

import pytest

from zdolab.game import Component, Door, Fireplace, ObjectType, Prefab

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
