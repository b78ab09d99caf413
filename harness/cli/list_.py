"""`zdolab list`."""

import argparse
import inspect
from collections.abc import Mapping

from harness.cli.options import print_json
from harness.files import printable
from harness.loading.catalogue import shipped_mods
from harness.loading.mod_files import entry_point_mods
from harness.loading.shipped import shipped_scenarios
from harness.scenario import load_scenario
from harness.verbs.registry import VERBS
from netem import LINK_PRESETS
from peers.game.basics.profiles import DEFAULT_PROFILE, PROFILES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> int:
    sections: dict[str, Mapping[str, str]] = {
        "scenarios": {name: load_scenario(file).title for name, file in shipped_scenarios().items()},
        "mods": {
            f"{mod.id}@{mod.variant}" if mod.variant else mod.id: (
                f"{mod.version}  {(inspect.getdoc(mod) or mod.name).splitlines()[0]}"
            )
            for mod in (*shipped_mods(), *entry_point_mods())
        },
        "profiles": {
            name: f"network version {profile.network_version}" + " (default)" * (name == DEFAULT_PROFILE)
            for name, profile in PROFILES.items()
        },
        "links": LINK_PRESETS,
        "verbs": {name: verb.summary for name, verb in sorted(VERBS.items())},
    }
    if args.json:
        print_json({title: dict(rows) for title, rows in sections.items()})
        return 0
    for title, rows in sections.items():
        width = max(map(len, rows))
        print(
            title.capitalize(),
            *(printable(f"  {name:<{width}}  {text}") for name, text in rows.items()),
            "",
            sep="\n",
        )
    return 0
