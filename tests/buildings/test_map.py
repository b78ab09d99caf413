import gzip
import random

import pytest

from peers.game.buildings import map_data
from zdolab.game import Minimap, PinData, Vector3
from zdolab.mods import Mod, postfix

TABLE = "table: {prefab: piece_cartographytable, at: [1000, 1002]}"
SHARE = """
        - {peer: bjorn, do: write_map, object: table}
        - {do: settle}
        - {peer: astrid, do: read_map, object: table}"""


class Watcher(Mod):
    """Its patches make the map take the slow paths, which must end the same."""

    @postfix(Minimap.explore)
    def explored(self, call):
        pass

    @postfix(Minimap.explore_others)
    def heard(self, call):
        pass

    @postfix(Minimap.set_map_data)
    def loaded(self, call):
        pass


@pytest.mark.parametrize("mods", [[], [Watcher]])
def test_a_map_is_shared_only_through_a_table_and_is_saved(play, mods):
    shown = """
        - {do: expect, peer: astrid, pins: [Copper]}
        - {do: expect, peer: astrid, explored: [3100, 1000]}
        - {do: expect, peer: astrid, unexplored: [3120, 1000]}"""
    steps = f"""
        - {{peer: bjorn, do: teleport, to: [3000, 1000]}}
        - {{do: wait, seconds: 3}}
        - {{peer: bjorn, do: add_pin, at: [3000, 1000], name: Copper}}
        - {{peer: bjorn, do: teleport, to: [1000, 1000]}}
        - {{do: settle}}
        - {{do: expect, peer: astrid, pins: []}}
        - {{do: expect, peer: astrid, unexplored: [3000, 1000]}}{SHARE}{shown}
        - {{peer: astrid, do: leave}}
        - {{peer: astrid, do: join}}{shown}"""
    assert play(TABLE, steps, mods=mods).failures == []


def test_a_shared_pin_goes_with_the_original_unless_it_was_adopted(play):
    steps = f"""
        - {{peer: bjorn, do: add_pin, at: [0, 0], name: Lost}}
        - {{peer: bjorn, do: add_pin, at: [500, 0], name: Kept}}{SHARE}
        - {{peer: astrid, do: click_map, at: [505, 0]}}
        - {{peer: bjorn, do: click_map, at: [0, 0], right: true}}
        - {{peer: bjorn, do: click_map, at: [500, 0], right: true}}
        - {{peer: bjorn, do: close_map}}{SHARE}
        - {{do: expect, peer: bjorn, pins: []}}
        - {{do: expect, peer: astrid, pins: [Kept]}}"""
    assert play(TABLE, steps).failures == []


@pytest.mark.parametrize("seed", range(3))
def test_both_packed_forms_read_back(seed):
    draw = random.Random(seed)
    pixels = {(draw.choice([0, 2047, draw.randrange(2048)]), draw.randrange(2048)) for _ in range(200)}
    explored = map_data.Explored()
    for x, y in pixels:
        explored.add_span(y, range(x, x + 1))
    pin = PinData(Vector3(1, 2, 3), 6, "Båt\0\1", True, True, draw.getrandbits(62), "Steam_1")
    flags = explored.to_flags()
    assert sum(flags) == len(pixels) == sum(flags[y * 2048 + x] for x, y in pixels)

    plain = map_data.encode_shared(explored, [pin])
    assert gzip.decompress(map_data.compress(plain)) == plain
    shared, pins = map_data.decode_shared(plain)
    saved = map_data.SavedMap.decode(map_data.SavedMap(map_data.Explored(), explored, [pin], True).encode())
    assert set(shared) == set(saved.explored_others) == pixels
    assert [vars(each) for each in pins + saved.pins] == [vars(pin)] * 2
    assert saved.public_position
    assert not saved.explored
