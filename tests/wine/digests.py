"""Prints the digest of each shipped scenario or, given the examples' folder, of each C# example's story."""

import sys
from pathlib import Path

import zdolab

STORIES = {"tip_jar": "both-collect.yaml", "chest_feeder": "base.yaml"}


def shipped():
    # The folder is inside zdolab when installed, and beside it in a checkout.
    package = Path(zdolab.__file__).parent
    folder = next(each / "scenarios" for each in (package, package.parent) if (each / "scenarios").is_dir())
    for name in sorted(file.stem for file in folder.rglob("*.yaml")):
        print(zdolab.run_scenario(name).digest, name)


def csharp(examples):
    for name, story in STORIES.items():
        for variant in ("buggy", "fixed"):
            mods = zdolab.load_mods(examples / name / variant)
            print(zdolab.run_scenario(examples / name / story, mods=mods).digest, f"{name}/{variant}")


if __name__ == "__main__":
    csharp(Path(sys.argv[1])) if sys.argv[1:] else shipped()
