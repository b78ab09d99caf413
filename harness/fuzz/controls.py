"""What a player can type and press to reach a cast's mods, found by playing alone."""

import itertools
import re
from collections.abc import Sequence

from harness.fuzz.mentions import mentions
from harness.fuzz.plans import Move, Plan, machines
from harness.fuzz.trial import try_plan
from harness.judging.gap_tracing import static_items
from harness.run.events import StepStarted
from harness.run.stage import SERVER
from harness.world.world import World
from peers.frameworks import Mod
from peers.game import ConsoleCommand
from peers.runtime.events import HandlerFailed

TYPED = {"console": "line", "chat": "text", "press": "key"}
"""Verbs that take a text which only a mod gives a meaning to, and that parameter."""

_SIGNS = {"Input", "ZInput", "KeyboardShortcut", "ConsoleCommand", "Terminal", "Chat", "Talker", "input"}
_CHAT_COMMAND = re.compile(r"[!/][a-zA-Z]\w* ?")
_PLACEHOLDER = re.compile(r"[\[<]([^\]>]+)[\]>]")
_CHEATS = "devcommands"
_PER_VERB_MAX = 40


def find_controls(
    cast: Plan, mods: Sequence[type[Mod]], words: Sequence[str], patience: float
) -> dict[str, list[str]]:
    """By `verb.parameter`. `words` are tried as arguments: a number, an item if there is one, and a player.

    A line that throws even in single player most likely has arguments that the command does not take, and
    is left out.
    """
    mentioned = mentions(list(mods))
    targets = {item.name.partition(".")[0] for mod in mods for item in static_items(mod, "patch")}
    if _SIGNS.isdisjoint({*mentioned.names, *targets}):
        return {}
    fields = max(machines(cast).values(), key=lambda each: len(each.get("mods") or ()))
    host = {key: fields[key] for key in ("mods", "inventory") if key in fields} | {"kind": "host"}
    kept = {key: cast[key] for key in ("format", "game", "settings", "prefabs") if key in cast}

    def play(steps: list[Move]) -> World:
        worlds: list[World] = []
        start = [{"peer": SERVER, "do": "join"}, {"do": "wait", "seconds": 1}]
        try_plan(kept | {"server": host, "steps": start + steps}, mods, patience, observer=worlds.append)
        return worlds[0]

    if (game := play([]).games.get(SERVER)) is None:
        return {}
    commands = [each for each in game.terminal.commands.values() if each.mod_id and each.name != _CHEATS]
    keys = [chord for chord, mod in game.input.polled.items() if mod]
    prefixes = [text.strip() for text in mentioned.texts if _CHAT_COMMAND.fullmatch(text)]
    hears_chat = not {"Chat", "Talker"}.isdisjoint({*targets, *mentioned.names})
    tried = {
        "console": [
            line.strip()
            for lines in itertools.zip_longest(*(_lines(each, words) for each in commands), fillvalue="")
            for line in lines
            if line
        ],
        "chat": [*(f"{text} {word}".strip() for word in ("", words[0]) for text in prefixes), "hello"],
        "press": keys,
    }
    tried["chat"] *= hears_chat
    steps = [
        {"peer": SERVER, "do": verb, TYPED[verb]: text, "optional": True, "after": 0.2}
        for verb, texts in tried.items()
        for text in texts[:_PER_VERB_MAX]
    ]
    if not game.terminal.cheat:  # or no cheat would be tried here, and a mod may let admins use them
        steps.insert(0, {"peer": SERVER, "do": "console", "line": _CHEATS})
    world = play(steps)
    threw = _texts_that_threw(world)
    found = {
        verb: [text for text in texts[:_PER_VERB_MAX] if text not in threw] for verb, texts in tried.items()
    }
    if game := world.games.get(SERVER):  # a key that is asked about only while another is down
        revealed = [chord for chord, mod in game.input.polled.items() if mod and chord not in keys]
        found["press"] += [f"{key}+{chord}" for chord in revealed for key in keys][:_PER_VERB_MAX]
    return {f"{verb}.{TYPED[verb]}": list(texts) for verb, texts in found.items() if texts}


def find_scripts(cast: Plan, mods: Sequence[type[Mod]], patience: float) -> dict[str, list[str]]:
    """By object, the mods' C# components on it that take the use key."""
    peers = cast["peers"]
    if not peers or not cast.get("objects") or "Interactable" not in mentions(list(mods)).names:
        return {}
    player = max(peers, key=lambda name: len(peers[name].get("mods") or ()))
    start: list[Move] = [{"peer": player, "do": "join"}, {"do": "settle"}]
    whole = try_plan(cast | {"steps": start}, mods, patience).assessment
    names = [part.name for part in whole.ran if part.kind == "component"] if whole else []
    tried = list(itertools.product(cast["objects"], names))[:_PER_VERB_MAX]
    use = {"peer": player, "do": "interact", "optional": True}
    steps = [*start, *(use | {"object": label, "script": name} for label, name in tried)]
    found: dict[str, list[str]] = {}
    for label, name in itertools.compress(tried, try_plan(cast | {"steps": steps}, mods, patience).done[2:]):
        found.setdefault(label, []).append(name)
    return found


def _lines(command: ConsoleCommand, words: Sequence[str]) -> list[str]:
    """The likeliest first: by the usage in its description, by its tab completion, then by guessing."""
    usage = [_argument(name.lower(), words) for name in _PLACEHOLDER.findall(command.description or "")]
    endings = [*[" ".join(usage)] * bool(usage), *_options(command), "", *words]
    return [f"{command.name} {ending}" for ending in dict.fromkeys(endings)]


def _argument(placeholder: str, words: Sequence[str]) -> str:
    number, item, player = words[0], words[:2][-1], words[-1]
    if choice := re.match(r"(\w+) ?[/|]", placeholder):
        return choice[1]
    hinted = {"item|prefab": item, "player|user|name": player, "key": "defeated_eikthyr"}
    return next((word for hint, word in hinted.items() if re.search(hint, placeholder)), number)


def _options(command: ConsoleCommand) -> list[str]:
    try:
        return command.get_tab_options()[:2]
    except Exception:  # the mod's own code, which a run will report if it matters
        return []


def _texts_that_threw(world: World) -> set[str]:
    steps = {entry.number: entry.event for entry in world.trace.of(StepStarted)}
    causes = {entry.number: entry.cause for entry in world.trace}
    threw = set()
    for entry in world.trace.of(HandlerFailed):
        cause = entry.cause
        while cause and cause not in steps:
            cause = causes.get(cause, 0)
        if cause and steps[cause].verb in ("console", "chat"):
            threw.update(steps[cause].arguments.values())
    return threw
