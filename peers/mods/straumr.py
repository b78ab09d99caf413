"""Straumr makes rivers flow and seas rise. This model has its shared settings and tide, and no water."""

import math
from typing import Any, Literal

from zdolab.game import Call, ItemDrop, Vector3, ZNet, ZPackage, ZRpc
from zdolab.mods import ConfigEntry, Mod, postfix, probe, verb

SETTINGS_RPC = "Straumr_Settings"
_SPAWN_METRES = 20


class Straumr(Mod):
    """Shares the server's water settings at join, and works the tide out from the world clock."""

    name = "Straumr"
    guid = "wackah.straumr"
    version = "0.1.2"

    def awake(self) -> None:
        bind = self.config.bind
        self.tide_range = bind("Currents", "TideRange", 0.6, "Metres either side of the usual level.")
        self.spring_neap = bind("Currents", "SpringNeap", 0.35, "The share that a spring tide adds.")
        self.tidal_month = bind("Currents", "TidalMonth", 16.0, "In game days.", range=(1.0, 1000.0))
        shared: list[ConfigEntry[Any]] = [
            self.tide_range,
            self.spring_neap,
            self.tidal_month,
            bind("Currents", "Speed", 1.2, "A usual river's speed in m/s."),
            bind("Stage", "Spring", 1.4, "How much faster rivers run in spring."),
            bind("Flecks", "WhiteFroude", 0.45, "Water turns white from this Froude number."),
            bind("Flecks", "WhiteFroudeFull", 0.9, "Water is fully white at this one."),
            bind("Flecks", "WhiteMinSpeed", 0.8, "Slower water is never white."),
            bind("World", "StandingRuins", True, "Ruins stand in the water."),
        ]
        bind("Flecks", "Rate", 240, "How much foam.")
        bind("Sound", "Volume", 1.0, "How loud the water is.")
        for section in ("Driftwood", "Fish"):
            bind(section, "Enabled", True, "Read on the server only.")
            bind(section, "EveryMinutes", 10.0, "Read on the server only.", range=(0.1, 1440.0))
        self._shared = {entry.name: entry for entry in shared}
        self._held_tide: float | None = None

    def on_world_start(self) -> None:
        if self.game.is_server:
            self._schedule("Driftwood", "Wood")
            self._schedule("Fish", "Fish1")

    def on_world_stop(self) -> None:
        self._held_tide = None
        with self.config.batch():
            for entry in self._shared.values():
                if (own := entry.own_text) is not None:
                    entry.own_text, entry.text = None, own

    @postfix(ZNet.on_new_connection)
    def listen(self, call: Call) -> None:
        if not self.game.is_server:
            call.peer.rpc.register(SETTINGS_RPC, self._take_settings, ZPackage)

    @postfix(ZNet.rpc_peer_info)
    def share_settings(self, call: Call) -> None:
        if self.game.is_server and call.rpc.peer.is_ready():
            package = ZPackage()
            package.write_string(self.version)
            package.write_string_list(self._shared)
            package.write_string_list(entry.text for entry in self._shared.values())
            call.rpc.invoke(SETTINGS_RPC, package)

    def _take_settings(self, rpc: ZRpc, package: ZPackage) -> None:
        if (version := package.read_string()) != self.version:
            self.log.warning(
                f"The server has Straumr {version} and you have {self.version}; water may differ"
            )
        with self.config.batch():
            for name, text in zip(package.read_string_list(), package.read_string_list(), strict=True):
                if entry := self._shared.get(name):
                    entry.own_text = entry.get_serialized_value()
                    entry.text = text

    def _schedule(self, section: str, prefab: str) -> None:
        def bring() -> None:
            self._schedule(section, prefab)
            if self.config.entries[f"{section}.Enabled"].value:
                for player in self.game.znet.get_all_character_zdos():
                    self._bring_near(player.position, section, prefab)

        self.game.session.invoke(bring, 60 * self.config.entries[f"{section}.EveryMinutes"].value)

    def _bring_near(self, player: Vector3, what: str, prefab: str) -> None:
        x, z = (each + self.random.uniform(-_SPAWN_METRES, _SPAWN_METRES) for each in (player.x, player.z))
        self.game.declare_items(what.lower(), made={prefab: 1})
        ItemDrop.drop_item(self.game, prefab, 1, Vector3(x, 0, z))
        self.mark(what.lower())

    @probe
    def tide(self) -> float:
        """Metres above the usual level. The real curve is unpublished; this one has its period and range."""
        if self._held_tide is not None:
            return self._held_tide * self._amplitude()
        return math.sin(4 * math.pi * self._days()) * self._amplitude()

    def _days(self) -> float:
        return self.game.znet.get_time_seconds() / self.game.env_man.day_length_sec

    def _amplitude(self) -> float:
        springs = math.cos(4 * math.pi * self._days() / self.tidal_month.value)
        return self.tide_range.value * (1 + self.spring_neap.value * springs)

    @verb
    def hold_tide(self, at: Literal["high", "low", "auto"]) -> None:
        """The console's `straumr tide`: hold the tide in this game only. It takes admin rights."""
        if self.game.znet.local_player_is_admin_or_host():
            self._held_tide = {"high": 1.0, "low": -1.0, "auto": None}[at]
        else:
            self.log.warning("Holding the tide needs admin rights")
