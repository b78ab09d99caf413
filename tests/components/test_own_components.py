from zdolab.events import ZdoWritten
from zdolab.game import Component, Container, ItemDrop, Prefab, WearNTear, patchable
from zdolab.mods import Mod, prefix


class Beehive(Component):
    keys = {"level": int}  # noqa: RUF012
    holds_items = True
    seconds_per_honey = 1200.0

    @classmethod
    def items_in(cls, zdo):
        return {"Honey": zdo.get_int("level")}

    def awake(self):
        self.nview.register("RPC_Extract", self.rpc_extract)
        self.invoke_repeating(self.grow, self.seconds_per_honey, self.seconds_per_honey)

    @patchable
    def grow(self) -> None:
        if self.nview.is_owner() and self.zdo.get_int("level") < 4:
            self.game.declare_items("bees", made={"Honey": 1})
            self.zdo.set_int("level", self.zdo.get_int("level") + 1)

    def interact(self, user, hold, alt):
        self.nview.invoke_rpc("RPC_Extract")
        return True

    def rpc_extract(self, sender):
        if self.nview.is_owner():
            ItemDrop.drop_item(self.game, "Honey", self.zdo.get_int("level"), self.position)
            self.zdo.set_int("level", 0)


class Bees(Mod):
    prefabs = (
        Prefab("hive", Beehive.using(seconds_per_honey=3.0), WearNTear),
        Prefab("crate", Container.using(width=1, height=1)),
    )


class LazyBees(Bees):
    @prefix(Beehive.grow)
    def rest(self, call):
        return False


async def test_a_mods_component_has_keys_timers_calls_and_counted_items(world, camp):
    server, _, bjorn = camp.cast(mods=[Bees])
    hive, crate = camp.add("hive", data={"level": 1}), camp.add("crate", items={"Honey": 46})
    await camp.gather()
    await world.wait(seconds=6)
    assert hive.seen_by(server).items == {"Honey": 4}

    await bjorn.interact(hive)
    await world.wait(seconds=1)
    assert await bjorn.pick_up() == {"Honey": 4}
    await bjorn.open(crate)
    await bjorn.put(crate, "Honey")
    await world.settle()

    assert crate.seen_by(server).items == {"Honey": 50}
    assert {
        each.mod for each in world.trace.of(ZdoWritten) if each.peer == "astrid" and each.event.key == "level"
    } == {"bees"}
    assert camp.found("item-ledger") == []


async def test_an_own_component_can_be_patched(world, camp):
    server, astrid, _ = camp.cast(mods=[LazyBees])
    hive = camp.add("hive", data={"level": 1})
    await astrid.join()
    await world.wait(seconds=6)

    assert hive.seen_by(server)["level"] == 1


async def test_a_prefab_needs_no_mod_and_is_saved(world, camp):
    world.add_prefab(Prefab("hive", Beehive.using(seconds_per_honey=1.0)))
    server, astrid, _ = camp.cast()
    await astrid.join()
    hive = await astrid.build("hive", label="hive")
    await world.wait(seconds=6)

    await server.restart()

    assert hive.seen_by(server)["level"] == 4
