HOME = (1000, 1000)


async def test_unity_messages_timers_and_coroutines_run_in_virtual_time(world, probes, said):
    world.add_server()
    astrid = world.add_peer("astrid", mods=[probes["lifecycle"]], settings={"fps": 40})
    await world.wait(11)
    await astrid.restart(mods=[])

    assert said(astrid, "order") == ["Awake|OnEnable|Start|Update"]
    updates, fixed_updates, ticks = map(int, said(astrid, "counts")[0].split("|"))
    assert (abs(updates - 400) <= 1, abs(fixed_updates - 500) <= 2, ticks) == (True, True, 3)
    assert 4 <= float(said(astrid, "coroutine")[0]) <= 4.1
    assert 5 <= float(said(astrid, "await")[0]) <= 5.1
    assert said(astrid, "never") == []
    assert said(astrid, "destroyed") == ["True"]


async def test_a_freeze_stops_a_mods_timers(world, probes, said):
    world.add_server()
    astrid = world.add_peer("astrid", mods=[probes["lifecycle"]])
    await astrid.freeze(seconds=20)
    assert said(astrid, "coroutine") == []
    await world.wait(5)
    assert len(said(astrid, "coroutine")) == 1


def test_maths(world, probes, said):
    server = world.add_server(mods=[probes["maths"]])
    assert said(server, "round") == ["2|-1|3|20|1"]
    assert said(server, "vector") == ["3|(0.00, 0.00, 1.00)|5"]
    assert said(server, "turn") == ["True|(20.0, 200.0, 40.0)"]
    assert said(server, "hash") == ["399713608|1,-1"]
    assert said(server, "range") == ["2|4"]


async def test_prefabs_components_and_destroyed_is_null(world, probes, said):
    server = world.add_server()
    astrid = world.add_peer("astrid", mods=[probes["components"]], at=HOME)
    await astrid.join()
    await world.wait(2)
    (hearth,) = server.game.zdo_man.get_all_zdos_with_prefab("hearth")
    assert round(hearth.get_float("fuel")) == 7
    assert round(hearth.traits.rotation.y) == 90
    await world.wait(3)

    assert said(astrid, "tag") == ["hearth(Clone)|(1001.00, 0.00, 1002.00)|7"]
    assert said(astrid, "found") == ["1|True"]
    assert said(astrid, "untag") == [""]
    assert said(astrid, "null") == ["False|False|(1001.00, 0.00, 1002.00)", "True|False|False"]
    assert said(astrid, "use") == ["NullReferenceException"]
    assert server.game.zdo_man.get_all_zdos_with_prefab("hearth") == []
    assert server.game.znet_scene.get_prefab("hearth").parts[0].fields["start_fuel"] == 0
