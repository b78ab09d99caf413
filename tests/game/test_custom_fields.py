import pytest

from peers.game import Fireplace
from peers.game.game import PREFABS
from peers.game.netcode.custom_fields import FIELDS

HOME = (1000, 1000)


@pytest.mark.parametrize(
    ("flags", "most"),
    [(("HasFields", "HasFieldsFireplace"), 30), (("HasFields",), 10), (("HasFieldsFireplace",), 10)],
)
async def test_a_record_overrides_a_field_of_an_unmodded_players_instance(world, flags, most):
    server = world.add_server()
    fire = world.add_object("fire", "fire_pit", at=HOME)
    record = fire.record_on(server)
    record.set_float("Fireplace.m_maxFuel", 30)
    for flag in flags:
        record.set_bool(flag, True)
    astrid = world.add_peer("astrid", at=HOME)
    await astrid.join()

    assert fire.record_on(astrid).instance.get_component(Fireplace).max_fuel == most


def test_each_field_is_a_number_or_a_flag_of_its_component():
    kinds = {part.component.__name__: part.component for each in PREFABS.values() for part in each.parts}
    types = {
        type(getattr(kinds[name], each)) for name in FIELDS.keys() & kinds for each in FIELDS[name].values()
    }
    assert types == {bool, int, float}
