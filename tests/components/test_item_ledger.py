"""What the ledger and the two chest detectors blame on a mod, and what they do not."""

import pytest

from zdolab import World
from zdolab.game import Container, Fireplace, Inventory, ItemDrop, Player, Smelter
from zdolab.mods import Mod, prefix, verb


class Hands(Mod):
    """Does whatever a test asks, as a mod."""

    def on_world_start(self):
        self.game.routed_rpc.register("Hands_Gift", self.receive, int)

    def receive(self, sender, count):
        self.game.player.inventory.add_item("Wood", count)

    @verb
    def conjure(self, declared: bool = False):
        ItemDrop.drop_item(self.game, "Honey", 3, self.game.player.position)
        if declared:
            self.game.declare_items("magic", made={"Honey": 3})

    @verb
    def give(self, count: int, method: str = "Hands_Gift"):
        self.game.player.inventory.remove_item("Wood", 5)
        other = next(each for each in self.game.players() if each is not self.game.player)
        self.game.routed_rpc.invoke_routed_rpc(other.zdo.owner, method, count)

    @verb
    def feed(self, fire: Fireplace, paid: int, calls: int):
        self.game.player.inventory.remove_item("Wood", paid)
        for _ in range(calls):
            fire.nview.invoke_rpc("RPC_AddFuel")

    @verb
    def stash(self, chest: Container, claim: bool = False, undo: bool = False):
        chest.inventory.move_item_to_this(self.game.player.inventory, "Wood", 5)
        if undo:
            self.game.player.inventory.move_item_to_this(chest.inventory, "Wood", 5)
        if claim:
            chest.nview.claim_ownership()
            chest.save()

    @verb
    def smash(self, chest: Container):
        chest.nview.destroy()


@pytest.mark.parametrize("declared", [True, False])
async def test_a_source_must_be_declared(world, camp, declared):
    _, astrid, _ = camp.cast(mods=[Hands])
    world.allow_finding("item-ledger")
    await astrid.join()

    await astrid.do("hands.conjure", declared=declared)
    await world.settle()

    assert camp.found("item-ledger") == [("fault", "Honey")] * (not declared)


@pytest.mark.parametrize(
    ("count", "message"), [(5, None), (4, "1 Wood vanished: hands"), (7, "2 Wood came from nothing: hands")]
)
async def test_a_move_between_peers_must_add_up(world, camp, count, message):
    _, astrid, _ = camp.cast(mods=[Hands], inventory={"Wood": 5})
    world.allow_finding("item-ledger")
    await camp.gather()

    await astrid.do("hands.give", count=count)
    await world.settle()

    found = [each for each in world.findings if each.kind == "item-ledger"]
    assert [(each.severity, each.message.startswith(message)) for each in found] == [("fault", True)] * bool(
        message
    )


@pytest.mark.parametrize(("trouble", "found"), [("hold", []), ("crash", [("note", "Wood")])])
async def test_items_held_up_or_cut_off_on_their_way_are_no_fault(world, camp, trouble, found):
    _, astrid, bjorn = camp.cast(mods=[Hands], inventory={"Wood": 5})
    await camp.gather()

    await bjorn.do(trouble)
    await astrid.do("hands.give", count=5)
    await world.wait(seconds=10)
    world.check_findings()

    assert bjorn.inventory == {"Wood": 5}
    assert camp.found("item-ledger") == found


async def test_items_sent_to_no_handler_are_the_mods_loss(world, camp):
    _, astrid, _ = camp.cast(mods=[Hands], inventory={"Wood": 5})
    world.expect_finding("item-ledger", "Wood")
    world.allow_finding("dropped-message")
    await camp.gather()

    await astrid.do("hands.give", count=5, method="Hands_Typo")
    await world.settle()

    assert camp.found("item-ledger") == [("fault", "Wood")]


@pytest.mark.parametrize(
    ("paid", "calls", "owner_crashes", "found"),
    [
        (2, 2, False, None),
        (0, 2, False, "fault"),
        (2, 2, True, "note"),
        (4, 4, False, "fault"),
        (2, 1, False, "fault"),
    ],
)
async def test_a_mod_may_lose_fuel_only_as_a_player_would(world, camp, paid, calls, owner_crashes, found):
    _, astrid, bjorn = camp.cast(mods=[Hands], inventory={"Wood": 5})
    fire = camp.add("fire_pit", data={"fuel": 8})
    world.allow_finding("item-ledger")
    await camp.gather()

    if owner_crashes:
        await astrid.crash()
    await bjorn.do("hands.feed", fire=fire, paid=paid, calls=calls)
    await world.settle()

    assert camp.found("item-ledger") == [(found, "Wood")] * bool(found)


async def test_the_games_loss_is_not_laid_on_a_mod_that_moved_the_same_item(world, camp):
    server, astrid, _ = camp.cast(mods=[Hands], inventory={"Wood": 5})
    chest = camp.add("piece_chest_wood")
    await camp.gather()

    await astrid.partition()
    await astrid.do("hands.stash", chest=chest)
    await astrid.crash()
    await world.settle()

    assert chest.seen_by(server).items == astrid.inventory == {}
    assert [(each.severity, each.games_own) for each in world.findings if each.kind == "item-ledger"] == [
        ("note", True)
    ]


@pytest.mark.parametrize(("how", "faults"), [({}, 1), ({"claim": True}, 0), ({"undo": True}, 0)])
async def test_a_non_owners_change_is_a_fault_unless_saved_or_undone(world, camp, how, faults):
    _, _, bjorn = camp.cast(mods=[Hands], inventory={"Wood": 5})
    chest = camp.add("piece_chest_wood", "chest")
    for kind in ("unsaved-change", "item-ledger")[: 2 * faults]:
        world.expect_finding(kind)
    await camp.gather()

    await bjorn.do("hands.stash", chest=chest, **how)
    await world.settle()

    assert camp.found("unsaved-change") == [("fault", "chest")] * faults
    assert camp.found("item-ledger") == [("fault", "Wood")] * faults


async def test_destroying_a_full_chest_loses_its_items(world, camp):
    _, astrid, _ = camp.cast(mods=[Hands])
    chest = camp.add("piece_chest_wood", items={"Iron": 3})
    world.expect_finding("item-ledger", "Iron")
    await astrid.join()

    await astrid.do("hands.smash", chest=chest)
    await world.settle()

    assert camp.found("item-ledger") == [("fault", "Iron")]


class Workshop(Mod):
    """Pays for crafting from a chest, and sends bars into it: half of each move is the game's."""

    pays = True

    def chest(self):
        return next(self.game.znet_scene.components(Container)).inventory

    @prefix(Player.have_requirements)
    def count_chest(self, call):
        call.result = True
        return False

    @prefix(Player.consume_resources)
    def pay_from_chest(self, call):
        for name, count in call.requirements.items():
            self.chest().remove_item(name, count * self.pays)
        return False

    @prefix(Smelter.spawn)
    def deliver(self, call):
        return not self.chest().add_item(call.instance.conversion[call.ore], call.stack)


@pytest.mark.parametrize("pays", [True, False])
async def test_a_patch_may_do_half_of_the_games_move(world, camp, pays):
    server, astrid, _ = camp.cast(mods=[Workshop])
    astrid.mod("workshop").pays = pays
    chest = camp.add("piece_chest_wood", items={"Wood": 10})
    camp.add("smelter", data={"fuel": 2, "queued": 1, "item0": "TinOre", "bakeTimer": 25})
    world.allow_finding("item-ledger")
    await astrid.join()

    await astrid.craft(uses={"Wood": 8}, makes={"ArrowWood": 20})
    await world.settle()

    assert chest.seen_by(server).items == {"Wood": 2 if pays else 10, "Tin": 1}
    assert camp.found("item-ledger") == [("fault", "Wood")] * (not pays)


class FuelFromChests(Mod):
    """Lets the game's own refuelling draw on a chest."""

    def chest(self, call):
        mine = call.instance is self.game.player.inventory
        return next(self.game.znet_scene.components(Container)).inventory if mine else None

    @prefix(Inventory.count_items)
    def count(self, call):
        call.result = 1
        return not self.chest(call)

    @prefix(Inventory.remove_item)
    def remove(self, call):
        if chest := self.chest(call):
            chest.remove_item(call.name, call.amount)
        return not chest


async def test_a_players_overfeeding_is_not_laid_on_the_mod_that_supplied_the_wood(world, camp):
    server, _, bjorn = camp.cast(mods=[FuelFromChests], link="delay 100ms")
    fire, chest = camp.add("fire_pit", data={"fuel": 8}), camp.add("piece_chest_wood", items={"Wood": 10})
    await camp.gather()
    await bjorn.open(chest)

    await bjorn.add_fuel(fire, count=5)
    await world.settle()

    assert chest.seen_by(server).items == {"Wood": 5}
    assert camp.found("item-ledger") == [("note", "Wood")]


async def test_a_move_that_ends_just_before_a_reload_still_adds_up(world, camp):
    server, astrid, bjorn = camp.cast(mods=[Hands], inventory={"Wood": 5})
    await camp.gather()

    await astrid.do("hands.give", count=5)
    await world.wait(seconds=1)
    await server.restart()
    await world.settle()

    assert bjorn.inventory == {"Wood": 10}
    assert camp.found("item-ledger") == []


async def test_a_loss_is_still_found_long_after_its_chest_is_gone(world, camp):
    _, astrid, _ = camp.cast(mods=[Hands])
    chest = camp.add("piece_chest_wood", items={"Iron": 3})
    world.expect_finding("item-ledger", "Iron")
    await astrid.join()

    await astrid.do("hands.smash", chest=chest)
    await world.wait(seconds=70)
    await world.settle()

    assert camp.found("item-ledger") == [("fault", "Iron")]


@pytest.mark.parametrize("prefab", ["Wood", "piece_chest_wood"])
def test_what_the_starting_save_holds_did_not_come_from_nothing(prefab, tmp_path):
    first, second = World(), World()
    server = first.add_server()
    first.add_object("stock", prefab=prefab, at=(1000, 1000), items={"Wood": 7})
    first.run(server.save)
    first.export_save(tmp_path / "base.json")

    again = second.add_server(save=tmp_path / "base.json")
    second.run(second.settle)

    assert second.object("stock").seen_by(again).items == {"Wood": 7}
    assert second.findings == []
