"""The shipped models are there to be copied, so they may import only what a user's mod can."""

import ast
from pathlib import Path

import pytest

import peers.mods
from zdolab import events, game, mods

PUBLIC = {
    "peers.game": game.__all__,
    "peers.frameworks": mods.__all__,
    "peers.game.events": events.__all__,
    "peers.runtime.events": events.__all__,
}
FOLDER = Path(peers.mods.__file__).parent


def private_imports(source):
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found += [each.name for each in node.names if each.name.startswith(("peers", "netem"))]
        elif isinstance(node, ast.ImportFrom) and node.module.startswith(("peers", "netem")):
            own = node.module.startswith("peers.mods")
            found += [
                each.name for each in node.names if not own and each.name not in PUBLIC.get(node.module, ())
            ]
    return found


@pytest.mark.parametrize(
    "file", sorted(FOLDER.rglob("*.py")), ids=lambda file: file.relative_to(FOLDER).as_posix()
)
def test_a_model_imports_only_public_names(file):
    assert private_imports(file.read_text(encoding="utf-8")) == []


def test_a_private_import_is_noticed():
    source = (
        "import netem\nfrom peers.game import ZNet, terrain\nfrom peers.game.basics.deflate import deflate"
    )
    assert private_imports(source) == ["netem", "terrain", "deflate"]
