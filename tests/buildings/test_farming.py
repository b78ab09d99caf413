import pytest


@pytest.mark.parametrize(("seconds", "honey"), [(1000, 0), (2500, 2), (99_000, 4)])
def test_a_hive_makes_a_honey_every_twenty_minutes_up_to_four(play, seconds, honey):
    steps = f"""
        - {{do: wait, seconds: 11}}
        - {{peer: bjorn, do: interact, object: hive}}
        - {{do: settle}}
        - {{peer: bjorn, do: interact, object: hive}}
        - {{do: settle}}
        - {{do: expect, prefab: Honey, equals: {honey}}}
        """
    hive = f"hive: {{prefab: piece_beehive, at: [1000, 1002], last_updated: {-seconds}}}"
    assert play(hive, steps).failures == []


def test_a_fermenter_takes_one_base_and_keeps_it_until_it_is_ready(play):
    steps = """
        - {peer: bjorn, do: use_item, object: barrel, item: MeadBaseTasty}
        - {do: settle}
        - {peer: bjorn, do: interact, object: barrel}
        - {do: settle}
        - {do: expect, peer: bjorn, inventory: {MeadBaseTasty: 1}}
        - {do: expect, object: barrel, key: Content, equals: MeadBaseTasty}
        """
    assert play("barrel: {prefab: fermenter, at: [1000, 1002]}", steps, {"MeadBaseTasty": 2}).failures == []


@pytest.mark.parametrize(("then", "mead"), [("{do: settle}", 6), ("{peer: astrid, do: leave}", 0)])
def test_tapped_mead_is_lost_if_the_owner_leaves_during_the_delay(play, then, mead):
    barrel = (
        "barrel: {prefab: fermenter, at: [1000, 1002], data: {Content: MeadBaseTasty}, last_updated: -2401}"
    )
    steps = f"""
        - {{peer: bjorn, do: interact, object: barrel}}
        - {{do: expect, object: barrel, key: Content, equals: "", eventually: 1}}
        - {then}
        - {{do: wait, seconds: 4}}
        - {{do: expect, prefab: MeadTasty, equals: {mead}}}
        """
    assert play(barrel, steps).failures == []


@pytest.mark.parametrize(
    ("seconds", "gap", "saplings", "carrots"), [(3900, 1, 2, 0), (5001, 1, 0, 2), (5001, 0.3, 0, 1)]
)
def test_a_sapling_grows_once_if_it_has_time_and_room(play, seconds, gap, saplings, carrots):
    objects = f"""
        one: {{prefab: sapling_carrot, at: [1000, 1002], last_updated: {-seconds}}}
        two: {{prefab: sapling_carrot, at: [{1000 + gap}, 1002], last_updated: {-seconds}}}
        """
    steps = f"""
        - {{do: wait, seconds: 25}}
        - {{do: expect, prefab: sapling_carrot, equals: {saplings}}}
        - {{do: expect, prefab: Pickable_Carrot, equals: {carrots}}}
        """
    assert play(objects, steps).failures == []
