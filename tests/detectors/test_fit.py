"""A finding says what its evidence shows, and no more. A control passes by having no fault."""

import pytest

from harness.detectors.root_causes import one_for_each_cause
from zdolab.game import ZDO, Component, Prefab, ZNet, ZPackage, ZSocket
from zdolab.mods import Mod, postfix, prefix

CAMP = (1000, 1000)


class Download(Mod):
    """Sends each newcomer 16 KiB at a time, and waits for each part to be answered."""

    parts = 64

    @postfix(ZNet.on_new_connection)
    def listen(self, call):
        call.peer.rpc.register("Part", lambda rpc, part: rpc.invoke("Next", part + 1), int)
        call.peer.rpc.register("Next", self.send, int)
        if self.game.is_server:
            self.invoke(lambda: self.send(call.peer.rpc, 0), 9)

    def send(self, rpc, part):
        if part < self.parts:
            rpc.invoke("Part", part, ZPackage(bytes(16384)))


@pytest.mark.parametrize("parts", [48, 10**6])
async def test_a_transfer_is_a_fault_only_if_it_never_ends(camp, world, parts):
    mod = type("Download", (Download,), {"parts": parts})
    world.add_server(mods=[mod])
    astrid = world.add_peer("astrid", mods=[mod], at=CAMP, link="delay 100ms")
    await astrid.join()
    await world.wait(2)
    world.add_objects("wood_floor", count=6000, around=CAMP)
    await world.wait(30 if parts == 48 else 130)
    if parts == 48:
        assert "That transfer was over by" in camp.found("queue-pressure", "note")[0].message
    else:
        assert "ZDO" not in camp.fault("queue-pressure").message


@pytest.mark.parametrize("kib", [10, 24, 600])
async def test_a_full_window_names_the_mod_that_set_it(camp, world, kib):
    class Widen(Mod):
        @postfix(ZSocket.get_send_queue_size)
        def widen(self, call):
            call.result -= (kib - 10) * 1024

    world.add_server(mods=[Widen])
    world.add_objects("wood_wall", count=1500, around=CAMP, data={"text": {"string": "x" * 500}})
    await world.add_peer("astrid", at=CAMP, link="delay 300ms").join(until="connected")
    await world.wait(12)
    if kib == 600:
        assert "widen has widened the send window to 60" in camp.fault("queue-pressure").message
        return
    (note,) = camp.found("queue-pressure", "note")
    assert note.games_own is (kib == 10)
    assert ("The window is 10 KiB" if kib == 10 else "widen has set the window to 24 KiB") in note.message


@pytest.mark.parametrize("has_timer", [True, False])
async def test_an_object_kept_on_a_dedicated_server_is_a_fault_if_it_has_a_timer(camp, world, has_timer):
    class Totem(Component):
        def awake(self):
            if has_timer:
                self.invoke_repeating(self.nview.is_owner, 1, 1)

    class Keeper(Mod):
        prefabs = (Prefab("totem", Totem),)

        @prefix(ZDO.set_owner)
        def keep(self, call):
            return not (call.instance.prefab_name == "totem" and call.instance.is_owner())

    await camp.open(Keeper)
    await camp.tinker(camp.server, lambda game: game.znet_scene.instantiate("totem", camp.wall.position))
    await world.wait(15)
    if has_timer:
        assert "keeper's timer" in camp.fault("unsimulated").message
    else:
        assert [each.subject for each in camp.found("unsimulated", "note")] == ["totem"]


@pytest.mark.parametrize("by_mod", [True, False])
async def test_the_games_own_never_follows_a_mods_claim(camp, world, by_mod):
    await camp.open()
    await camp.bjorn.act(lambda game: camp.fire.seen_by(camp.bjorn).zdo.instance.invoke_rpc("RPC_AddFuel"))
    if by_mod:
        await camp.tinker(camp.astrid, lambda zdo: zdo.set_owner(0), camp.fire)
    else:
        await camp.astrid.act(lambda game: camp.fire.seen_by(camp.astrid).zdo.set_owner(0))
    await world.wait(6)
    (note,) = camp.found("dropped-message", "note")
    assert note.games_own is not by_mod
    assert ("tinker on astrid released fire" in note.message) is by_mod


class Listener(Mod):
    def on_world_start(self):
        self.game.routed_rpc.register("RequestSync", lambda sender: None)
        if not self.game.is_server:
            self.game.routed_rpc.register("Welcome", lambda sender: None)


@pytest.mark.parametrize(
    ("method", "data", "advice"),
    [
        ("Leftover", b"", None),
        ("Leftover", b"data", "No peer has registered it"),
        ("Request_Sync", b"", "Is it RequestSync?"),
        ("Welcome", b"", "Register it on every side"),
    ],
)
async def test_an_empty_call_that_nobody_registers_is_only_a_note(camp, world, method, data, advice):
    await camp.open(Listener)
    await camp.tinker(camp.astrid, lambda game: game.routed_rpc.invoke_on_server(method, ZPackage(data)))
    await world.wait(1)
    world.judge.finish()
    if advice:
        assert advice in camp.fault("dropped-message").message
    else:
        assert "the call does nothing" in camp.found("dropped-message", "note")[0].message


@pytest.mark.parametrize("keys", [("paint", "paint"), ("paint", "moss")])
async def test_one_cause_is_one_failure(camp, world, keys):
    await camp.open()
    for thing, key in zip((camp.wall, camp.fire), keys, strict=True):
        await camp.tinker(camp.astrid, lambda zdo, key=key: zdo.set_float(key, float("nan")), thing)
    world.allow_finding("not-a-number")
    failures = one_for_each_cause(camp.found("not-a-number", "fault"))
    assert len(failures) == len(set(keys))
    assert failures[0].message.endswith("The same cause hit fire.") is (len(failures) == 1)


@pytest.mark.parametrize("seconds", [10, 2])
async def test_a_silent_owner_with_a_call_waiting_is_a_note(camp, world, seconds):
    await camp.open()

    async def call():
        await world.wait(0.5)
        await camp.tinker(camp.bjorn, lambda zdo: zdo.instance.invoke_rpc("RPC_ToggleOn"), camp.fire)

    await world.together(lambda: camp.astrid.freeze(seconds), call)
    await world.wait(8)
    assert [each.subject for each in camp.found("silent-owner", "note")] == ["fire"] * (seconds == 10)


@pytest.mark.parametrize("second", [(1010, 1010), (1100, 1000)])
async def test_two_compilers_in_one_zone_are_a_note(camp, world, second):
    server = world.add_server()
    for at in (CAMP, second):
        world.add_object(f"compiler{at[0]}", prefab="_TerrainCompiler", at=at)
    await server.wait_for(lambda: False, 6)
    assert len(camp.found("two-compilers", "note")) == (second == (1010, 1010))
