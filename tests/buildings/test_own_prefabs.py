from zdolab.game import Door, ObjectDB, Prefab, stable_hash
from zdolab.mods import Mod, postfix


async def test_a_prefab_of_ones_own_takes_the_place_of_the_games_with_that_name(world):
    world.add_prefab(Prefab("wood_door", keys={"angle": float}))
    world.add_server()
    astrid = world.add_peer("astrid", at=(1000, 1000))
    door = world.add_object("door", prefab="wood_door", at=(1000, 1000), data={"angle": 90})
    await astrid.join()
    await world.settle()
    assert astrid.instance_of(door).get_component(Door) is None


async def test_a_mod_finds_an_added_prefab_already_in_the_menu(world):
    class Gardener(Mod):
        first_look = None

        @postfix(ObjectDB.awake)
        def look(self, call):
            if self.first_look is None:
                self.first_look = stable_hash("BlueberryBush") in self.game.prefabs

    world.add_prefab(Prefab("BlueberryBush"))
    assert world.add_server(mods=[Gardener]).mod(Gardener).first_look is True
