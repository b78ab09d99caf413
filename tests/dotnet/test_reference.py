"""docs/csharp-reference.md is made from the bindings. Run this file to rewrite it."""

from pathlib import Path

from harness.dotnet.declarations import declarations
from peers.runtime.patching import PATCH_POINTS

PAGE = Path(__file__).parents[2] / "docs" / "csharp-reference.md"
HEAD = """# C# members and patch points

`python dev.py pin` writes this page from the [bindings](bindings.md). It lists the members that the emulator
answers. Those that are plain C#, such as `Vector3`'s and `Register<T>`, are not listed; `zdolab inspect`
checks all that a mod names.

A method with a patch point takes Harmony patches, and a Python model patches it under the point's name.
"""


def notes(member):
    signature = member.signature
    if signature.parameters is None:
        yield "property" if member.is_property else ""
        yield "" if member.setter else "read only"
    yield "" if member.function else "can be patched, but not called"
    yield from (f"giving `{each.name}` is a gap" for each in member.ignored)
    if member.point:
        hidden = (each for each, at in zip(signature.parameters, member.positions, strict=True) if at < 0)
        yield from (f"a patch cannot see `{each.name}`" for each in hidden)
    yield "**not in the game**" if member.is_invented else ""


def row(member):
    static = "static " * ("static" in member.signature.modifiers)
    point = member.point and f"`{member.point}`"
    return f"| `{static}{member.signature}` | {point} | {'; '.join(filter(None, notes(member)))} |"


def page():
    lines, offered = [HEAD], set()
    for owner in declarations().classes:
        members = [each for each in owner.members if "internal" not in each.signature.modifiers]
        if members and not owner.namespace.startswith("Zdolab"):
            offered |= {each.point for each in members}
            lines += [
                f"## {owner.full_name.replace('+', '.')}\n",
                "| Member | Patch point | Notes |",
                "|---|---|---|",
            ]
            lines += [*map(row, members), ""]
    # Tests and mods may add points of their own to the table.
    ours = (
        name for name, point in PATCH_POINTS.items() if point.original.__module__.startswith("peers.game.")
    )
    lines += [
        "## Patch points for Python only\n",
        *(f"- `{name}`" for name in sorted(set(ours) - offered)),
        "",
    ]
    return "\n".join(lines)


def test_the_reference_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == page(), "run: python dev.py pin"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
