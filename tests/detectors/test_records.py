"""lost-update, divergence, two-owners and not-a-number. A control passes by having no fault."""

import math
from functools import partial

import pytest

from zdolab.game import Fireplace, Player, StatusEffect, Vector3, ZDOMan
from zdolab.mods import Mod, postfix, prefix


def paint(colour):
    return lambda zdo: zdo.set_int("colour", colour)


def claim(zdo):
    zdo.instance.claim_ownership()


async def at_once(camp, astrids, bjorns):
    await camp.world.together(
        partial(camp.tinker, camp.astrid, astrids, camp.wall),
        partial(camp.tinker, camp.bjorn, bjorns, camp.wall),
    )


async def test_a_non_owners_write_that_crosses_the_owners_is_lost_and_diverges(camp, world):
    await camp.open()
    await at_once(camp, paint(1), paint(2))
    await world.wait(6)
    for kind in ("lost-update", "divergence"):
        fault = camp.fault(kind)
        assert fault.subject == "wall"
        assert (fault.evidence[0].peer, fault.evidence[0].mod) == ("bjorn", "tinker")
    assert camp.wall.seen_by("astrid")["colour"] != camp.wall.seen_by("bjorn")["colour"]


@pytest.mark.parametrize("first", ["astrid", "bjorn"])
async def test_it_makes_no_difference_who_writes_first(camp, world, first):
    await camp.open()
    for peer in sorted([camp.astrid, camp.bjorn], key=lambda peer: peer.name != first):
        await camp.tinker(peer, paint(7), camp.wall)
        await world.wait(0.1)
    await world.settle()
    assert camp.fault("lost-update").evidence[0].peer == "bjorn"


async def test_a_non_owners_write_that_crosses_nothing_is_no_fault(camp, world):
    await camp.open()
    await camp.tinker(camp.bjorn, paint(2), camp.wall)
    await world.wait(1)
    await camp.tinker(camp.astrid, paint(1), camp.wall)
    await world.settle()
    assert camp.wall.seen_by("bjorn")["colour"] == 1
    assert world.findings == []


async def test_claiming_first_does_not_make_a_write_safe(camp, world):
    await camp.open()
    await at_once(camp, paint(1), lambda zdo: (claim(zdo), paint(2)(zdo)))
    assert camp.fault("lost-update").evidence[0].kind == "OwnerChanged"


async def test_an_owners_write_lost_to_a_handoff_is_the_games_own(camp, world):
    await camp.open()
    await camp.bjorn.claim(camp.wall)
    await at_once(camp, paint(1), paint(2))
    await world.wait(6)
    assert camp.games_own("lost-update") == camp.games_own("divergence") == ["wall"]


@pytest.mark.parametrize("removes", [True, False])
async def test_removing_a_key_diverges_and_emptying_it_does_not(camp, world, removes):
    await camp.open()
    await camp.tinker(camp.astrid, paint(1), camp.wall)
    await world.wait(1)
    await camp.tinker(camp.astrid, (lambda zdo: zdo.remove("colour")) if removes else paint(0), camp.wall)
    await world.settle()
    if removes:
        assert "a removal is never sent" in camp.fault("divergence").message


@pytest.mark.parametrize("mover", ["bjorn", "astrid"])
async def test_only_the_owners_move_is_sent(camp, world, mover):
    await camp.open()
    await camp.tinker(world[mover], lambda zdo: zdo.set_position(Vector3(1003, 0, 1000)), camp.wall)
    await world.settle()
    if mover == "bjorn":
        assert "position of wall" in camp.fault("divergence").message


@pytest.mark.parametrize("destroyer", ["bjorn", "astrid"])
async def test_only_the_owners_destroy_counts(camp, world, destroyer):
    await camp.open()
    await camp.tinker(world[destroyer], lambda zdo: zdo.instance.destroy(), camp.wall)
    await world.settle()
    assert (
        len(camp.found("lost-update", "note")) == (destroyer == "bjorn") == bool(camp.wall.seen_by("bjorn"))
    )


class KeepsEverything(Mod):
    @prefix(ZDOMan.handle_destroyed_zdo)
    def ignore(self, call):
        return self.game.name != "bjorn"


@pytest.mark.parametrize("mods", [[KeepsEverything], []])
async def test_an_instance_of_a_destroyed_object_diverges(camp, world, mods):
    await camp.open(*mods)
    await camp.astrid.remove(camp.wall)
    await world.wait(8)
    assert camp.wall.seen_by("bjorn").instance == bool(mods)
    if mods:
        assert camp.fault("divergence").evidence[0].mod == "keepseverything"


async def test_a_destroy_notice_held_up_by_the_network_is_no_divergence(camp, world):
    await camp.open()
    await camp.bjorn.set_link("loss 100%")
    await camp.astrid.remove(camp.wall)
    await world.wait(20)
    assert camp.wall.seen_by("bjorn").instance
    await camp.bjorn.set_link("delay 20ms")
    await world.settle()
    assert camp.found("divergence", "note") == []


@pytest.mark.parametrize("everywhere", [False, True])
async def test_day_lengths_must_agree(camp, world, everywhere):
    await camp.open()
    for peer in world.peers.values() if everywhere else [camp.server, camp.astrid]:
        await camp.tinker(peer, lambda game: setattr(game.env_man, "day_length_sec", 3600.0))
    await world.wait(6)
    if not everywhere:
        assert camp.fault("divergence").subject == "bjorn"


@pytest.mark.parametrize("by_mod", [True, False])
async def test_two_claims_at_once_leave_two_owners(camp, world, by_mod):
    await camp.open()
    cecilie = world.add_peer("cecilie", mods=camp.astrid.mods, at=(1000, 1000), link="delay 100ms")
    await cecilie.join()
    claimants = [camp.bjorn, cecilie]
    await world.together(
        *(
            partial(camp.tinker, peer, claim, camp.wall) if by_mod else partial(peer.claim, camp.wall)
            for peer in claimants
        )
    )
    await world.wait(7)
    assert [camp.wall.seen_by(peer).owner for peer in claimants] == claimants
    if by_mod:
        assert "bjorn" in camp.fault("two-owners").message
    else:
        assert camp.games_own("two-owners") == ["wall"]


@pytest.mark.parametrize("link", ["delay 100ms", "loss 100%"])
async def test_one_claim_is_no_fault_even_if_the_old_owner_cannot_hear_of_it(camp, world, link):
    await camp.open()
    await camp.astrid.set_link(link)
    await camp.tinker(camp.bjorn, claim, camp.wall)
    await world.wait(10)
    notes = [(each.subject, each.games_own) for each in camp.found("two-owners", "note")]
    assert notes == ([("wall", False)] if "loss" in link else [])


@pytest.mark.parametrize("rivals", [2, 1])
async def test_mods_that_keep_taking_an_object_from_each_other(camp, world, rivals):
    await camp.open()
    for turn in range(12):
        await camp.tinker([camp.bjorn, camp.astrid][turn % rivals], claim, camp.wall)
        await world.wait(0.5)
    if rivals == 2:
        assert "from one another" in camp.fault("two-owners").message


@pytest.mark.parametrize(
    "write",
    [
        lambda zdo: zdo.set_float("heat", math.nan),
        lambda zdo: zdo.set_float("heat", -math.inf),
        lambda zdo: zdo.set_float("heat", 1e39),
        lambda zdo: zdo.set_vector3("aim", Vector3(0, math.nan, 0)),
        lambda zdo: zdo.set_position(Vector3(1000, math.inf, 1000)),
    ],
)
async def test_a_value_that_is_not_a_number(camp, world, write):
    await camp.open()
    await camp.tinker(camp.astrid, lambda zdo: zdo.set_float("heat", 3e38), camp.wall)
    assert world.findings == []
    await camp.tinker(camp.astrid, write, camp.wall)
    assert camp.fault("not-a-number").subject == "wall"


class BadBill(Mod):
    @postfix(Fireplace.get_time_since_last_update)
    def spoil(self, call):
        call.result = math.nan


async def test_nan_that_the_game_writes_is_traced_to_the_patch(camp):
    await camp.open(BadBill)
    cause, write = camp.fault("not-a-number").evidence
    assert (cause.mod, cause.kind, write.mod) == ("badbill", "PatchActed", "")


async def test_nan_is_traced_to_the_mod_that_sent_it(camp, world):
    await camp.open()
    await camp.tinker(
        camp.bjorn, lambda zdo: zdo.instance.invoke_rpc("RPC_SetFuelAmount", math.nan), camp.fire
    )
    await world.wait(1)
    cause, write = camp.fault("not-a-number").evidence
    assert (cause.peer, cause.mod, write.peer) == ("bjorn", "tinker", "astrid")


@pytest.mark.parametrize("way", ["on the copy", "on every copy", "by hash"])
async def test_a_status_effect_has_to_reach_the_owner(camp, world, way):
    def give(game):
        seman = next(each for each in game.znet_scene.components(Player) if each.zdo.uid == bjorns).seman
        if way == "by hash":
            seman.add_status_effect("Rested")
        else:
            seman.add_status_effect_here(StatusEffect("Rested", 1))

    await camp.open()
    await world.settle()
    bjorns = camp.bjorn.game.player.zdo.uid
    for peer in (camp.astrid, camp.bjorn)[: 1 + (way == "on every copy")]:
        await camp.tinker(peer, give)
    await world.wait(3)
    if way == "on the copy":
        assert "The owner, bjorn, never got it" in camp.fault("unsaved-change").message
