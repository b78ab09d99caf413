import pytest


@pytest.mark.parametrize(("z", "state"), [(1002, 1), (998, -1)])
def test_a_door_opens_away_from_its_user_through_its_owner(play, z, state):
    steps = f"""
        - {{peer: bjorn, do: interact, object: door}}
        - {{do: expect, object: door, key: state, equals: null, seen_by: bjorn}}
        - {{do: expect, object: door, key: state, equals: {state}, seen_by: bjorn, eventually: 2}}
        - {{do: expect, object: door, owner: astrid}}
        - {{peer: astrid, do: interact, object: door}}
        - {{do: expect, object: door, key: state, equals: 0, eventually: 2}}
        """
    assert play(f"door: {{prefab: wood_door, at: [1000, {z}]}}", steps).failures == []


@pytest.mark.parametrize(("inventory", "state"), [({}, "null"), ({"CryptKey": 1}, 1)])
def test_a_crypt_gate_needs_its_key_and_stays_open(play, inventory, state):
    steps = f"""
        - {{peer: astrid, do: interact, object: gate}}
        - {{peer: astrid, do: interact, object: gate}}
        - {{do: expect, object: gate, key: state, equals: {state}, seen_by: astrid}}
        """
    assert play("gate: {prefab: sunken_crypt_gate, at: [1000, 1002]}", steps, inventory).failures == []


def test_writing_on_a_sign_takes_it_over(play):
    steps = """
        - {do: expect, object: sign, owner: astrid}
        - {peer: bjorn, do: write_text, object: sign, text: Keep out}
        - {do: expect, object: sign, owner: bjorn, seen_by: bjorn}
        - {do: expect, object: sign, key: text, equals: Keep out, seen_by: astrid, eventually: 2}
        """
    assert play("sign: {prefab: sign, at: [1000, 1002]}", steps).failures == []


def test_a_ward_keeps_a_stranger_from_doors_and_signs(play):
    objects = """
        ward: {prefab: guard_stone, at: [1000, 1001], data: {enabled: true, creator: 7}}
        door: {prefab: wood_door, at: [1000, 1002]}
        sign: {prefab: sign, at: [1000, 1003]}
        """
    steps = """
        - {peer: astrid, do: interact, object: door}
        - {do: expect, object: door, key: state, equals: null, seen_by: astrid}
        - {peer: astrid, do: write_text, object: sign, text: Hello}
        """
    (failure,) = play(objects, steps).failures
    assert "sign asked astrid for no text" in failure
