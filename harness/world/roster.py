"""Adding the server and the players to a world."""

import dataclasses
from collections.abc import Mapping
from typing import Annotated, Any

from harness.arguments import kinds
from harness.arguments.kinds import (
    Flag,
    Items,
    LinkText,
    Name,
    Number,
    Point,
    Profile,
    SettingValues,
    Text,
    number,
)
from harness.arguments.parameters import checked
from harness.errors import BadInput
from harness.limits import PEERS_MAX
from harness.loading.catalogue import ModList
from harness.run.stage import SERVER, Stage
from harness.world.crowd import Crowd, invent_names
from harness.world.peer import Peer
from harness.world.saves import PATH, Saves
from netem import parse_link, random_stream
from peers.game import ConnectionStatus, Vector3
from peers.game.basics.profiles import PROFILES
from peers.game.events import JoinRefused, StatusChanged
from peers.game.items.inventory import pack_items
from peers.game.machine import Machine, Role
from peers.runtime.settings import Settings
from peers.runtime.trace import Entry

DEFAULT_LINK = "delay 20ms"
DEDICATED_FPS = 30.0
NetworkVersion = Annotated[int, number(0, 2**32 - 1, whole=True)]


class Roster:
    def __init__(self, stage: Stage[Peer], saves: Saves) -> None:
        self.stage = stage
        self._saves = saves
        stage.trace.subscribe(self._note_refusal, JoinRefused, StatusChanged)

    @checked
    def add_server(
        self,
        kind: Annotated[str, kinds.choice("kind of server", ["dedicated", "host"])] = "dedicated",
        mods: ModList = (),
        at: Point | None = None,
        reference_position: Point | None = None,
        inventory: Items | None = None,
        password: Text = "",
        crossplay: Flag = False,
        time: Annotated[float | None, number(0, 1e10, name="seconds")] = None,
        game: Profile | None = None,
        network_version: NetworkVersion | None = None,
        settings: SettingValues | None = None,
        save: Annotated[Any, PATH] | None = None,
    ) -> Peer:
        """Start the server, named `server`. A host plays `at` a point; a dedicated one is pinned.

        `save` is a file from `export_save` to start the world from.
        """
        saved = None if save is None else self._saves.read(save)
        if kind == "dedicated" and (at or inventory):
            raise BadInput("a dedicated server has no player; use `reference_position`, or `kind: host`")
        if kind == "host" and reference_position:
            raise BadInput("a host's reference position is its player's; use `at`")
        role: Role = "host" if kind == "host" else "dedicated"
        server = self._add(SERVER, role, parse_link(""), at, inventory, game, network_version, settings)
        machine = server.machine
        machine.password, machine.crossplay = password, crossplay
        machine.pinned_position = Vector3(*reference_position or ())
        if saved:
            self._saves.install(machine, saved)
        server.boot(mods)
        if time is not None:
            machine.start_time = time
            server.game.znet.set_net_time(time)
        return server

    @checked
    def add_peer(
        self,
        name: Name,
        mods: ModList = (),
        at: Point | None = None,
        link: LinkText | None = None,
        inventory: Items | None = None,
        admin: Flag = False,
        banned: Flag = False,
        permitted: Flag = False,
        password: Text | None = None,
        game: Profile | None = None,
        network_version: NetworkVersion | None = None,
        settings: SettingValues | None = None,
    ) -> Peer:
        """Start a player's game, in its menu. `at` is its logout point; with none it starts at the temple."""
        if name == SERVER:
            raise BadInput(f"{SERVER!r} is the server's name; call this player something else")
        peer = self._add(
            name, "client", link or parse_link(DEFAULT_LINK), at, inventory, game, network_version, settings
        )
        if password is not None or SERVER in self.stage.peers:
            peer.machine.password = self.stage.server.machine.password if password is None else password
        for on, listed in (("admin", admin), ("banned", banned), ("permitted", permitted)):
            if listed:
                peer.put_on_list(on)
        peer.boot(mods)
        return peer

    def _add(
        self,
        name: str,
        role: Role,
        link: Any,
        at: Any,
        inventory: Mapping[str, int] | None,
        game: str | None,
        network_version: int | None,
        own_settings: Mapping[str, Any] | None,
    ) -> Peer:
        if name in self.stage.peers:
            raise BadInput(f"there is already a peer named {name!r}")
        if len(self.stage.peers) > PEERS_MAX:
            raise BadInput(f"a world takes at most {PEERS_MAX} players")
        profile = PROFILES[game or self.stage.game]
        if network_version is not None:
            profile = dataclasses.replace(profile, network_version=network_version)
        usual: dict[str, Any] = {"fps": DEDICATED_FPS} if role == "dedicated" else {}
        settings = Settings(**usual | self.stage.settings | dict(own_settings or {}))
        stage = self.stage
        machine = Machine(
            name, role, profile, settings, stage.kernel, stage.trace, stage.seed, stage.every_frame
        )
        machine.character.position = at
        machine.character.inventory = pack_items(dict(inventory or {}))
        self.stage.peers[name] = peer = Peer(self.stage, machine, link)
        return peer

    @checked
    def add_crowd(
        self,
        count: Annotated[int, number(1, PEERS_MAX, whole=True)],
        mods: ModList = (),
        without_mods: Annotated[float, number(0, 1, name="a share")] = 0,
        around: Point = (1000, 1000),
        spread: Number = 100,
        link: LinkText | None = None,
        inventory: Items | None = None,
    ) -> Crowd:
        """Add seeded players within `spread` metres of a point on each axis, a share of them unmodded."""
        draw, crowd = random_stream(self.stage.seed, "crowd", str(len(self.stage.peers))), Crowd(self.stage)
        unmodded = draw.sample(range(count), round(count * without_mods))
        for index, name in enumerate(invent_names(count, draw, {*self.stage.peers, SERVER})):
            x, z = (round(centre + draw.uniform(-spread, spread), 1) for centre in (around[0], around[-1]))
            own = () if index in unmodded else mods
            crowd.append(self.add_peer(name, mods=own, at=(x, z), link=link, inventory=inventory))
        return crowd

    def _note_refusal(self, entry: Entry) -> None:
        if isinstance(entry.event, JoinRefused):
            refused = self.stage.peers[entry.event.who]
        elif entry.mod and entry.event.status == str(ConnectionStatus.ERROR_VERSION):
            refused = self.stage.peers[entry.peer]
        else:
            return
        if (gate := entry.mod or "game") not in refused.refused_by:
            refused.refused_by.append(gate)
