"""What `zdolab test` works out from a mod. Each bug here takes one lead to reach."""

import pytest

from zdolab.fuzz import check_mods

HEAD = "from zdolab.game import *\nfrom zdolab.mods import *\n\nclass Keeper(Mod):\n"
FUELS_FROM_CHESTS_WITH_SHIFT = """
    @prefix(Fireplace.interact)
    def fuel(self, call):
        if self.game.input.get_key("LeftShift") and self.game.player.inventory.count_items("Wood") < 1:
            for chest in self.game.znet_scene.components(Container):
                chest.inventory.remove_item("Wood", 1)
"""
CRAFTS_FROM_CHESTS = """
    @prefix(Inventory.count_items)
    def top_up(self, call):
        if self.game.player and call.instance is self.game.player.inventory and call.name == "Wood":
            for chest in self.game.znet_scene.components(Container):
                self.game.player.inventory.move_item_to_this(chest.inventory, "Wood", 8)
"""
SHARES_A_MEAD = """
    @postfix(PrivateArea.use_item)
    def share(self, call):
        if call.instance.is_enabled() and (effect := self.game.object_db.shared_of(call.item).consume_effect):
            for player in self.game.znet_scene.components(Player):
                player.seman.add_status_effect_here(StatusEffect(effect))
"""
CREDITS_A_BOSS = """
    @postfix(Character.on_death)
    def credit(self, call):
        if call.instance.defeat_set_global_key and self.game.player:
            self.game.zone_system.set_global_key("slain_by_" + self.game.player.get_player_name())
"""
TELLS_ONLY_THOSE_NEAR = """
    @prefix(ZRoutedRpc.route_rpc)
    def keep_quiet(self, call):
        if self.game.is_server and call.rpc_data.method == "DestroyZDO":
            return all(peer.ref_pos.x < 1500 for peer in self.game.znet.peers)
"""
THROWS_ONCE_SWITCHED_ON = """
    def awake(self):
        self.is_on = self.config.bind("General", "Ripen", False)

    @postfix(Pickable.interact)
    def ripen(self, call):
        assert not self.is_on.value
"""
THROWS_FOR_A_NAMED_PLAYER = """
    def awake(self):
        self.game.terminal.add_command(ConsoleCommand("greet", "[loud/soft] <player>", self.greet))

    def greet(self, args):
        assert self.game.is_server or args.args[1:] != ["loud", "bjorn"]
"""
OBEYS_ANY_GUEST = """
    @prefix(ZNet.rpc_remote_command)
    def obey(self, call):
        self.game.znet.internal_command(call.rpc, call.command)
        return False
"""
OPENS_CHEATS_TO_CLIENTS = """
    def awake(self):
        self.game.terminal.add_command(ConsoleCommand("fine", "", lambda args: None, is_cheat=True))
        self.game.terminal.add_command(ConsoleCommand("picky", "", lambda args: 1 / 0, is_cheat=True))

    @postfix(ConsoleCommand.is_valid)
    def allow(self, call):
        call.result = call.result or not self.game.is_server
"""
WRITTEN_FOR_EARLY_ACCESS = """
    @postfix(Container.interact)
    def peek(self, call):
        call.instance.nview.invoke_rpc("RequestOpen", Long(1))
"""
TAKES_A_TOLL = """
    def awake(self):
        self.is_on = self.config.bind("General", "Toll", False)

    @postfix(Pickable.interact)
    def take(self, call):
        if self.is_on.value and self.game.player and {}:
            self.game.player.inventory.remove_item("Wood", 1)
"""


@pytest.fixture
def check(tmp_path):
    def run(code, runs):
        (tmp_path / "keeper.py").write_text(HEAD + code, encoding="utf-8")
        return check_mods([tmp_path / "keeper.py"], runs=runs)

    return run


@pytest.mark.parametrize(
    ("code", "runs", "kind", "step"),
    [
        (FUELS_FROM_CHESTS_WITH_SHIFT, 2, "unsaved-change", "holding: LeftShift"),
        (CRAFTS_FROM_CHESTS, 2, "unsaved-change", "do: make"),
        (SHARES_A_MEAD, 2, "unsaved-change", "item: MeadHealthMinor"),
        (CREDITS_A_BOSS, 2, "depends-on-owner", "object: eikthyr"),
        (TELLS_ONLY_THOSE_NEAR, 2, "divergence", "do: hit"),
        (THROWS_ONCE_SWITCHED_ON, 10, "handler-exception", "Ripen: true"),
        (THROWS_FOR_A_NAMED_PLAYER, 1, "handler-exception", "greet loud bjorn"),
        (OBEYS_ANY_GUEST, 1, "admin-rights", "devcommands"),
    ],
    ids=["modifier", "crafting", "mead", "boss", "absence", "switch", "usage", "guest's cheat"],
)
def test_the_first_runs_follow_a_lead(check, code, runs, kind, step):
    failures = [bug.failure for bug in check(code, runs).bugs]

    assert any(each.kind == kind and step in each.to_yaml() for each in failures)


@pytest.mark.parametrize(("when", "kinds"), [("True", []), ("not self.game.is_server", ["item-ledger"])])
def test_items_that_go_in_single_player_too_are_meant(check, when, kinds):
    report = check(TAKES_A_TOLL.format(when), 10)

    assert [bug.failure.kind for bug in report.bugs] == kinds
    assert ("uses up Wood" in str(report)) == (not kinds)


def test_a_cheat_that_throws_for_a_lone_host_is_left_out(check):
    report = check(OPENS_CHEATS_TO_CLIENTS, 1)

    assert report.bugs == [] and "console fine" in str(report)


def test_a_mod_that_breaks_only_on_todays_game_is_told_so_and_tested_on_the_old_one(check):
    report = check(WRITTEN_FOR_EARLY_ACCESS, 2)

    assert [(bug.failure.kind, bug.failure.scenario.data["game"]) for bug in report.bugs] == [
        ("dropped-message", "1.0.21")
    ]
    assert "on game 0.221" in str(report)
