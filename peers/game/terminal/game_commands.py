"""The game's own commands that touch what zdolab emulates, each with the game's flags."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from peers.game.basics.values import Vector3
from peers.game.terminal.commands import ConsoleCommand, ConsoleEventArgs
from peers.game.terminal.windows import TalkerType

if TYPE_CHECKING:
    from peers.game.characters.player import Player
    from peers.game.game import Game

Action = Callable[[ConsoleEventArgs], object]
_SPAWN_MOST = 1000

_NETWORK: dict[str, Any] = {"is_network": True}
_CHEAT: dict[str, Any] = {"is_cheat": True, "only_server": True}
_REMOTE_CHEAT = _CHEAT | {"remote_command": True}

# They exist, so that a mod can wrap or list them. Running one is a gap.
_NOT_EMULATED = {
    "event randomevent stopevent genloc players": _REMOTE_CHEAT,
    "debugmode fly freefly exploremap resetmap tod env resetenv wind resetwind location find": _CHEAT,
    "removedrops forcedelete itemset puke resetcharacter recall": _CHEAT,
    "bind unbind printbinds resetbinds ping info clear nomap noportals resetspawn": {},
}


def _in_world(action: Callable[["Game", ConsoleEventArgs], object]) -> Action:
    return lambda args: action(args.context.game, args) if args.context.game.in_world else False


def _as_player(action: Callable[["Player", ConsoleEventArgs], object]) -> Action:
    return lambda args: action(args.context.game.player, args) if args.context.game.player else False


def _say(manner: TalkerType) -> Action:
    return _in_world(lambda game, args: game.chat.send_text(manner, args.args_all) if args.args_all else None)


def _with_argument(action: Callable[["Game", ConsoleEventArgs], None]) -> Action:
    def run(game: "Game", args: ConsoleEventArgs) -> bool:
        if len(args) > 1:
            action(game, args)
        return len(args) > 1

    return _in_world(run)


def _on_user(rpc_name: str) -> Action:
    return _with_argument(lambda game, args: game.znet.command(rpc_name, args[1]))


def _set_key(game: "Game", args: ConsoleEventArgs) -> None:
    game.zone_system.set_global_key(args.args_all)


def _remove_key(game: "Game", args: ConsoleEventArgs) -> None:
    game.zone_system.remove_global_key(args.args_all)


def _help(args: ConsoleEventArgs) -> None:
    window = args.context
    for _, command in sorted(window.game.terminal.commands.items()):
        if command.show_command(window):
            window.add_string(f"{command.name} - {command.description}")


def _devcommands(args: ConsoleEventArgs) -> None:
    game = args.context.game
    if game.in_world and not game.is_server:
        game.znet.command("RPC_RemoteCommand", "devcommands")
    game.terminal.cheat = not game.terminal.cheat
    args.context.add_string(f"Dev commands: {game.terminal.cheat}")


def _skiptime(game: "Game", args: ConsoleEventArgs) -> None:
    game.znet.set_net_time(game.znet.get_time_seconds() + args.number(1, 240))


def _reset_keys(game: "Game", args: ConsoleEventArgs) -> None:
    for key in game.zone_system.get_global_keys():
        game.zone_system.remove_global_key(key)


def _list_keys(game: "Game", args: ConsoleEventArgs) -> None:
    for key in game.zone_system.get_global_keys():
        args.context.add_string(key)


def _god(player: "Player", args: ConsoleEventArgs) -> None:
    player.set_god_mode(not player.in_god_mode())
    args.context.add_string(f"God mode:{player.god_mode}")


def _ghost(player: "Player", args: ConsoleEventArgs) -> None:
    player.set_ghost_mode(not player.in_ghost_mode())
    args.context.add_string(f"Ghost mode:{player.ghost_mode}")


def _no_cost(player: "Player", args: ConsoleEventArgs) -> None:
    player.no_placement_cost = not player.no_placement_cost


def _goto(player: "Player", args: ConsoleEventArgs) -> bool:
    return len(args) > 2 and player.teleport_to(Vector3(args.number(1, 0), 0, args.number(2, 0)), True)


def _spawn(player: "Player", args: ConsoleEventArgs) -> object:
    scene = player.game.znet_scene
    if len(args) < 2 or (prefab := scene.get_prefab(args[1])) is None or prefab is player.nview.prefab:
        return f"Missing object {args.args_all}"
    for _ in range(min(int(args.number(2, 1)), _SPAWN_MOST)):
        view = scene.instantiate(prefab, player.position.moved(z=2))
        if prefab.item_holder:
            player.game.declare_items("spawned by a cheat", made=prefab.item_holder.items_in(view.zdo))
        for component in view.components:
            if (level := int(args.number(3, 1))) > 1 and hasattr(component, "set_level"):
                component.set_level(level)
    return True


def _tame(player: "Player", args: ConsoleEventArgs) -> None:
    for creature in player.characters_in_range(20):
        for component in creature.nview.components:
            if hasattr(component, "tame"):
                component.tame()


def _kill_all(player: "Player", args: ConsoleEventArgs) -> None:
    for creature in player.characters_in_range(1000):
        if not creature.is_player():
            creature.kill()


def _raise_skill(player: "Player", args: ConsoleEventArgs) -> bool:
    return len(args) > 2 and player.skills.cheat_raise_skill(args[1], args.number(2, 0))


def _not_emulated(args: ConsoleEventArgs) -> None:
    args.context.game.note_gap(f"the command {args[0].lower()}")


_COMMANDS: list[tuple[str, str, Action, dict[str, Any]]] = [
    ("help", "list the commands", _help, {}),
    ("devcommands", "switch cheats on or off", _devcommands, {"is_secret": True}),
    ("say", "[text] speak to those near", _say(TalkerType.NORMAL), {}),
    ("s", "[text] shout to everyone", _say(TalkerType.SHOUT), {}),
    ("w", "[text] whisper", _say(TalkerType.WHISPER), {}),
    ("die", "kill your character", _as_player(lambda player, args: player.kill()), {}),
    ("kick", "[name or id] disconnect a player", _on_user("Kick"), _NETWORK),
    ("ban", "[name or id] ban a player", _on_user("Ban"), _NETWORK),
    ("unban", "[id] lift a ban", _on_user("Unban"), _NETWORK),
    ("banned", "list the bans", _in_world(lambda game, args: game.znet.command("PrintBanned")), _NETWORK),
    ("save", "save the world", _in_world(lambda game, args: game.znet.command("Save")), _NETWORK),
    ("setkey", "[key] set a global key", _with_argument(_set_key), _REMOTE_CHEAT),
    ("removekey", "[key] remove a global key", _with_argument(_remove_key), _REMOTE_CHEAT),
    ("resetkeys", "remove every global key", _in_world(_reset_keys), _REMOTE_CHEAT),
    ("listkeys", "list the global keys", _in_world(_list_keys), _CHEAT),
    ("skiptime", "[seconds] move the world's clock on", _in_world(_skiptime), _REMOTE_CHEAT),
    (
        "sleep",
        "skip to the morning",
        _in_world(lambda game, args: game.env_man.skip_to_morning()),
        _REMOTE_CHEAT,
    ),
    ("god", "survive every hit", _as_player(_god), _CHEAT),
    ("nocost", "build for free", _as_player(_no_cost), _CHEAT),
    ("ghost", "go unnoticed", _as_player(_ghost), _CHEAT),
    (
        "heal",
        "restore your health",
        _as_player(lambda player, args: player.heal(player.get_max_health())),
        _CHEAT,
    ),
    (
        "pos",
        "print where you are",
        _as_player(lambda player, args: args.context.add_string(str(player.position))),
        _CHEAT,
    ),
    ("goto", "[x] [z] teleport", _as_player(_goto), _CHEAT),
    ("spawn", "[prefab] [count] [level] make objects", _as_player(_spawn), _CHEAT),
    ("tame", "tame the creatures near you", _as_player(_tame), _CHEAT),
    ("killall", "kill the creatures near you", _as_player(_kill_all), _CHEAT),
    ("raiseskill", "[skill] [levels] raise a skill", _as_player(_raise_skill), _CHEAT),
]


def game_commands() -> list[ConsoleCommand]:
    """New objects, since a mod may change its own process's."""
    return [ConsoleCommand(name, about, action, **flags) for name, about, action, flags in _COMMANDS] + [
        ConsoleCommand(name, "not emulated", _not_emulated, **flags)
        for names, flags in _NOT_EMULATED.items()
        for name in names.split()
    ]
