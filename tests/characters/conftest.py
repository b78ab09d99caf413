import pytest

HERE = (1000, 1000)


@pytest.fixture
def meet(world):
    """A server and two players at one spot. Astrid joins first, so she owns whatever is unowned."""

    async def meet(mods=(), admin=False, inventory=None, objects=(), **server_fields):
        server = world.add_server(mods=mods, **server_fields)
        astrid = world.add_peer("astrid", mods=mods, at=HERE, admin=admin, inventory=inventory)
        bjorn = world.add_peer("bjorn", mods=mods, at=HERE)
        for label, fields in dict(objects).items():
            world.add_object(label, at=HERE, **fields)
        await astrid.join(until="connected")
        await bjorn.join()
        await world.settle()
        return server, astrid, bjorn

    return meet
